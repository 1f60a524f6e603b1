"""The findings that a project has chosen to live with."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from docgen.errors import DocgenError, explained
from docgen.stale.findings import Finding

VERSION = 1


class Entry(NamedTuple):
    """A finding without its line and message, so that it outlasts edits around it."""

    path: str
    name: str
    rule: str
    subject: str


def entry(finding: Finding) -> Entry:
    """Return what identifies a finding."""
    path = finding.path.replace("\\", "/")  # as `load` reads it
    return Entry(path, finding.name, finding.rule, finding.claim.subject)


def load(file: Path) -> list[Entry]:
    """Read a baseline; one that does not exist is empty."""
    if not file.exists():
        return []
    try:
        document = json.loads(file.read_bytes())
        if str(document["version"]) != str(VERSION):
            raise DocgenError(
                f"{file}: this docgen reads baselines of version {VERSION}, not "
                f"{document['version']!r}. Upgrade docgen"
            )
        rows = (Entry(*(str(row[key]) for key in Entry._fields)) for row in document["findings"])
        return [row._replace(path=row.path.replace("\\", "/")) for row in rows]
    except OSError as error:
        raise DocgenError(f"{file}: cannot read the baseline: {explained(error)}") from error
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        cause = f"it lacks the key {error}" if isinstance(error, KeyError) else error
        raise DocgenError(
            f"{file}: not a baseline: {cause}. Delete it and run `docgen check --write-baseline`"
        ) from error


def dumped(entries: Iterable[Entry]) -> bytes:
    """Return a baseline's bytes: sorted, an entry to a line, so that branches merge well."""
    rows = ",\n".join(f"    {json.dumps(found._asdict())}" for found in sorted(entries))
    return f'{{\n  "version": {VERSION},\n  "findings": [\n{rows}\n  ]\n}}\n'.encode()


def beyond(found: Iterable[Finding], known: Iterable[Entry]) -> list[Finding]:
    """Return the findings that are not among the known ones. Each of those excuses one."""
    left = Counter(known)
    fresh = []
    for finding in found:
        left[entry(finding)] -= 1
        if left[entry(finding)] < 0:
            fresh.append(finding)
    return fresh
