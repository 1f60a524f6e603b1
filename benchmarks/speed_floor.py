"""The floor: parse files with tree-sitter on one core, and do nothing else.

python benchmarks/speed_floor.py LANGUAGE PATH
"""

import os
import sys
from importlib import import_module

from tree_sitter import Language, Parser

if __name__ == "__main__":
    language, top = sys.argv[1:]
    parser = Parser(Language(import_module(f"tree_sitter_{language}").language()))
    paths = [f"{folder}/{name}" for folder, _, names in os.walk(top) for name in names]
    for path in paths or [top]:
        with open(path, "rb") as file:
            parser.parse(file.read())
