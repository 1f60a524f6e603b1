"""The README and the docs, held against the program."""

import argparse
import json
import re
import tomllib
from pathlib import Path

import pytest
from command_lines import commands_in, parse, parsers

from docgen import settings
from docgen.ensemble import presets

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "models/README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES.remove(ROOT / "docs/examples.md")  # made by a program, from other projects' words
FENCE = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
# Where each command's options are described.
HOMES = {
    "annotate": ("annotate", "scale"),
    "cache": ("scale",),
    "check": ("check",),
    "completion": ("install",),
    "coverage": ("coverage",),
    "hook": ("check",),
    "model": ("training", "models"),
}
PLACEHOLDERS = {"SYSTEM": "adapter", "N": "1", "X": "0.5"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, *kinds):
    return [code for kind, code in FENCE.findall(page.read_text("utf-8")) if kind in kinds]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def spans(page):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]


def shell_lines(page):
    typed = [line for code in blocks(page, "sh") for line in code.splitlines()]
    return typed + re.findall(r"(?m)^\$ .*", "".join(blocks(page, "console")))


def filled(arguments):
    return [PLACEHOLDERS.get(word, word) for word in arguments]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_command_in_a_block_is_accepted(page):
    for line in shell_lines(page):
        runs = commands_in(line)
        assert runs or not re.search(r"\bdocgen \w", line.partition("#")[0]), line
        for arguments in runs:
            parse(filled(arguments))


@each_page
def test_every_command_in_a_sentence_exists_with_its_options(page):
    """A sentence may leave out what is required."""
    for words in (run for span in spans(page) for run in commands_in(span.replace("\\|", "|"))):
        parser = parsers()["docgen"]
        while words and not words[0].startswith("-") and parser._subparsers:
            parser = parsers()[f"{parser.prog} {words.pop(0)}"]
        assert {w for w in words if w.startswith("-")} <= parser._option_string_actions.keys()


@each_page
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists() and (not anchor or anchor in anchors(file)), target


@each_page
def test_every_file_that_is_named_exists(page):
    text = "\n".join([*spans(page), *shell_lines(page)])
    own = re.findall(
        r"(?<![\w/])(?:benchmarks|hooks|models)/[\w./-]+\.\w+|tests/test_\w+\.py", text
    )
    assert [name for name in own if not (ROOT / name).exists()] == []


def test_the_modules_that_the_architecture_names_exist():
    named = [s for s in spans(ROOT / "docs/architecture.md") if re.fullmatch(r"[a-z_/]+/\S*", s)]
    real = [name for name in named if not re.search("[A-Z]", name)]  # capitals are placeholders
    places = ROOT, ROOT / "docgen", ROOT / "docgen/ensemble"
    assert len(real) > 15
    assert [name for name in real if not any((p / name).exists() for p in places)] == []


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/(\w+\.md)", prose(ROOT / "README.md")))
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("command", [name for name in parsers() if name != "docgen"])
def test_every_command_and_option_is_described(command):
    text = "".join((ROOT / f"docs/{n}.md").read_text("utf-8") for n in HOMES[command.split()[1]])
    options = [
        action.option_strings
        for action in parsers()[command]._actions
        if action.option_strings and not isinstance(action, argparse._HelpAction)
    ]
    described = set(re.findall(r"--[a-z-]+", text))
    assert command in text
    assert [o for names in options for o in names if len(o) > 2 and o not in described] == []


def test_every_setting_and_variable_is_described():
    rows = set(re.findall(r"(?m)^\| `([\w-]+)`", prose(ROOT / "docs/settings.md")))
    assert {row for row in rows if row.islower()} == settings.CONVERTERS.keys()
    code = "".join(file.read_text("utf-8") for file in ROOT.glob("docgen/**/*.py"))
    assert set(re.findall(r'"(DOCGEN_\w+)"', code)) == {r for r in rows if r.startswith("DOCGEN_")}


def test_the_sample_settings_and_preset_load(folder):
    folder.write("pyproject.toml", *blocks(ROOT / "docs/settings.md", "toml"))
    assert settings.load(folder.path, folder.path).style == "numpy"
    preset = folder.write("mine.toml", *blocks(ROOT / "docs/models.md", "toml")).read_text()
    members = presets.load("mine.toml", folder.path).members
    assert len(members) == len(tomllib.loads(preset)["members"])


def keys_of(document, prefix=""):
    if isinstance(document, list):
        return {key for item in document for key in keys_of(item, prefix)}
    items = document.items() if isinstance(document, dict) else ()
    return {k for key, value in items for k in {prefix + key, *keys_of(value, f"{prefix}{key}.")}}


@pytest.mark.parametrize("command", [["annotate", "--ensemble", "lite"], ["coverage"]], ids=max)
def test_the_sample_report_has_the_keys_of_a_real_one(folder, docgen, command):
    folder.write("a.py", "def zq(x): x.f(); g()\ndef _p(): ...\n")
    folder.write("A.java", "class A { int size; int getSize() { return size; } }")
    folder.write("B.java", "class B {")
    [sample] = blocks(ROOT / f"docs/{command[0]}.md", "json")
    real = keys_of(docgen(*command, "--format", "json").json)
    assert keys_of(json.loads(sample)) == real


@pytest.mark.parametrize("name", ["annotate", "check", "ci", "coverage", "limits", "scale"])
def test_the_commands_that_need_no_model_run(repo, docgen, name):
    repo.write("docgen.toml", 'ensemble = "lite"')
    repo.write("src/cart.py", "\n" * 119 + "def read_lines(path):\n    return list(open(path))\n")
    repo.commit()
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    runs = [run for line in shell_lines(ROOT / f"docs/{name}.md") for run in commands_in(line)]
    assert runs
    for arguments in runs:
        if not {"--review", "--server"} & set(arguments):  # these need a terminal or a server
            assert docgen(*arguments).status == 0, arguments
