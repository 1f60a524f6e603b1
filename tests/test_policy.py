"""Which definitions should have a comment: scope, inheritance, tests and generated files."""

import textwrap

import pytest

from docgen.settings import Settings
from docgen.source.languages import parse
from docgen.source.policy import Policy

BASE = 'class Base:\n    def run(self):\n        """Run."""\n'
CHILD = "\n    def run(self): pass\n    def own(self): pass\n"


def judged(files, **settings):
    """Map each undocumented definition to why it is left alone; "" marks a gap."""
    outlines = [parse(path, textwrap.dedent(code).encode()).outline for path, code in files.items()]
    policy = Policy(outlines, Settings(**settings))
    return {
        d.name: policy.file_exemption(o) or judge(o, d)
        for o in outlines
        for definitions, judge in (
            (o.methods, policy.exemption),
            (o.classes, policy.class_exemption),
        )
        for d in definitions
        if not d.doc
    }


def method_gaps(files, **settings):
    verdicts = judged(files, **settings)
    return {name for name, why in verdicts.items() if not why and name.split(".")[-1].islower()}


@pytest.mark.parametrize(
    ("path", "header"),
    [
        ("src/pkg/child.py", "from pkg.base import Base\nclass Child(Base):"),
        ("src/pkg/child.py", "from .base import Base as B\nclass Child(B[int], metaclass=M):"),
        ("src/pkg/sub/child.py", "from .. import base\nclass Child(base.Base):"),
        ("app.py", "import pkg.base\nclass Child(pkg.base.Base):"),
        ("app.py", "import pkg.base as b\nclass Child(dict, b.Base):"),
        ("app.py", "from pkg import Renamed\nclass Child(Renamed):"),
        ("app.py", "from pkg.base import *\nclass Child(Base):"),
        ("app.py", "import pkg.stars\nclass Child(pkg.stars.Base):"),
        ("app.py", "from pkg.middle import Middle\nclass Child(Middle):"),
        (
            "app.py",
            "try:\n from pkg.base import (  # why\n  Base,\n )\nexcept: 0\nclass Child(Base):",
        ),
    ],
)
def test_a_python_override_inherits_across_files(path, header):
    project = {
        "src/pkg/__init__.py": "from .base import Base as Renamed",
        "src/pkg/base.py": BASE,
        "src/pkg/stars.py": "from .base import *",
        "src/pkg/middle.py": "from . import base\nclass Middle(base.Base): pass",
        path: header + CHILD,
    }
    assert method_gaps(project) == {"Child.own"}


@pytest.mark.parametrize(
    "header",
    [
        "from library import Base\nclass Child(Base):",
        "from base import Base\nclass Child(Base):",
        "import json\nclass Child(json.Base):",
        "class Child(Base):",
        "class Child(Child):",
    ],
)
def test_a_class_of_the_same_name_is_not_the_base(header):
    project = {"pkg/__init__.py": "", "pkg/base.py": BASE, "pkg/json.py": BASE}
    assert method_gaps(project | {"pkg/child.py": header + CHILD}) == {"Child.run", "Child.own"}


def test_the_nearest_of_two_services_is_meant():
    child = "from base import Base\nclass {}(Base):\n def run(self): pass"
    project = {
        "a/base.py": BASE,
        "a/x.py": child.format("A"),
        "b/base.py": "class Base: pass",
        "b/x.py": child.format("B"),
    }
    assert method_gaps(project) == {"B.run"}


def test_a_repository_that_is_itself_a_package():
    child = "from tool.base import Base\nclass Child(Base):" + CHILD
    assert method_gaps({"__init__.py": "", "base.py": BASE, "x.py": child}) == {"Child.own"}


def test_circles_end():
    project = {
        "a.py": "from b import B, Ghost\nclass A(B, Ghost):\n def one(self): pass",
        "b.py": "from a import *\nclass B(A):\n def two(self): pass",
        "C.java": "class C extends C.D { class D extends C implements E { void three() {} } }",
    }
    assert method_gaps(project) == {"A.one", "B.two", "C.D.three"}


@pytest.mark.parametrize("line", ["from .native import *", "from .native import native"])
def test_a_package_that_exports_from_a_compiled_module(line):
    child = "import pkg\nclass Child(pkg.native, pkg.Base):" + CHILD
    exports = f"{line}\nfrom .other import *\nfrom .base import *"
    project = {"pkg/__init__.py": exports, "pkg/base.py": BASE, "app.py": child}
    assert method_gaps(project) == {"Child.own"}


def test_only_the_top_of_an_undocumented_family_is_a_gap():
    code = "class A:\n def go(s): 1\nclass B(A):\n def go(s): 1\nclass C(B):\n def go(s): 1"
    assert method_gaps({"a.py": code}) == {"A.go"}


@pytest.mark.parametrize("base", ["class _A:", "class A:  # docgen: skip"])
def test_nothing_is_inherited_from_what_will_never_get_a_comment(base):
    code = f"{base}\n def go(s): 1\nclass B({base[6:].partition(':')[0]}):\n def go(s): 1"
    assert method_gaps({"a.py": code}) == {"B.go"}


def test_the_standard_library_documents_its_methods():
    project = {
        "a.py": "from logging import Handler\nclass H(Handler):\n def emit(s): 1\n def own(s): 1",
        "J.java": "class J implements Runnable { public void run() {} void run(int n) {} "
        "public boolean equals(Object o) { return true; } }",
    }
    assert method_gaps(project) == {"H.own", "J.run"}


JAVA_BASE = """
package lib;
public abstract class Base<T> {
  /** Puts. */ public void put(T item) {}
  /** Hides. */ private void hide() {}
  /** Makes. */ public static void make() {}
  /// Lines.
  public void lined() {}
  protected interface Part { /** Fits. */ void fit(java.util.List<String> all); }
}
"""


@pytest.mark.parametrize(
    ("header", "base"),
    [
        ("package lib;", "Base<String>"),
        ("package app; import lib.Base;", "Base<String>"),
        ("package app; import lib.*;", "Base<String>"),
        ("package app;", "lib.Base<String>"),
    ],
)
def test_a_java_override_inherits_across_files(header, base):
    child = f"""{header}
    class Child extends {base} {{
      public void put(String item) {{}}
      public void lined() {{}}
      public void hide() {{}}
      public static void make() {{}}
      class Inner implements Part {{ public void fit(List<String> all) {{}} }}
    }}
    class Other extends {base} {{ public void put(int item) {{}} }}"""
    found = method_gaps({"lib/Base.java": JAVA_BASE, "x/Child.java": child})
    assert found == {"Child.hide", "Child.make", "Other.put"}


def test_java_does_not_see_another_package_without_an_import():
    child = "package app; class Child extends Base { public void put(String item) {} }"
    assert method_gaps({"lib/Base.java": JAVA_BASE, "app/Child.java": child}) == {"Child.put"}


@pytest.mark.parametrize(
    ("visibility", "names"),
    [("public", "a"), ("protected", "ab"), ("package", "abc"), ("private", "abcde")],
)
def test_visibility(visibility, names):
    code = """public class V {
      public void a() {} protected void b() {} void c() {} private void d() {}
      private class W { public void e() {} } }"""
    found = method_gaps({"V.java": code}, visibility=visibility)
    assert {name[-1] for name in found} == set(names)


def test_skip_markers():
    python = """
    # docgen: skip
    @cache
    def above(): pass
    def beside(
        a,
    ):  # docgen: skip
        pass
    class Whole:  # docgen: skip
        def member(self): pass
    class Part:
        # docgen: skip
        def first(self): pass
        def second(self): pass
    def quoted(a="# docgen: skip"): return "# docgen: skip-file"
    def unlike(): pass  # docgen: skipping
    """
    java = """class J {
      // docgen: skip
      @Deprecated
      void above() {}
      /* docgen: skip */ void beside() {}
      void next() {}
    }"""
    project = {"a.py": python, "J.java": java, "b.py": "def f(): pass\n# docgen: skip-file\n"}
    assert method_gaps(project) == {"Part.second", "quoted", "unlike", "J.next"}


JUNIT = "import org.junit.Test; class T { @Test void a() {} void helper() {} }"
PLAIN = {"py": "def helper(): pass", "java": "class T { void helper() {} }"}


@pytest.mark.parametrize(
    ("path", "code", "is_test"),
    [
        ("tests/util.py", None, True),
        ("pkg/test_a.py", None, True),
        ("pkg/conftest.py", None, True),
        ("app/tests.py", None, True),
        ("test.py", "def test_it(): pass\ndef helper(): pass", True),
        ("commands/test.py", None, False),
        ("pkg/testing/tools.py", None, False),
        ("pkg/test/client.py", None, False),
        ("pkg/latest.py", None, False),
        ("pkg/contests/entry.py", None, False),
        ("lib/src/test/java/T.java", None, True),
        ("lib/src/androidTest/T.java", None, True),
        ("lib/tst/org/T.java", None, True),
        ("BoxTest.java", None, True),
        ("odd/TestBox.java", JUNIT, True),
        ("src/main/java/org/x/XmlTest.java", None, False),
        ("src/main/java/org/tests/T.java", None, False),
        ("Contest.java", None, False),
    ],
)
def test_which_files_are_tests(path, code, is_test):
    project = {path: code or PLAIN[path.rpartition(".")[2]]}
    assert bool(method_gaps(project)) != is_test
    assert method_gaps(project, include_tests=True)


def test_a_test_package_is_known_by_its_tests():
    assert not method_gaps({"pkg/test/util.py": PLAIN["py"], "pkg/test/test_a.py": ""})


def test_annotations_that_only_look_like_junits():
    code = 'class A { @Before("x()") void advice() {} @VisibleForTest void open() {} }'
    assert method_gaps({"A.java": code}) == {"A.advice", "A.open"}


@pytest.mark.parametrize(
    ("head", "is_generated"),
    [
        ("# Generated by the protocol buffer compiler.  DO NOT EDIT!", True),
        ("# -*- coding: utf-8 -*-\n# Generated by Django 5.2 on 2025-01-01", True),
        ("\ufeff# Generated by a script\r\n", True),
        ("# @generated", True),
        ("# file generated by setuptools-scm", True),
        ("# Code generated by sqlc. DO NOT EDIT.", True),
        ('"""Autogenerated by Thrift."""', True),
        ('"""A client.\n\nNOTE: This class is auto generated by OpenAPI Generator.\n"""', True),
        (
            '"""\n  Pets\n\n  Generated by OpenAPI Generator\n"""',
            True,
        ),
        ('"""Handle the reports\ngenerated by the nightly run."""', False),
        ("# Handles the events that are\n# generated by the server.", False),
        ("# Do not modify the list that this returns.", False),
        ("# Do not edit without asking the release team.", False),
        ('HEADER = "# This file is generated. DO NOT EDIT."', False),
        (
            "package a;\nimport b.C;\n/**\n * NOTE: This file is auto\n * generated.\n */",
            True,
        ),
        ("/* Generated By:JavaCC: Do not edit this line. */", True),
        ("/**\n * Autogenerated by Avro\n *\n * DO NOT EDIT DIRECTLY\n */\npackage a;", True),
        ("package a;\n/** Generated by the server when a user logs in. */", False),
        ("/** Generated by the server when a user logs in. */", False),
        ("package a;\n/** Warning: do not modify. Keys are generated. */", False),
        ("package a;\n/** See {@link GeneratedValue @GeneratedValue}, and `@Generated`. */", False),
    ],
)
def test_which_files_are_generated(head, is_generated):
    language = "java" if "/*" in head else "py"
    assert bool(method_gaps({f"a.{language}": f"{head}\n{PLAIN[language]}"})) != is_generated


def test_classes_and_modules():
    code = """
    class Plain:
        class Meta: pass
        class Inner: pass
    class _Private: pass
    def make():
        class Local: pass
    """
    assert {name for name, why in judged({"a.py": code}).items() if not why} == {
        "Plain",
        "Plain.Inner",
        "make",
    }
    files = {
        "a.py": "X = 1",
        "b.py": "# Licence.\n",
        "c.py": "# docgen: skip-file\nX = 1",
        "D.java": "",
    }
    outlines = [parse(path, code.encode()).outline for path, code in files.items()]
    policy = Policy(outlines, Settings())
    assert [o.path for o in outlines if not policy.module_exemption(o)] == ["a.py"]
