import gzip
import json
from collections import Counter

import pytest

from docgen.errors import DocgenError
from docgen.training.dataset_cleaning import fingerprint, flaw, plain
from docgen.training.rows import SPLITS, Row, read_split, write_split

SEARCH_NET = {
    "repo": "acme/shop",
    "path": "shop/basket.py",
    "func_name": "Basket.add",
    "language": "python",
    "code": 'def add(self, item):\n        """Put an ``item`` in. More.\n\n'
    '        :param item: it\n        """\n        self.items.append(item)',
    "docstring": "Put an ``item`` in. More.\n\n:param item: it",
    "docstring_tokens": ["Put", "an", "item", "in", "."],
}
BASKET = Row(
    "python",
    "acme/shop",
    "Basket.add",
    "def add(self, item):\n    self.items.append(item)",
    "Put an item in.",
)


def project(folder, name, count, files=1):
    for file in range(files):
        text = "".join(
            f'def {name}_{file}_{n}(x):\n    """Work out a {name}."""\n    return x\n'
            for n in range(count)
        )
        folder.write(f"{name}/part{file}.py", text)


@pytest.fixture
def dataset(folder, docgen):
    def build(*arguments):
        result = docgen("model", "dataset", *arguments, "--output", "out")
        assert result.status == 0, result.err
        return {split: read_split(folder.path / "out", split) for split in SPLITS}, result.out

    return build


def test_a_repository_gives_its_own_documented_methods(repo, dataset):
    method = (
        "/** Adds {@code n} items. Then more. */\n    void add(int n) {\n        size += n;\n    }"
    )
    repo.write("Basket.java", f"class Basket {{\n    {method}\n    void bare() {{}}\n}}\n")
    for name in ("tests/test_a.py", "vendor/a.py", "ignored.py"):
        repo.write(name, 'def f():\n    """Not of the product."""\n')
    repo.write(".gitignore", "ignored.py\n")
    repo.write("broken.py", "def f(:\n")
    splits, report = dataset("--train", ".")
    code = "void add(int n) {\n    size += n;\n}"
    assert splits["train"] == [Row("java", "project", "Basket.add", code, "Adds n items.")]
    assert "a file that cannot be read (1)" in report


def test_projects_stay_whole_and_the_seed_fixes_the_bytes(folder, dataset):
    names = [f"p{n}" for n in range(10)]
    for name in names:
        project(folder, name, 10)
    splits, _ = dataset(*names)
    assert [len(rows) for rows in splits.values()] == [80, 10, 10]
    assert [len({row.project for row in rows}) for rows in splits.values()] == [8, 1, 1]
    assert len({row.project for row in splits["train"][:10]}) > 1
    before = (folder.path / "out/train.jsonl.gz").read_bytes()
    dataset(*names)
    assert (folder.path / "out/train.jsonl.gz").read_bytes() == before
    assert dataset(*names, "--seed", 1)[0] != splits


def test_no_split_is_empty_beside_a_huge_project(folder, dataset):
    for name, count in (("a", 1), ("b", 1), ("c", 90)):
        project(folder, name, count)
    assert [len(rows) for rows in dataset("a", "b", "c")[0].values()] == [90, 1, 1]


def test_one_project_is_split_by_file_and_says_so(folder, dataset):
    project(folder, "own", 3, files=10)
    splits, report = dataset()
    files = [{row.name.split("_")[1] for row in rows} for rows in splits.values()]
    assert list(map(len, files)) == [8, 1, 1] and "Split by file" in report


def test_a_copy_stays_only_where_it_is_held_out(folder, dataset):
    folder.write("a/m.py", 'def f(x):\n    """Add to it."""\n    return x + 1  # one\n')
    folder.write("b/m.py", 'def f( x ):\n  """Raise it a little."""\n  return x+2\n')
    project(folder, "a", 2)
    splits, report = dataset("--train", "a", "--test", "b")
    assert [len(rows) for rows in splits.values()] == [2, 0, 1] and "a copy (1)" in report


def test_a_cap_draws_evenly(folder, dataset):
    for name, count in (("a", 30), ("b", 9), ("c", 2), ("d", 20)):
        project(folder, name, count)
    splits, _ = dataset("--train", "d", "--test", "a", "b", "c", "--max-held-out", 12)
    assert Counter(row.project for row in splits["test"]) == {"a": 5, "b": 5, "c": 2}
    assert len(splits["train"]) == 20


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("valid.jsonl", lambda line: line.encode()),
        ("python_valid_0.jsonl.gz", lambda line: gzip.compress(f"{line}\n".encode())),
        ("Dev.jsonl", lambda line: f"\r\n{line}\r\n\r\n".encode("utf-8-sig")),
        ("valid.jsonl", lambda line: line.replace("\\n", "\\r\\n").encode()),
    ],
)
def test_code_search_net_keeps_its_split_and_loses_its_docstring(folder, dataset, name, saved):
    folder.write(f"download/python/{name}", saved(json.dumps(SEARCH_NET)))
    assert dataset("download")[0] == {"train": [], "valid": [BASKET], "test": []}


def test_a_source_is_never_replaced(folder, docgen):
    original = gzip.compress(json.dumps(SEARCH_NET).encode())
    file = folder.write("data/test.jsonl.gz", original)
    assert "would be replaced" in docgen("model", "dataset", "data", "--output", "data").err
    assert file.read_bytes() == original


def test_other_languages_and_broken_code_are_counted(folder, dataset):
    rows = [SEARCH_NET, SEARCH_NET | {"language": "go"}, SEARCH_NET | {"code": "def ("}]
    folder.write("rows.jsonl", "\n".join(map(json.dumps, rows)))
    splits, report = dataset("--train", "rows.jsonl")
    assert splits["train"] == [BASKET]
    assert "neither Python nor Java (1), code that cannot be parsed (1)" in report


def test_tl_codesum_is_paired_by_id(folder, dataset):
    folder.write(
        "test.token.code", "7\tint size ( ) { return _NUM ; }\n9\tBox ( ) { n = n > > 1 ; }\n"
    )
    folder.write("test.token.nl", "9\tmakes a box ( empty ) .\n7\treturns the box ' s size .\n")
    raw = {"id": 1, "api_seq": [], "code": "int size(){return 4;}", "comment": "Gives the size."}
    folder.write("train.json", json.dumps(raw))
    splits, report = dataset("test.token.code", "train.json")
    assert sorted((row.name, row.summary) for row in splits["test"]) == [
        ("Box", "makes a box (empty)."),
        ("size", "returns the box's size."),
    ]
    assert not splits["train"] and "a copy (1)" in report


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", json.dumps(SEARCH_NET).encode("utf-16"), "save it as UTF-8"),
        ("a.jsonl", json.dumps(SEARCH_NET).encode("utf-16-le"), "save it as UTF-8"),
        ("a.jsonl", json.dumps([SEARCH_NET], indent=1), "a.jsonl:1: not JSON Lines"),
        ("a.jsonl.gz", gzip.compress(json.dumps(SEARCH_NET).encode())[:-20], "not a whole gzip"),
        ("a.jsonl", '{"code": "x"}', "a.jsonl:1: the row has no 'summary'"),
        ("a.jsonl", json.dumps(SEARCH_NET | {"code": 3}), "'code' is missing, or is not a string"),
        ("a.jsonl", "", "found no documented method"),
        ("a.token.code", "1\tvoid f ( ) { }", "a.token.nl is missing"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_and_nothing_is_written(folder, docgen, name, content, message):
    folder.write(name, content)
    result = docgen("model", "dataset", name, "--output", "out")
    assert result.status == 2 and message in result.err and not (folder.path / "out").exists()


@pytest.mark.parametrize(
    ("summary", "reason"),
    [
        ("Returns the café's menu.", ""),
        ("Seeks to the first entry.", ""),
        ("Возвращает размер этого списка.", "not English"),
        ("The size.", "not 3 to 100 words"),
        ("TODO: write this down.", "not a summary"),
        ("See the other method.", "not a summary"),
        ("return foo(a, b);", "not a summary"),
    ],
)
def test_flaws(summary, reason):
    assert flaw(BASKET._replace(summary=summary)) == reason


def test_a_split_that_a_user_wrote_may_capitalise_a_language_but_not_name_another(tmp_path):
    write_split(tmp_path, "train", [BASKET._replace(language="Python")])
    assert read_split(tmp_path, "train") == [BASKET]
    write_split(tmp_path, "train", [BASKET, BASKET._replace(language="go")])
    with pytest.raises(DocgenError, match=r"train\.jsonl\.gz:2: the language is 'go'"):
        read_split(tmp_path, "train")


def test_half_a_surrogate_pair_never_reaches_a_tokenizer(tmp_path):
    write_split(tmp_path, "train", [BASKET._replace(summary="Put \ud83d in.")])
    assert read_split(tmp_path, "train")[0].summary == "Put ? in."


def test_a_comment_sign_in_a_string_hides_nothing():
    first, second = (BASKET._replace(code=f'f("#", {name})') for name in "ab")
    assert fingerprint(first) != fingerprint(second)


def test_prose_keeps_its_blanks():
    assert (
        plain("Reads a .cfg file, or a :class:`Path`.", "python") == "Reads a .cfg file, or a Path."
    )
