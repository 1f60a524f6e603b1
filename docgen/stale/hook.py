"""Putting the git hook in place, and taking it away again."""

import os
import shlex
import sys
from pathlib import Path

from docgen.errors import DocgenError
from docgen.resources import shipped
from docgen.workspace import git

EARLIER = "pre-commit.before-docgen"

_SIGNATURE = b"Written by `docgen hook install`"


def location(folder: Path) -> Path:
    """Return the path of the pre-commit hook, as git itself would find it."""
    root = git.top_level(folder)
    if root is None:
        raise DocgenError(f"{folder} is not in a git work tree. Run `git init` first")
    hooks = Path(os.path.normpath(git.git_path(root, "hooks")))
    if hooks.exists() and not hooks.is_dir():
        raise DocgenError(f"core.hooksPath is {hooks}, which is no folder, so git runs no hooks")
    return hooks / "pre-commit"


def is_ours(hook: Path) -> bool:
    """Tell whether docgen wrote a hook."""
    return hook.is_file() and _SIGNATURE in hook.read_bytes()[:400]


def install(hook: Path) -> Path | None:
    """Write the hook. Return where another that was in its place is kept, if there is one."""
    kept = hook.with_name(EARLIER)
    hook.parent.mkdir(parents=True, exist_ok=True)
    script = (shipped("hooks") / "pre-commit").read_text("utf-8")
    for name, path in (("@PYTHON@", Path(sys.executable)), ("@PACKAGE@", Path(__file__).parent)):
        script = script.replace(name, shlex.quote(path.as_posix()))
    if os.path.lexists(hook) and not is_ours(hook):
        if os.path.lexists(kept):
            raise DocgenError(
                f"both {hook} and {kept} exist. Merge them into the first, and run again"
            )
        hook.rename(kept)
    hook.write_bytes(os.fsencode(script))
    hook.chmod(0o755)
    return kept if os.path.lexists(kept) else None


def uninstall(hook: Path) -> bool:
    """Remove the hook and put back the one before it. Tell whether it was installed."""
    kept = hook.with_name(EARLIER)
    # The pre-commit framework, when installed later, moves the hook aside and goes on running it.
    for place in (hook, hook.with_name("pre-commit.legacy")):
        if is_ours(place):
            place.unlink()
            if os.path.lexists(kept):
                kept.rename(place)
            return True
    return False
