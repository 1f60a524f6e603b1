"""JSON over HTTP, with retries. The code and the key go to the named server and nowhere else."""

import json
import os
import random
import re
import ssl
import threading
import time
import urllib.request
from datetime import UTC
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse
from typing import Any, NamedTuple

from docgen import __version__
from docgen.ensemble.server.endpoint import Endpoint
from docgen.errors import DocgenError

KEY_VARIABLE = "DOCGEN_API_KEY"

_ATTEMPTS = 6
_FIRST_DELAY = 0.5  # seconds; it doubles
_LONGEST_WAIT = 300  # seconds
_LARGEST_REPLY = 8 << 20  # bytes
_PASSING = frozenset({408, 429, 500, 502, 503, 504, 529})
_KEY_PIECE = 6  # characters of the key in a row that give a word away


class Rejected(DocgenError):
    """The server will not take this request as it is."""


class _Reply(NamedTuple):
    status: int
    body: bytes
    retry_after: str


class Client:
    """Safe to share among threads: when one is told to wait, all do."""

    def __init__(self, endpoint: Endpoint) -> None:
        """Read the key. Nothing is sent yet."""
        self._endpoint, self._key = endpoint, _key(endpoint)
        self._headers = {"Content-Type": "application/json", "User-Agent": f"docgen/{__version__}"}
        self._headers |= {"Authorization": f"Bearer {self._key}"} if self._key else {}
        self._opener = _opener(endpoint)
        self._not_before, self._answers = 0.0, 0
        self._lock, self.closed = threading.Lock(), threading.Event()

    def call(self, path: str, document: object = None) -> Any:
        """Post a document, or get if there is none, and return the reply's JSON."""
        failures = 0
        while True:
            answers = self._answers
            self._wait()
            try:
                reply = self._exchange(path, document)
            except (OSError, HTTPException) as error:
                reply, cause = _Reply(0, b"", ""), self._cause(error)
            else:
                if reply.status not in _PASSING:
                    return self._result(reply)
                cause = self._complaint(reply)
            # Being throttled while other requests get through is no sign of failure.
            failures = 1 if reply.status == 429 and self._answers > answers else failures + 1
            if failures == _ATTEMPTS:
                raise self.error(f"failed {_ATTEMPTS} times in a row: {cause}. Run again later")
            self._hold_back(reply, failures, cause)

    def error(self, what: str, kind: type[DocgenError] = DocgenError) -> DocgenError:
        """Build an error about the server."""
        return kind(self.scrubbed(f"the server at {self._endpoint.url} {what}"))

    def is_key_in(self, text: str) -> bool:
        """Tell whether a text holds the key, unless that is a mere word such as "none"."""
        return len(self._key) > _KEY_PIECE and self._key in text

    def scrubbed(self, text: str) -> str:
        """Blank every word that holds the key or a piece of it, as servers echo a wrong one."""
        key, size = self._key, min(_KEY_PIECE, len(self._key))
        pieces = {key[start : start + size] for start in range(len(key) - size + 1)} - {""}
        if len(key) < 2 * _KEY_PIECE:  # a token such as "ollama" or "x": whole words only
            return re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", "[key]", text) if key else text

        def blank(word: re.Match[str]) -> str:
            is_masked = "***" in word[0] and key[-4:] in word[0]
            return "[key]" if is_masked or any(p in word[0] for p in pieces) else word[0]

        return re.sub(r"\S+", blank, text)

    def _wait(self) -> None:
        while not self.closed.wait(max(0, self._not_before - time.monotonic())):
            if time.monotonic() >= self._not_before:
                return
        raise self.error("is no longer being asked")

    def _hold_back(self, reply: _Reply, failures: int, cause: str) -> None:
        asked = _seconds(reply.retry_after)
        if asked > _LONGEST_WAIT:
            raise self.error(f"asks to wait {asked:.0f} seconds ({cause}). Run again later")
        with self._lock:
            self._not_before = max(self._not_before, time.monotonic() + asked)
        self.closed.wait(_FIRST_DELAY * 2 ** (failures - 1) * random.uniform(0.75, 1.25))

    def _exchange(self, path: str, document: object) -> _Reply:
        data = None if document is None else json.dumps(document).encode()
        request = urllib.request.Request(self._endpoint.url + path, data, self._headers)
        deadline, body = time.monotonic() + self._endpoint.timeout, bytearray()
        response: HTTPResponse = self._opener.open(request, timeout=self._endpoint.timeout)
        with response:
            while chunk := response.read1(1 << 16):
                body += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(body) > _LARGEST_REPLY:
                    raise self.error(
                        f"sent more than {_LARGEST_REPLY >> 20} MB in one reply. Check its address"
                    )
            if response.length:
                raise ConnectionError("the reply was cut short")
            return _Reply(response.status, bytes(body), response.headers.get("Retry-After", ""))

    def _cause(self, error: Exception) -> str:
        """Describe a failure that may pass; raise one that will not."""
        reason = error.reason if isinstance(error, urllib.error.URLError) else error
        if isinstance(reason, TimeoutError):
            return f"no answer in {self._endpoint.timeout:g} seconds; raise --server-timeout"
        never_reached = not self._answers and isinstance(error, urllib.error.URLError)
        if never_reached or isinstance(reason, ssl.SSLCertVerificationError):
            raise self.error(
                f"cannot be reached: {reason}. Check its address, and that it runs"
            ) from None
        return str(reason) or type(reason).__name__

    def _result(self, reply: _Reply) -> Any:
        if 300 <= reply.status < 400:
            raise self.error("redirects, which docgen never follows. Name the final address")
        if reply.status in (401, 403):
            cure = "Check the key" if self._key else f"Put a key in {KEY_VARIABLE}"
            raise self.error(f"refused: {self._complaint(reply)}. {cure}")
        if reply.status in (400, 413, 422):
            raise self.error(f"refused: {self._complaint(reply)}", Rejected)
        if reply.status >= 400:
            cure = "Check the model's name, and that the address ends as in /v1"
            raise self.error(f"answered {self._complaint(reply)}. {cure}")
        with self._lock:
            self._answers += 1
        try:
            return json.loads(reply.body)
        except (ValueError, RecursionError):
            raise self.error("did not answer in JSON. Its address usually ends in /v1") from None

    def _complaint(self, reply: _Reply) -> str:
        text = reply.body.decode(errors="replace")
        try:
            said = json.loads(text)
            for key in ("error", "detail", "message"):
                said = said.get(key, said) if isinstance(said, dict) else said
            text = str(said)
        except (ValueError, RecursionError):
            pass
        said = " ".join(self.scrubbed(text[:5000]).split())[:300].removesuffix(".")
        return f"HTTP {reply.status}: {said}" if said else f"HTTP {reply.status}"


def _key(endpoint: Endpoint) -> str:
    """No message shows the variable's name, in case the key itself was given in its place."""
    key = os.environ.get(endpoint.key_variable or KEY_VARIABLE, "").strip()
    if endpoint.key_variable and not key:
        raise DocgenError(
            "the environment variable that is to hold the server's key is not set; "
            "set it, or name another with --server-key-variable"
        )
    if not re.fullmatch(r"[!-~]*", key):
        raise DocgenError(
            "the server's key holds a blank or a character that no key has; set it anew"
        )
    return key


def _opener(endpoint: Endpoint) -> urllib.request.OpenerDirector:
    """Follow no redirect, and use a proxy only as a tunnel, which cannot read what it carries."""
    opener = urllib.request.OpenerDirector()
    if endpoint.url.startswith("http:"):
        opener.add_handler(urllib.request.HTTPHandler())
        return opener
    opener.add_handler(urllib.request.HTTPSHandler(context=ssl.create_default_context()))
    if not endpoint.is_local and (proxy := urllib.request.getproxies().get("https")):
        opener.add_handler(urllib.request.ProxyHandler({"https": proxy}))
    return opener


def _seconds(retry_after: str) -> float:
    """Read a Retry-After header, which is a number of seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after.strip()):
        return float(retry_after)
    try:
        moment = parsedate_to_datetime(retry_after)
    except ValueError:
        return 0
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time()
