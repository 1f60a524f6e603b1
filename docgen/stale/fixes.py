"""The edits that mend mechanical findings."""

import re
from collections import defaultdict
from collections.abc import Sequence

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import HISTORY
from docgen.comments.model import Comment, Tag
from docgen.comments.read import content_lines, read
from docgen.patterns import late
from docgen.source.languages import SourceFile
from docgen.source.records import Doc, Edit
from docgen.stale.findings import Finding, word_pattern

_LINE = late(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CLOSING = late(r"""(?:"{3}|'{3}|["']|\*+/)$""")
_UNSAFE = late(r"""\\|"{3}|'{3}|\*/|[\r\n]""")
_TITLE = late(r"[A-Za-z ]+:|[-=]{3,}")


def is_fixable(finding: Finding) -> bool:
    """Tell whether mending a finding takes no judgement."""
    claim = finding.claim
    return bool((claim.dead and claim.tag) or (claim.new and not _UNSAFE.search(claim.new)))


def mended(source: SourceFile, found: Sequence[Finding]) -> tuple[bytes, list[Finding]]:
    """Return a file's bytes with the fixes made, and the findings that they mend.

    Raises:
        FileProblem: If the edits cannot be proved to leave the code as it is.
    """
    by_doc: dict[Doc, list[Finding]] = defaultdict(list)
    for finding in filter(is_fixable, found):
        by_doc[finding.doc].append(finding)
    edits, done = [], []
    for doc, group in by_doc.items():
        lines = _LINE.findall(doc.raw)
        for finding in group:
            if not finding.claim.dead and _replace(lines, finding.claim, source.text.encoding):
                done.append(finding)
        raw = "".join(lines)
        dead = [finding for finding in group if finding.claim.dead]
        tags = [finding.claim.tag for finding in dead if finding.claim.tag]
        if tags and (shorter := _without(raw, tags)):
            raw = shorter
            done += dead
        edits += [Edit(doc.start, doc.end, raw)] * (raw != doc.raw)
    return source.rewritten(edits) if edits else source.text.raw, done


def _replace(lines: list[str], claim: Broken, encoding: str) -> bool:
    """Put the new word where the old one makes the claim, and tell whether that could be done."""
    if claim.new.encode(encoding, "replace").decode(encoding) != claim.new:
        return False
    before, word = list(lines), word_pattern(claim.old)
    numbers = claim.tag.lines if claim.tag else range(len(lines))
    if claim.spellings:
        for number, line in enumerate(lines):
            for spelling in () if HISTORY.search(line) else set(claim.spellings):
                renamed = claim.new.join(spelling.rsplit(claim.old, 1))
                lines[number] = _spelling(spelling).sub(
                    renamed.replace("\\", "\\\\"), lines[number]
                )
    elif claim.rule == "param-unknown":
        for number in numbers:
            lines[number] = _renamed_tag(lines[number], claim, opens=number == numbers[0])
    else:
        places = [(n, match) for n in numbers for match in word.finditer(lines[n])]
        if len(places) > 1:
            places = [
                (n, m) for n, m in places if re.search(r"efault\D{0,14}$", lines[n][: m.start()])
            ]
        for number, match in places if len(places) == 1 else ():
            lines[number] = (
                lines[number][: match.start()] + claim.new + lines[number][match.end() :]
            )
    closes_early = lines[-1] != before[-1] and re.search(
        r"""(["'])\1{3}$|^[rRuU]?(["'])(?!\2)""", lines[-1]
    )
    if closes_early and claim.new[-1] in "\"'":
        lines[:] = before
    return lines != before


def _spelling(written: str) -> re.Pattern[str]:
    start = r"(?<![\w$.#])" if re.match(r"[\w#]", written) else ""
    return re.compile(
        start + re.escape(written) + (r"(?![\w$])" if written[-1] not in "(=" else "")
    )


def _renamed_tag(line: str, claim: Broken, opens: bool) -> str:
    """Rename a parameter where a line declares it, and not in its type or description."""
    old = re.escape(claim.old)
    declarations = [rf"[:@]\w+ (?:[^:]*[ *])?({old}):", rf"@param\s+<?({old})(?![\w$])"]
    for pattern in declarations + [rf"(?<!\w)({old})(?!\w)"] * opens:
        if found := re.search(pattern, line):
            return line[: found.start(1)] + claim.new + line[found.end(1) :]
    return line


def _without(raw: str, dead: list[Tag]) -> str:
    """Return a comment without some of its tags, or "" if more than those would go."""
    comment, content = read(raw), content_lines(raw)
    places = {(tag.kind, tag.lines, tag.name) for tag in dead}
    gone = [tag for tag in comment.tags if (tag.kind, tag.lines, tag.name) in places]
    dropped = {number for tag in gone for number in tag.lines}
    for tag in gone:  # the blank lines within it
        dropped |= {n for n in range(min(tag.lines), max(tag.lines)) if not content[n].strip()}
    dropped |= _emptied_titles(comment, content, gone, dropped)
    closing = _CLOSING.search(raw)
    if not closing or 0 in dropped or len(gone) != len(dead):
        return ""
    lines = _LINE.findall(raw)
    last = len(lines) - 1
    filled = [n for n in range(len(lines)) if n not in dropped and content[n].strip()]
    if not filled:
        return ""
    for number in range(1, last):  # no blank line is left at the end, nor two in a row
        at_end = filled[-1] < number < max(dropped)
        follows = next((n for n in range(number + 1, last + 1) if n not in dropped), last)
        doubled = follows > number + 1 and not content[follows].strip()
        dropped |= {number} if not content[number].strip() and (at_end or doubled) else set()
    if last in dropped:
        lines[last] = (
            re.split(
                r"\S",
                lines[min(dropped & set(range(1, last + 1)), key=lambda n: (not content[n], n))],
            )[0]
            + closing[0]
        )
        dropped.remove(last)
    shorter = "".join(line for number, line in enumerate(lines) if number not in dropped)
    after = read(shorter)
    same_tags = [t[:4] for t in after.tags] == [t[:4] for t in comment.tags if t not in gone]
    return shorter if same_tags and after.prose.split() == comment.prose.split() else ""


def _emptied_titles(
    comment: Comment, content: list[str], gone: list[Tag], dropped: set[int]
) -> set[int]:
    """Return the lines of the section titles under which nothing is left."""
    titles: set[int] = set()
    for kind in {tag.kind for tag in gone} if comment.style in ("google", "numpy") else ():
        tags = comment.tagged(kind)
        if all(tag.lines[0] in dropped for tag in tags):
            above = max((n for n in range(tags[0].lines[0]) if content[n].strip()), default=0)
            if _TITLE.fullmatch(content[above].strip()):
                titles |= {above, above - (comment.style == "numpy")}
    return titles
