"""What well-known libraries do with the docstrings of the code that uses them."""

from docgen.source.python.imports import Imports

COMMAND, API, TOOL, SCHEMA = (
    "command help",
    "API description",
    "tool description",
    "schema description",
)
_TASK = "task description"

# Every decorator of these packages marks a function whose docstring they show.
_PACKAGES = {
    **dict.fromkeys("click typer asyncclick rich_click cloup argh plac cyclopts".split(), COMMAND),
    **dict.fromkeys("airflow dagster prefect".split(), _TASK),
}
# Decorators whose name says enough, whoever defines them.
_NAMES = {
    **dict.fromkeys(
        "command slash_command hybrid_command hybrid_group line_magic cell_magic line_cell_magic "
        "register_line_magic register_cell_magic".split(),
        COMMAND,
    ),
    **dict.fromkeys("api_route api_view".split(), API),
    **dict.fromkeys("tool tool_plain function_tool kernel_function".split(), TOOL),
    "computed_field": SCHEMA,
    "fixture": "test fixture help",
    "register_function": API,
}
# Methods of an application object, which is often imported from another file of the project.
_METHODS = {
    **dict.fromkeys("get post put patch delete head options trace websocket".split(), API),
    **dict.fromkeys("group callback".split(), COMMAND),
    **dict.fromkeys("resource prompt".split(), TOOL),
}
_LOOK_ALIKES = ("flask", "quart", "bottle", "aiohttp", "dash", "homeassistant")
_FLASK_SCHEMAS = ("flasgger", "flask_smorest", "flask_openapi3", "apiflask", "apispec", "spectree")
# Common words, which mean it only in a file that imports one of these packages.
_WORDS = {
    "task": (COMMAND, ("invoke", "fabric")),
    "session": (COMMAND, ("nox", "nox_poetry")),
    "default": (COMMAND, ("cyclopts",)),
    "action": (API, ("rest_framework",)),
    "route": (API, (*_FLASK_SCHEMAS, "starlette")),
}

# Calls that read the docstrings of their arguments. Each name holds one of `REGISTRAR_HINTS`.
REGISTRARS = frozenset(
    "add_api_route add_api_websocket_route APIRoute add_tool bind_tools FunctionTool "
    "from_function register_function".split()
)
REGISTRAR_HINTS = rb"oute\(", rb"ools? ?[(=]", rb"_function\("
# The same for command lines, where a class stands for all its methods.
LAUNCHERS = {
    "fire": ("Fire",),
    "typer": ("run",),
    "defopt": ("run",),
    "clize": ("run",),
    "plac": ("call",),
    "tyro": ("cli",),
    "jsonargparse": ("CLI", "auto_cli"),
    "argh": ("dispatch_command", "dispatch_commands", "add_commands", "set_default_command"),
}

# Packages that put a class's docstring into a schema, and those of the types of its fields.
SCHEMA_PACKAGES = frozenset(
    "pydantic pydantic_settings sqlmodel fastapi ninja litestar msgspec graphene graphene_django "
    "beanie odmantic dspy tyro simple_parsing".split()
)
_MODELS = "Model Settings Schema Struct Type Enum Interface Mutation Document Signature".split()
_VIEWS = ("rest_framework.", "flask_restx.", "flasgger.")
_HANDLERS = frozenset(
    "get post put patch delete list create retrieve update partial_update destroy".split()
)
# How the names of the methods start that `method_use` knows.
METHOD_PREFIXES = ("do_", "opt_", "test", *_HANDLERS)


def decorator_use(decorator: str, imports: Imports) -> str:
    """Return what a decorator makes of the docstring, or "" if it is not known to read it."""
    receiver, _, last = decorator.rpartition(".")
    if use := (receiver and _PACKAGES.get(receiver.partition(".")[0])) or _NAMES.get(last):
        return use
    if last in _WORDS:
        use, packages = _WORDS[last]
        return use if imports.mention(*packages) else ""
    if last not in _METHODS or not receiver or receiver.endswith("mock"):
        return ""
    silent = imports.mention(*_LOOK_ALIKES) and not imports.mention(
        "fastapi", "typer", "click", "mcp", "fastmcp", *_FLASK_SCHEMAS
    )
    return "" if silent else _METHODS[last]


def method_use(name: str, bases: list[str]) -> str:
    """Return what the libraries' base classes make of the docstring of a subclass's method."""
    for base in bases:
        if name.startswith("do_") and base.endswith(("Cmd", "CommandSet", "Pdb")):
            return COMMAND
        if name.startswith("opt_") and base.endswith("usage.Options"):
            return COMMAND
        if name.startswith("test") and base.endswith("TestCase"):
            return "test description"
        if name in _HANDLERS and _is_view(base):
            return API
    return ""


def class_use(bases: list[str]) -> str:
    """Return what the libraries' base classes make of the docstring of a subclass."""
    for base in bases:
        package, last = base.partition(".")[0], base.rpartition(".")[2]
        if last == "BaseModel" or (package in SCHEMA_PACKAGES and last.endswith(tuple(_MODELS))):
            return SCHEMA
        if _is_view(base) or (base.startswith("rest_framework.") and last.endswith("Serializer")):
            return API
        if package in ("cliff", "plumbum") and last in ("Command", "Application"):
            return COMMAND
    return ""


def _is_view(base: str) -> bool:
    return base.startswith(_VIEWS) and base.endswith(("View", "ViewSet", "Resource"))
