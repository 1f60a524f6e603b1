"""The server member: a brief and a detailed sentence for each method."""

import re
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from typing import Any

from docgen.ensemble import cache
from docgen.ensemble.loading import Options
from docgen.ensemble.records import Candidate, Subject
from docgen.ensemble.server import chat
from docgen.ensemble.server.client import Client, Rejected
from docgen.ensemble.server.endpoint import Endpoint

_TOKENS, _TOKENS_TO_THINK = 64, 4096
_SHORTEST_CODE = 300  # characters
_TOO_LONG = re.compile(r"(?i)HTTP 413|context (?:length|size|window)|too long|model.len")
_FILTERED = re.compile(r"(?i)content.(?:filter|management|policy)")


class Server:
    """Asks a bounded number of questions at once, and keeps each answer as it arrives."""

    def __init__(self, endpoint: Endpoint, options: Options) -> None:
        """Ask the server for its model, if the user named none."""
        self._endpoint, self._reuse, self._client = endpoint, options.reuse, Client(endpoint)
        self._model = endpoint.model or self._only_model()
        # What the server turns out to want. Each changes once, and for all threads.
        self._tokens, self._limit_name = _TOKENS, "max_tokens"
        self._sampling = {"temperature": 0}

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the well-formed sentences for each method, and none for a class or a module."""
        keyed = [
            {} if s.is_container else {v: self._key(s, v) for v in chat.WISHES} for s in subjects
        ]
        questions = {
            key: (subject, variant)
            for subject, row in zip(subjects, keyed, strict=True)
            for variant, key in row.items()
        }
        known = cache.recall(list(questions)) if self._reuse else {}
        known |= self._answers({k: asked for k, asked in questions.items() if k not in known})
        distinct = [{known[key].decode(): v for v, key in reversed(row.items())} for row in keyed]
        return [
            [Candidate(text, "server", v, {}) for text, v in reversed(row.items()) if text]
            for row in distinct
        ]

    def _key(self, subject: Subject, variant: str) -> bytes:
        return cache.key_of(self._endpoint.url, self._model, chat.messages(subject, variant))

    def _answers(self, questions: dict[bytes, tuple[Subject, str]]) -> dict[bytes, bytes]:
        def answer(key: bytes) -> tuple[bytes, bytes]:
            sentence = self._sentence(*questions[key]).encode()
            if self._reuse:
                cache.keep({key: sentence})
            return key, sentence

        if not questions:
            return {}
        # This pool's threads do not hold up the exit, so Ctrl-C waits for no slow answer.
        with ThreadPool(min(self._endpoint.concurrency, len(questions))) as pool:
            try:
                return dict(pool.imap_unordered(answer, questions))
            except BaseException:
                self._client.closed.set()
                raise

    def _sentence(self, subject: Subject, variant: str) -> str:
        """Ask until the request is one that the server takes and can finish."""
        room = min(len(subject.code), chat.LONGEST_CODE)
        while True:
            request = {"model": self._model, self._limit_name: self._tokens, **self._sampling}
            messages = chat.messages(subject, variant, room)
            try:
                reply = self._client.call("/chat/completions", request | {"messages": messages})
            except Rejected as refusal:
                if _FILTERED.search(str(refusal)):
                    return ""
                if _TOO_LONG.search(str(refusal)) and room > _SHORTEST_CODE:
                    room //= 2
                elif not self._adapts(request, str(refusal)):
                    raise
                continue
            text, is_whole = self._content(reply)
            if is_whole or chat.without_thoughts(text) or _TOKENS not in request.values():
                sentence = chat.sentence_in(text, is_whole=is_whole)
                is_unfit = self._client.is_key_in(sentence) or chat.is_parroted(sentence, subject)
                return "" if is_unfit else sentence
            self._tokens = _TOKENS_TO_THINK  # it spent them all on reasoning

    def _adapts(self, request: dict[str, Any], refusal: str) -> bool:
        """Change the one parameter that a refusal names, as reasoning models require."""
        if "max_completion_tokens" in refusal and "max_tokens" in request:
            self._limit_name = "max_completion_tokens"
        elif "temperature" in refusal and "temperature" in request:
            self._sampling = {}
        else:
            return False
        return True

    def _content(self, reply: Any) -> tuple[str, bool]:
        """Return an answer's text, and whether the model came to its end."""
        try:
            choice = reply["choices"][0]
            if choice.get("finish_reason") == "content_filter":  # it may stop in mid-sentence
                return "", True
            content = choice["message"].get("content") or ""
            if not isinstance(content, str):
                content = "".join(part["text"] for part in content if part["type"] == "text")
            return content, choice.get("finish_reason") != "length"
        except (LookupError, TypeError, AttributeError):
            said = self._client.scrubbed(str(reply)[:5000])[:200]
            raise self._client.error(
                f"sent no chat completion, but {said}. Check its address"
            ) from None

    def _only_model(self) -> str:
        listed = self._client.call("/models")
        try:
            names = sorted(str(model["id"]) for model in listed["data"])
        except (LookupError, TypeError):
            names = []
        if len(names) != 1:
            some = ", ".join(names[:8]) + ", ..." * (len(names) > 8)
            raise self._client.error(f"lists {some or 'no model'}. Name one with --server-model")
        return names[0]
