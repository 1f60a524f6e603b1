"""What a chat model is asked about a method, and the sentence in its answer.

The question holds no method's comment, so nothing that docgen writes can change it.
"""

import re

from docgen.comments.markup import first_sentence
from docgen.comments.words import FUNCTION_WORDS, stems
from docgen.ensemble.english.wording import in_mood, mood_of
from docgen.ensemble.records import Subject

Messages = list[dict[str, str]]

LONGEST_CODE = 6000  # characters

_TASK = (
    "You write the first sentence of a method's doc comment. Reply with that one sentence and "
    "nothing else. Start with a verb in the imperative. State only what the code shows. "
)
WISHES = {
    "brief": "Keep to the main purpose, in at most 10 words.",
    "detailed": "Add what the name alone would not tell a caller, in at most 20 words.",
}
# The place, the code, and a sentence for each wish.
_EXAMPLES = (
    (
        "python, class Shelf",
        "def find(self, title):\n    for book in self.books:\n"
        "        if book.title.lower() == title.lower():\n            return book\n    return None",
        "Find a book by its title.",
        "Return the first book with the given title, ignoring case, or None if there is none.",
    ),
    (
        "java, class Meter",
        "void record(long millis) {\n    total += millis;\n    worst = Math.max(worst, millis);\n}",
        "Record a duration.",
        "Add a duration to the total, and keep it as the worst if it is the longest yet.",
    ),
)
_EXAMPLES_WORDS = stems("book title duration worst longest")
_LABEL = r"[\w ]{1,20}:(?!\w| [a-z])"  # "Summary:", and no colon within a sentence
_WRAPPING = re.compile(rf"""^(?:```\w*|[\s"'*#/>-]|{_LABEL})+|(?:```|[\s"*/])+$""")
_ABOUT_ITSELF = re.compile(
    r"(?:This|The) (?:\S+ )?(?:function|method|constructor|code) (?:`[^`]+` )?(?=[a-z]+s\b)"
)
_SENTENCE = re.compile(r"[A-Z][a-z-]+(?:,? (?:`[\w.()]+`|[\w'/.+-]+)){1,32}\.", re.ASCII)
_CHATTER = re.compile(r"(?i)\b(?:I|you|your|sorry|sure|here|please|okay|certainly|unable)\b")


def messages(subject: Subject, variant: str, room: int = LONGEST_CODE) -> Messages:
    """Ask for one variant. The middle of code that is longer than `room` is left out."""
    code = subject.code
    if len(code) > room:
        code = f"{code[: room * 2 // 3]}\n...\n{code[-room // 3 :]}"
    place = subject.language + f", class {subject.owner}" * bool(subject.owner)
    place += f": {subject.owner_summary[:200]}" * bool(subject.owner_summary)
    turns = []
    for where, example, *sentences in _EXAMPLES:
        turns += [_question(where, example), sentences[list(WISHES).index(variant)]]
    turns.append(_question(place, code))
    turns[0] = f"{_TASK}{WISHES[variant]}\n\n{turns[0]}"  # some templates refuse a system turn
    return [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(turns)]


def _question(place: str, code: str) -> str:
    return f"In {place}\n```\n{code}\n```"


def is_parroted(sentence: str, subject: Subject) -> bool:
    """Tell whether a sentence speaks of the examples and not of the method, as small models do."""
    return bool(stems(sentence) & _EXAMPLES_WORDS - stems(f"{subject.name} {subject.code}"))


def without_thoughts(answer: str) -> str:
    """Drop the reasoning that some servers leave in an answer."""
    return answer.rpartition("</think>")[2].partition("<think>")[0].strip()


def sentence_in(answer: str, *, is_whole: bool) -> str:
    """Return the plain sentence that an answer opens with, or "" if it has none."""
    text = first_sentence(_WRAPPING.sub("", without_thoughts(answer)[:1000]))
    if opening := _ABOUT_ITSELF.match(text):
        text = text[opening.end() :]
    text = text[:1].upper() + text[1:] + "." * (is_whole and not text.endswith("."))
    if not _SENTENCE.fullmatch(text) or _CHATTER.search(text):
        return ""
    if mood_of(text):
        return in_mood(text, "imperative")
    return "" if text.split()[0].lower() in FUNCTION_WORDS else text
