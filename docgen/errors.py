"""The errors that reach a user as a message instead of a traceback."""


class DocgenError(Exception):
    """The run cannot go on. The message names the cause and what to do next."""


class FileProblem(DocgenError):
    """One file cannot be handled. The message names the cause; the caller adds the path."""
