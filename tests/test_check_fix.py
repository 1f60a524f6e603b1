import re
import textwrap

import pytest
from test_check_git import GOOD, MENDED, STALE, stage

# «old→new» is the user's edit. ⟦wrong→right⟧ is what --fix must do.
CASES = {
    "sphinx.py": '''
        def f(«str→text», type):
            """Strip `⟦str→text⟧`, a str.

            :param str ⟦str→text⟧: the str
            :type ⟦str→text⟧: str
            :param type: its kind
            """
            go(«str→text»)
    ''',
    "numpy.py": '''
        def f(a, «b→c», n=«3→5», name=«'x'→"y z"»):
            """Do.

            Parameters
            ----------
            a, ⟦b→c⟧ : int
                Like b.
            n : int, default ⟦3→5⟧
                Not 30.
            name : str
                Defaults to ⟦'x'→'y z'⟧.⟦

            Returns
            -------
            int
                The sum,

                or so.→⟧

            Notes
            -----
            More.
            """
            «return a + b→go(a + c)»
    ''',
    "google.py": '''
        def f(a«, b→»):
            """Do.

            Args:
                a: What.⟦
                b: How,
                    at length.

            Raises:
                ValueError: If a is 0.→⟧
            """
            «if a == 0:
                raise ValueError(a)
            →»go(a)
    ''',
    "closing.py": '''
        def f(«a→»):
            """Do.
        ⟦
            :param a: what→    ⟧"""
    ''',
    "Tags.java": """
        class Tags {
            /**
             * Adds {@code ⟦param→item⟧}, until {@link #⟦close→shut⟧()} and {@link Reader#close()}.
             *
             * @param ⟦param→item⟧ the param⟦
             * @return whether it
             *     was new→⟧
             * @see #⟦close→shut⟧()
             */
            «boolean→void» add(String «param→item») { «return →»items.add(«param→item»); }

            /** Stops the flow. */
            void «close→shut»() { }

            private int wait = «30→45»;

            /** Sets the wait. The default is ⟦30→45⟧. */
            void setWait(int wait) { this.wait = wait; }
        }
    """,
    "unsure.py": '''
        def f(«verbose→timeout», loud=«True→False», end=«"a"→"\\n"»):
            """Do.

            :param verbose: whether to talk
            :param loud: if True (default), shout
            :param end: defaults to "a"
            """
            «print(1) if verbose else 0→wait(timeout)»
    ''',
}


def version(text, edit, fix):
    text = re.sub(r"(?s)«(.*?)→(.*?)»", rf"\{edit}", textwrap.dedent(text))
    return re.sub(r"(?s)⟦(.*?)→(.*?)⟧", rf"\{fix}", text)


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("name", CASES)
def test_a_fix_changes_what_it_must_and_no_more(repo, docgen, name, newline):
    before, after, fixed = (
        b"\xef\xbb\xbf" + version(CASES[name], *steps).replace("\n", newline).encode()
        for steps in ((1, 1), (2, 1), (2, 2))
    )
    repo.write(name, before)
    repo.commit()
    file = repo.write(name, after)
    result = docgen("check", "--since", "HEAD", "--fix")
    assert file.read_bytes().decode() == fixed.decode()
    assert result.status == (name == "unsure.py")


@pytest.fixture
def stale(repo):
    repo.write("post.py", GOOD)
    repo.commit()
    stage(repo, "post.py", STALE)
    return repo


def test_a_fix_stages_nothing_and_keeps_unstaged_work(stale, docgen):
    stale.write("post.py", "import os\n" + STALE + "# unstaged\n")
    result = docgen("check", "--fix")
    assert stale.read("post.py") == "import os\n" + MENDED + "# unstaged\n"
    assert stale.git("show", ":post.py") == STALE
    assert result.status == 1
    assert "not staged" in result.err


@pytest.mark.parametrize("unstaged", [GOOD, MENDED, STALE.replace("grams", "kilos"), "def f(:"])
def test_a_fix_is_not_made_where_unstaged_work_overtook_it(stale, docgen, unstaged):
    stale.write("post.py", unstaged)
    docgen("check", "--fix")
    assert stale.read("post.py") == unstaged


def test_a_read_only_file_is_named(stale, docgen):
    (stale.path / "post.py").chmod(0o444)
    result = docgen("check", "--fix")
    assert result.status == 2
    assert "post.py: not fixed: read-only" in result.err


def test_all_mends_a_default_and_a_dead_result(folder, docgen):
    code = 'def f(n=5):\n    """Do.\n\n    :param n: defaults to {}\n{}    """\n    go(n)\n'
    folder.write("a.py", code.format(3, "    :returns: the count\n"))
    assert docgen("check", "--all", "--fix").status == 0
    assert folder.read("a.py") == code.format(5, "")
