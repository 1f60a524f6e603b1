"""Calls to the standard collections, files and threads, as steps."""

import re

from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.settings import setting
from docgen.ensemble.english.commands.steps import MINOR, NOTABLE, PLAIN, Step
from docgen.ensemble.english.wording import spelled_out
from docgen.source.facts import Expr

# By the callee and its number of arguments: the verb, its object, and the rest. {0} is the
# receiver, and the arguments follow; after a bar stands what to say if they cannot be named.
_KNOWN = {
    "add/1 addElement/1 offer/1": "add;{1}|an entry;to {0}",
    "append/1 addLast/1": "append;{1}|;to {0}",
    "appendleft/1 addFirst/1": "add;{1}|an entry;to the front of {0}",
    "appendChild/1": "append;{1}|a child;to {0}",
    "addAll/1 extend/1 putAll/1": "add;{1}|entries;to {0}",
    "update/1": "update;{0};with {1}|",
    "push/1": "push;{1}|an entry;onto {0}",
    "put/1 put_nowait/1": "put;{1}|an item;on {0}",
    "put/2 setProperty/2": "store;{2}|an entry;in {0} under {1}|in {0}",
    "remove/1 discard/1 removeElement/1 removeChild/1": "remove;{1}|an entry;from {0}",
    "removeAll/1": "remove;{1}|entries;from {0}",
    "pop/0": "pop;an entry;from {0}",
    "pop/2": "remove;{1}|an entry;from {0}",
    "incrementAndGet/0 getAndIncrement/0": "increment;{0};",
    "decrementAndGet/0 getAndDecrement/0": "decrement;{0};",
    "addAndGet/1 getAndAdd/1": "add;{1};to {0}",
    "countDown/0": "count down;{0};",
    "join/0 wait/0 await/0": "wait for;{0};",
    "notifyAll/0 notify_all/0 signalAll/0": "wake;all waiting threads;",
    "send/1 sendall/1": "send;{1};through {0}",
    "seek/1": "seek;;to {1} in {0}",
}
_FORMS = {callee: form.split(";") for callees, form in _KNOWN.items() for callee in callees.split()}
_FUNCTIONS = {
    "os.remove": "delete;the file at {1}|a file;",
    "os.unlink": "delete;the file at {1}|a file;",
    "shutil.rmtree": "delete;the tree at {1}|a directory tree;",
    "Files.delete": "delete;the file at {1}|a file;",
    "Files.deleteIfExists": "delete;any file at {1};",
    "os.makedirs": "create;the directory at {1}|a directory;",
    "Files.createDirectories": "create;the directory at {1}|a directory;",
    "os.rename": "rename;{1};to {2}",
    "os.replace": "move;{1};to {2}",
    "shutil.move": "move;{1};to {2}",
    "shutil.copy": "copy;{1};to {2}",
    "shutil.copyfile": "copy;{1};to {2}",
    "os.chdir": "change;the working directory;to {1}|",
    "atexit.register": "register;an exit handler;",
    "random.shuffle": "shuffle;{1};",
    "Collections.shuffle": "shuffle;{1};",
    "Collections.reverse": "reverse;{1};",
    "sys.exit": "exit;the process;",
    "System.exit": "exit;the process;",
    "System.setProperty": "set;the system property {1}|a system property;",
    "Collections.sort": "sort;{1};",
    "Arrays.sort": "sort;{1};",
    "Collections.addAll": "add;{2};to {1}",
    "Arrays.fill": "fill;{1};with {2}",
}
_FIELD = re.compile(r"\{(\d)\}")


def library_step(call: Expr, place: str, nouns: Nouns) -> Step | None:
    """Read a call whose meaning the standard libraries fix; `place` names its receiver."""
    receiver, *arguments = call.parts
    if call.value in ("wait", "join"):
        arguments = [part for part in arguments if "timeout" not in part.text.lower()]
    if call.value in ("add", "append", "remove", "discard", "put", "push") and receiver.field:
        place = nouns.holder(receiver)
    form = _FORMS.get(f"{call.value}/{len(arguments)}") if place else None
    if function := _FUNCTIONS.get(f"{receiver.text}.{call.value}"):
        form = function.split(";")
    if call.value == "start" and re.search(
        r"^(?:new |threading\.)?Thread\(", nouns.resolved(receiver).text
    ):
        return Step("start", "a new thread", "", NOTABLE)
    if call.value == "set" and receiver.field and len(arguments) == 1:
        return setting(spelled_out(nouns.resolved(receiver).value), "", arguments[0], nouns)
    is_a_range = call.value == "fill" and arguments[2:]
    if (
        not form
        or is_a_range
        or (not function and any(part.kind == "keyword" for part in arguments))
    ):
        return None
    values = [nouns.value(part) * (part.kind != "keyword") for part in arguments[:2]]
    names = [place, *values, "", ""]
    parts = [_filled(part, names) for part in form]
    if None in parts:
        return None
    verb, thing, rest = (part or "" for part in parts)
    popped = any(
        e.expr.value == "pop" and e.expr.parts[:1] == (receiver,) for e in nouns.subject.facts.calls
    )
    if thing in ("None", "`null`") or (popped and verb in ("append", "push")):
        return None
    is_notable = bool(function) or verb in ("remove", "wake")
    return _tidied(Step(verb, thing, rest, NOTABLE if is_notable else PLAIN), place, names[1])


def _tidied(step: Step, place: str, key: str) -> Step:
    """Reword a filled form where it reads badly."""
    verb, rest = step.verb, step.rest
    thing = re.sub(r"^the (file|directory) at (?=the .*\1$)", "", step.thing)
    if verb == "store" and thing == "an entry" and key.startswith("`"):
        verb, thing, rest = "set", f"the {key} entry", f"in {place}"
    rest = re.sub(r" under a new .*", "", rest)
    if verb == "remove" and thing.startswith("a new"):
        thing = "an entry"
    return Step(verb, thing, rest, MINOR if not rest and verb == "update" else step.weight)


def _filled(form: str, names: list[str]) -> str | None:
    """Fill in the first of a form's alternatives whose values all have names."""
    for choice in form.split("|"):
        if all(names[int(number)] for number in _FIELD.findall(choice)):
            return choice.format(*names)
    return None
