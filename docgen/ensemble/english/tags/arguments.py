"""What the standard libraries take an argument for, and what they make of it."""

# What the library takes an argument for, by the callee and the argument's place.
MEANINGS = {
    ("re.compile", 1): "a regular expression", ("re.match", 1): "a regular expression",
    ("re.search", 1): "a regular expression", ("re.sub", 1): "a regular expression",
    ("Pattern.compile", 1): "a regular expression", ("String.format", 1): "a format string",
    ("os.getenv", 1): "the name of an environment variable",
    ("os.environ.get", 1): "the name of an environment variable",
    ("System.getenv", 1): "the name of an environment variable",
    ("System.getProperty", 1): "the name of a system property",
    ("Class.forName", 1): "the fully qualified name of a class",
    ("Charset.forName", 1): "the name of a character set",
    ("importlib.import_module", 1): "the name of the module to import",
    ("getattr", 2): "the name of the attribute to read", ("open", 1): "the file to open",
    ("setattr", 2): "the name of the attribute to set",
}  # fmt: skip
CONVERSIONS = {
    "int": "converted to an `int`", "float": "converted to a `float`",
    "bool": "converted to a `bool`", "str": "converted to a string",
    "Integer.parseInt": "parsed as an integer", "Long.parseLong": "parsed as an integer",
    "Boolean.parseBoolean": "parsed as a boolean", "Double.parseDouble": "parsed as a number",
    "weakref.ref": "held by a weak reference", "json.dumps": "serialized as JSON",
    "json.loads": "parsed as JSON", "len": "only its length is used",
    "type": "only its type is used",
}  # fmt: skip
FORMS = {
    "lower": "converted to lower case", "toLowerCase": "converted to lower case",
    "upper": "converted to upper case", "toUpperCase": "converted to upper case",
    "trim": "surrounding whitespace is removed", "strip": "surrounding whitespace is removed",
}  # fmt: skip
# To say that a value goes to one of these tells a reader nothing.
PLUMBING = frozenset(
    """addAll delattr or partial self setattr
    add append bool cast cls contains debug dict equals error extend float format get getattr
    hasattr info int isinstance iter join len list max min print println put range repr set sorted
    str super this trace tuple type update valueOf warn warning write zip""".split()
)
