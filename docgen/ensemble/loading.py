"""How a run wants its members loaded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from docgen.errors import DocgenError

TORCH_ON_CPU = "torch-cpu"  # a device name: the accelerators' engine, without an accelerator

Progress = Callable[[str, int, int | None], None]  # what is being done, how far, and of how much


def silent(step: str, done: int, total: int | None) -> None:
    """Report no progress."""


class Options(NamedTuple):
    """The choices that come from the user, and never from a preset."""

    progress: Progress = silent
    reuse: bool = True  # look up what an earlier run generated
    device: str = "auto"  # or cpu, cuda, cuda:N, mps
    ray: str | None = None  # the address of a cluster


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Turn the import of a package that an extra brings into a message that names the cure."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise DocgenError(
            f"this needs {error.name}: run `pip install '.[{extra}]'` in docgen's checkout, "
            f"or `pip install 'docgen[{extra}] @ git+URL'` with its repository's URL"
        ) from error
