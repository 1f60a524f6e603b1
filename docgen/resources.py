"""Where the shipped data and the user's cache are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """Locate `models` or `hooks`: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def cache_dir() -> Path:
    """Return `DOCGEN_CACHE_DIR`, or the platform's cache folder for docgen."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("DOCGEN_CACHE_DIR") or user_cache_path("docgen", appauthor=False))
