"""What is provably wrong in a file today, whatever its history."""

import re
from collections.abc import Iterator

from docgen.comments.claims import Broken, broken_claims
from docgen.source.languages import SourceFile
from docgen.source.records import Class, Method
from docgen.stale.findings import Finding, findings
from docgen.stale.links import dead_links
from docgen.stale.subjects import Definition, Subjects, comment_of

# A comment without one of these holds no tag, so the facts of its method are not needed.
_TAGGED = re.compile(
    r"[:@](?:param|arg|key|kwarg|type|return|rtype|raise|except|throws)"
    r"|(?:args|arguments|parameters|params|returns?|raises?|throws|exceptions)(?::|\s+[-=]{3})",
    re.IGNORECASE,
)
_LINKS = re.compile(r"@(?:link|linkplain|see|value)\s+\w*#|:(?:meth|attr):`[~.]*\w+\.")
_OPENS_A_TAG = re.compile(
    rb"""[\n"'][ \t]*+(?:[:@](?:param|arg|key|kwarg|type|return|rtype|raise|except)"""
    rb"|(?:keyword |other )?(?:(?:kw)?args|arguments|parameters|params|returns?|raises?|throws"
    rb"|exceptions)(?::|\s+[-=]{3}))"
)
# Decorators that leave a function's parameters and result as they are written.
_TRANSPARENT = re.compile(
    r"(?:static|class|abstract\w*)method|\w*property|setter|override|final|(?:lru_)?cache"
)


def may_hold_claims(raw: bytes) -> bool:
    """Tell, without parsing, whether a file may have a comment that `wrong_today` can judge."""
    if any(sign in raw for sign in (b"/**", b":meth:", b":attr:")):
        return True
    return bool(_OPENS_A_TAG.search(b"\n" + raw.lower().replace(b"\r", b"\n")))


def wrong_today(source: SourceFile) -> list[Finding]:
    """Return the claims in a file's comments that its own code disproves."""
    if source.bare_outline.generated:
        return []
    subjects = Subjects(source)
    found = [
        finding
        for definition in subjects.documented
        for finding in findings(source, definition, _broken(subjects, definition))
    ]
    return sorted(found, key=lambda finding: finding.line)


def _broken(subjects: Subjects, definition: Definition) -> Iterator[Broken]:
    raw = definition.doc.raw if definition.doc else ""
    links, tagged = _LINKS.search(raw), _TAGGED.search(raw)
    if not links and not tagged:
        return
    comment = comment_of(definition)
    if links:
        yield from dead_links(subjects, definition, comment)
    facts = subjects.facts(definition) if comment.tags else None
    if facts is None:
        return
    code = subjects.code_behind(definition)
    wrapped = (
        subjects.language == "python"
        and isinstance(code, Method)
        and not all(_TRANSPARENT.fullmatch(name.rpartition(".")[2]) for name in code.decorators)
    )
    for claim in broken_claims(comment, facts, subjects.language):
        if wrapped and claim.rule.startswith(("param-unknown", "return", "raise")):
            continue
        of_attribute = claim.tag and not claim.tag.text  # a lone `:type name:`
        if isinstance(definition, Class) and (claim.rule == "raise-lost" or of_attribute):
            continue
        yield claim
