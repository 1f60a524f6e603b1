"""The project's own wording for a parameter, where it is sure to fit another method too."""

import re
from collections import defaultdict

from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject
from docgen.source.facts import Parameter

_FIRST_CLAUSE = re.compile(r"[^,;:(]+?(?=[,;]|\.\s|\.?$| - )")
_TIED_TO_ITS_METHOD = re.compile(
    r"(?i)null|none|default|optional|\b(if|must|see|only|not)\b|[`\d{}]"
)
_PURPOSE = re.compile(r"\b(?:to|for|being|that|which) (?:be |is |will be )?(\w{3})")
_TYPE_NAME = re.compile(r"(?<= )[A-Z][a-z]\w*")
_OPENING = re.compile(r"(A|An|The|Whether|Name|Number|Path|List) ")


def borrowed_text(subject: Subject, parameter: Parameter, memory: Memory) -> str:
    """Take the words of an overload, of the method that it is passed to, or of a consensus."""
    if len(parameter.name) < 2:
        return ""
    receivers = {
        call.expr.value
        for call in subject.facts.calls
        if any(parameter.name in (p.text, p.text.partition("=")[2]) for p in call.expr.parts[1:])
        and call.expr.parts[0].text in ("", "self", "this")
    }
    for scope, enough in ((subject.path, 2), (subject.language, 4)):
        users: dict[str, set[str]] = defaultdict(set)
        for example, text in memory.parameter_texts(scope, parameter.name):
            clause = _FIRST_CLAUSE.match(text)
            users[clause[0].strip() if clause else ""].add(example.name)
        everyone = {name for names in users.values() for name in names}
        for text, names in sorted(users.items(), key=lambda item: -len(item[1])):
            simple = {name.rpartition(".")[2] for name in names}
            purpose = _PURPOSE.search(text)
            general = not purpose or purpose[1].lower() in subject.simple_name.lower()
            related = scope == subject.path and (subject.name in names or simple & receivers)
            agreed = general and len(simple) >= enough and len(names) * 3 >= len(everyone) * 2
            if (related or agreed) and _fits(text, parameter):
                return text[0].lower() + text[1:] if _OPENING.match(text) else text
    return ""


def _fits(text: str, parameter: Parameter) -> bool:
    """Reject a wording that is about its own method, or that names a type which this is not."""
    types = _TYPE_NAME.findall(text)
    other_type = any(name not in parameter.type for name in types)
    return " " in text and not other_type and not _TIED_TO_ITS_METHOD.search(text)
