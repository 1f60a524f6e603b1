"""A checkpoint's folder as transformers' objects. No code of the checkpoint's own is run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_file

from docgen import leftovers
from docgen.ensemble.hub.files import only_pickled, weight_files
from docgen.errors import DocgenError, gist

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
# cuDNN's attention builds a plan for every new shape, and here nearly every batch has one.
torch.backends.cuda.enable_cudnn_sdp(False)

_LOCAL = {"local_files_only": True, "trust_remote_code": False}
_OPTIONAL_FILES = ("chat_template.jinja", "tokenizer.json")


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except DocgenError:
        raise
    except Exception as error:  # transformers, tokenizers and safetensors share no base class
        raise DocgenError(
            f"cannot load the model in {folder} ({gist(error)}). "
            "Fetch it again, or make one with `docgen model train hub`"
        ) from error


def read_config(folder: Path) -> Any:
    """Read the architecture's settings."""
    with _reading(folder):
        if not (folder / "config.json").is_file():
            raise ValueError("it has no config.json")
        return transformers.AutoConfig.from_pretrained(folder, **_LOCAL)


def read_generation_config(folder: Path, config: Any) -> Any:
    """Read the tokens with which `generate` would start and stop."""
    with _reading(folder):
        if (folder / "generation_config.json").is_file():
            return transformers.GenerationConfig.from_pretrained(folder, local_files_only=True)
        return transformers.GenerationConfig.from_model_config(config)


def read_tokenizer(folder: Path) -> Any:
    """Read the tokenizer."""
    with _reading(folder):
        options = _LOCAL | _old_special_tokens(folder)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **options)
        if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:  # what it makes of no files
            raise ValueError("it has no tokenizer")
        return tokenizer


def _old_special_tokens(folder: Path) -> dict[str, Any]:
    """Name the tokens that CodeT5 lists as objects, a form on which transformers 5 fails."""
    file = folder / "special_tokens_map.json"
    stored = json.loads(file.read_bytes()) if file.is_file() else {}
    listed = stored.get("additional_special_tokens") or ()
    names = [token["content"] for token in listed if isinstance(token, dict)]
    return {"extra_special_tokens": names} if names else {}


def read_model(folder: Path, config: Any, architecture: Any, **options: Any) -> Any:
    """Build a model with all its weights.

    The tensors are read here, since `from_pretrained` would follow a folder's index or adapter
    file to a pickle.
    """
    with _reading(folder):
        if getattr(config, "quantization_config", None):
            raise DocgenError(f"the model in {folder} is quantised: name its full-precision form")
        files = weight_files(folder)
        if not files[0].is_file() and any(folder.glob("*.bin")):
            raise only_pickled(str(folder))
        weights = {name: t for file in files for name, t in load_file(file).items()}
        return build(architecture, config, weights, **options)


def build(architecture: Any, config: Any, weights: dict[str, torch.Tensor], **options: Any) -> Any:
    """Build a model from its tensors. transformers would make up those that are missing."""
    model, report = architecture.from_pretrained(
        None,
        config=config,
        state_dict=weights,
        dtype=torch.float32,
        attn_implementation="sdpa" if architecture._supports_sdpa else "eager",
        use_kernels=False,  # by default, transformers 5.27 fetches their code from the hub
        output_loading_info=True,
        **options,
    )
    if report["missing_keys"]:
        raise ValueError(f"it lacks {min(report['missing_keys'])}")
    return model


def write(folder: Path, *parts: Any) -> None:
    """Save models and tokenizers as transformers does. Each file appears whole or not at all."""
    with leftovers.scratch_folder(folder) as scratch:
        for part in parts:
            part.save_pretrained(scratch)
        for (
            name
        ) in _OPTIONAL_FILES:  # or those of the model that was here would count as this one's
            if not (scratch / name).exists():
                (folder / name).unlink(missing_ok=True)
        for file in scratch.iterdir():
            file.replace(folder / file.name)
