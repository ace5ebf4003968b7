"""Why a rewording that may leave out details says more than its source, or something else.

Entailment is judged without the adapter, which has learnt to take any omission for a fault.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from reteller.language.dependencies import SUBJECTS
from reteller.rewriting.editing.details import MODIFIERS, narrows
from reteller.rewriting.editing.verb_senses import is_passive
from reteller.rewriting.guard.alignment import novelty, shared_words
from reteller.rewriting.guard.content import Content, content_of
from reteller.rewriting.guard.differences import differences
from reteller.rewriting.guard.rewordings import slips, structural
from reteller.rewriting.guard.terms import Word, phrase_of
from reteller.rewriting.guard.weighing import NOT_ENTAILED
from reteller.rewriting.models import entailment_odds, relevance

# Both were chosen on ASSET's validation split.
FOLLOWS = 4.0  # the least log odds that the source entails it; a copy has about 5.4
RELEVANT = 0.8  # the least cosine between its vector and the source's
DETAILS = (
    "lost name",
    "lost period",
    "lost span",
    "loses “also”",
    "loses “after”",
    "loses “before”",
)


def cut_objections(shorter: str, sentence: str) -> Iterator[str]:
    yield from _changes(content_of(shorter), content_of(sentence))
    if entailment_odds(sentence, shorter) < FOLLOWS:
        yield NOT_ENTAILED


def shortening_objections(candidate: str, sentence: str) -> Iterator[str]:
    said, source = content_of(candidate), content_of(sentence)
    yield from _changes(said, source)
    yield from slips(said, source)
    yield from _turned(said, source)
    has, had = (Counter(word.root for word in side.terms) for side in (said, source))
    for word in said.terms:
        if has[word.root] > max(1, had[word.root]):
            yield f"it repeats “{word.token.text}”"
    for word in _stripped(said, source):
        if narrows(word.line, word.place):
            yield f"it says more without “{word.line.text(word.line.sentence.subtree(word.place))}”"
    if relevance([candidate], [sentence]) < RELEVANT:
        yield "its meaning is too far from the source's"
    # A false second sentence hides behind a true first one, so each is tried alone as well.
    parts = dict.fromkeys([candidate, *(line.span.of(candidate) for line in said.lines)])
    if any(entailment_odds(sentence, part) < FOLLOWS for part in parts):
        yield NOT_ENTAILED


def keeps_to_its_words(candidate: str, sentence: str) -> bool:
    """It adds no word but a listed synonym, and drops none that governs a word that stays.

    So "wash" can't go from "drive, wash the kit", nor "do" stand for "behave".
    """
    said, source = content_of(candidate), content_of(sentence)
    if any(novelty(word, source) for word in said.terms):
        return False
    lost = {word for word in source.terms if novelty(word, said)}
    return not any(_governor(word) in lost for word in source.terms if word not in lost)


def _turned(said: Content, source: Content) -> Iterator[str]:
    """ "The clerk asked" for "the clerk was asked"."""
    for verb, old in shared_words(said, source, ("VB",)):
        is_turned = is_passive(verb.line.sentence, verb.place) != is_passive(
            old.line.sentence, old.place
        )
        if is_turned and _subjects(verb) & _subjects(old):
            yield f"it changes who “{verb.token.text}”"


def _subjects(verb: Word) -> set[str]:
    places = verb.line.sentence.tree.dependents(verb.place, *SUBJECTS)
    return {Word(verb.line, place).root for place in places}


def _changes(said: Content, source: Content) -> Iterator[str]:
    found = structural(differences(said, source))
    return (own.objection for own in found if own.kind not in DETAILS)


def _stripped(said: Content, source: Content) -> Iterator[Word]:
    """Modifiers that have gone from a word that stays, with nothing new in their place."""
    renewed = {_governor(word).root for word in said.terms if word.root not in source.roots}
    for line in source.lines:
        for place in range(len(line.sentence.tokens)):
            word = Word(line, place)
            if line.sentence.relation(place) in MODIFIERS and (phrase := phrase_of(word)):
                is_gone = all(own.root not in said.roots and novelty(own, said) for own in phrase)
                if is_gone and _governor(word).root in said.roots - renewed:
                    yield word


def _governor(word: Word) -> Word:
    governor = word.line.sentence.governor(word.place)
    return word if governor is None else Word(word.line, governor)
