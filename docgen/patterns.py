"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, AnyStr, cast


class _Late:
    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(re.compile(*self._arguments), name))
        return found


def late(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Stand in for `re.compile`, for a pattern that most checks of a commit never need.

    Call the result's methods: the functions of `re` do not take it for a pattern.
    """
    return cast(re.Pattern[AnyStr], _Late(pattern, flags))
