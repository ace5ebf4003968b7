"""words.toml, as tables to look words up in, and the words that may stand for each other."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from reteller.language.tokens import Token, tokenise
from reteller.language.verbs import IRREGULAR, PARTICIPLES
from reteller.language.words import FUNCTION_WORDS, Phrases, load_lexicon, stem
from reteller.rewriting.editing.plain_words import LEXICON as PLAIN
from reteller.rewriting.editing.plain_words import pairs_in
from reteller.statements.vocabulary import Hedge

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


UNITS = {
    word: spellings[0]
    for spellings in (unit.strip().split("/") for unit in _LEXICON["units"].split(","))
    for word in spellings
}
BOUNDS = Phrases(
    (phrase.split(), Hedge(name))
    for name, listed in _LEXICON["bounds"].items()
    for phrase in listed.split(",")
)
MARKERS, SPANS = _phrases(_LEXICON["markers"]), _phrases(_LEXICON["spans"])
IMPLIED, LINKS = _phrases(_LEXICON["implied"]), _phrases(_LEXICON["links"])
FAMILIES: dict[str, list[str]] = _LEXICON["families"]
RIVALS = [frozenset(map(stem, group.split())) for group in _LEXICON["rivals"]]
INFINITIVES = {forms[0]: verb for verb, forms in IRREGULAR.items()} | {
    participle: verb for verb, participle in PARTICIPLES.items()
}


def root_of(word: str) -> str:
    """The same string for "rose", "risen" and "rises"."""
    return stem(INFINITIVES.get(word, word))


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
    for start, end, kinds in MARKERS.find([token.word for token in tokens]):
        is_a_name = start and tokens[start].text.istitle() and tokens[start - 1].text not in '.“"'
        following = tokens[min(end, len(tokens) - 1)]
        is_a_date = tokens[start].word == "due" and following.tag == "VB"
        is_a_degree = tokens[start].word == "so" and following.word in ("far", "much", "many")
        if not (is_a_name or is_a_degree):
            yield from (
                (range(start, end), kind) for kind in (["the future"] if is_a_date else kinds)
            )


def marker_kinds(text: str) -> set[str]:
    """By the words alone, without a parse."""
    return {kind for _, kind in markers_among(tokenise(text))}
