"""Tests in the code as clauses, and sentences in either mood."""

import pytest
from helpers import subject

from docgen.ensemble.english.conditions.events import Conditions
from docgen.ensemble.english.wording import in_mood


def both_ways(code):
    method = subject(code)
    conditions, test = Conditions(method), method.facts.tests[-1]
    return conditions.clause(test), conditions.clause(test, holds=False)


def python(test, before="pass", parameters="x, y"):
    return f"class Pool:\n def f(self, {parameters}):\n  {before}\n  if {test}:\n   g()"


def java(test, before=""):
    return f"void f(String x, int n) {{ {before} if ({test}) g(); }}"


@pytest.mark.parametrize(
    ("code", "holds", "fails"),
    [
        (python("hasattr(x, 'read')"), "`x` has a `read` attribute", "`x` has no `read` attribute"),
        (python("callable(x)"), "`x` is callable", "`x` is not callable"),
        (python("0 <= x <= 9"), "`x` is between 0 and 9", "`x` is not between 0 and 9"),
        (python("x not in (1, 2)"), "`x` is not 1 or 2", "`x` is 1 or 2"),
        (python("'.' not in x"), "`x` does not contain `'.'`", "`x` contains `'.'`"),
        (python("x in self"), "`x` is in this pool", "`x` is not in this pool"),
        (python("x.has_errors()"), "`x` has errors", "`x` has no errors"),
        (python("self._is_not_ready"), "this pool is not ready", "this pool is ready"),
        (python("self._jobs is None"), "the jobs are None", "the jobs are not None"),
        (python("x % 2 != 0"), "`x` is not even", "`x` is even"),
        (python("re.match(y, x)"), "`x` matches `y`", "`x` does not match `y`"),
        (python("x", parameters="x: str | None"), "`x` is not empty", "`x` is None or empty"),
        (python("x", parameters="*x"), "`x` is not empty", "`x` is empty"),
        (python("x", parameters="x=None"), "`x` is given", "`x` is not given"),
        (
            python("x is not None and not isinstance(x, (int, str))"),
            "`x` is neither None nor an `int` or `str`",
            "`x` is None or an `int` or `str`",
        ),
        (
            python("job is None", "job = self._index.get(x)"),
            "the index has no entry for `x`",
            "the index has an entry for `x`",
        ),
        (python("x is None") + "\n   x = 1", "`x` is None", "`x` is not None"),
        (java("getState() != OPEN"), "the state is not `OPEN`", "the state is `OPEN`"),
        (java("i < 0", "int i = x.indexOf(n);"), "`x` does not contain `n`", "`x` contains `n`"),
        (java('"a".equals(x)'), '`x` equals `"a"`', '`x` does not equal `"a"`'),
        (java("(n & READ) == 0"), "`n` does not have `READ` set", "`n` has `READ` set"),
        (java("isEmpty(x)"), "`x` is empty", "`x` is not empty"),
        (java("isCacheEnabled()"), "the cache is enabled", "the cache is not enabled"),
        (java("keepRows"), "the keep rows flag is set", "the keep rows flag is not set"),
        (java("x == null || x.isEmpty()"), "`x` is `null` or empty", "`x` is not empty"),
        (
            java("x != null && x.isEmpty()"),
            "`x` is empty",
            "`x` is `null` or not empty",
        ),
    ],
)
def test_a_condition_and_its_opposite(code, holds, fails):
    assert both_ways(code) == (holds, fails)


@pytest.mark.parametrize(
    "code",
    [
        python("x is None", "x = load(x)"),
        python("x < 0", "if y: x = -x"),
        python("job is None", "job = self._queue.pop()"),
        python("job is None", "job = self.first\n  if y: job = self.last"),
        python("job is None", "for job in x: pass"),
        python("job.closed", "with x as job: pass"),
        python("x is None", "(x := y)"),
        python("x == 1 and (y == 2 or self.k == 3)"),
        python("self._check(x)"),
        "def f(x):\n while x > 0:\n  x -= 1",
        java("isAncestor(x)"),
        java("k > 1", "int k = counter.getAndIncrement();"),
    ],
)
def test_a_condition_that_a_caller_could_not_check(code):
    assert both_ways(code) == ("", "")


@pytest.mark.parametrize(
    ("imperative", "third"),
    [
        (
            "Close the stream and clear the buffer, then notify listeners.",
            "Closes the stream and clears the buffer, then notifies listeners.",
        ),
        (
            "Stop the timer, flush the log and release `lock`.",
            "Stops the timer, flushes the log and releases `lock`.",
        ),
        ("Close, lock and return it.", "Closes, locks and returns it."),
        ("Look up and cache the page.", "Looks up and caches the page."),
        (
            "Close it if it is open, then reset the count.",
            "Closes it if it is open, then resets the count.",
        ),
        (
            "Set the state to open and notify the owner.",
            "Sets the state to open and notifies the owner.",
        ),
        ("Add the key; do nothing if it is there.", "Adds the key; does nothing if it is there."),
        ("Save the page and return None.", "Saves the page and returns None."),
        ("Always raise `E`.", "Always raises `E`."),
    ],
)
def test_every_coordinated_verb_takes_the_mood(imperative, third):
    assert (in_mood(imperative, "third"), in_mood(third, "imperative")) == (third, imperative)


@pytest.mark.parametrize(
    "rest",
    [
        "the keys and counts that match.",
        "the encode and decode functions.",
        "the start and end `index`.",
        "the name, size and copy of the file.",
        "the page; changes are lost.",
        "whether it can open and read the file.",
        "the rows if they exist and match the key.",
        "`a and return b`.",
        "the key and return value.",
    ],
)
def test_nothing_else_takes_the_mood(rest):
    assert in_mood(f"Return {rest}", "third") == f"Returns {rest}"
    assert in_mood(f"Returns {rest}", "imperative") == f"Return {rest}"
