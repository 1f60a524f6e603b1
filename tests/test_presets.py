import pytest

from docgen.ensemble import presets
from docgen.errors import DocgenError

GRAMMAR = b"\n[[members]]\nkind = 'grammar'\n"
MODEL = b"[[members]]\nkind = 'model'\n"


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        (b"members = 3", "under the heading [[members]]"),
        (b"members = ['grammar']", "under the heading [[members]]"),
        (b"[members]\nkind = 'grammar'", "under the heading [[members]]"),
        (b"fusion = 3" + GRAMMAR, "fusion must be a table"),
        (b"format = '1'" + GRAMMAR, "format must be 1"),
        (b"format = 2\nnovelty = 1", "upgrade docgen"),
        (GRAMMAR + b"[fusion]\nmin-confidence = 'high'", "min-confidence must be a number"),
        (GRAMMAR + b"[fusion]\nmin-confidence = 80", "from 0 to 1"),
        (GRAMMAR + b"[fusion]\nweights = 3", "weights must be text"),
        (GRAMMAR + b"[fusion]\nweights = 'gone'", "put it there"),
        (MODEL, "'model' is missing; add it"),
        (MODEL + b"model = 3", "model must be text"),
        (MODEL + b"model = 'a/b'\nrevision = 3", "revision must be text"),
        (b"members = ", "mend its TOML"),
        (GRAMMAR.decode().encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_malformed_preset_is_told_the_cure(folder, content, cure):
    folder.write("mine.toml", content)
    with pytest.raises(DocgenError, match=r"mine\.toml") as error:
        presets.load("mine.toml", folder.path)
    assert cure in str(error.value)
