"""What a rule is given: a comment, and its code before and after the edit."""

import re
from functools import cached_property
from itertools import islice, product

from docgen.comments.claims.broken import Sentence, sentences
from docgen.comments.model import Comment
from docgen.source.facts import Facts, Parameter
from docgen.source.records import Method
from docgen.stale.body import Body
from docgen.stale.pairing import Pair
from docgen.stale.project import Project
from docgen.stale.subjects import comment_of

_MOST_RIVALS = 400  # pairs of a removed and a new parameter; among more, only their places count


class Change:
    """A documented definition whose code may have changed."""

    def __init__(self, pair: Pair, before: Facts, after: Facts, project: Project) -> None:
        """Hold a pair together with the facts of its two sides."""
        self.pair = pair
        self.project = project
        self.language = pair.new.file.language
        self.comment = comment_of(pair.new.definition)
        self.before, self.after = before, after
        self.old, self.new = Body(before, self.language), Body(after, self.language)

    @cached_property
    def old_comment(self) -> Comment:
        """The comment as it was."""
        return comment_of(self.pair.old.definition)

    @cached_property
    def kept(self) -> list[Sentence]:
        """The sentences that the edit left as they were. One that was reworded is a new claim."""
        old = {sentence.text for sentence in sentences(self.old_comment, self.language)}
        return [found for found in sentences(self.comment, self.language) if found.text in old]

    @property
    def has_result(self) -> bool:
        """Whether the comment can speak of a result, which a constructor's cannot."""
        definition = self.pair.new.definition
        return isinstance(definition, Method) and definition.kind != "constructor"

    @property
    def has_bodies(self) -> bool:
        """Whether both sides do the work themselves. A stand-in's comment is for its subclasses."""
        return not self.before.placeholder and not self.after.placeholder

    @property
    def inherits(self) -> bool:
        """Whether the comment may get the tags that it lacks from an overridden method."""
        definition = self.pair.new.definition
        overrides = isinstance(definition, Method) and "Override" in definition.decorators
        return overrides or bool(definition.doc and "{@inheritDoc" in definition.doc.raw)

    def has_words(self, *beginnings: str) -> bool:
        """Tell whether any of these stands in the comment, in lower case or not."""
        doc = self.pair.new.definition.doc
        return bool(doc) and any(word in doc.raw.lower() for word in beginnings if doc)

    def mentions(self, word: str) -> bool:
        """Tell whether a word stands anywhere in the comment."""
        doc = self.pair.new.definition.doc
        return bool(doc and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", doc.raw))

    @cached_property
    def added(self) -> list[Parameter]:
        """The parameters whose names are new."""
        return [p for p in self.after.parameters if p.name not in self.old.parameters]

    @cached_property
    def renamed(self) -> dict[str, str]:
        """The new names of the parameters that are surely the same ones."""
        removed = [p for p in self.before.parameters if p.name not in self.new.parameters]
        rivals = (pair for pair in product(removed, self.added) if self._is_same(*pair))
        alike = list(islice(rivals, 2)) if len(removed) * len(self.added) <= _MOST_RIVALS else []
        in_place = (
            (old, new)
            for old, new in zip(self.before.parameters, self.after.parameters, strict=False)
            if old.name not in self.new.parameters
            and new.name not in self.old.parameters
            and self._is_same(old, new)
        )
        return {old.name: new.name for old, new in (alike if len(alike) == 1 else in_place)}

    @cached_property
    def earlier(self) -> dict[str, str]:
        """The old names of the parameters that were renamed."""
        return {new: old for old, new in self.renamed.items()}

    def _is_same(self, old: Parameter, new: Parameter) -> bool:
        defaults = [p.default and (p.default.kind, p.default.value) for p in (old, new)]
        if defaults[0] != defaults[1] or (old.type and new.type and old.type != new.type):
            return False
        uses = self.old.uses.get(old.name, set()), self.new.uses.get(new.name, set())
        return bool(uses[0] & uses[1]) or not (uses[0] or uses[1])
