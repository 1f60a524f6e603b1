"""Which standard exception extends which."""

import builtins

_JAVA_CHILDREN = {
    "Throwable": "Exception Error",
    "Error": "AssertionError OutOfMemoryError LinkageError",
    "Exception": """RuntimeException IOException InterruptedException SQLException
        ReflectiveOperationException CloneNotSupportedException URISyntaxException
        ExecutionException GeneralSecurityException""",
    "RuntimeException": """IllegalArgumentException IllegalStateException NullPointerException
        IndexOutOfBoundsException ArithmeticException ClassCastException NoSuchElementException
        UnsupportedOperationException UncheckedIOException ConcurrentModificationException
        SecurityException DateTimeException ArrayStoreException NegativeArraySizeException""",
    "IllegalArgumentException": """NumberFormatException PatternSyntaxException
        InvalidPathException IllegalCharsetNameException UnsupportedCharsetException""",
    "IndexOutOfBoundsException": "ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException",
    "IOException": """FileNotFoundException EOFException UnsupportedEncodingException
        MalformedURLException SocketException UnknownHostException NoSuchFileException
        InterruptedIOException SocketTimeoutException ClosedChannelException SSLException
        FileAlreadyExistsException CharacterCodingException ZipException""",
    "ReflectiveOperationException": """ClassNotFoundException NoSuchMethodException
        NoSuchFieldException IllegalAccessException InstantiationException
        InvocationTargetException""",
    "GeneralSecurityException": "NoSuchAlgorithmException InvalidKeyException",
}
_JAVA_PARENT = {child: name for name, line in _JAVA_CHILDREN.items() for child in line.split()}


def simple(name: str) -> str:
    """Return an exception's name without its package."""
    return name.rpartition(".")[2]


def standard_lineage(name: str, language: str) -> list[str]:
    """Return a standard exception and its ancestors; nothing for any other."""
    if language == "python":
        found = getattr(builtins, name, None)
        known = isinstance(found, type) and issubclass(found, BaseException)
        return [name, *(base.__name__ for base in found.__mro__)] if found and known else []
    line = [name]
    while line[-1] in _JAVA_PARENT:
        line.append(_JAVA_PARENT[line[-1]])
    return line if line[-1] == "Throwable" else []


def is_checked(name: str) -> bool:
    """Tell whether Java is known to allow an exception only where it is declared."""
    line = standard_lineage(name, "java")
    return "Exception" in line[1:] and "RuntimeException" not in line
