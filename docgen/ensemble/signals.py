"""The evidence for and against a candidate, as named numbers for the verifier.

Only a borrowed candidate is compared with other methods' comments, or with borrowed candidates.
That keeps `verifier.writable` from being swayed by comments that docgen wrote.
"""

import math
import re
from collections.abc import Sequence

from docgen.comments.words import FUNCTION_WORDS, overlap, split, stem, stems
from docgen.ensemble.english.lexicon import VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.results import gives_result, gives_truth, may_give_null
from docgen.ensemble.english.wording import in_mood, mood_of, spelled_out
from docgen.ensemble.records import JUDGED_INFORMATIVE, JUDGED_TRUE, LAST_RESORT, Candidate, Subject

_NEEDS_NO_GROUND = stems(
    "return get set create new initialize value none null true false not no all each"
)
_WORD = re.compile(r"[\w']+")
_NULL = re.compile(r"\b(?:None|null)\b")
_CONDITION = re.compile(r"\b(?:if|when|unless|otherwise|depending)\b")
_RAISES = re.compile(r"(?i)\b(?:rais|throw|fail)(?:e|es|s|ing)?\b")
_LOGICAL = re.compile(
    r"\b(?:not|no|only|without|except|before|after|first|last|less|greater|least|most)\b"
)
_ODD_WORD = re.compile(r"\b(?:[b-df-hj-np-tv-xz]{2,}|[a-z]+\d\w*|[a-z]{14,}|[b-z])\b(?<!'s)")
_OWN_MEMBERS = ("grammar", "memory", "model")
_GIVEN = re.compile(r"\b(?:given|specified) ((?:[\w-]+ ?){1,2})")
_LINKS = ("of", "from", "to", "for", "with", "in", "by", "as", "and", "or")


class Evidence:
    """Weighs the candidates for one subject."""

    def __init__(self, subject: Subject, candidates: Sequence[Candidate]) -> None:
        """Work out once what all candidates are held against."""
        self._subject = subject
        self._candidates = [(c, stems(c.text) - _NEEDS_NO_GROUND) for c in candidates]
        self._name_words = spelled_out(subject.simple_name)
        self._name = stems(" ".join(self._name_words)) - _NEEDS_NO_GROUND
        typed = " ".join(f"{p.name} {p.type}" for p in subject.facts.parameters)
        self._signature = _with_expansions(f"{subject.name} {typed} {subject.facts.return_type}")
        self._code = self._signature | _with_expansions(subject.code)
        self._context = stems(f"{subject.path} {subject.owner_summary}")
        self._nearby = stems(" ".join(n.example.summary for n in subject.neighbours[:1]))
        self._parameters = _with_expansions(typed)
        self._shape = _shape(subject, self._name_words)

    def signals(self, candidate: Candidate) -> dict[str, float]:
        """Return the signals that are not zero, each both overall and for this member."""
        text = in_mood(candidate.text, "imperative")
        context = self._context | self._nearby if candidate.is_borrowed else self._context
        shared = self._shape | self._grounding(text, context) | self._claims(text) | _form(text)
        shared |= self._agreement(candidate)
        # Any model may stand behind another member, so its name and variant earn it no trust.
        member = _kind(candidate)
        variant = candidate.variant if member == candidate.member else "any"
        own = {**shared, **candidate.signals, variant: 1.0} | self._foundation(candidate)
        named = shared | {f"{member}: {name}": value for name, value in own.items()}
        named |= self._judgement(candidate)
        return {name: float(value) for name, value in named.items() if value}

    def _foundation(self, candidate: Candidate) -> dict[str, float]:
        """Let a sentence that builds on the reading of the name share that reading's risk."""
        if not candidate.is_proved:
            return {}
        words = stems(candidate.text)
        return {
            other.variant: 1.0
            for other, theirs in self._candidates
            if _source(other) == "grammar" and other.variant != LAST_RESORT and theirs <= words
        }

    def _judgement(self, candidate: Candidate) -> dict[str, float]:
        """Add what a judging model made of the candidate, and of the others for the method."""
        if JUDGED_TRUE not in candidate.signals:
            return {}
        true, words = candidate.signals[JUDGED_TRUE], stems(candidate.text)
        others = [
            (overlap(words, theirs), chance_of(other.signals[JUDGED_TRUE]))
            for other, theirs in self._visible(candidate)
            if JUDGED_TRUE in other.signals
        ]
        return {
            JUDGED_TRUE: true,
            JUDGED_INFORMATIVE: candidate.signals[JUDGED_INFORMATIVE],
            "judged very true": max(true - 2, 0),
            "judged chance": chance_of(true),
            "others judged true": sum(chance - 0.5 for _, chance in others) / (len(others) or 1),
            "like one judged false": max((alike * (1 - p) for alike, p in others), default=0),
            "like one judged true": max((alike * p for alike, p in others), default=0),
        }

    def _visible(self, candidate: Candidate) -> list[tuple[Candidate, set[str]]]:
        return [
            (other, words)
            for other, words in self._candidates
            if other is not candidate and (candidate.is_borrowed or not other.is_borrowed)
        ]

    def _grounding(self, text: str, context: set[str]) -> dict[str, float]:
        verb, _, rest = text.partition(" ")
        words = stems(rest) - _NEEDS_NO_GROUND
        loose = words - self._code
        first = self._name_words[0] if self._name_words else ""
        keeps_verb = stem(verb) == stem(first) or (first, verb) == ("get", "Return")
        return {
            "ungrounded words": min(len(loose - context), 4),
            "words only from the context": min(len(loose & context), 4),
            "all words grounded": not loose,
            "words from the body": min(len(words & self._code - self._signature), 5),
            "words from the signature": min(len(words & self._signature - self._name), 5),
            "nothing beyond the signature": words <= self._signature,
            "share of the name": len(self._name & stems(text)) / (len(self._name) or 1),
            "keeps the name's verb": keeps_verb,
            "drops the name's verb": first in VERBS and not keeps_verb,
            "given, but no parameter": any(
                not stems(g) & self._parameters for g in _GIVEN.findall(text)
            ),
            "name's words reordered": _is_reordered(self._name_words, text),
            "ungrounded verb": stem(verb) not in self._code | _NEEDS_NO_GROUND,
        }

    def _claims(self, text: str) -> dict[str, float]:
        subject, facts = self._subject, self._subject.facts
        branches = facts.tests or re.search(r"\b(if|else|except|catch|or|case)\b|\?", subject.code)
        asks = text.startswith("Return whether")
        numbers = set(re.findall(r"\b\d+\b", text)) - set(re.findall(r"\d+", subject.code))
        return {
            "promises null": bool(_NULL.search(text)),
            "promises null without ground": bool(_NULL.search(text)) and not may_give_null(subject),
            "condition without a branch": bool(_CONDITION.search(text)) and not branches,
            "raises without a raise": bool(_RAISES.search(text)) and not facts.raises,
            "returns without a result": "eturn" in text and not gives_result(subject),
            "asks, and gives no truth": asks and not gives_truth(subject),
            "asks": asks,
            "gives truth, and does not ask": gives_truth(subject) and not asks,
            "creates, and builds nothing": text.startswith("Create")
            and subject.kind != "constructor"
            and not any(c.expr.kind == "new" or c.expr.value[:1].isupper() for c in facts.calls),
            "all, without a loop": " all " in text and not facts.loops,
            "number without ground": bool(numbers),
            "one of many results": text.startswith("Return") and len(facts.returns) > 2,
            "result of a method with effects": text.startswith("Return")
            and any(e.target.kind != "name" for e in facts.assignments),
        }

    def _agreement(self, candidate: Candidate) -> dict[str, float]:
        words = stems(candidate.text) - _NEEDS_NO_GROUND
        verb = stem(candidate.text.partition(" ")[0])
        found: dict[str, float] = {}
        for other, theirs in self._visible(candidate):
            source = _source(other)
            found[f"{source} is there"] = 1
            found[f"words shared with {source}"] = overlap(words, theirs)
            found[f"said by {source} too"] = len(words & theirs) / (len(words) or 1)
            found[f"same verb as {source}"] = verb == stem(other.text.partition(" ")[0])
            if other.member == "model":
                found[f"{source}'s log-probability"] = other.signals["mean log-probability"]
        return found


def _source(candidate: Candidate) -> str:
    if candidate.member == "model":
        return candidate.variant
    return "proof" if candidate.is_proved else _kind(candidate)


def _kind(candidate: Candidate) -> str:
    return candidate.member if candidate.member in _OWN_MEMBERS else "other"


def chance_of(log_odds: float) -> float:
    """Turn log-odds into a probability, without overflow."""
    return 0.5 + math.tanh(log_odds / 2) / 2


def _is_reordered(name: tuple[str, ...], text: str) -> bool:
    said = [stem(word) for word in _WORD.findall(text)]
    places = [said.index(root) for word in name if (root := stem(word)) in said]
    return places != sorted(places)


def _with_expansions(code: str) -> set[str]:
    return stems(code) | {
        stem(word) for name in set(_WORD.findall(code)) for word in spelled_out(name)
    }


def _shape(subject: Subject, name: tuple[str, ...]) -> dict[str, float]:
    facts = subject.facts
    return {
        "java": subject.language == "java",
        "statements": math.log1p(facts.statements),
        "one statement": facts.statements == 1,
        "long code": len(subject.code) > 800,
        "branches": math.log1p(len(facts.tests)),
        "parameters": math.log1p(len(facts.parameters)),
        "placeholder": facts.placeholder,
        "constructor": subject.kind == "constructor",
        "no result": not gives_result(subject),
        "returns a function": any(event.expr.kind == "lambda" for event in facts.assignments),
        "words in the name": min(len(split(subject.simple_name)), 5) / 2,
        "name starts with a verb": bool(name) and name[0] in VERBS,
        "name starts with a verb or noun": bool(name) and name[0] in VERBS_OR_NOUNS,
        "verb later in the name": not VERBS.isdisjoint(name[1:]),
        "one word and parameters": len(name) == 1 and bool(facts.parameters),
        "one odd word": len(name) == 1 and not mood_of(name[0]) and len(name[0]) > 7,
        "name has a preposition": not set(name).isdisjoint(_LINKS),
        "name has a short word": any(len(word) < 3 and word not in FUNCTION_WORDS for word in name),
        "name ends in a participle": bool(name) and name[-1].endswith("ed"),
    }


def _form(text: str) -> dict[str, float]:
    words = _WORD.findall(text.lower())
    content = [stem(word) for word in words if word not in FUNCTION_WORDS]
    return {
        "length": len(words) / 8,
        "repeated words": min(len(content) - len(set(content)), 3),
        "odd word": bool(_ODD_WORD.search(text)),
        "possessive": "'s " in text,
        "negation": " not " in text or " no " in text,
        "clause": "," in text,
        "condition": bool(_CONDITION.search(text)),
        "logical word": bool(_LOGICAL.search(text)),
        "ends without a noun": len(words) < 3 or words[-1] in FUNCTION_WORDS,
        "starts with return": text.startswith("Return"),
        **{f"says {link}": link in words for link in _LINKS},
    }
