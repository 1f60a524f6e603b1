"""The error for a job that needs git, in a folder for which git gave no repository."""

from pathlib import Path

from docgen.errors import DocgenError
from docgen.workspace import git


def no_repository(folder: Path, cure: str) -> DocgenError:
    """Return git's own complaint if there is a repository that it cannot or will not read."""
    if any((above / ".git").exists() for above in (folder, *folder.parents)):
        try:
            git.run(folder, "rev-parse", "--show-toplevel")
        except git.GitError as error:  # as for another user's clone, which is common in CI
            return DocgenError(f"{folder} is not in a git repository that can be read: {error}")
    return DocgenError(f"{folder} is not in a git repository. {cure}")
