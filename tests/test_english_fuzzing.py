"""Odd and outsize methods get well-formed comments, in a number of steps that fits their size."""

import random
import re
import sys

import pytest

from docgen.annotate.compose import compose
from docgen.annotate.habits import Manner
from docgen.annotate.subjects import documented, example_of, subjects_of
from docgen.comments.render import Layout
from docgen.ensemble.grammar import Grammar
from docgen.ensemble.memory import Memory
from docgen.ensemble.recall import Recall
from docgen.errors import FileProblem
from docgen.source.languages import parse

PYTHON = """class Basket:
    '''A basket of items.'''
    def get_height(self, item):
        '''Return the height of the item in pixels.'''
        return self.heights[item]
    def get_width(self, item):
        return self.widths[item]
    def METHOD(self, item, size="all"):
        BODY
"""
JAVA = """/** A basket of items. */ class Basket {
    /** The name on the label. */ String name = "all";
    /** Returns the height of the item in pixels. */ int getHeight(Item item) { return f(item); }
    int getWidth(Item item) { return f(item); }
    Item METHOD(Item item, int size) { BODY }
}"""
PYTHON_STATEMENTS = [
    'if size == "none": raise ValueError("no such size")',
    'if item is None: return "none"',
    "for entry in self.items: entry.close()",
    "total = self.items.get(item, size)",
    "self.items.append(item)",
    "self.name = size",
    'return f"{item} of {size}"',
    "return [entry.name for entry in self.items if entry.ready]",
    "return self.get_height(item)",
    "return total",
]
JAVA_STATEMENTS = [
    'if (size < 0) throw new IllegalStateException("no such size");',
    'if (item == null) return "none";',
    "for (Item entry : items) { entry.close(); }",
    "Item total = items.get(size);",
    "items.add(item);",
    'this.name = "none";',
    "return items.stream().filter(entry -> entry.isReady()).toList();",
    "return getHeight(item);",
    "return total;",
]
WORDS = "a an the of to is in by and get set has num not on with from start add find item".split()
NAMES = ["_", "___", "_1", "$", "a$b", "é", "名前", "İ", "I", "x1", "len", "stream", "join"]
TEXTS = ["", "`", "a`b", "a\\nb", "a\u2028b", "a\x85b", "a\fb", "{0} {", "%s", "*/", "(["]


def texts_of(code):
    """Return each summary that is proposed for a file's bare methods, and each tag beneath one."""
    is_java = "def " not in code
    source = parse("Basket.java" if is_java else "shop.py", code.encode())
    memory = Memory(example_of(source, *pair) for pair in documented(source))
    subjects = list(subjects_of(source, [m for m in source.outline.methods if not m.doc], memory))
    manner = Manner(Layout("javadoc" if is_java else "google"), "imperative", not is_java)
    found = []
    for member in (Grammar(), Recall()):
        for subject, candidates in zip(subjects, member.propose(subjects), strict=True):
            for candidate in candidates:
                composed = compose(subject, candidate.text, manner, memory)
                tags = composed[0].tags if composed else ()
                found += [candidate.text, *(tag.text for tag in tags)]
    return found


def is_well_formed(text):
    return len(text.splitlines()) == 1 and not text.count("`") % 2 and "``" not in text


def mutant(rng):
    frame, statements, between = rng.choice(
        [(PYTHON, PYTHON_STATEMENTS, "\n        "), (JAVA, JAVA_STATEMENTS, " ")]
    )
    code = frame.replace("BODY", between.join(rng.sample(statements, rng.randint(1, 3))))
    for old in ("METHOD", *rng.sample(["item", "items", "size", "name", "close", "Basket"], 2)):
        new = rng.choice([rng.choice(NAMES), "_".join(rng.sample(WORDS, rng.randint(2, 3)))])
        code = re.sub(rf"\b{old}\b", new, code)
    for old in rng.sample(['"none"', '"all"', " in pixels", " on the"], 2):
        text = rng.choice(TEXTS)
        code = code.replace(old, f'"{text}"' if '"' in old else f" {text}{old}")
    return code


@pytest.mark.parametrize("seed", range(4))
def test_mutated_methods_get_well_formed_text(seed):
    rng, served = random.Random(seed), 0
    for _ in range(100):
        code = mutant(rng)
        try:
            texts = texts_of(code)
        except FileProblem:
            continue
        served += bool(texts)
        assert all(map(is_well_formed, texts)), (code, texts)
    assert served > 50


@pytest.mark.parametrize("end", ["\u2028", "\u2029", "\x85", "\f", "\v", "\x1c"])
def test_a_literal_with_a_line_separator_is_not_quoted(end):
    code = 'def get_label(size="a%b"):\n    if size == "c%d": raise E\n    return f"{size}%x"\n'
    assert any("a-b" in text for text in texts_of(code.replace("%", "-")))
    assert all(map(is_well_formed, texts_of(code.replace("%", end))))


def test_a_stray_backtick_is_not_copied_from_a_neighbour():
    code = JAVA.replace("BODY", "")
    assert "Returns the width of the item in pixels." in texts_of(code)
    assert all(map(is_well_formed, texts_of(code.replace("in pixels", "in `pixels"))))


def steps(code, most):
    """Count the calls that describing some code takes, and fail as soon as there are too many."""
    count = 0

    def note(*_):
        nonlocal count
        count += 1
        assert count <= most

    sys.setprofile(note)
    try:
        assert texts_of(code)
    finally:
        sys.setprofile(None)
    return count


def row(count, piece, between=", "):
    return between.join(piece.replace("%", str(n)) for n in range(count))


def python(body, parameters="a", name="get_total"):
    return f"class Basket:\n def {name}(self, {parameters}):\n{body}\n"


def java(body):
    return f"class Basket {{ Object getTotal(List a) {{ {body} }} }}"


GROWING = {
    "arguments": lambda n: python(f"  self.send({row(n, 'item%')})", row(n, "item%")),
    "stored parameters": lambda n: python(
        row(n, "  self.size% = size%", "\n"), row(n, "size%=None"), "__init__"
    ),
    "checked parameters": lambda n: python(
        row(n, "  assert item% is not None", "\n") + "\n  return 1", row(n, "item%")
    ),
    "type parameters": lambda n: (
        f"class A {{ <{row(n, 'T%')}> void f({row(n, 'List<T%> p%')}) {{ g(); }} }}"
    ),
    "unpacking": lambda n: python(
        f"  {row(n * 2, 'v%')} = {row(n * 2, 'self.x%')}\n  {row(n * 2, 'self.x%')} = a\n  return a"
    ),
    "locals in a test": lambda n: python(
        f"  v = get({row(n, 'a')})\n  w = get({row(n, 'v')})\n  if get({row(n, 'w')}): raise E"
    ),
    "mapped streams": lambda n: java(f"return a.stream(){'.map(x -> x + x)' * (n // 6)}.toList();"),
    "chained streams": lambda n: java(f"return a{'.stream().toList()' * (n // 10)};"),
    "nested streams": lambda n: java(
        f"return {'Arrays.stream(' * (n // 10)}a{').toArray()' * (n // 10)};"
    ),
}


@pytest.mark.parametrize("shape", GROWING)
def test_ten_times_the_input_takes_at_most_twelve_times_the_steps(shape):
    texts_of(GROWING[shape](20))  # patterns are compiled on first use
    small = steps(GROWING[shape](20), 2_000_000)
    steps(GROWING[shape](200), 12 * small)
