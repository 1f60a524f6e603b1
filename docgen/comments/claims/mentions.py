"""The names of code in a comment."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from docgen.comments.claims.broken import passages
from docgen.comments.markup import neutral
from docgen.comments.model import Comment, Tag
from docgen.patterns import late

_TARGET = r"(?P<target>[\w.$]*+#[\w$]++|[\w.$]*[\w$])(?:\((?P<arguments>[^()]*)\))?"
_FORMS = {
    "java": (
        ("link", rf"\{{@(?:link|linkplain|value)\s+{_TARGET}"),
        ("code", rf"(?:\{{@code\s+|<(?:code|tt|var|i|em)>|`){_TARGET}(?=\s*[}}<`])"),
    ),
    "python": (
        (
            "link",
            rf":(?:py:)?(?:meth|func|attr|class|exc|data|const|obj|any):`(?:[^`<]*<)?[~.]*{_TARGET}",
        ),
        ("link", rf"(?:\bL\{{|\]\[){_TARGET}(?=[}}\]])"),
        ("code", rf"`[~.]*{_TARGET}(?=[`=])"),
        ("code", r"(?<![\w*])\*(?P<target>\w+)(?P<arguments>)\*"),
    ),
}
_NO_CODE = late(r"https?://\S+|<a\s[^<>]*>|\"[^\"\n]*\"|(?<!\w)'[^'\s]*'")
_PLAIN = late(r"(?<![\w./$-])(?P<target>[\w$]+(?:[.#][\w$]+)*)(?P<call>\((?!s\)))?")
_CODE_LIKE = late(r"[^\W_]_+[^\W_]|^_+[^\W_]|[a-z][A-Z]")


class Mention(NamedTuple):
    """A name, as a comment has it."""

    name: str
    qualifier: str  # the name before it, such as a class; "#" for Javadoc's own class
    form: str  # link, code (marked as such), call, or plain
    written: str
    arguments: str | None  # between the brackets of a Javadoc link
    sentence: str
    tag: Tag | None


def is_distinctive(name: str) -> bool:
    """Tell whether a name could be nothing but code, like `max_size` or `flushAll`."""
    return bool(_CODE_LIKE.search(name))


@lru_cache(maxsize=16)
def mentions(comment: Comment, language: str) -> tuple[Mention, ...]:
    """Return the links, the marked code and the unmistakable names in a comment."""
    texts = [(comment.prose, None), *((f"{tag.text}\n\n{tag.type}", tag) for tag in comment.tags)]
    found = [
        mention
        for text, tag in texts
        for passage in passages(text)
        for mention in _in_passage(passage, tag, language)
    ]
    for tag in comment.tagged("see", "attribute", "raise"):
        written = f"{tag.name} {tag.text}" if "(" in tag.name else tag.name
        if match := re.match(_TARGET, written):
            form = "link" if tag.kind == "see" else "code"
            mention = _mention(match, form, match[0], tag)._replace(written=match["target"])
            found.append(mention._replace(qualifier="self") if tag.kind == "attribute" else mention)
    return tuple(found)


def _in_passage(passage: str, tag: Tag | None, language: str) -> Iterator[Mention]:
    sentence, rest = neutral(passage, language), passage
    for form, pattern in _FORMS[language]:
        yield from (_mention(match, form, sentence, tag) for match in re.finditer(pattern, rest))
        if form == "link":
            rest = re.sub(pattern + "[^`}]{0,200}[`}]?", " ", rest)
    for match in _PLAIN.finditer(_NO_CODE.sub(" ", rest)):
        target = match["target"]
        if match["call"] or is_distinctive(target) or re.match(r"self\.|[A-Z]\w+[.#][a-z]", target):
            yield _mention(match, "call" if match["call"] else "plain", sentence, tag)


def _mention(match: re.Match[str], form: str, sentence: str, tag: Tag | None) -> Mention:
    target = match["target"]
    *path, name = re.split(r"[.#]", target)
    qualifier = "#" if target.startswith("#") else "".join(path[-1:])
    written = match[0][: match.end("target") - match.start()] + "(" * (form == "call")
    if form == "link" and (path or "<" in written):
        written = target
    arguments = match.groupdict().get("arguments")
    return Mention(name, qualifier, form, written, arguments, sentence, tag)
