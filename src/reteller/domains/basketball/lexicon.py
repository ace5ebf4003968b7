"""predicates.toml and words.toml, as tables to look words up in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from reteller.language.tokens import tokenise
from reteller.language.words import Phrases, load_lexicon

_WORDS = load_lexicon(__package__, "words.toml")


@dataclass(frozen=True, kw_only=True)
class Predicate:
    """predicates.toml explains the fields."""

    of: str
    against: bool = False
    test: str
    default: str = ""
    needs: str = ""
    otherwise: tuple[tuple[str, str], ...] = ()
    never: str = ""


def _listed(text: str) -> Iterator[tuple[str, ...]]:
    return (tuple(token.word for token in tokenise(phrase)) for phrase in text.split(","))


def _table(lists: Mapping[str, str]) -> Phrases[str]:
    return Phrases((words, name) for name, text in lists.items() for words in _listed(text))


def _predicates(entries: list[dict[str, Any]]) -> Phrases[list[Predicate]]:
    """One phrase may have several senses: a player "led", and so did a team."""
    senses: dict[tuple[str, ...], list[Predicate]] = defaultdict(list)
    for entry in entries:
        otherwise = tuple((words, test) for words, test in entry.pop("otherwise", ()))
        for words in _listed(entry.pop("words")):
            senses[words].append(Predicate(**entry, otherwise=otherwise))
    return Phrases(senses.items())


PREDICATES = _predicates(load_lexicon(__package__, "predicates.toml")["predicate"])
PLAIN = frozenset(_WORDS["plain"].split())
IDIOMS = _table({"idioms": _WORDS["idioms"]})
CONTRASTS = ("but", "although", "though", "whereas")
NEGATIONS = {"not", "n't", "never", "no", "unable", "failed", "without", "nearly", "almost"}
LOADED = frozenset(_WORDS["loaded"].split())
NOUNS, SHOTS, STRETCHES = (_table(_WORDS[name]) for name in ("nouns", "shots", "stretches"))
CUES = {name: _table({name: text}) for name, text in _WORDS["cues"].items()}


def past_tense(verb: str) -> str:
    """Of a participle or an infinitive."""
    regular = (verb.removesuffix("ing") if verb.endswith("ing") else verb.removesuffix("e")) + "ed"
    return str(_WORDS["past"].get(verb, regular))
