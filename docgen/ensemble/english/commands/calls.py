"""A call as a step, from what is known of the callee or else from its name."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.commands.library import library_step
from docgen.ensemble.english.commands.nouns import Nouns, noun, owned
from docgen.ensemble.english.commands.output import is_logging, logging_step, output_step
from docgen.ensemble.english.commands.settings import setting
from docgen.ensemble.english.commands.steps import MINOR, NOTABLE, PLAIN, Step
from docgen.ensemble.english.lexicon import PARTICLES, TRANSITIVE, VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.nouns import is_noun
from docgen.ensemble.english.syntax import unkeyed
from docgen.ensemble.english.wording import a, indefinite, is_plural, spelled_out, this
from docgen.source.facts import ABSENT, Expr


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Done to the receiver itself, or to a part of it that the callee's name gives.
_ENDS = _words("""
    abort cancel clear close commit destroy disconnect dispose flush free interrupt invalidate kill
    refresh release repaint reset roll shut stop terminate
""")
_ON_ITSELF = _ENDS | _words("""
    activate connect deactivate delete disable enable execute hide increment initialize open pause
    reload restart resume reverse rewind run save show sort start suspend update validate
""")
_TELLS = _words("notify fire emit post publish broadcast dispatch")
_TOWARDS = {
    **dict.fromkeys(("add", "append", "attach", "write", "prepend"), "to"),
    **dict.fromkeys(("remove", "delete", "detach", "unregister", "deregister"), "from"),
    "register": "with", "insert": "into", "push": "onto", "send": "through",
}  # fmt: skip
_ONE_OF_MANY = _words("add append create insert register emit fire post send report push")
# A step named by one of these says too little, or is likely to be misread.
_EMPTY_VERBS = _words("""
    assert call check debug do end ensure fail force get handle log make perform process put test
    trace use visit line flag format index link list map order output request return step
""")
_KEYED = _words("attribute header option parameter property")
_OPTIONS = ("timeout", "wait", "force")  # arguments that do not change what is acted on
_LISTENERS = ("listener", "observer", "subscriber", "watcher")


def call_step(call: Expr, nouns: Nouns) -> Step:
    """Put a call into words, as far as that is safe."""
    receiver, *arguments = call.parts
    source = f"{call.value} {receiver.value * (receiver.value != 'self')}"
    if call.value == nouns.subject.simple_name and receiver.text.startswith("super"):
        return Step(source=source, kind="inherited")
    if call.value == nouns.subject.simple_name and nouns.is_own(receiver):
        return Step(source=source, kind="namesake")
    if is_logging(call):
        return logging_step(call, nouns)
    own = nouns.is_own(receiver)
    place = "" if own or receiver is ABSENT else nouns.thing(receiver)
    if re.fullmatch(r"[A-Z]\w+(?:Registry|Manager|Context)", receiver.text):
        place = f"`{receiver.text}`"
    passes_on = [part.text for part in arguments] == list(nouns.parameters)
    spreads = call.value == nouns.subject.simple_name and place in nouns.items.values()
    if spreads and passes_on and nouns.subject.facts.body[1:] and call.value not in _ENDS:
        return Step(source=source, kind="namesake", place=place)
    step = (
        output_step(call, nouns)
        or library_step(call, place, nouns)
        or _callback(call, place, nouns)
        or _on_argument(call, nouns)
        or (
            _named(call, place, arguments, nouns)
            if own or (place and call.value not in ("append", "push"))
            else None
        )
        or _quoted(call, place, nouns)
    )
    return step._replace(source=source, place=step.place or place)


def _quoted(call: Expr, place: str, nouns: Nouns) -> Step:
    """Name a public callee, for want of words for what it does."""
    if not call.value[:1].isalpha() or not (place or nouns.is_own(call.parts[0])):
        return Step()
    if any(part.kind == "call" for argument in call.parts[1:] for part in argument.walk()):
        return Step()  # the inner call may be the one that matters
    return Step("call", f"`{call.value}`", place and f"on {place}", PLAIN, kind="call")


def _callback(call: Expr, place: str, nouns: Nouns) -> Step | None:
    """Read a call to a listener, or to a function that was passed in."""
    words = spelled_out(call.value)
    if place.removesuffix("s").endswith(_LISTENERS) and words:
        acts = words[0] in _ON_ITSELF or words[0] in _TOWARDS or words[0] in ("set", "put", "pop")
        only = len(nouns.subject.facts.calls) <= 3 and call.value != nouns.subject.simple_name
        how = f"through `{call.value}`" if only and call.value[0] != "_" else ""
        return None if acts else Step("notify", place, how, NOTABLE)
    if call.parts[0] is not ABSENT or not nouns.python:
        return None
    if call.value not in nouns.parameters and call.value not in nouns.items:
        return None
    called = nouns.thing(Expr("name", call.value, call.value))
    passed = nouns.value(call.parts[1]) if len(call.parts) == 2 else ""
    return Step("call", called, passed and f"with {passed}") if called else None


def _on_argument(call: Expr, nouns: Nouns) -> Step | None:
    """Read a helper that ends something, such as `closeQuietly(socket)`."""
    words = spelled_out(call.value)
    static = call.parts[0] is ABSENT or call.parts[0].text[:1].isupper()
    if (
        not static
        or len(call.parts) != 2
        or words[1:] != ("quietly",)
        or words[0] not in _ON_ITSELF
    ):
        return None
    thing = nouns.thing(call.parts[1])
    return Step(words[0], thing, "quietly", NOTABLE) if thing else None


def _named(call: Expr, place: str, arguments: list[Expr], nouns: Nouns) -> Step | None:
    """Read the callee's name as a verb and its object. An empty `place` is the instance."""
    verb, *rest = spelled_out(call.value) or ("",)
    if verb in _EMPTY_VERBS or not (verb in VERBS or verb in VERBS_OR_NOUNS):
        return None
    if verb == "set" and len(rest) == 1 and len(arguments) == 2 and arguments[0].kind == "string":
        key = nouns.phrases.constant(arguments[0])  # `setHeader("From", address)`
        is_keyed = key and rest[0] in _KEYED and not place
        value = nouns.phrases.constant(arguments[1])
        return Step(verb, f"the {key} {rest[0]}", value and f"to {value}") if is_keyed else None
    if verb == "set" and rest[:1] != ["up"]:
        return setting(rest, place, arguments[0], nouns) if rest and len(arguments) == 1 else None
    weight = NOTABLE if verb in _ENDS or verb in _TELLS else PLAIN
    action = f"{verb} {rest.pop(0)}" if rest and rest[0] in PARTICLES else verb
    if not rest:
        step = _verb_alone(action, place, arguments, nouns)
    else:
        step = _verb_and_object(action, rest, place, arguments, nouns)
    kind = "known" if not rest and verb in _ENDS else "named"
    return step and step._replace(weight=weight if step.weight > MINOR else MINOR, kind=kind)


def _verb_alone(action: str, place: str, arguments: list[Expr], nouns: Nouns) -> Step | None:
    verb = action.partition(" ")[0]
    options = all(unkeyed(part).kind == "bool" or part.value in _OPTIONS for part in arguments)
    if verb in _ON_ITSELF and options:
        return Step(action, place or this(nouns.subject), "", PLAIN if place else MINOR)
    plain = [part for part in arguments if part.kind not in ("keyword", "other")]
    thing = nouns.value(plain[0]) if len(plain) == 1 else ""
    if (
        not thing.startswith(("the ", "each ", "a new ", "this "))
        or verb != action
        or verb == "write"
    ):
        return None
    if place and verb in _TOWARDS:
        return Step(verb, thing, f"{_TOWARDS[verb]} {place}")
    if place:
        serves = place.endswith(("er", "or", "client", "service", "engine")) and "each" not in place
        acts = (verb in TRANSITIVE or verb in _TELLS) and verb not in ("compare", "notify")
        return Step(verb, thing, f"through {place}") if serves and acts else None
    if thing.startswith("each ") and verb in TRANSITIVE:
        return Step(verb, thing)
    return Step(verb, thing) if verb in _TOWARDS or (verb in _TELLS and verb != "notify") else None


def _verb_and_object(
    action: str, rest: list[str], place: str, arguments: list[Expr], nouns: Nouns
) -> Step | None:
    everything = rest[0] == "all" and is_plural(rest[-1])
    name = noun(rest[everything:])
    if not name or not is_noun(rest[-1]) or rest[-1] == "implementation":
        return None
    if name.endswith("ing") and not name.endswith(("mapping", "binding", "warning", "string")):
        return Step(action, name) if action in ("start", "stop") and not place else None
    thing = indefinite(rest) if action in _ONE_OF_MANY else f"the {name}"
    passed = nouns.value(arguments[0]) if arguments else ""
    if re.search(f" {rest[-1]}(?:$| that | whose )", passed):
        thing = passed
    if not arguments[1:] and passed[:2] in ("`'", '`"') and not is_plural(name):
        thing = f"the {name} {passed}"
    made = nouns.resolved(arguments[0]) if len(arguments) == 1 else ABSENT
    if (
        action in _TELLS
        and made.kind in ("call", "new")
        and re.fullmatch(r"(?:[A-Z][a-z]+)+", made.value)
    ):
        thing = a(f"`{made.value}`" + f" {name}" * (not made.value.lower().endswith(name)))
    if everything:
        thing = f"all {name}"
    if action == "notify" and not name.removesuffix("s").endswith(_LISTENERS):
        return None
    if not place:
        # An argument that goes unsaid may be the whole point of the call.
        loses = "`" not in thing and any(
            unkeyed(part).kind not in ("name", "other") or part.text.isupper()
            for part in arguments[thing == passed :]
        )
        return Step(action, thing, "", MINOR if loses and action not in _ENDS else PLAIN)
    if action in _TOWARDS:
        # `jar.add_header(request)` adds to its argument.
        other = len(arguments) == 1 and arguments[0].kind == "name" and thing != passed
        unrelated = other and stems(f"{arguments[0].text} {passed}").isdisjoint(stems(name))
        return None if unrelated else Step(action, thing, f"{_TOWARDS[action]} {place}")
    part = owned(place.replace("the given ", "the "), name)
    return Step(action, part) if action in _ENDS and part and not arguments else None
