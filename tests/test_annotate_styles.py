"""Whole comments, in the manner of the repository."""

import griffe
import pytest
from helpers import EVERYTHING, docstrings

TARGET = """\
def parse_price(text: str, places: int = 2) -> Decimal:
    if places < 0:
        raise ValueError("negative")
    price = Decimal(text)
    return round(price, places)
"""
WHOLE = {
    "google": """\
Parse the price.

Args:
    text: The text.
    places: The places; must not be negative. Defaults to 2.

Returns:
    The parsed price.

Raises:
    ValueError: If `places` is negative.""",
    "numpy": """\
Parse the price.

Parameters
----------
text : str
    The text.
places : int
    The places; must not be negative. Defaults to 2.

Returns
-------
Decimal
    The parsed price.

Raises
------
ValueError
    If `places` is negative.""",
    "sphinx": """\
Parse the price.

:param text: The text.
:param places: The places; must not be negative. Defaults to 2.
:returns: The parsed price.
:raises ValueError: If ``places`` is negative.""",
}
SAMPLES = {
    "google": "Greet.\n\n    Args:\n        who: The guest.\n    ",
    "numpy": "Greet.\n\n    Parameters\n    ----------\n    who\n        The guest.\n    ",
    "sphinx": "Greet.\n\n    :param who: The guest.\n    ",
}


def example(docstring, quotes='"""'):
    return f"def greet(who):\n    {quotes}{docstring}{quotes}\n"


def written(folder, docgen, *options):
    folder.write("target.py", TARGET)
    assert docgen(*EVERYTHING, *options).status == 0
    return docstrings(folder.read("target.py"))["parse_price"]


@pytest.mark.parametrize("style", WHOLE)
def test_the_style_is_detected_and_another_parser_reads_it(folder, docgen, style):
    folder.write("other.py", example(SAMPLES[style]))
    docstring = written(folder, docgen)
    assert docstring == WHOLE[style]
    sections = {
        s.kind.value: s.value for s in griffe.Docstring(docstring).parse(style, warnings=False)
    }
    assert [parameter.name for parameter in sections["parameters"]] == ["text", "places"]
    assert sections["returns"][0].description.strip() == "The parsed price."
    assert sections["raises"][0].annotation == "ValueError"


def test_an_option_beats_the_habit(folder, docgen):
    folder.write("other.py", example(SAMPLES["numpy"]))
    assert written(folder, docgen, "--style", "sphinx") == WHOLE["sphinx"]


def test_a_linters_convention_and_width_count(folder, docgen):
    folder.write(
        "pyproject.toml",
        '[tool.ruff]\nline-length = 44\n[tool.ruff.lint.pydocstyle]\nconvention = "numpy"',
    )
    assert "Parameters\n---" in written(folder, docgen)
    assert max(map(len, folder.read("target.py").splitlines()[1:])) <= 44


def test_quotes_mood_and_opening_follow_the_repository(folder, docgen):
    sample = "\n    Greets a guest.\n\n    :param str who: the guest\n    "
    folder.write("other.py", example(sample, "'''"))
    written(folder, docgen)
    assert (
        "    '''\n    Parses the price.\n\n    :param text: the text\n    :type text: str\n"
    ) in folder.read("target.py")


def test_a_repository_without_sections_gets_none(folder, docgen):
    folder.write("other.py", example("Greet a guest.") * 25)
    assert (
        written(folder, docgen) == "Parse the price.\n\nRaise ValueError if `places` is negative."
    )


def test_a_whole_javadoc_and_a_short_one(folder, docgen):
    method = """\
  public <T> T findItem(String name, Class<T> type) throws IOException {
    if (name == null || name.isEmpty()) throw new IllegalArgumentException();
    return type.cast(items.get(name));
  }
"""
    folder.write("Box.java", f"class Box {{\n{method}  int getSize() {{ return size; }}\n}}\n")
    docgen(*EVERYTHING)
    assert folder.read("Box.java") == (
        """class Box {
  /**
   * Finds the item.
   *
   * @param <T> the type of the result
   * @param name the name of the item; must not be {@code null} or empty
   * @param type the type
   * @return the item
   * @throws IOException if an I/O error occurs
   * @throws IllegalArgumentException if {@code name} is {@code null} or empty
   */
"""
        + method
        + "  /** Returns the size. */\n  int getSize() { return size; }\n}\n"
    )


def test_closing_quotes_never_dangle_under_a_short_summary(folder, docgen):
    folder.write("other.py", example("Greet a guest.\n    "))
    folder.write("target.py", "def load_config():\n    return read(find())\n")
    docgen(*EVERYTHING)
    assert '"""Load the configuration."""' in folder.read("target.py")
