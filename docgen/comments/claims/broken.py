"""A claim that fails, and the sentences in which claims are found."""

import re
from functools import lru_cache
from typing import NamedTuple

from docgen.comments.markup import neutral
from docgen.comments.model import Comment, Tag
from docgen.patterns import late

_LONGEST_QUOTE = 90
_PARAGRAPH = late(r"\n\s*\n|<p>|<li>|\n(?=\s*(?:[-*] |\.\. ))")
_SENTENCE = late(r"(?<!e\.g\.)(?<!i\.e\.)(?<=[.!?])\s+(?=[^a-z\s])")
_NO_CLAIM = late(
    r"""<pre\b.*?(?:</pre>|\Z) | ```.*?(?:```|\Z)
    | ^([ ]*)\.\.[ ](?:version\w+|deprecated|code[\w-]*|sourcecode|math|plot|doctest)::[^\n]*
      (?:\n(?:\1[ ][^\n]*|(?=\n)))*
    | (?<=::)\n\n([ ]+)[^\n]*(?:\n(?:\2[^\n]*|(?=\n)))*""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
HISTORY = late(
    r"\b(?:formerly|previously|used to be|renamed (?:from|to)|no longer|(?:prior to|before|until|"
    r"since|as of|in) (?:version |v)?\d+\.\d|version(?:changed|added)|deprecated|replaces the)",
    re.IGNORECASE,
)


class Broken(NamedTuple):
    """A claim that the code contradicts."""

    rule: str
    subject: str  # what it is about; with the rule, this identifies it within its comment
    quote: str  # the comment's own words
    reason: str  # what the code does; follows "but"
    tag: Tag | None = None  # where it stands, if not in the prose
    old: str = ""  # the very word that is wrong
    new: str = ""  # what to write in its place, where that is certain
    dead: bool = False  # deleting the tag mends it
    spellings: tuple[str, ...] = ()  # the pieces of the comment in which `old` is a reference

    @property
    def message(self) -> str:
        """The claim and what is wrong with it, on one line."""
        quote = " ".join(self.quote.split())
        if len(quote) > _LONGEST_QUOTE:
            start = max(min(quote.find(self.old) - 40, len(quote) - _LONGEST_QUOTE), 0)
            end = start + _LONGEST_QUOTE
            quote = "..." * (start > 0) + quote[start:end].strip() + "..." * (end < len(quote))
        return f'says "{quote}", but {self.reason}'


class Sentence(NamedTuple):
    """A sentence in neutral markup, and the tag that holds it, if any."""

    text: str
    tag: Tag | None = None

    @property
    def kind(self) -> str:
        """The kind of its tag, or "prose"."""
        return self.tag.kind if self.tag else "prose"


def quoted(tag: Tag, language: str) -> str:
    """Return a tag as a message quotes it."""
    head = f"{tag.name} ({tag.type})" if tag.name and tag.type else tag.name or tag.type
    return ": ".join(filter(None, [neutral(head, language), neutral(tag.text, language)]))


def passages(text: str) -> list[str]:
    """Split text into sentences in its own markup, without code samples and notes on the past."""
    paragraphs = _PARAGRAPH.split(_NO_CLAIM.sub("\n\n", text))
    found = (part for paragraph in paragraphs for part in _SENTENCE.split(paragraph))
    return [part for part in found if part.strip() and not HISTORY.search(part)]


@lru_cache(maxsize=16)
def sentences(comment: Comment, language: str) -> tuple[Sentence, ...]:
    """Return all that a comment says about the code of today."""
    texts = [(comment.prose, None), *((tag.text, tag) for tag in comment.tags if tag.kind != "see")]
    return tuple(
        Sentence(neutral(part, language), tag) for text, tag in texts for part in passages(text)
    )
