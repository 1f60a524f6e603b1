"""Neutral text made safe for a comment: whatever it holds, it stays text."""

import html

from docgen.patterns import late

# A word, with any code in backticks that it holds; a line never breaks inside one.
_WORD = late(r"(?:`[^`]+`|\S)+")
_CODE = late(r"`([^`]+)`")
_RST_MARKUP = late(r"[*|\\]|_\b|^>>>|^(\W)\1+$|^:\w|::$")
_SAFE_IN_CODE_TAG = late(r"(?:(?!\*/)[^@{}\\])*")
_SAFE_LINE_START = late(r"""[\w(<'"`]|\{@""")
_JAVA_SYNTAX = late(r"[@\\{}]|(?<=\*)/|^\*")


def python_words(text: str, ticks: str) -> list[str]:
    """Split text into words, with code between `ticks`, and what reST would act on made code."""
    words = []
    for word in _WORD.findall(_printable(text)):
        if not _CODE.search(word):
            word = word.replace("`", "'")
            bare = word.rstrip(".,;") or word
            word = f"`{bare}`{word[len(bare) :]}" if _RST_MARKUP.search(bare) else word
        words.append(_CODE.sub(lambda code: f"{ticks}{code[1].strip()}{ticks}", word))
    return _glued(words)


def python_literal(line: str, quotes: str, encoding: str) -> str:
    """Escape a line for a triple-quoted string in a file of the given encoding."""
    line = line.replace("\\", "\\\\").replace(quotes, f"\\{quotes[0]}" * 3)
    return line.encode(encoding, "backslashreplace").decode(encoding)


def javadoc_words(text: str, encoding: str) -> list[str]:
    """Split text into words of Javadoc, with entities for all that HTML or javac would act on."""
    words = []
    for word in _WORD.findall(_printable(text)):
        pieces = _CODE.split(word)  # text and code in turn
        words.append(
            "".join((_code if n % 2 else _entities)(p, encoding) for n, p in enumerate(pieces))
        )
    return _glued(words)


def java_name(name: str, encoding: str) -> str:
    """Spell an identifier so that javac reads it back, in ASCII if the encoding requires it."""
    if _fits(name, encoding):
        return name
    units = memoryview(name.encode("utf-16")).cast("H")[1:]
    return "".join(chr(unit) if unit < 128 else f"\\u{unit:04x}" for unit in units)


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _glued(words: list[str]) -> list[str]:
    """Keep a word off the start of a line if it could read as a bullet, a prompt or a tag there."""
    glued: list[str] = []
    for word in words:
        if glued and (not _SAFE_LINE_START.match(word) or word.endswith(":")):
            glued[-1] += f" {word}"
        else:
            glued.append(word)
    return glued


def _fits(text: str, encoding: str) -> bool:
    return text.isascii() or encoding.startswith("utf")


def _code(code: str, encoding: str) -> str:
    if _SAFE_IN_CODE_TAG.fullmatch(code) and _fits(code, encoding) and code.strip():
        return f"{{@code {code}}}"
    return f"<code>{_entities(code, encoding)}</code>" if code.strip() else code


def _entities(text: str, encoding: str) -> str:
    text = _JAVA_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", html.escape(text, quote=False))
    return text if _fits(text, encoding) else text.encode("ascii", "xmlcharrefreplace").decode()
