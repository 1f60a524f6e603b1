"""What a path alone says about a file: its language, and whose it is."""

import re

from docgen.patterns import late

LANGUAGES = {".py": "python", ".java": "java"}

_TEST_PLACE = late(
    r"""(^|/)(tests|__tests__|testcases|src/(test(-\w+)?|it|testFixtures|\w+Test|integrationtest))/
    | ^(test|testing)/ | (^|/)(test|tst)/(java|org|com|net|io)/""",
    re.VERBOSE,
)
_TEST_NAME = late(r"(^|/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$|[a-z0-9](Tests?|IT)\.java$")
_FOREIGN = re.compile(
    r"""/(?:(?P<vendored>_?vendor(?:ed)?|_?third[-_]?party)
    | \.[^/]+ | node_modules | site-packages | dist-packages
    | __pycache__ | __pypackages__ | generated(?:-(?:test-)?sources)?
    | build/(?:lib(?:\.[^/]*)?|bdist\.[^/]*) | target/classes)(?=/)""",
    re.VERBOSE,
)
_BUILT_FILES = ("_pb2.py", "_pb2_grpc.py")
# From here on, folders are the names of Java packages, such as `org.example.jpa.vendor`.
_JAVA_PACKAGES = late(r"/(src/main/java|org|com)/")
_MAIN_SOURCES = late(r"(^|/)src/(main|java)/")


def language_of(path: str) -> str:
    """Return the language that a file name stands for, or "" for any other file."""
    return LANGUAGES.get(path[path.rfind(".") :].lower(), "")


def is_test(path: str) -> bool:
    """Tell whether a path, relative to the root, is that of a test."""
    if "est" not in path and "tst/" not in path and "IT." not in path and "/it/" not in path:
        return False
    main = _MAIN_SOURCES.search(path) if path.endswith(".java") else None
    if main:  # `XmlTest.java` is part of the product there
        return bool(_TEST_PLACE.search(path, 0, main.start() + 1))
    return bool(_TEST_PLACE.search(path) or _TEST_NAME.search(path))


def is_foreign(path: str) -> bool:
    """Tell whether a relative path lies in a hidden, vendored or generated place."""
    path = f"/{path}"
    if path.endswith(_BUILT_FILES) or ".egg/" in path or ".egg-info/" in path:
        return True
    for found in _FOREIGN.finditer(path):
        may_be_a_package = found["vendored"] and not path.endswith(".py")
        if not (may_be_a_package and _JAVA_PACKAGES.search(path, 0, found.start() + 1)):
            return True
    return False
