"""Why a rewording, or one edit of a sentence, can't stand for the sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import pairwise

from reteller.rewriting.guard.alignment import Difference
from reteller.rewriting.guard.content import Content, content_of
from reteller.rewriting.guard.differences import PARTS_OF_SPEECH, differences
from reteller.rewriting.guard.figures import figure_shifts
from reteller.rewriting.guard.pronouns import pronoun_shifts
from reteller.rewriting.guard.weighing import entailments, fitted, weighed
from reteller.rewriting.guard.words import digits_in, occurs
from reteller.rewriting.relevance import terms

# No weight can excuse these.
DECISIVE = frozenset(
    [
        "new digits",
        "new figure",
        "unit",
        "new name",
        "new period",
        "other bound",
        "lost figure",
        "rival measures",
        "moved marker",
        "swapped directions",
    ]
)
# Any plainer word brings these about, so alone they are no objection.
LEXICAL = frozenset(
    [
        *(f"{side} {part}" for side in ("new", "lost") for part in (*PARTS_OF_SPEECH, "measure")),
        *("other noun", "replaced noun", "fewer terms"),
    ]
)
MEASURES = ("new measure", "lost measure", "other noun")
NAMING = 0.2  # the chance of naming a figure's measure, from which a word has to stay
CLEAR = 0.5  # the size from which a difference is an objection
LONG_WORD, ALIKE = 7, 0.8  # letters; difflib's ratio
REPEATED = 0.25  # the share of new terms under which a sentence adds nothing
MOST_NEW_FOREIGN_TERMS = 0.5  # outside English there is no entailment to go by
TOO_NEW = "too many of its words are not the source's"

Veto = Callable[[str], Iterator[str]]  # further objections to a sentence, such as a table's


def rewording_objections(candidate: str, sentence: str) -> Iterator[str]:
    """To a rewording that has to say all that the sentence does, and no more."""
    said, source = content_of(candidate), content_of(sentence)
    found = list(differences(said, source))
    yield from (own.objection for own in found if own.kind in DECISIVE)
    yield from slips(said, source)
    odds, objection = weighed([*found, *entailments(candidate, sentence)])
    if odds > fitted().threshold:
        yield objection


def structural(found: Iterable[Difference]) -> Iterator[Difference]:
    return (own for own in found if own.size > CLEAR and own.kind not in LEXICAL)


def strict_objections(candidate: str, sentence: str) -> Iterator[str]:
    """To a model's word, or to its sentence where nothing may be left out."""
    said, source = content_of(candidate), content_of(sentence)
    found = list(differences(said, source))
    yield from (own.objection for own in structural(found))
    for word in source.terms:
        if word.is_a_name and not occurs(word.token.text, candidate):
            yield f"it loses {word.token.text}"
    if source.figures:
        yield from (own.objection for own in found if own.kind == "fewer terms")
        yield from (own.objection for own in found if own.kind in MEASURES and own.size > NAMING)
    yield from rewording_objections(candidate, sentence)


def figure_objections(edited: str, sentence: str) -> Iterator[str]:
    """To an edit whose words are known to be right, where only a misread sentence can do harm."""
    said, source = content_of(edited), content_of(sentence)
    found = structural([*figure_shifts(said, source), *pronoun_shifts(said, source)])
    return (own.objection for own in found)


def slips(said: Content, source: Content) -> Iterator[str]:
    """What a small model does when it is pushed to reword."""
    new, old = ([word.token.word for word in side.terms] for side in (said, source))
    lost = [word for word in old if word not in new and len(word) >= LONG_WORD]
    for word in new:
        alike = get_close_matches(word, lost, cutoff=ALIKE) if word not in old else ()
        if garbled := next((w for w in alike if w[0] == word[0] and w[:4] != word[:4]), None):
            yield f"it garbles “{garbled}”"
    for first, second in pairwise(terms(line.span.of(said.text)).keys() for line in said.lines):
        if len(second - first) <= REPEATED * len(second) and len(said.lines) > len(source.lines):
            yield "it says the same twice"


def foreign_objections(candidate: str, source: str) -> Iterator[str]:
    """The checks that need no English."""
    yield from new_digits(candidate, source)
    if new_share(candidate, source) > MOST_NEW_FOREIGN_TERMS:
        yield TOO_NEW


def new_digits(candidate: str, source: str) -> Iterator[str]:
    for digits in sorted(digits_in(candidate) - digits_in(source)):
        yield f"the source has no {digits}"


def new_share(text: str, source: str) -> float:
    own = terms(text)
    return len(own.keys() - terms(source).keys()) / max(1, len(own))
