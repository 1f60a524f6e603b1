"""A plan for decoding, as a preset states it and as `docgen model train fusion` stores it."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import torch

from docgen.ensemble import networks
from docgen.ensemble.stacked.choice import Choice
from docgen.ensemble.stacked.rules import NAMES, UNWEIGHTED, Rule
from docgen.ensemble.stacked.search import Search
from docgen.errors import DocgenError

KIND = "fusion"
LEARNED, RESCORE = "learned", "rescore"
MOST_BEAMS = 16


class Plan(NamedTuple):
    """Everything about decoding but the writers."""

    rule: Rule = Rule()
    search: Search = Search(beams=4)
    choice: Choice = Choice()

    def as_json(self) -> dict[str, Any]:
        """Return the plan as nested dictionaries."""
        return {name: part._asdict() for name, part in self._asdict().items()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Plan":
        """Read what `as_json` gave."""
        rule = Rule(**{**stored["rule"], "weights": tuple(stored["rule"]["weights"])})
        return cls(rule, Search(**stored["search"]), Choice(**stored["choice"]))

    def save(self, folder: Path) -> None:
        """Store the plan. Its few weights are all in the config."""
        networks.save(folder, KIND, self.as_json(), torch.nn.Module())

    @classmethod
    def load(cls, folder: Path) -> "Plan":
        """Read what `save` left."""
        if not networks.weights_file(folder, KIND).is_file():
            raise DocgenError(f"no learned fusion in {folder}: run `docgen model train fusion`")
        return cls.from_json(networks.read(folder, KIND)[0])


def plan_of(table: Mapping[str, Any], folder: Path, members: int) -> Plan:
    """Read a member's table, whose values have the right types. Raise ValueError if it is wrong."""
    name = table.get("rule", "mean")
    if name not in (*NAMES, RESCORE, LEARNED):
        raise ValueError(f"unknown rule {name!r}; use {', '.join((*NAMES, RESCORE, LEARNED))}")
    if "weights" in table and name in (*UNWEIGHTED, LEARNED):
        raise ValueError(f"the rule {name!r} takes no weights")
    if "fusion" in table and name != LEARNED:
        raise ValueError(f"only the rule {LEARNED!r} reads a fusion")
    plan = Plan(Rule(name, tuple(table.get("weights", ()))))
    if name == LEARNED:
        plan = Plan.load(folder / table.get("fusion", networks.trained(KIND)))
    weights = plan.rule.weights_for(members)
    if len(weights) != members or not all(_is_number(w) and w > 0 for w in weights):
        raise ValueError(f"the fusion needs a weight above 0 for each of the {members} models")
    apart = table.get("apart", False)
    beams = table.get("beams", 1 if apart else plan.search.beams)
    if not 1 <= beams <= MOST_BEAMS:
        raise ValueError(f"beams must be from 1 to {MOST_BEAMS}")
    if apart and (beams > 1 or plan.rule.name == RESCORE):
        raise ValueError("decoding apart needs one beam, and a rule that fuses tokens")
    choice = Choice(*(table.get(key, value) for key, value in plan.choice._asdict().items()))
    if not 0 <= choice.length <= 4:
        raise ValueError("length must be from 0 to 4")
    return Plan(plan.rule, plan.search._replace(beams=beams, apart=apart), choice)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)
