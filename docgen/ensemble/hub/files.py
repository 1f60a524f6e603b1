"""Finding a checkpoint's files, in a folder or on the hub. A pickle is never fetched or opened."""

import json
import logging
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

from docgen.ensemble.loading import Progress, silent
from docgen.errors import DocgenError, gist
from docgen.resources import cache_dir

_WEIGHTS = "model.safetensors"
_INDEX = "model.safetensors.index.json"
# The `standard` member fetches none of these, and so leaves a model without its chat template.
_TOKENIZER_FILES = frozenset(
    """tokenizer_config.json added_tokens.json special_tokens_map.json chat_template.jinja
    vocab.json vocab.txt merges.txt spiece.model sentencepiece.bpe.model tokenizer.model""".split()
)
_SMALL_FILES = _TOKENIZER_FILES | {"generation_config.json", "tokenizer.json", _INDEX}
# The hub's own service, which offers each converted checkpoint as a pull request.
_CONVERTER = "SFconvertbot"


def locate(model: str, revision: str = "main", progress: Progress = silent) -> Path:
    """Return the folder of a model. The network is used only if the hub's cache lacks it."""
    if Path(model).is_dir():
        return Path(model)
    if Path(model).is_absolute() or model.startswith("."):
        raise DocgenError(
            f"no model at {model}: name a folder that holds one, or a model on huggingface.co, "
            "or make one with `docgen model train hub`"
        )
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        return _cached(model, revision) or _download(model, revision, progress)
    except DocgenError:
        raise
    except Exception as error:  # the client lets its HTTP library's own errors through
        raise DocgenError(
            f"cannot download {model} from huggingface.co ({gist(error)}). Fetch it elsewhere with "
            f"`hf download {model} --local-dir FOLDER` and name that folder, or name another model"
        ) from error


def weight_files(folder: Path) -> list[Path]:
    """List the safetensors files that a checkpoint consists of, whether or not they are there."""
    if (folder / _WEIGHTS).is_file() or not (folder / _INDEX).is_file():
        return [folder / _WEIGHTS]
    shards = json.loads((folder / _INDEX).read_bytes())["weight_map"].values()
    return [folder / name for name in sorted(set(shards))]


def only_pickled(model: str) -> DocgenError:
    """Build the error for a checkpoint without safetensors."""
    return DocgenError(
        f"{model} has no {_WEIGHTS}, and docgen opens no pickle such as pytorch_model.bin, which "
        "can run code. Have it converted at https://huggingface.co/spaces/safetensors/convert, or "
        "if you trust it, load it with transformers, call `save_pretrained` and name that folder"
    )


def _conversion_note(model: str) -> Path:
    """Return the file that remembers where a model's safetensors are, for runs offline."""
    return cache_dir() / "conversions" / quote(model, safe="")


def _cached(model: str, revision: str) -> Path | None:
    import huggingface_hub as hub

    note = _conversion_note(model)
    converted = [note.read_text("utf-8")] if revision == "main" and note.is_file() else []
    for version in (revision, *converted):
        look_up = partial(hub.try_to_load_from_cache, model, revision=version)
        config = look_up("config.json")
        # A file that the hub is known to lack counts too.
        if isinstance(config, str) and any(map(look_up, _TOKENIZER_FILES)):
            folder = Path(config).parent
            if all(map(Path.is_file, weight_files(folder))):
                return folder
    return None


def _download(model: str, revision: str, progress: Progress) -> Path:
    import huggingface_hub as hub

    names = hub.list_repo_files(model, revision=revision)
    if not {_WEIGHTS, _INDEX} & set(names):
        revision = _conversion(model, revision)
        names = hub.list_repo_files(model, revision=revision)
    progress(f"Downloading {model}", 0, None)
    # The weights come last, so that a folder that has them is whole.
    for name in sorted(_SMALL_FILES.intersection(names)):
        hub.hf_hub_download(model, name, revision=revision)
    if _TOKENIZER_FILES.isdisjoint(names):
        with suppress(hub.errors.EntryNotFoundError):  # which the cache remembers
            hub.hf_hub_download(model, "tokenizer_config.json", revision=revision)
    folder = Path(hub.hf_hub_download(model, "config.json", revision=revision)).parent
    for name in [_WEIGHTS] if _WEIGHTS in names else [file.name for file in weight_files(folder)]:
        if not name.endswith(".safetensors"):
            raise only_pickled(model)
        hub.hf_hub_download(model, name, revision=revision)
    return folder


def _conversion(model: str, revision: str) -> str:
    """Find the converter's pull request. transformers would order one, and send it the token."""
    import huggingface_hub as hub

    if revision == "main":  # a conversion is not of the commit that a preset pins
        for offer in hub.get_repo_discussions(
            model, author=_CONVERTER, discussion_type="pull_request", discussion_status="open"
        ):
            if offer.author == _CONVERTER and offer.git_reference:
                note = _conversion_note(model)
                note.parent.mkdir(parents=True, exist_ok=True)
                note.write_text(offer.git_reference, "utf-8")
                return offer.git_reference
    raise only_pickled(model)
