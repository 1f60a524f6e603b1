"""From the markup of a style to neutral text, where only code is marked, by single backticks."""

import re

from docgen.patterns import late

_JAVA_CODE = late(r"\{@(?:code|literal)\s++((?:[^{}]|\{[^{}]*\})*)\}|<(?:code|tt)>([^<]*)</\w+>")
_JAVA_LINK = late(r"\{@link(?:plain)?\s+([\w.$#]++)(?:\([^()]*\))?\s*+([^{}]*)\}")
_HTML_TAG = late(r"</?(?:a|b|i|em|strong|p|br|var|ul|ol|li|pre|span)\b[^<>]*>", re.IGNORECASE)
_ROLE = late(r"(?::[\w:.-]{1,30}:)?`+~?\.?([^`<]+)(?:<[^`]*)?`+_?|\b[LCI]\{([^{}]*)\}")
_SENTENCE_END = late(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)[.!?](?=\s+[^a-z\s]|\s*$)")
_PARAGRAPH_END = late(r"\n[ \t]*(?:\n|[-*] |>>>)|<(?:p|pre|ul|ol)\b", re.IGNORECASE)


def neutral(text: str, language: str) -> str:
    """Return comment text on one line, with links and code markup turned into backticks."""
    if language == "python":
        text = _ROLE.sub(lambda m: f"`{(m[1] or m[2]).strip()}`", text)
    elif "{" in text or "<" in text or "&" in text:
        import html

        text = _JAVA_CODE.sub(lambda m: f"`{(m[1] or m[2] or '').strip()}`", text)
        text = _JAVA_LINK.sub(lambda m: m[2] or f"`{m[1].lstrip('#').replace('#', '.')}`", text)
        text = html.unescape(_HTML_TAG.sub("", text))
    return " ".join(text.split())


def first_sentence(text: str) -> str:
    """Return the first sentence of the first paragraph, on one line."""
    paragraph = " ".join(_PARAGRAPH_END.split(text.strip(), maxsplit=1)[0].split())
    end = _SENTENCE_END.search(paragraph)
    return paragraph[: end.end()] if end else paragraph
