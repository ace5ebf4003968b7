"""Why a rewording, or one edit of a sentence, can't stand for the sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import pairwise

from reteller.rewriting.guard.content import Content, content_of
from reteller.rewriting.guard.differences import Difference, differences, figure_shifts, pronoun_shifts
from reteller.rewriting.guard.weighing import entailments, fitted, weighed
from reteller.rewriting.guard.words import digits_in
from reteller.rewriting.relevance import terms

# No weight can excuse these.
DECISIVE = frozenset(["new digits", "new figure", "unit", "new name", "new period", "other bound"])
# Any plainer word brings these about, so alone they are no objection.
LEXICAL = ("noun", "verb", "adjective", "adverb", "terms", "measure")
MEASURES = ("new measure", "lost measure", "other noun")
DETAILS = ("lost name", "lost period", "lost span", "loses “also”", "loses “after”", "loses “before”")
MARGIN, NAMING = 2.0, 0.2
CLEAR = 0.5  # the size from which a difference is an objection
LONG_WORD, ALIKE = 7, 0.8  # letters; difflib's ratio
REPEATED = 0.25  # the share of new terms under which a sentence adds nothing
MOST_NEW_FOREIGN_TERMS = 0.5  # outside English there is no entailment to go by
TOO_NEW = "too many of its words are not the source's"

Veto = Callable[[str], Iterator[str]]  # further objections to a sentence, such as a table's


def rewording_objections(candidate: str, sentence: str, margin: float = 0) -> Iterator[str]:
    """Of a free rewording. `margin` asks for so much lower log odds of a changed fact."""
    said, source = content_of(candidate), content_of(sentence)
    found = list(differences(said, source))
    yield from (own.objection for own in found if own.kind in DECISIVE)
    yield from _slips(said, source)
    odds, objection = weighed([*found, *entailments(candidate, sentence)])
    if odds > fitted().threshold - margin:
        yield objection


def structural(found: Iterable[Difference]) -> Iterator[Difference]:
    return (own for own in found if own.size > CLEAR and not own.kind.endswith(LEXICAL))


def strict_objections(candidate: str, sentence: str) -> Iterator[str]:
    """To what a model proposes. Its edits are many and cheap, so any doubt will do to refuse one."""
    said, source = content_of(candidate), content_of(sentence)
    found = list(differences(said, source))
    yield from (own.objection for own in structural(found))
    if source.figures:
        yield from (own.objection for own in found if own.kind in MEASURES and own.size > NAMING)
    yield from rewording_objections(candidate, sentence, MARGIN)


def cut_objections(shorter: str, sentence: str) -> Iterator[str]:
    """A cut may lose a name or a date with its detail, and nothing else."""
    found = structural(differences(content_of(shorter), content_of(sentence)))
    return (own.objection for own in found if own.kind not in DETAILS)


def figure_objections(edited: str, sentence: str) -> Iterator[str]:
    """To an edit whose words are known to be right, where only a misread sentence can do harm."""
    said, source = content_of(edited), content_of(sentence)
    found = structural([*figure_shifts(said, source), *pronoun_shifts(said, source)])
    return (own.objection for own in found)


def _slips(said: Content, source: Content) -> Iterator[str]:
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
