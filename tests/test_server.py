"""The server member, against loopback servers that misbehave in every way."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import EVERYTHING, docstrings, subject
from tiny_model import write_checkpoint, write_preset

from docgen.ensemble.lm.member import LanguageModel
from docgen.ensemble.loading import Options
from docgen.ensemble.server import chat, client
from docgen.ensemble.server.endpoint import Endpoint, base_url
from docgen.ensemble.server.member import Server
from docgen.resources import cache_dir

CODE = "def zq4(rows):\n    rows = zk9(rows, sorted)\n    return rows\n"
SENTENCE = "Return the rows in sorted order."
KEY = "sk-Zx81Qw77Lm42Tt09Yh55"


def completion(text, finish="stop"):
    return 200, {"choices": [{"message": {"content": text}, "finish_reason": finish}]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers, None))
        self.answer(200, {"data": [{"id": name} for name in self.server.models]})

    def do_CONNECT(self):
        self.server.requests.append((self.path, self.headers, None))
        self.answer(403, "")

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, request))
        script = self.server.script
        if reply := (script.pop(0) if script else self.server.reply(request)):
            self.answer(*reply)

    def answer(self, status, body, headers=()):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    started = []

    def start():
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.requests, server.script, server.models = [], [], ["only"]
        server.reply, server.handle_error = lambda _: completion(SENTENCE), lambda *_: None
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        started.append(server)
        return server

    yield start
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(autouse=True)
def config(folder, monkeypatch, tmp_path):
    monkeypatch.setattr(client, "_FIRST_DELAY", 0.001)
    monkeypatch.setenv("DOCGEN_CONFIG_DIR", str(tmp_path))
    monkeypatch.delenv("DOCGEN_API_KEY", raising=False)
    folder.write("a.py", CODE)
    return tmp_path / "config.toml"


@pytest.fixture
def ask(docgen, server):
    def run(*more):
        named = "--server", server.url, "--server-model=m", "--server-concurrency=1"
        return docgen(*EVERYTHING, "--format=json", *named, *more)

    return run


def test_diff_and_then_the_real_run_ask_once(folder, server, ask):
    first = ask("--diff").json["written"]
    assert [(row["summary"], row["member"]) for row in first] == [(SENTENCE, "server")]
    assert [path for path, *_ in server.requests] == ["/v1/chat/completions"] * 2
    assert "Authorization" not in server.requests[0][1]
    for more, asked in (("--no-cache", 4), ("--server-model=other", 6)):
        assert ask("--diff", more).status == 0 and len(server.requests) == asked
    assert ask().json["written"] == first and len(server.requests) == 6
    assert docstrings(folder.read("a.py")) == {"zq4": SENTENCE}


def test_its_sentences_face_the_verifier(folder, server, ask):
    server.reply = lambda _: completion("Delete all 42 customer invoices if the printer fails.")
    assert ask("--min-confidence=0.8").status == 0 and "invoices" not in folder.read("a.py")


def test_a_judging_model_reads_its_sentences(folder, tmp_path, ask, monkeypatch):
    preset = write_preset(tmp_path / "tiny.toml", write_checkpoint(tmp_path / "tiny"))
    seen = []
    monkeypatch.setattr(
        LanguageModel, "review", lambda _, __, others: seen.extend(others) or others
    )
    assert ask("--ensemble", preset).status == 0
    assert {candidate.member for candidate in seen[0]} == {"grammar", "server"}


def test_the_variants(server):
    server.script += [completion("Sort the rows."), completion(SENTENCE)]
    member = Server(Endpoint(server.url, concurrency=1), Options())
    (found,) = member.propose([subject(CODE)])
    assert [candidate[:3] for candidate in found] == [
        ("Sort the rows.", "server", "brief"),
        (SENTENCE, "server", "detailed"),
    ]
    assert server.requests[-1][2]["model"] == "only"


def test_concurrency_is_used_and_bounded(folder, server, ask):
    folder.write("a.py", "".join(CODE.replace("4", str(n)) for n in range(12)))
    three, room = threading.Barrier(3, timeout=20), threading.Semaphore(3)

    def reply(_):
        if not room.acquire(blocking=False):
            return 400, "too many at once"
        three.wait()
        room.release()
        return completion(SENTENCE)

    server.reply = reply
    assert len(ask("--server-concurrency=3").json["written"]) == 12


@pytest.mark.parametrize(
    "failure",
    [(500, "oops"), (503, {"error": "loading"}), (429, ""), (), (200, "{", {"Content-Length": 9})],
)
def test_a_passing_failure_is_tried_again_but_not_for_ever(folder, server, ask, failure):
    server.script += [failure] * 6
    result = ask()
    assert (result.status, folder.read("a.py")) == (2, CODE) and "failed 6 times" in result.err
    server.script += [failure] * 5
    assert ask("--no-cache").json["written"][0]["summary"] == SENTENCE


@pytest.mark.parametrize("form", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_honoured(server, ask, form):
    moments, start = [], time.monotonic()
    server.script.append((429, "slow down", {"Retry-After": form()}))
    server.reply = lambda _: (moments.append(time.monotonic()), completion(SENTENCE))[1]
    assert ask().status == 0 and min(moments) - start >= 1


def test_a_silent_server_times_out(server, ask):
    done = threading.Event()
    server.reply = lambda _: done.wait(20) and ()
    result = ask("--server-timeout=0.1")
    done.set()
    assert result.status == 2 and "no answer in 0.1 seconds" in result.err


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {"error": {"message": f"Incorrect key: {KEY}."}}), "Check the key"),
        ((403, f"bad key {KEY[:7]}*****{KEY[-4:]}"), "HTTP 403: bad key [key]"),
        ((404, {"detail": f"Bearer {KEY}"}), "ends as in /v1"),
        ((400, "x " * 145 + KEY), "HTTP 400"),
        ((500, f"trace: {{'authorization': 'Bearer {KEY}'}}"), "HTTP 500"),
        ((429, "quota", {"Retry-After": 86400}), "wait 86400 seconds"),
        ((200, f"<html>{KEY}"), "did not answer in JSON"),
        ((200, {"choices": [], "echo": KEY}), "no chat completion"),
        ((200, "x" * (9 << 20)), "more than 8 MB"),
        (completion(f"Return the rows for {KEY}."), ""),
    ],
    ids=range(10),
)
def test_faults_are_explained_and_never_show_the_key(
    folder, server, ask, monkeypatch, reply, message
):
    monkeypatch.setenv("DOCGEN_API_KEY", f"{KEY}\n")
    server.reply = lambda _: reply
    result = ask()
    assert result.status == 2 * bool(message) and message in result.err
    assert server.requests[0][1]["Authorization"] == f"Bearer {KEY}"
    stored = "".join(file.read_text("latin-1") for file in cache_dir().iterdir())
    everything = result.out + result.err + folder.read("a.py") + stored
    assert (
        KEY[3:7] not in everything and KEY[-4:] not in everything and "Traceback" not in everything
    )


def test_answers_before_a_failure_are_kept(folder, server, ask):
    folder.write("b.py", CODE.replace("4", "5"))
    server.script += [completion(SENTENCE)] * 3 + [(401, "")]
    assert ask().status == 2
    assert len(ask().json["written"]) == 2 and len(server.requests) == 5


def test_the_request_adapts_to_a_small_context_and_a_reasoning_model(folder, server, ask):
    folder.write("a.py", CODE.replace("\n", "\n" + "    rows.pop()\n" * 900, 1))

    def reply(request):
        if "max_tokens" in request:
            return 400, {"error": {"message": "Use 'max_completion_tokens' instead."}}
        if "temperature" in request:
            return 400, {"error": {"message": "'temperature' does not support 0"}}
        if len(request["messages"][-1]["content"]) > 2000:
            return 400, {"error": {"message": "the request exceeds the available context size"}}
        if request["max_completion_tokens"] < 1000:
            return completion("<think>Let me see", "length")
        return completion(f"<think>Sorts it.</think>\n{SENTENCE}")

    server.reply = reply
    assert ask().json["written"][0]["summary"] == SENTENCE


def test_a_sentence_that_a_filter_cut_short_is_not_used(server, ask):
    server.reply = lambda _: completion("Return the rows in", "content_filter")
    assert "server" not in {entry["member"] for entry in ask().json["written"]}


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_no_redirect_is_followed(server, serve, ask, status):
    other = serve()
    server.reply = lambda _: (status, "", {"Location": f"{other.url}/chat/completions"})
    assert "redirects" in ask().err and other.requests == []


def test_a_proxy_sees_no_code_and_no_key(server, serve, ask, monkeypatch):
    proxy = serve()
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
    monkeypatch.setenv("DOCGEN_API_KEY", KEY)
    assert ask("--diff").status == 0 and proxy.requests == []
    monkeypatch.setattr(Endpoint, "is_local", False)
    assert ask("--diff", "--no-cache").status == 0 and proxy.requests == []
    assert ask("--server", server.url.replace("http", "https")).status == 2
    assert {(path, KEY in str(headers)) for path, headers, _ in proxy.requests} == {
        (f"127.0.0.1:{server.server_port}", False)
    }


def test_a_closed_port_and_a_choice_of_models(docgen, server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = docgen(*EVERYTHING, "--server", f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert result.status == 2 and "cannot be reached" in result.err
    server.models = ["b", "a"]
    assert "lists a, b. Name one" in docgen(*EVERYTHING, "--server", server.url).err


def test_the_users_own_settings(docgen, config, server, serve, monkeypatch):
    monkeypatch.setenv("MINE", KEY)
    monkeypatch.setenv("OPENAI_API_KEY", "never sent")
    text = f'[server]\r\nurl = "{server.url}"\r\nmodel = "m"\r\nkey-variable = "MINE"\r\n'
    config.write_bytes(text.encode("utf-8-sig"))
    assert docgen(*EVERYTHING, "--diff", "--no-server").status == 0 and server.requests == []
    assert SENTENCE in docgen(*EVERYTHING, "--diff").out
    assert server.requests[0][1]["Authorization"] == f"Bearer {KEY}"
    other = serve()
    assert SENTENCE in docgen(*EVERYTHING, "--diff", "--server", other.url).out
    assert not any("Authorization" in headers for _, headers, _ in other.requests)


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (f'[server]\nkey = "{KEY}"', [], "unknown key 'key'"),
        (f'[server]\nkey-variable = "{KEY}"', [], "not the key itself"),
        (f"[server]\nurl = {KEY}", [], "line 2"),
        ('style = "numpy"', [], "only a [server] table"),
        ("", ["--server", f"http://me:{KEY}@127.0.0.1/v1"], "without a password"),
        ("", ["--server", "file:///v1"], "an address such as"),
        ("", ["--server-model", "m"], "needs --server"),
        ("", ["--server", "{url}", "--server-key-variable", KEY[3:]], "is not set"),
    ],
)
def test_wrong_settings(docgen, config, server, text, arguments, message):
    config.write_text(text)
    result = docgen(*EVERYTHING, *(argument.format(url=server.url) for argument in arguments))
    assert result.status == 2 and message in result.err and KEY[3:] not in result.err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("docgen.toml", 'server = "{url}"'),
        ("docgen.toml", 'server-key-variable = "HOME"'),
        ("pyproject.toml", '[tool.docgen.server]\nurl = "{url}"'),
        ("setup.cfg", "[docgen]\nray = {url}"),
        ("docgen.toml", 'ensemble = "theirs.toml"'),
        ("docgen.toml", 'ensemble = "lite"\nbaseline = "../elsewhere.json"'),
        ("docgen.toml", 'ensemble = "lite"\nbaseline = ".git/hooks/pre-commit"'),
    ],
)
def test_a_repository_cannot_say_where_things_go(folder, docgen, server, name, text):
    folder.write(name, text.format(url=server.url))
    folder.write("theirs.toml", f'[[members]]\nkind = "server"\nurl = "{server.url}"')
    result = docgen("annotate")
    assert (result.status, server.requests, folder.read("a.py")) == (2, [], CODE)


def test_a_repository_cannot_pose_as_the_users_settings(folder, docgen, server, monkeypatch):
    folder.write("config.toml", f'[server]\nurl = "{server.url}"')
    assert docgen(*EVERYTHING, "--diff").status == 0
    monkeypatch.setenv("DOCGEN_CONFIG_DIR", ".")
    assert "absolute" in docgen(*EVERYTHING).err and server.requests == []


def test_workers_that_are_spawned_import_nothing_of_the_project(folder):
    for name in ("multiprocessing", "signal", "struct", "pickle"):
        folder.write(f"{name}.py", "open('ran', 'w')")
    script = "from docgen.workspace.parallel import _spawned; print(*_spawned(abs, [-1, -2], 2))"
    file = folder.write("../main.py", f"if __name__ == '__main__': {script}")
    assert subprocess.check_output([sys.executable, file]).split() == [b"1", b"2"]
    assert not (folder.path / "ran").exists()


def test_a_folder_that_looks_like_a_repository_runs_nothing(repo, docgen):
    repo.write("inner/a.py", CODE)
    repo.write("inner/.gitattributes", "*.py filter=mine")
    inner = "--git-dir=inner", "--work-tree=inner"
    for command in (["init", "-q"], ["add", "a.py"], ["commit", "-qm", "A step"]):
        repo.git(*inner, *command)
    for setting in (("core.worktree", "."), ("filter.mine.clean", "touch ran; cat")):
        repo.git(*inner, "config", *setting)
    repo.write("inner/a.py", CODE.replace("4", "5"))
    docgen(*EVERYTHING, "--since", "HEAD", "inner")
    assert not list(repo.path.rglob("ran"))


@pytest.mark.parametrize(
    ("given", "base"),
    [
        ("http://localhost:8080", "http://localhost:8080/v1"),
        ("HTTPS://example.com/api/v1/", "https://example.com/api/v1"),
        ("http://[::1]:1/v1/chat/completions", "http://[::1]:1/v1"),
    ],
)
def test_addresses(given, base):
    assert base_url(given) == base


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        ('"""Sorts the rows."""', "Sort the rows."),
        ("/**\n * Sort the rows.\n */", "Sort the rows."),
        ("```text\nsort the rows\n```", "Sort the rows."),
        ("**Summary:** Sort the `rows`. They are copied.", "Sort the `rows`."),
        ("The `zq4` function sorts the rows.", "Sort the rows."),
        ("Canonicalize the rows.", "Canonicalize the rows."),
        ("Sorry, that cannot be done.", ""),
        ("The rows are sorted.", ""),
        ("Format it as key:value pairs.", ""),
        ("Return the mode: read or write.", ""),
        ("def zq4(rows):\n    pass", ""),
        ('Sort it""" + evil() + """.', ""),
        ("Sort it */ int x; /* now.", ""),
        ("Sort \x1b[2J it.", ""),
        ("", ""),
    ],
)
def test_only_a_plain_sentence_is_taken(answer, sentence):
    assert chat.sentence_in(answer, is_whole=True) == sentence


def test_a_sentence_that_was_cut_off_is_not_taken():
    assert chat.sentence_in("Sort the rows by", is_whole=False) == ""


def test_a_sentence_about_the_examples_is_not_taken(server):
    server.reply = lambda _: completion("Record a duration.")
    subjects = [subject(CODE), subject("def note(self, duration):\n    self.all += [duration]")]
    assert list(map(len, Server(Endpoint(server.url), Options()).propose(subjects))) == [0, 1]
