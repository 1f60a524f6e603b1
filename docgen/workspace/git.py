"""The one module that runs git."""

import os
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from docgen.errors import DocgenError, FileProblem
from docgen.workspace.files import check_size
from docgen.workspace.kinds import LANGUAGES

# A clone can hold a folder that looks like a bare repository, whose settings name programs to run.
_DISTRUST = "-c", "core.fsmonitor=false", "-c", "safe.bareRepository=explicit"
_SOURCES = tuple(f":(glob,icase)**/*{suffix}" for suffix in LANGUAGES)
_ONLY_CONVERTED = ":(exclude,attr:!filter !working-tree-encoding)"
_MOST_NAMED = 100  # paths on one command line

Chore = Callable[[], object] | None  # what to do while git works


class GitError(DocgenError):
    """Git is missing, or refused a command."""


def run(folder: Path, *arguments: str, stdin: bytes = b"", meanwhile: Chore = None) -> bytes:
    """Run git in `folder` and return its output."""
    with _started(folder, arguments, subprocess.PIPE) as process:
        if meanwhile:
            meanwhile()
        output, complaint = process.communicate(stdin)
    if process.returncode and (process.returncode, arguments[0]) != (1, "grep"):
        raise GitError(f"git {arguments[0]} failed: {os.fsdecode(complaint).strip()}")
    return output


@contextmanager
def _started(
    folder: Path, arguments: Sequence[str], stderr: int
) -> Iterator[subprocess.Popen[bytes]]:
    """Start git, and end it if it still runs when the block is left."""
    command = ["git", "--no-literal-pathspecs", *_DISTRUST, *arguments]
    if os.name == "nt":  # or Windows would run a git.exe in the working folder first
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    if "GIT_DIR" in os.environ and "GIT_WORK_TREE" not in os.environ and os.path.exists(".git"):
        # A hook in a linked worktree gets GIT_DIR, with which git takes `folder` for the top.
        command[1:1] = (
            "--git-dir",
            os.path.abspath(os.environ["GIT_DIR"]),
            "--work-tree",
            os.getcwd(),
        )
    try:
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=stderr)
    except FileNotFoundError as error:
        raise GitError("git is not installed, or not on the PATH; install it") from error
    with process:
        try:
            yield process
        finally:
            process.kill()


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


def branch_point(root: Path, ref: str, tip: str = "HEAD") -> str:
    """Return the commit at which HEAD left `ref`, so that others' later work is not counted."""
    if not ref:
        raise GitError("--since is empty; give it a branch, a tag or a commit")
    try:
        named = run(root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
        return run(root, "merge-base", "--", named.decode().strip(), tip).decode().strip()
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


class Difference(NamedTuple):
    """A file on the two sides of a diff. A path is "" on a side where it is no regular file."""

    old_path: str
    old_blob: str
    path: str
    blob: str  # all zeros for a file that only the work tree has in this form


def differences(root: Path, *what: str, meanwhile: Chore = None) -> list[Difference]:
    """List what `git diff WHAT` shows, deleted files too, but no link, submodule or conflict."""
    options = "--raw", "-z", "-M", "--no-abbrev", "--no-relative", "--ignore-submodules"
    rows = iter(_fields(run(root, "diff", *options, *what, "--", meanwhile=meanwhile)))
    found = []
    for row in rows:
        old_mode, mode, old_blob, blob, status = row.lstrip(":").split()
        old = next(rows)
        new = next(rows) if status[0] in "RC" else old
        was, stays = old_mode.startswith("100") and status[0] != "C", mode.startswith("100")
        if status != "U" and (was or stays):
            found.append(Difference(old if was else "", old_blob, new if stays else "", blob))
    return found


def holding(root: Path, words: Iterable[str], where: str) -> list[str]:
    """Return the source files that hold any word, in a commit, `--cached` or `--untracked`."""
    sought = "\n".join(words).encode()

    def grep(place: str, paths: Iterable[str] = _SOURCES) -> set[str]:
        options = "-l", "-z", "-w", "-F", "-I", "--no-color", "--no-recurse-submodules", "-f", "-"
        found = _fields(run(root, "grep", *options, place, "--", *paths, stdin=sought))
        return {path.removeprefix(f"{place}:") for path in found}

    if where != "--cached" or len(unlike := _unlike_index(root)) > _MOST_NAMED:
        return sorted(grep(where))
    # A file is searched five times as fast as a blob, which must be unpacked.
    staged = grep(where, (f":(literal){path}" for path in unlike)) if unlike else set()
    return sorted(grep("--no-cached") - unlike | staged)


def _unlike_index(root: Path) -> set[str]:
    """Return the source files that may not be on disk as they are staged.

    They are edited, deleted, outside a sparse checkout, or converted when they are checked out.
    """
    tagged = _fields(run(root, "ls-files", "-z", "-t", "--cached", "--modified", "--", *_SOURCES))
    converted = _fields(run(root, "ls-files", "-z", "--", *_SOURCES, _ONLY_CONVERTED))
    return {*converted, *(row[2:] for row in tagged if row[0] != "H")}


def git_path(root: Path, name: str) -> Path:
    """Return where git keeps something, such as `hooks` or `MERGE_HEAD`, for this work tree."""
    return root / os.fsdecode(run(root, "rev-parse", "--git-path", name)).rstrip("\n")


def merge_heads(root: Path) -> list[str]:
    """Return the commits that are being merged into HEAD, if any are."""
    is_plain = "GIT_DIR" not in os.environ and (root / ".git").is_dir()  # which spares a process
    file = root / ".git/MERGE_HEAD" if is_plain else git_path(root, "MERGE_HEAD")
    return file.read_text("ascii").split() if file.is_file() else []


def untracked(root: Path) -> list[str]:
    """Return the files that are neither tracked nor ignored."""
    return _fields(run(root, "ls-files", "-z", "--others", "--exclude-standard"))


def blobs(root: Path, names: Sequence[str], meanwhile: Chore = None) -> list[bytes | FileProblem]:
    """Read objects such as `HEAD:a.py`, or say why not. One over the size limit is never read."""
    found: list[bytes | FileProblem] = []
    while len(found) < len(names):
        with _started(root, ("cat-file", "--batch"), subprocess.DEVNULL) as process:
            if meanwhile and not found:
                meanwhile()
            try:
                for name in names[len(found) :]:
                    found.append(_blob(root, process, name))
            except FileProblem as problem:  # git would go on to send it, so another takes over
                found.append(problem)
    return found


def _blob(root: Path, process: subprocess.Popen[bytes], name: str) -> bytes | FileProblem:
    """Ask `git cat-file --batch` for one object. It tells the size before the content."""
    assert process.stdin and process.stdout, "both are pipes"
    request = os.fsencode(name.replace("\n", "?") + "\n")
    with suppress(OSError):  # it has died, and so gives no answer
        os.write(process.stdin.fileno(), request)
    size = process.stdout.readline().rpartition(b" ")[2].strip()
    if size.isdigit():
        check_size(int(size))
        if len(content := process.stdout.read(int(size) + 1)) > int(size):
            return content[:-1]
    elif size:
        return FileProblem("git does not have its content")
    run(root, "cat-file", "--batch", stdin=request)  # fails as this one did, with git's own words
    raise GitError("git cat-file stopped before its answer; run again")
