"""The names that an edit took away."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.source.records import Method
from docgen.stale.pairing import Pair
from docgen.stale.subjects import Subjects

_MOST_NAMES = 50  # gone or new in one file, beyond which no rename of a field is guessed


class Removal(NamedTuple):
    """A class, method, constant or field that its owner no longer has."""

    name: str
    owner: str  # the simple name of its class; "" at the top of a file
    old: Subjects
    new: Subjects | None  # the same file after the edit
    renamed: str = ""
    moved_to: str = ""  # the class or the file that has it now
    overload: tuple[str, ...] | None = None  # set if other overloads remain
    overrode: bool = False

    @property
    def fate(self) -> str:
        """What became of it, in words."""
        name = ".".join(filter(None, [self.owner, self.name]))
        if self.overload is not None:
            return f"`{name}({', '.join(self.overload)})` no longer has that signature"
        if self.renamed:
            return f"`{name}` was renamed to `{self.renamed}`"
        return f"`{name}` was {f'moved to `{self.moved_to}`' if self.moved_to else 'removed'}"

    @property
    def holder(self) -> str:
        """The word by which another file would reach it: its class, or its module."""
        if self.owner or self.old.language == "java":
            return self.owner or self.name
        return self.old.outline.module.rpartition(".")[2]


def removals(old: Subjects, new: Subjects | None, pairs: Sequence[Pair]) -> Iterator[Removal]:
    """Yield what one file lost. `pairs` are those whose old side is in it."""
    successors = {pair.old.definition.name: pair.new for pair in pairs}
    classes = {found.name for found in old.outline.classes}
    remaining = new.defined if new else set()
    gone, fresh = old.defined - remaining, remaining - old.defined
    fresh = fresh if len(gone) <= _MOST_NAMES else set()
    imported = new.imported - remaining if new and gone else set()
    for dotted in sorted(gone):
        owner, _, name = dotted.rpartition(".")
        heir = successors.get(owner)
        if (
            (owner and owner not in classes)
            or name == owner.rpartition(".")[2]
            or name[:2] == "__" == name[-2:]
        ):
            continue
        if heir and f"{heir.definition.name}.{name}" in heir.file.defined:
            continue  # it went with its class, which was renamed or moved
        if dotted.partition(".")[0] in imported:
            continue  # it comes from elsewhere now
        removal = Removal(name, owner.rpartition(".")[2], old, new)
        overrode = any("verride" in d for m in old.member(owner, name) for d in m.decorators)
        if not (successor := successors.get(dotted)):
            yield removal._replace(
                renamed=_renamed_variable(old, new, dotted, fresh), overrode=overrode
            )
            continue
        new_owner, _, new_name = successor.definition.name.rpartition(".")
        if new_name != name:
            yield removal._replace(renamed=new_name)
        else:
            yield removal._replace(moved_to=new_owner or successor.file.outline.path)
    if new and old.language == "java":
        yield from _lost_overloads(old, new)


def _renamed_variable(old: Subjects, new: Subjects | None, dotted: str, fresh: set[str]) -> str:
    """Return the one new name that is declared just as the old one was, if there is one."""
    owner, _, name = dotted.rpartition(".")
    if not new or not 0 < len(fresh) <= _MOST_NAMES or name in old.methods or name in old.classes:
        return ""
    word = rf"\b{re.escape(name)}\b"
    line = re.search(rf"(?m)^.*{word} ?[=;:].*$", old.code)
    rivals = [other.rpartition(".")[2] for other in fresh if other.rpartition(".")[0] == owner]
    fitting = [rival for rival in rivals if line and re.sub(word, rival, line[0]) in new.code]
    return fitting[0] if len(fitting) == 1 else ""


def _lost_overloads(old: Subjects, new: Subjects) -> Iterator[Removal]:
    def signatures(methods: Sequence[Method]) -> set[tuple[str, tuple[str, ...]]]:
        return {(method.name, method.overload) for method in methods}

    for dotted, overload in sorted(
        signatures(old.outline.methods) - signatures(new.outline.methods)
    ):
        owner, _, name = dotted.rpartition(".")
        if dotted in new.defined:
            yield Removal(name, owner.rpartition(".")[2], old, new, overload=overload)
