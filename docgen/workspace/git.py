"""The one module that runs git."""

import os
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from docgen.errors import DocgenError


class GitError(DocgenError):
    """Git is missing, or refused a command."""


def run(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    """Run git in `folder` and return its output."""
    command = ["git", "--literal-pathspecs", "-c", "core.fsmonitor=false", *arguments]
    try:
        result = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, check=False)
    except FileNotFoundError as error:
        raise GitError("git is not installed, or not on the PATH") from error
    if result.returncode:
        raise GitError(f"git {arguments[0]} failed: {os.fsdecode(result.stderr).strip()}")
    return result.stdout


def _fields(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def top_level(folder: Path) -> Path | None:
    """Return the root of the work tree that holds `folder`, or None outside git."""
    try:
        return Path(os.fsdecode(run(folder, "rev-parse", "--show-toplevel")).rstrip("\n")).resolve()
    except GitError:
        return None


def listed(folder: Path) -> list[str]:
    """Return the files under `folder`, relative to it, that are tracked or not ignored."""
    return _fields(run(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard"))


def marked_foreign(folder: Path, paths: Iterable[str]) -> set[str]:
    """Return the paths that .gitattributes marks as generated or vendored."""
    command = "check-attr", "-z", "--stdin", "linguist-generated", "linguist-vendored"
    rows = _fields(run(folder, *command, stdin=os.fsencode("".join(f"{p}\0" for p in paths))))
    return {p for p, value in zip(rows[::3], rows[2::3], strict=True) if value in ("set", "true")}


def branch_point(root: Path, ref: str) -> str:
    """Return the commit at which HEAD left `ref`, so that others' later work is not counted."""
    try:
        named = run(root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
        return run(root, "merge-base", named.decode().strip(), "HEAD").decode().strip()
    except GitError as error:
        if run(root, "rev-parse", "--is-shallow-repository").startswith(b"true"):
            raise GitError(
                f"this shallow clone lacks the history of {ref}. Run `git fetch --unshallow` and "
                "fetch that branch, or clone in full (`fetch-depth: 0` on GitHub, "
                "`GIT_DEPTH: 0` on GitLab)"
            ) from error
        raise GitError(
            f"{ref} is not a commit that shares history with HEAD. Check the name, or fetch it"
        ) from error


def changes(root: Path, *what: str) -> dict[str, str | None]:
    """Map each file that `git diff WHAT` shows as added or changed to its old path, if any."""
    rows = iter(
        _fields(run(root, "diff", "--name-status", "-z", "-M", "--no-relative", *what, "--"))
    )
    found: dict[str, str | None] = {}
    for status in rows:
        old = next(rows)
        new = next(rows) if status[0] in "RC" else old
        if status[0] != "D":
            found[new] = None if status[0] == "A" else old
    return found


def untracked(root: Path) -> list[str]:
    """Return the files that are neither tracked nor ignored."""
    return _fields(run(root, "ls-files", "-z", "--others", "--exclude-standard"))


def blobs(root: Path, names: Sequence[str]) -> list[bytes | None]:
    """Read objects such as `HEAD:a.py` in one call; None stands for a missing one."""
    if not names:
        return []
    request = os.fsencode("".join(name.replace("\n", "?") + "\n" for name in names))
    output = run(root, "cat-file", "--batch", stdin=request)
    found: list[bytes | None] = []
    position = 0
    for _ in names:
        end = output.index(b"\n", position)
        size = output[position:end].rpartition(b" ")[2]
        found.append(output[end + 1 : end + 1 + int(size)] if size.isdigit() else None)
        position = end + (int(size) + 2 if size.isdigit() else 1)
    return found
