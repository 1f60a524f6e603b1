"""Writers as a member of the ensemble, from a preset's table."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from docgen.ensemble import networks
from docgen.ensemble.hub.files import locate
from docgen.ensemble.hub.models import HubWriter
from docgen.ensemble.hub.writer import Writer
from docgen.ensemble.loading import Options, Progress
from docgen.ensemble.member_tables import check_keys, checking
from docgen.ensemble.records import Candidate, Subject
from docgen.ensemble.stacked import graph
from docgen.ensemble.stacked.choice import Draft, candidates
from docgen.ensemble.stacked.plans import RESCORE, Plan, plan_of
from docgen.ensemble.stacked.stack import Read, Stack
from docgen.errors import DocgenError

LANGUAGES = ("python", "java")
MODEL_KEYS = {"model": str, "trained": str, "revision": str}
SEARCH_KEYS = {"languages": list, "beams": int, "length": float, "consensus": bool}

_FUSION_KEYS = {"models": list, "rule": str, "weights": list, "fusion": str, "apart": bool}
_TRAINED = ("hub", "graph")


class Summariser:
    """Proposes the best sentence of a stack."""

    def __init__(self, kind: str, stack: Stack, plan: Plan, languages: Sequence[str]) -> None:
        """It is silent on methods that are not in one of `languages`."""
        self._kind, self._stack, self._plan, self._languages = kind, stack, plan, languages

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return a whole sentence for each method, and nothing for a class or a module."""
        rule, search, choice = self._plan
        found = self._each(subjects, lambda methods: self._stack.drafts(methods, rule, search))
        return [candidates(drafts, choice, self._kind) for drafts in found]

    def parts(self, subjects: Sequence[Subject]) -> dict[str, list[str]]:
        """Return each writer's own sentences, by the same search, if there are several writers."""
        search, choice = self._plan.search._replace(apart=False), self._plan.choice

        def own(member: int) -> list[str]:
            found = self._each(subjects, lambda ms: self._stack.alone(member, ms, search))
            return [choice.best(drafts) for drafts in found]

        names = self._stack.names
        return {name: own(member) for member, name in enumerate(names) if len(names) > 1}

    def explain(self, subject: Subject) -> networks.Explanation:
        """Show the attention and the votes behind the best sentence."""
        proposed = self.propose([subject])[0]
        if not proposed:
            return networks.Explanation([], [], [], {})
        method = self._stack.read(subject.language, subject.code)
        return self._stack.explain(method, proposed[0].text)

    def _each(
        self, subjects: Sequence[Subject], draft: Callable[[list[Read]], list[list[Draft]]]
    ) -> list[list[Draft]]:
        keys = [
            None if s.is_container or s.language not in self._languages else (s.language, s.code)
            for s in subjects
        ]
        wanted = [key for key in dict.fromkeys(keys) if key]
        found = dict(zip(wanted, draft([self._stack.read(*key) for key in wanted]), strict=True))
        return [found[key] if key else [] for key in keys]


def load(table: Mapping[str, Any], folder: Path, options: Options) -> Summariser:
    """Load a preset's member of the kind "stacked"."""
    with checking("stacked", folder):
        check_keys(table, _FUSION_KEYS | SEARCH_KEYS)
        if not table.get("models") or not all(isinstance(m, dict) for m in table["models"]):
            raise ValueError('it needs `models`, such as [{ trained = "hub" }, { model = "NAME" }]')
        for model in table["models"]:
            check_keys(model, MODEL_KEYS)
        return Summariser("stacked", *assemble(table["models"], table, folder, options))


def assemble(
    models: Sequence[Mapping[str, Any]], table: Mapping[str, Any], folder: Path, options: Options
) -> tuple[Stack, Plan, Sequence[str]]:
    """Load some models, and read from a table how to decode, and for which languages."""
    languages = table.get("languages", LANGUAGES)
    if not all(language in LANGUAGES for language in languages):
        raise ValueError(f"the languages are {' and '.join(LANGUAGES)}")
    named = [model_name(model, folder) for model in models]
    plan = plan_of(table, folder, len(models))
    revisions = [model.get("revision", "main") for model in models]
    stack = load_stack(list(zip(named, revisions, strict=True)), options.device, options.progress)
    if plan.rule.name != RESCORE and not stack.shares_vocabulary:
        raise ValueError(
            f"{' and '.join(stack.names)} have different vocabularies, so their tokens cannot be "
            f'fused. Use rule = "{RESCORE}", or train the graph model with `--set partner=MODEL`'
        )
    return stack, plan, languages


def load_stack(models: Sequence[tuple[str, str]], device: str, progress: Progress) -> Stack:
    """Load models, each a folder or a name on the hub with its revision."""
    place = networks.choose_device(device)
    writers: dict[str, Writer] = {}
    for model, revision in models:
        folder = locate(model, revision, progress)
        name = Path(model).resolve().name
        progress(f"Loading {name}", 0, None)
        is_graph = networks.weights_file(folder, graph.KIND).exists()
        writer = graph.GraphWriter.load(folder) if is_graph else HubWriter(folder)
        writers[f"{name} {len(writers) + 1}" if name in writers else name] = writer.to(place)
    return Stack(writers)


def model_name(table: Mapping[str, Any], folder: Path) -> str:
    """Return the folder, or else the name on the hub, that a table means."""
    if ("model" in table) == ("trained" in table):
        raise ValueError("a model needs either `model` or `trained`")
    if "trained" in table:
        return trained_model(table["trained"])
    local = folder / table["model"]
    is_folder = local.is_dir() or table["model"].startswith(".")
    return str(local) if is_folder else str(table["model"])


def trained_model(name: str) -> str:
    """Return the folder in which `docgen model train` left a model."""
    if name not in _TRAINED:
        raise ValueError(f"`trained` is {' or '.join(_TRAINED)}, not {name!r}")
    folder = networks.trained(name)
    if not any((folder / file).is_file() for file in ("config.json", f"{graph.KIND}.safetensors")):
        raise DocgenError(
            f"there is no trained {name} model in {folder}: make a data set with "
            f"`docgen model dataset`, then run `docgen model train {name} DATA`"
        )
    return str(folder)
