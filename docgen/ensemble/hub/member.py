"""One model as a member of the ensemble: a stack of one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from docgen.ensemble.loading import Options
from docgen.ensemble.member_tables import check_keys, checking
from docgen.ensemble.stacked import member


class HubModel(member.Summariser):
    """Proposes the best sentence of one model."""


def load(table: Mapping[str, Any], folder: Path, options: Options) -> HubModel:
    """Load a preset's member of the kind "hub"."""
    with checking("hub", folder):
        check_keys(table, member.MODEL_KEYS | member.SEARCH_KEYS)
        return HubModel("hub", *member.assemble([table], table, folder, options))
