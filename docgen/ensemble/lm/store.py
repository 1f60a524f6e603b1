"""Getting a model from the hub once, and keeping it in the form that the runtime loads."""

import hashlib
import io
import json
import logging
import os
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from docgen import leftovers
from docgen.ensemble.loading import Progress
from docgen.errors import DocgenError, gist
from docgen.resources import cache_dir

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_MANIFEST = "sizes.json"
_GRAPH_VERSION = 2  # raise it when `graph.build` changes, so that caches are built anew


class ModelSource(NamedTuple):
    """A model on the Hugging Face hub or in a folder, and an adapter for it."""

    model: str
    revision: str = "main"
    adapter: Path | None = None
    samples: int = 0  # detailed sentences drawn at random, besides the likeliest


def checkpoint(source: ModelSource, progress: Progress) -> Path:
    """Return the folder of the model's files. The network is used only for those it lacks."""
    if Path(source.model).is_absolute():
        return Path(source.model)
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub as hub

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    bar = _download_bar(f"Downloading {source.model}", progress)
    try:
        for name in _FILES:
            file = hub.try_to_load_from_cache(source.model, name, revision=source.revision)
            if not isinstance(file, str):
                # Offline this fails at once, where the download would retry for half a minute.
                hub.get_hf_file_metadata(
                    hub.hf_hub_url(source.model, name, revision=source.revision)
                )
                file = hub.hf_hub_download(
                    source.model, name, revision=source.revision, tqdm_class=bar
                )
    except Exception as error:  # the client lets its HTTP library's own errors through
        raise DocgenError(
            f"cannot download {source.model} from huggingface.co ({gist(error)}). "
            "Run again when that is mended, or use `--ensemble lite`, which needs no download"
        ) from error
    return Path(str(file)).parent


def prepared(source: ModelSource, progress: Progress) -> Path:
    """Return the folder that `Runtime` loads, downloading and building the model if need be."""
    folder = _folder(source, _GRAPH_VERSION)
    if not _is_whole(folder):
        from docgen.ensemble.lm import graph

        shutil.rmtree(folder, ignore_errors=True)
        origin = checkpoint(source, progress)
        progress("Preparing the model (once)", 0, None)
        with leftovers.scratch_folder(folder.parent) as scratch:
            built = Path(scratch, "model")
            built.mkdir()
            graph.build(origin, source.adapter, built)
            shutil.copyfile(origin / "tokenizer.json", built / "tokenizer.json")
            (built / _MANIFEST).write_text(json.dumps(_sizes(built)), "utf-8")
            try:
                built.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another run got there first
                    raise
        for version in range(1, _GRAPH_VERSION):  # what earlier releases built from the same source
            shutil.rmtree(_folder(source, version), ignore_errors=True)
    return folder


def _folder(source: ModelSource, version: int) -> Path:
    return cache_dir() / "models" / f"{Path(source.model).name}-{digest(source, version)}"


def _sizes(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.iterdir()}


def _is_whole(folder: Path) -> bool:
    """Tell whether every file that was built is still there, at its full size."""
    try:
        return bool(json.loads((folder / _MANIFEST).read_bytes()).items() <= _sizes(folder).items())
    except (OSError, ValueError):
        return False


def digest(source: ModelSource, version: int = _GRAPH_VERSION) -> str:
    """Return a name that changes whenever the model's weights do."""
    digest = hashlib.sha256(f"{version}{source.model}@{source.revision}".encode())
    if Path(source.model).is_absolute():
        digest.update(str(Path(source.model, "model.safetensors").stat().st_mtime_ns).encode())
    if source.adapter:
        digest.update(source.adapter.read_bytes())
    return digest.hexdigest()[:16]


def _download_bar(label: str, progress: Progress) -> Any:
    """Build the silent tqdm class through which the hub's client reports its progress."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *arguments: Any, **options: Any) -> None:
            if self.total and self.total > 10**7:  # the small files are not worth a bar
                progress(label, self.n, self.total)

    return Bar
