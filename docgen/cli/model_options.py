"""What the subcommands of `docgen model` share."""

import argparse
import math
from collections.abc import Callable
from contextlib import suppress


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    """Return the type of an option that takes an `int` or a `float` above zero."""

    def number(text: str) -> float:
        with suppress(ValueError):
            if 0 < (value := kind(text)) < math.inf:
                return value
        raise argparse.ArgumentTypeError(f"must be a {'whole ' * (kind is int)}number more than 0")

    return number
