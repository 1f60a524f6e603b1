import pytest
from helpers import EVERYTHING

from docgen import settings
from docgen.errors import DocgenError

TOML = 'exclude = ["old/", "*_gen.py"]\nline-length = 72\ninclude_tests = true\n'
INI = (
    "[docgen]\nexclude =\n    old/\n    *_gen.py\n"
    "Line-Length = 72  # as in PEP 8\ninclude_tests = yes\n"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("docgen.toml", TOML), ("pyproject.toml", f"[tool.docgen]\n{TOML}"), ("setup.cfg", INI)],
)
def test_each_file_gives_the_same_settings(folder, name, text, newline, encoding):
    folder.write(name, text.replace("\n", newline).encode(encoding))
    loaded = settings.load(folder.path, folder.path)
    assert loaded == settings.Settings(("old/", "*_gen.py"), include_tests=True, line_length=72)
    assert [loaded.excludes(p) for p in ("a/old/x.py", "a/x_gen.py", "a/x.py")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"exlude = []", "unknown key 'exlude'. Did you mean exclude?"),
        (b"style = 'epytext'", "style must be one of auto, google, numpy, sphinx"),
        (b"min-confidence = 80", "must be a number from 0 to 1"),
        (b"exclude = 3", "must be a list"),
        (b"tool = 3", "under the heading [tool.docgen]"),
        (b"[[tool]]\n[tool.docgen]", "under the heading [tool.docgen]"),
        (b"[[tool.docgen]]", "under the heading [tool.docgen]"),
        (b"style = 3\n[tool.docgen]", "style must be one of"),
        (b"exclude = ['[z-a]']", "gitignore-style patterns"),
        (b'baseline = "a\\u0000"', "must be a name"),
        pytest.param(b"exclude = " + b"[" * 5000, "mend the file", id="deep"),
        (b"style = ", "Invalid value"),
        ("style = 'numpy'".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_file(folder, content, message):
    folder.write("docgen.toml", content)
    with pytest.raises(DocgenError, match=r"docgen\.toml") as error:
        settings.load(folder.path, folder.path)
    assert message in str(error.value)


def test_the_nearest_file_with_settings_counts_and_anchors_its_patterns(folder):
    folder.write("docgen.toml", "style = 'numpy'")
    folder.write("a/pyproject.toml", "[tool.docgen]\nexclude = ['/old']")
    folder.write("a/b/pyproject.toml", "[project]\nname = 'uses-docgen'")
    loaded = settings.load(folder.path / "a" / "b", folder.path)
    assert (loaded.style, loaded.excludes("a/old/x.py"), loaded.excludes("old/x.py")) == (
        "auto",
        True,
        False,
    )


def test_settings_steer_annotate(folder, docgen):
    folder.write(
        "docgen.toml",
        "exclude = ['old/']\nvisibility = 'private'\nensemble = 'lite'\nmin-confidence = 0",
    )
    folder.write("old/a.py", "def f(): pass\n")
    folder.write("b.py", "def _g(): pass\ndef h(): pass  # docgen: skip\n")
    assert [row["name"] for row in docgen("annotate", "--format", "json").json["written"]] == ["_g"]
    folder.write("docgen.toml", "colour = true")
    result = docgen(*EVERYTHING)
    assert result.status == 2 and "unknown key 'colour'" in result.err


@pytest.mark.parametrize("paths", [["one"], ["."], ["one", "two"], ["one/a.py", "two/a.py"]])
def test_a_folders_exclude_holds_whatever_is_named_with_it(repo, docgen, paths):
    repo.write("one/docgen.toml", "exclude = ['a.py']")
    for name in ("one/a.py", "two/a.py"):
        repo.write(name, "def f(): pass\n")
    assert docgen(*EVERYTHING, *paths).status == 0
    assert repo.read("one/a.py") == "def f(): pass\n"
    assert ('"""' in repo.read("two/a.py")) == (paths != ["one"])
