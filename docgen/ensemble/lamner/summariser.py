"""A trained LAMNER: from code to sentences."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from docgen.ensemble import networks
from docgen.ensemble.hub.writer import by_length
from docgen.ensemble.lamner.batches import Numbers, device_of
from docgen.ensemble.lamner.decoding import Decoder, OnlyWords, Voice
from docgen.ensemble.lamner.retrieval import Library, Retriever, similarity
from docgen.ensemble.lamner.tokens import Code
from docgen.ensemble.lamner.translator import Shape, Translator
from docgen.ensemble.lamner.vocabulary import (
    END,
    LONGEST_SUMMARY,
    START,
    Vocabulary,
    sentence,
    stutters,
)
from docgen.ensemble.stacked.choice import Draft
from docgen.ensemble.stacked.search import Found, Search, beam, greedy
from docgen.errors import DocgenError, gist

KIND = "lamner"
LIBRARY = "library"

_VOICES = ("the method", "syntactic neighbour", "semantic neighbour")


class Summariser:
    """A translator, its vocabularies and, for retrieval fusion, its training methods."""

    def __init__(
        self, translator: Translator, code_words: Vocabulary, summary_words: Vocabulary, name: str
    ) -> None:
        """Start without retrieval. `name` is the variant's."""
        self.translator, self.name = translator, name
        self._code_words, self._summary_words = code_words, summary_words
        self._decoder = Decoder(translator, summary_words)
        self._retriever: Retriever | None = None
        self.strength = 0.0  # the weight of a neighbour that equals the method, whose own is 1

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "Summariser":
        """Read what `docgen model train lamner` left in a folder."""
        config, weights = networks.read(folder, KIND)
        try:
            translator = Translator(Shape(**config["shape"]))
            translator.load_state_dict(weights)
            vocabularies = Vocabulary(config["code_words"]), Vocabulary(config["summary_words"])
            if tuple(map(len, vocabularies)) != translator.shape[:2]:
                raise ValueError("its vocabularies do not fit its weights")
            loaded = cls(translator, *vocabularies, config["variant"])
            translator.to(device).eval()
            if networks.weights_file(folder, LIBRARY).is_file():
                config, tensors = networks.read(folder, LIBRARY)
                loaded.consult(Library(**tensors), float(config["strength"]))
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            raise DocgenError(
                f"cannot load the model in {folder} ({gist(error)}): "
                "make it again with `docgen model train lamner`"
            ) from error
        return loaded

    @property
    def config(self) -> dict[str, Any]:
        """All that `load` needs beside the translator's weights."""
        return {
            "variant": self.name,
            "shape": self.translator.shape._asdict(),
            "code_words": self._code_words.words,
            "summary_words": self._summary_words.words,
        }

    def consult(self, library: Library, strength: float) -> None:
        """Give each method's two neighbours in a library a say from now on."""
        self._retriever = Retriever(library, len(self._code_words), device_of(self.translator))
        self.strength = strength

    @torch.no_grad()
    def pooled(self, sources: Sequence[Numbers]) -> Tensor:
        """Return the encoder's vector of each method, given as its words' numbers."""
        shape = len(sources), 2 * self.translator.shape.hidden
        vectors = torch.empty(shape, device=device_of(self.translator))
        for batch in by_length(list(map(len, sources)), self._rows):
            vectors[batch] = self.translator.read([sources[n] for n in batch]).pooled()
        return vectors

    def drafts(
        self, codes: Sequence[Code], beams: int = 1, strength: float | None = None
    ) -> list[list[Draft]]:
        """Return up to `beams` sentences for each method, the best first."""
        strength = self.strength if strength is None else strength
        drafts: list[list[Draft]] = [[] for _ in codes]
        for batch in by_length([len(code.words) for code in codes], max(1, self._rows // beams)):
            found = self._search(self.voices([codes[n] for n in batch], strength), beams)
            for n, sentences in zip(batch, found, strict=True):
                drafts[n] = list(map(self._draft, sentences))
        return drafts

    def voices(self, codes: Sequence[Code], strength: float) -> list[list[Voice]]:
        """Return each method's words, and its neighbours' weighted by how alike they are."""
        own = [self._code_words.encode(code.words) for code in codes]
        voices = [[Voice(words, 1.0)] for words in own]
        if self._retriever and strength:
            tags = [code.tags for code in codes]
            for neighbours in self._retriever.neighbours(own, tags, self.pooled(own)):
                weights = (strength * similarity(own, neighbours)).tolist()
                for each, words, weight in zip(voices, neighbours, weights, strict=True):
                    each.append(Voice(words, weight))
        return voices

    @torch.no_grad()
    def explain(self, code: Code, beams: int = 1) -> networks.Explanation:
        """Show the attention, and each voice's probability, along the best sentence."""
        sources = self.voices([code], self.strength)
        ids = [n for n in self._search(sources, beams)[0][0].ids if n != END]
        chorus, attention = self._decoder.open(sources), []
        votes: dict[str, list[float]] = {name: [] for name in _VOICES[: len(sources[0])]}
        for before, word in zip([START, *ids], ids, strict=False):
            scores, weights = chorus.step(torch.tensor([before], device=self._decoder.device))
            attention.append(weights[0].tolist())
            for own, vote in zip(votes.values(), scores[0, :, word].exp().tolist(), strict=True):
                own.append(vote)
        return networks.Explanation(code.words, self._words(ids), attention, votes)

    @property
    def _rows(self) -> int:
        """How many sequences are under way at once."""
        return 64 if self._decoder.device.type == "cpu" else 256

    def _search(self, sources: list[list[Voice]], beams: int) -> list[list[Found]]:
        search = Search(min(beams, len(self._summary_words)), LONGEST_SUMMARY + 1)
        if search.beams > 1:
            return beam([self._decoder], [sources], OnlyWords(), search)
        return [[found] for found in greedy([self._decoder], [sources], OnlyWords(), search)]

    def _draft(self, found: Found) -> Draft:
        words = self._words(found.ids)
        is_whole = found.ids[-1] == END and not stutters(words)
        return Draft(sentence(words), found.log_probabilities, is_whole)

    def _words(self, ids: Sequence[int]) -> list[str]:
        return [self._summary_words.words[n] for n in ids if n != END]
