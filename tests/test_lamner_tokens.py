"""How LAMNER reads code and summaries."""

import pytest

pytest.importorskip("javalang")

from docgen.ensemble.lamner.lexers import from_javalang, from_tree, lexemes
from docgen.ensemble.lamner.tokens import LONGEST_CODE, entities, labelled, read_code
from docgen.ensemble.lamner.vocabulary import sentence, stutters, summary_words


def labels(language, code):
    return labelled(language, lexemes(language, code, 1000))


def with_label(label, language, code):
    return [text for text, found in labels(language, code) if found == label]


def test_java_gets_the_labels_of_the_paper():
    code = 'public Boolean getBox(int n) { Box b = new Box("a", 1.5f); /* why */ return null; }'
    assert labels("java", code) == [
        *[("public", "modifier"), ("Boolean", "return type"), ("getBox", "function")],
        *[("(", "separator"), ("int", "basic type"), ("n", "identifier"), (")", "separator")],
        *[("{", "body start"), ("Box", "class"), ("b", "identifier"), ("=", "operator")],
        *[("new", "keyword"), ("Box", "object"), ("(", "separator"), ("STR", "string")],
        *[(",", "separator"), ("NUM", "number"), (")", "separator"), (";", "end of line")],
        *[("return", "keyword"), ("null", "null"), (";", "end of line"), ("}", "body end")],
    ]


def test_python_gets_the_same_labels():
    code = "@cached\nasync def box(n: int) -> Box:\n  # why\n  if n: a(); b = {1: f'{n}'}\n  pass"
    assert labels("python", code) == [
        *[("@", "annotation"), ("cached", "identifier"), ("async", "modifier")],
        *[("def", "keyword"), ("box", "object"), ("(", "separator"), ("n", "identifier")],
        *[(":", "operator"), ("int", "identifier"), (")", "separator"), ("->", "operator")],
        *[("Box", "return type"), (":", "body start"), ("if", "keyword"), ("n", "identifier")],
        *[(":", "body start"), ("a", "function"), ("(", "separator"), (")", "separator")],
        *[("EOL", "end of line"), ("b", "identifier"), ("=", "operator"), ("{", "separator")],
        *[("NUM", "number"), (":", "operator"), ("STR", "string"), ("}", "separator")],
        *[("EOL", "end of line"), ("END", "body end"), ("pass", "keyword")],
        *[("EOL", "end of line"), ("END", "body end")],
    ]


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("void run() {}", ["void"]),
        ("public Box(int n) { go(n); }", []),
        ('@a.B(c = d("e")) @F static <T extends G<T>> Map<T, int[]> h() {}', ["Map", "T", "int"]),
        ("java.util.List all();", ["java", "util", "List"]),
        ("public Range { check(low); }", []),
    ],
)
def test_a_java_return_type_is_found(code, result):
    assert with_label("return type", "java", code) == result


@pytest.mark.parametrize(
    "code",
    [
        "Box(int... n) { this.n = n[0] >>> 2 >> 1; n[1] >>= 0x1F; n[2] >>>= 0b1 + 07L + .5e3; }",
        "@Override default <T> List<List<T>> f(float x) { return g(A::b, y -> 'c', A.class); }",
        'String heading() default "Usage: %n";',
        "int f() { // a\n switch (é$) { case 1: break; default: assert !true; } }",
    ],
)
def test_tree_sitter_agrees_with_javalang(code):
    assert from_tree("java", code, 1000) == from_javalang(code, 1000)


@pytest.mark.parametrize("literal", ['"""\n  a "b" c\n  """', r'"a\sb"'])
def test_java_that_javalang_cannot_read_is_labelled_alike(literal):
    code = "String f() { return %s; }"
    assert from_javalang(code % literal, 1000) is None
    assert labels("java", code % literal) == labels("java", code % '"a"')


def test_sub_tokens_point_into_the_text_and_make_up_their_token():
    code = read_code("java", "URL parseHTTPHeader_v2(int num) { return 2; }")
    assert " ".join(code.words) == "url parse http header v2 ( int num ) { return NUM ; }"
    assert [code.text[a:b] for a, b in code.spans[:5]] == b"URL parse HTTP Header v2".split()
    assert {(0, 1, "return type"), (1, 5, "function"), (5, 6, "separator")} <= entities(code.tags)


@pytest.mark.parametrize("language", ["java", "python"])
@pytest.mark.parametrize(
    "code",
    [
        *("", "# a", "/* a", "0", '"a', "def f():", "def größe(_, __, 名): \\", "\ud800"),
        *("aB" * 9999, "f(" + "oneTwoThree, " * 9999, "(" * 5000 + "x" + ")" * 5000),
    ],
    ids=lambda code: ascii(code[:12]),
)
def test_any_text_gives_between_one_word_and_the_limit(language, code):
    read = read_code(language, code)
    assert 1 <= len(read.words) == len(read.tags) == len(read.spans) <= LONGEST_CODE
    assert all(0 < start < end < len(read.text) for start, end in read.spans)


def test_line_ends_make_no_difference():
    code = "def f(a):\n    if a:\n        return 1 + \\\n 2\n    return a\n"
    assert labels("python", code.replace("\n", "\r\n")) == labels("python", code)


@pytest.mark.parametrize(
    ("summary", "again"),
    [
        ("Return the user's non-empty URL (or None), if it isn't read/write.", None),
        ("Call os.path.join() on 2 parts.", None),
        ("Wraps a `HttpServletRequest` in 'max_size'", "Wraps a http servlet request in max size."),
        ("...", ""),
    ],
)
def test_a_summary_survives_being_cut_into_words(summary, again):
    assert sentence(summary_words(summary)) == (summary if again is None else again)


def test_a_doubled_word_is_a_stutter_and_a_doubled_mark_is_not():
    assert stutters(summary_words("Get the node node."))
    assert not stutters(summary_words("Get the node (the node of f(x))."))
