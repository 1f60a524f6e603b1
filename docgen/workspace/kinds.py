"""What a path alone says about a file: its language, and whose it is."""

import re

LANGUAGES = {".py": "python", ".java": "java"}

_TEST = re.compile(
    r"""(^|/)(tests|__tests__|src/(test|it|testFixtures|\w+Test))/ | ^(test|testing)/
    | (^|/)(test_[^/]*|[^/]*_test|tests?|conftest)\.py$
    | [a-z0-9](Tests?|IT)\.java$ | /test/(java|org|com|net)/""",
    re.VERBOSE,
)
_VENDORED = re.compile(
    r"""(^|/)(_?vendor(ed)?|_?third[-_]?party|node_modules|(site|dist)-packages|__pycache__
    | \.[^/]+ | [^/]+\.egg(-info)?)/""",
    re.VERBOSE,
)
_GENERATED = re.compile(
    r"(^|/)generated(-(test-)?sources)?/|(^|/)(build/lib[^/]*|target/classes)/|_pb2(_grpc)?\.py$"
)


def language_of(path: str) -> str:
    """Return the language that a file name stands for, or "" for any other file."""
    return LANGUAGES.get(path[path.rfind(".") :].lower(), "")


def is_test(path: str) -> bool:
    """Tell whether a path, relative to the root, is that of a test."""
    return bool(_TEST.search(path))


def is_foreign(path: str) -> bool:
    """Tell whether a relative path lies in a hidden, vendored or generated place."""
    return bool(_VENDORED.search(path) or _GENERATED.search(path))
