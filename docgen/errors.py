"""The errors that reach a user as a message instead of a traceback, and advice to put in them."""

import errno
import os
from collections.abc import Iterable

_CURES = {
    errno.EACCES: "check its permissions, and its folder's",
    errno.EPERM: "check its owner and attributes",
    errno.EROFS: "use a place that can be written",
    errno.ENOSPC: "free some space and run again",
    errno.EDQUOT: "free some space and run again",
    errno.ENOENT: "check the path",
    errno.EISDIR: "name a file instead",
    errno.ENOTDIR: "a file stands where the path needs a folder, so use another path",
    errno.EEXIST: "a file stands where the path needs a folder, so use another path",
    errno.ELOOP: "mend or remove the link",
    errno.ENAMETOOLONG: "use a shorter path",
    errno.EMFILE: "raise the limit with `ulimit -n`",
    errno.ENOMEM: "free some memory and run again",
}


class DocgenError(Exception):
    """The run cannot go on. The message names the cause and what to do next."""


class FileProblem(DocgenError):
    """One file cannot be handled. The message names the cause; the caller adds the path."""


def explained(error: OSError) -> str:
    """Return the system's reason for an error and what to do about it, without the path."""
    cure = _CURES.get(error.errno or 0, "run again when that is mended")
    return f"{error.strerror or error}; {cure}"


def gist(error: BaseException) -> str:
    """Return the first line of a library's error, to quote in a message."""
    return str(error).strip().partition("\n")[0] or type(error).__name__


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean X?" for the known word that is nearest to a mistyped one, or ""."""
    from difflib import get_close_matches

    bare = {name.lstrip("-").lower(): name for name in known}  # or all options would be alike
    near = get_close_matches(word.lstrip("-").lower(), bare, 1, 0.65)
    return f" Did you mean {bare[near[0]]}?" if near else ""


def no_such_path(path: str) -> str:
    """Return the message for a path that a user named and that does not exist."""
    if os.path.islink(path):
        return f"{path}: it is a link that leads to no file or folder; mend or remove it"
    folder, name = os.path.split(path.rstrip("/"))
    try:
        near = did_you_mean(name, os.listdir(folder or "."))
    except OSError:
        near = ""
    return f"{path}: no such file or folder.{near or ' Check the path'}"
