"""A comment, whatever its style."""

from typing import NamedTuple

PYTHON_STYLES = ("google", "numpy", "sphinx")


class Tag(NamedTuple):
    """One entry of a comment's parameters, results or exceptions, or a remark to be written."""

    kind: str  # param, keyword, type_param, attribute, return, yield, raise, see or remark
    name: str  # the parameter, without stars when read from a file; or the exception
    text: str
    type: str = ""
    lines: tuple[int, ...] = ()  # the lines it was read from, counted from 0 in the comment


class Comment(NamedTuple):
    """A summary, more prose and tags.

    Text that was read keeps its style's markup (see `markup.neutral`). Text to be rendered is
    neutral: plain, but for code in single backticks.
    """

    summary: str
    tags: tuple[Tag, ...] = ()
    prose: str = ""  # everything outside the tags and examples, the summary included
    style: str = "plain"  # one of PYTHON_STYLES, javadoc, or plain when no tag shows it

    def tagged(self, *kinds: str) -> list[Tag]:
        """Return the tags of the given kinds, in order."""
        return [tag for tag in self.tags if tag.kind in kinds]
