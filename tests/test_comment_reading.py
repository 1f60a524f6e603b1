import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.comments.claims import broken_claims
from docgen.comments.claims.defaults import stated_default
from docgen.comments.claims.mentions import mentions
from docgen.comments.read import content_lines, read
from docgen.source.languages import parse

SAME = {
    "google": '''"""Add two.

    Args:
        a (Dict[str, int], optional): The first,
            Note: at length.
        *rest: The others.

    Returns:
        list[int]: The sum.

    Raises:
        errors.Bad: If it fails.

    Examples:
        x: no tag
    """''',
    "numpy": '''"""Add two.

    Parameters
    ----------
    a : Dict[str, int], optional
        The first,
        Note: at length.
    *rest
        The others.

    Returns
    -------
    list[int]
        The sum.

    Raises
    ------
    errors.Bad
        If it fails.
    """''',
    "sphinx": '''r"""Add two.

    :type a: Dict[str, int], optional
    :param a: The first,
        Note: at length.
    :param \\*rest: The others.
    :returns: The sum.
    :rtype: list[int]
    :raises ~errors.Bad: If it fails.
    """''',
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("indent", ["    ", "\t"])
@pytest.mark.parametrize("style", SAME)
def test_the_three_styles_read_alike(style, indent, newline):
    comment = read(SAME[style].replace("    ", indent).replace("\n", newline))
    assert (comment.style, comment.summary) == (style, "Add two.")
    assert [tag[:4] for tag in comment.tags] == [
        ("param", "a", "The first, Note: at length.", "Dict[str, int], optional"),
        ("param", "rest", "The others.", ""),
        ("return", "", "The sum.", "list[int]"),
        ("raise", "errors.Bad", "If it fails.", ""),
    ]


@pytest.mark.parametrize(
    ("raw", "tags"),
    [
        ('"""Args:\n    a: One.\n    b: Two."""', ["param a", "param b"]),
        ('"""Do.\n\nArgs:\na: One.\nb: Two.\n\nMore: prose."""', ["param a", "param b"]),
        ('"""Do.\n\nArgs:\n  a: One.\n  Returns:\n    It."""', ["param a", "return "]),
        ('"""Do.\n\nReturns: the sum."""', ["return "]),
        ('"""Do.\n\n:type _x: int\n:ivar _x: It."""', ["attribute _x"]),
        ('"""Do.\n\n:param int a:One.\n:param b : Two."""', ["param a", "param b"]),
        ('"""Do.\n\n:raises: :exc:`KeyError` if not."""', ["raise KeyError"]),
        ('"""Do.\n\n:raises: if it fails."""', []),
        ('"""Do, as in::\n\n    :param a: a sample\n\n:param b: Two."""', ["param b"]),
        ('"""Do.\n\nParameters\n---\na : int\n\nNotes\n-----\nb : int"""', ["param a"]),
        ('"""Do.\n\nParameters\n---\na : int\n\nReturns:\n    It."""', ["param a", "return "]),
        ("/** Does. @param a one */", []),
        ("/** @param a one\n * @exception E if */", ["param a", "raise E"]),
        ("/** {@return the sum}\n * @param <T> it */", ["type_param T", "return "]),
        ("/** <pre>{@code\n * @param x\n * }</pre>\n * @param\n *  a one */", ["param a"]),
        ("/** @throws {@link E} if\n * @param a. one */", ["raise E", "param a"]),
    ],
)
def test_comments_as_people_write_them(raw, tags):
    assert [f"{tag.kind} {tag.name}" for tag in read(raw).tags] == tags


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("How many. Defaults to 1,000.", "1000"),
        ("int, optional (default=1e-3)", "0.001"),
        ("bool, default False", "false"),
        ("The default is ``'a b'``.", "a b"),
        ("If ``True`` (the default), shout.", "true"),
        ("The port, 80 by default.", "80"),
        ("Default: -1", "-1"),
        ("Overrides the default style.", None),
        ("Defaults to 1 on Linux. The default is 2 elsewhere.", None),
    ],
)
def test_a_stated_default(text, value):
    stated = stated_default(text)
    assert (stated and stated.value.value) == value


PIECES = st.sampled_from(
    [
        *"Args: Returns: Raises: Parameters Returns --- :param :type :raises @param".split(),
        *"@return @throws @see {@link {@code {@return } # ( ) [ ] ` : :: , . * \\u00 a <T>".split(),
        *[
            "\n",
            "\n\n",
            "\n    ",
            "\r",
            " ",
            " ",
            "\t",
            "\f",
            ">>>",
            "int",
            "Defaults to ",
            "1e999",
        ],
    ]
)
SOURCE = parse("a.py", b"def f(a: int = 1):\n    return [a + 1]\n")


@given(st.lists(st.lists(PIECES, max_size=40).map("".join), min_size=8, max_size=8))
def test_any_text_is_read_and_its_tags_point_at_its_lines(texts):
    for text in texts:
        for raw, language in ((f'"""{text}"""', "python"), (f"/**{text}*/", "java")):
            comment, count = read(raw), len(content_lines(raw))
            assert all(tag.lines and max(tag.lines) < count for tag in comment.tags)
            assert all(mention.name for mention in mentions(comment, language))
            claims = broken_claims(comment, SOURCE.facts(SOURCE.outline.methods[0]), language)
            assert all("\n" not in claim.message for claim in claims)


@pytest.mark.parametrize(
    "raw",
    [
        '"""Do.\n\n```python\nArgs:\n    z: no\n```\n\nArgs:\n    a: yes\n"""',
        '"""Do.\n\n```\n\nArgs:\n    a: yes, since the fence is never closed\n"""',
        '"""Do.\n\n.. code-block:: python\n\n    :param z: no\n\n:param a: yes\n"""',
        "/** Does.\n * {@snippet :\n * @param z no\n * }\n * @param a yes\n */",
    ],
)
def test_nothing_in_a_code_sample_is_a_tag(raw):
    assert [tag.name for tag in read(raw).tags] == ["a"]
