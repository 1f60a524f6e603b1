"""The compiled tree-sitter grammars."""

from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec

from tree_sitter import Language, Parser


def parser_for(language: str) -> Parser:
    """Load a language's grammar.

    Its package imports a dozen modules for query files that docgen never reads, which would be a
    twentieth of a commit's check. So the compiled part is loaded alone, where it can be found.
    """
    name = f"tree_sitter_{language}"
    package = find_spec(name)
    folders = package.submodule_search_locations if package else None
    compiled = PathFinder.find_spec(f"{name}._binding", folders or [])
    if compiled and compiled.loader:
        compiled.loader.exec_module(grammar := module_from_spec(compiled))
    else:
        grammar = import_module(name)
    return Parser(Language(grammar.language()))
