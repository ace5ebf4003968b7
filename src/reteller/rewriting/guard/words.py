"""words.toml, as tables to look words up in, and the words that may stand for each other."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from reteller.language.tokens import Token, tokenise
from reteller.language.verbs import root_of
from reteller.language.words import FUNCTION_WORDS, Phrases, load_lexicon, phrases, stem
from reteller.rewriting.editing.lexicon import LEXICON as PLAIN
from reteller.rewriting.editing.lexicon import pairs_in

_LEXICON = load_lexicon(__package__, "words.toml")
NEGATION, CONCESSION = "a negation", "a concession"
# Without one of these, what is left claims more than was said.
RESERVATIONS = frozenset(
    [NEGATION, CONCESSION, "a condition", "an exception", "a doubt", "a likelihood"]
)
DIGITS = re.compile(r"\d+(?:[.,:]\d+)*")


def _phrases(section: dict[str, str]) -> Phrases[list[str]]:
    """A phrase may be of several kinds: "unlikely" denies, and tells of a likelihood."""
    kinds = defaultdict(list)
    for kind, listed in section.items():
        for phrase in listed.split(","):
            kinds[tuple(phrase.split())].append(kind)
    return Phrases(kinds.items())


MARKERS, SPANS = _phrases(_LEXICON["markers"]), _phrases(_LEXICON["spans"])
IMPLIED, LINKS = _phrases(_LEXICON["implied"]), _phrases(_LEXICON["links"])
BEFORE_A_VERB = _phrases(_LEXICON["before_a_verb"])
IDIOMS = phrases(_LEXICON["idioms"])
FAMILIES: dict[str, list[str]] = _LEXICON["families"]
RIVALS = [frozenset(map(stem, group.split())) for group in _LEXICON["rivals"]]


def _synonyms() -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    sections = [PLAIN[part] for part in ("verbs", "nouns", "words", "actions")]
    for listed in (listed for section in sections for listed in section.values()):
        for pair in pairs_in(listed):
            hard, plain = (
                {root_of(w) for w in side.split() if w not in FUNCTION_WORDS} for side in pair
            )
            for word in hard - plain:
                found[word] |= plain - hard
            for word in plain - hard:
                found[word] |= hard - plain
    return dict(found)


SYNONYMS = _synonyms()


def occurs(phrase: str, text: str) -> bool:
    """As whole words: "5" is not in "2015", nor "Ann" in "Annual"."""
    return bool(re.search(rf"(?<![^\W_]){re.escape(phrase)}(?![^\W_])", text))


def digits_in(text: str) -> set[str]:
    return {digits.replace(",", "") for digits in DIGITS.findall(text)}


def markers_among(tokens: Sequence[Token]) -> Iterator[tuple[range, str]]:
    """Each with its kind. "May" in a sentence's middle is the month."""
    words = [token.word for token in tokens]
    for start, end, kinds in MARKERS.find(words):
        is_a_name = start and tokens[start].text.istitle() and tokens[start - 1].text not in '.“"'
        has_a_verb = end < len(tokens) and tokens[end].tag == "VB"
        other = BEFORE_A_VERB.at(words, start) if has_a_verb else None
        if not (is_a_name or IDIOMS.at(words, start)):
            yield from ((range(start, end), kind) for kind in (other[1] if other else kinds))


def marker_kinds(text: str) -> set[str]:
    """By the words alone, without a parse."""
    return {kind for _, kind in markers_among(tokenise(text))}
