"""Which summaries are worth learning from, and which methods are the same."""

import hashlib
import re

from docgen.comments.markup import neutral
from docgen.training.rows import Row

_WORDS = range(3, 101)
_LONGEST_CODE = 8000  # characters; far more than any member reads
_NOT_A_SUMMARY = re.compile(
    r"""(?i:\b(?:todo|fixme|xxx|inheritdoc|non-javadoc|auto-?generated|created\ by\ \w+\ on)\b
    | ^\W*(?:deprecated|see\b|copyright|note:|note\ that) | https?:)
    | \{\s?@ | ^[@:>] | [:;{]$ | [-=~*\#]{4} | %\(\w+\)s | </\w+>""",
    re.VERBOSE,
)
_SPACE_IN_TOKENS = re.compile(r" (?=[.,;:!?)\]](?: |$))|(?<=[(\[]) | (?=' s\b)|(?<=') (?=s\b)")
_STRING = r"""(?P<STR>\"\"\".*?\"\"\"|'''.*?'''|"(?:\\.|[^\\"\n])*+"|'(?:\\.|[^\\'\n])*+')"""
_OTHER_LEXEMES = r"(?P<NUM>\d[\w.]*)|(?P<BOOL>\b(?:true|false)\b)|\w+|\S"
_LEXEME = {
    language: re.compile(f"{_STRING}|(?P<comment>{comment})|{_OTHER_LEXEMES}", re.DOTALL)
    for language, comment in (("python", r"#[^\n]*"), ("java", r"//[^\n]*|/\*.*?\*/"))
}


def plain(summary: str, language: str) -> str:
    """Return a summary as prose: no markup, and no blanks that a tokeniser put in."""
    text = neutral(summary, language).replace("`", "")
    return _SPACE_IN_TOKENS.sub("", text)


def flaw(row: Row) -> str:
    """Return why a row is left out of a data set, or ""."""
    letters = [character for character in row.summary if character.isalpha()]
    if sum(not letter.isascii() for letter in letters) > len(letters) / 10:
        return "not English"
    if len(row.summary.split()) not in _WORDS or not letters:
        return f"not {_WORDS[0]} to {_WORDS[-1]} words"
    if _NOT_A_SUMMARY.search(row.summary):
        return "not a summary"
    return "too long a method" if len(row.code) > _LONGEST_CODE else ""


def fingerprint(row: Row) -> bytes:
    """Return what copies share, whatever their layout, comments and literals."""
    tokens = (
        f"_{found.lastgroup}" if found.lastgroup else found[0]  # as TL-CodeSum spells literals
        for found in _LEXEME[row.language].finditer(row.code)
        if found.lastgroup != "comment"
    )
    return hashlib.blake2b(" ".join(tokens).encode(errors="replace"), digest_size=16).digest()
