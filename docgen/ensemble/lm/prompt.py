"""The prompt. The adapter was trained on exactly this form, so a change needs a new adapter."""

import re

from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.memory import closeness
from docgen.ensemble.records import Subject

# The prompt forks at its end: each cue asks for one kind of sentence, which a line end closes.
CUES = {"brief": " Brief:", "detailed": " Details:"}
END = "\n"

_CODE_TOKENS = 176
_TAIL_TOKENS = 48  # the end of a long method shows what it returns
_CONTEXT_WORDS = 14
_CLOSE_ENOUGH = 0.4
_JAVA_NOISE = re.compile(
    r"^\s*@\w+(?:\(.*\))?$|\b(?:public|protected|private|final|synchronized) |@\w+ "
    r"|\bthrows [\w., ]+(?=\s*[{;])",
    re.MULTILINE,
)
_PYTHON_NOISE = re.compile(
    r"\s*# (?:type:|noqa|pragma|pylint).*|(?<=[(\[{])\n\s*|,?\n\s*(?=[)\]}])"
)
_CONTINUATION = re.compile(r",\n\s*")


def prompt_ids(subject: Subject, vocabulary: Vocabulary) -> list[int]:
    """Encode a method and its context; the middle of a long method is left out."""
    encode = vocabulary.encode
    code = subject.code if len(subject.code) < 4000 else subject.code[:2500] + subject.code[-1500:]
    ids = encode(_squeezed(code, subject.language))
    if len(ids) > _CODE_TOKENS:
        ids = ids[: _CODE_TOKENS - _TAIL_TOKENS] + encode(" ...") + ids[-_TAIL_TOKENS:]
    return encode(_context(subject))[:64] + ids + encode("\n#")


def _context(subject: Subject) -> str:
    module = subject.path.rpartition(".")[0].removesuffix("/__init__").rpartition("/")[2]
    lines = [f"class {subject.owner}" if subject.owner else f"module {module}"]
    if subject.owner_summary:
        lines[0] += f": {_clipped(subject.owner_summary)}"
    for neighbour in subject.neighbours[:1]:
        if closeness(neighbour) >= _CLOSE_ENOUGH:
            name = neighbour.example.name.rpartition(".")[2]
            lines.append(f"See {name}: {_clipped(neighbour.example.summary)}")
    return "\n".join(lines) + "\n"


def _clipped(sentence: str) -> str:
    return " ".join(sentence.replace("`", "").split()[:_CONTEXT_WORDS])


def _squeezed(code: str, language: str) -> str:
    """Drop what costs tokens and tells nothing: most of the run's time goes into the prompt."""
    if language == "python":
        return _CONTINUATION.sub(", ", _PYTHON_NOISE.sub("", code))
    lines = (line.strip() for line in _JAVA_NOISE.sub("", code).splitlines())
    return "".join(line + ("\n" if "//" in line else " ") for line in lines if line).strip()
