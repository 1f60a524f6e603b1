"""Print docs/examples.md: comments that the default settings write for methods drawn at random.

python benchmarks/examples.py CORPUS > docs/examples.md
"""

import json
import random
import subprocess
import sys
import textwrap
from pathlib import Path

from timing import DOCGEN

from docgen.training.corpus import projects
from docgen.training.projects import ParsedProject

EACH = 3


def examples(project: ParsedProject, root: Path):
    """Yield a method's name and place with its comment, or with "" if it was declined."""
    bare = [place for place in project.targets if not project.methods[place].doc]
    for path, line in random.Random(project.project.name).sample(bare, len(bare)):
        command = [DOCGEN, "annotate", "--diff", "--format=json", f"{path}:{line}"]
        report = json.loads(subprocess.run(command, cwd=root, capture_output=True).stdout)
        added = [x[1:] for x in report["diff"].splitlines() if x[:1] == "+" and x[:4] != "+++ "]
        place = f"`{project.methods[path, line].name}`, {Path(path).name}:{line}"
        yield place, textwrap.dedent("\n".join(added))


def main(corpus: str) -> None:
    """Draw from each test project until it has given its share."""
    print("# Thirty comments, drawn at random\n")
    print("What `docgen annotate` writes with its default settings, unedited, for undocumented")
    print("methods of the ten test projects. Those that it declined on the way are listed too.")
    print("`python benchmarks/examples.py CORPUS_FOLDER` makes this page.")
    for project in projects("test"):
        print(f"\n## {project.name} {project.version}")
        parsed, written = ParsedProject(project, Path(corpus)), 0
        for place, comment in examples(parsed, Path(corpus, project.name)):
            block = f"\n\n```{project.language}\n{comment}\n```" if comment else ": declined."
            print(f"\n{place}{block}")
            if (written := written + bool(comment)) == EACH:
                break


if __name__ == "__main__":
    main(sys.argv[1])
