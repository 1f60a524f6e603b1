"""The prompt. The adapters were trained on exactly this form, so a change needs new ones.

It holds no method's comment, so nothing that docgen writes can change it.
"""

import re

from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.memory import closeness
from docgen.ensemble.records import Subject

# The prompt forks at its end: each cue asks for one kind of sentence, which a line end closes.
CUES = {"brief": " Brief:", "detailed": " Details:"}
END = "\n"
MARKS = "FNI"  # what follows the line end: false, only the name, or informative

CODE_TOKENS = {1: 176, 2: 320}  # by the adapter's format
_TAIL_TOKENS = 64  # the end of a long method shows what it returns
_CUE_TOKENS = 64
_CLOSE_ENOUGH = 0.35
_JAVA_NOISE = re.compile(
    r"^\s*@\w+(?:\(.*\))?$|\b(?:public|protected|private|final|synchronized) |@\w+ "
    r"|\bthrows [\w., ]+(?=\s*[{;])",
    re.MULTILINE,
)
_PYTHON_NOISE = re.compile(
    r"\s*# (?:type:|noqa|pragma|pylint).*|(?<=[(\[{])\n\s*|,?\n\s*(?=[)\]}])"
)
_CONTINUATION = re.compile(r",\n\s*")


def prompt_ids(subject: Subject, vocabulary: Vocabulary, limit: int = CODE_TOKENS[2]) -> list[int]:
    """Encode a method and its context; the middle of a long method is left out."""
    encode = vocabulary.encode
    code = subject.code if len(subject.code) < 4000 else subject.code[:2500] + subject.code[-1500:]
    ids = encode(_squeezed(code, subject.language))
    if len(ids) > limit:
        ids = ids[: limit - _TAIL_TOKENS] + encode(" ...") + ids[-_TAIL_TOKENS:]
    return encode(_context(subject))[:64] + ids + list(vocabulary.encode_often("\n#"))


def cue_ids(variant: str, subject: Subject, vocabulary: Vocabulary) -> tuple[int, ...]:
    """Encode a variant's cue. `likewise` shows the nearest comment, and is empty without one."""
    if variant != "likewise":
        return vocabulary.encode_often(CUES.get(variant, CUES["detailed"]))
    if not is_close(subject):
        return ()
    example = subject.neighbours[0].example
    cue = f" See {example.name.rpartition('.')[2]}: {_clipped(example.summary, 20)}\n# Likewise:"
    return tuple(vocabulary.encode(cue)[-_CUE_TOKENS:])


def is_close(subject: Subject) -> bool:
    """Tell whether a method's nearest neighbour is worth showing."""
    return any(closeness(n) >= _CLOSE_ENOUGH and n.example.summary for n in subject.neighbours[:1])


def sentence_ids(text: str, language: str, vocabulary: Vocabulary) -> tuple[int, ...]:
    """Encode a sentence as the model would have written it."""
    text = in_mood(text.replace("`", ""), "imperative" if language == "python" else "third")
    return tuple(vocabulary.encode(f" {text}{END}"))


def _context(subject: Subject) -> str:
    module = subject.path.rpartition(".")[0].removesuffix("/__init__").rpartition("/")[2]
    line = f"class {subject.owner}" if subject.owner else f"module {module}"
    return (
        f"{line}: {_clipped(subject.owner_summary, 14)}\n" if subject.owner_summary else f"{line}\n"
    )


def _clipped(sentence: str, words: int) -> str:
    return " ".join(sentence.replace("`", "").split()[:words])


def _squeezed(code: str, language: str) -> str:
    """Drop what costs tokens and tells nothing: most of the run's time goes into the prompt."""
    if language == "python":
        return _CONTINUATION.sub(", ", _PYTHON_NOISE.sub("", code))
    lines = (line.strip() for line in _JAVA_NOISE.sub("", code).splitlines())
    return "".join(line + ("\n" if "//" in line else " ") for line in lines if line).strip()
