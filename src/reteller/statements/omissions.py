"""The least of a sentence that can go with a word, and leave it whole."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass

from reteller.language.clauses import Clause, Kind, Sentence
from reteller.language.numbers import read_ordinal
from reteller.language.words import BE, ENGLISH
from reteller.statements.account import shown_places

INSEPARABLE = ENGLISH["inseparable"].split()
ROLE_WORDS = ENGLISH["role_words"].split()
MODIFIERS = ("amod", "advmod", "compound", "nmod", "npadvmod")
AFTERWORDS = (
    "thanks",
    "courtesy",
    "despite",
    "following",
    "amid",
    "after",
    "before",
    "through",
    "so",
)
ADVERBS = ("just", "again", "still", "then", "even", "alone", "already", "later", "soon")


def title_around(
    sentence: Sentence, places: range, people: Container[int], taken: Container[int]
) -> range | None:
    """ "Star point guard" or "his opposite number", if one of these `people` comes next.

    `taken` are words that tell something else.
    """
    start, stop = places.start, places.stop

    def is_a_hyphen(at: int) -> bool:
        return sentence.word(at) == "-" and sentence.word(at - 1).isalnum() and at + 1 not in people

    def is_part(place: int) -> bool:
        is_compound = any(map(is_a_hyphen, range(place - 1, place + 2)))
        is_nominal = sentence.tag(place).startswith(("NN", "JJ")) or (
            sentence.word(place) in ROLE_WORDS and sentence.relation(place) != "ROOT"
        )
        return place not in taken and place not in people and (is_nominal or is_compound)

    while is_part(start - 1):
        start -= 1
    while is_part(stop):
        stop += 1
    start -= sentence.tag(start - 1) in ("DT", "PRP$")
    is_free = sentence.tag(start - 1) != "POS" and start - 1 not in people
    return range(start, stop) if stop in people and is_free and all(map(is_part, places)) else None


@dataclass(frozen=True)
class Omissions:
    sentence: Sentence
    facts: set[int]  # places, like the rest
    people: set[int]
    stated: set[int]  # by any statement
    needed: set[int]  # by other words, to make sense

    def shown(self, clause: Clause) -> range:
        return shown_places(self.sentence, clause) if clause.parent else clause.places

    def part_for(self, place: int) -> range:
        """The least that can go with a word: itself, its phrase, or its clause."""
        sentence = self.sentence
        clause = sentence.root.innermost(place)
        if sentence.word(place) in INSEPARABLE and sentence.relation(place) != "appos":
            return self._phrase(place, clause) or self._tail(place, clause) or self.shown(clause)
        if title := title_around(sentence, range(place, place + 1), self.people, self.stated):
            return title
        # "for a game" is nothing without its "whose start was delayed".
        phrases = (own for own in clause.lineage() if own.kind is Kind.PHRASE and own is not clause)
        if idle := [own for own in phrases if self.stated.isdisjoint(own.places)]:
            return self.shown(idle[-1])
        return self._first(self._parts(place, clause)) or self.shown(clause)

    def _parts(self, place: int, clause: Clause) -> list[range | None]:
        return [
            self._modifier(place),
            self._phrase(place, clause),
            self._tail(place, clause),
            self._afterword(place, clause),
            self._opening(place),
        ]

    def _first(self, parts: list[range | None]) -> range | None:
        return next((own for own in parts if own and self.needed.isdisjoint(own)), None)

    def _afterword(self, place: int, clause: Clause) -> range | None:
        """ "thanks to a late header", which the parse may hang anywhere."""
        words = self.sentence.words
        starts = (
            i
            for i in range(place, clause.start, -1)
            if words[i] in AFTERWORDS or (words[i] == "to" and self.sentence.tag(i + 1) == "VB")
        )
        start = next(starts, None)
        end = next((i for i in range(place, clause.end) if words[i] in ",;."), clause.end)
        if not start or not self.facts.isdisjoint(range(start, end)):
            return None
        return range(start - (words[start - 1] == ","), end)

    def _opening(self, place: int) -> range | None:
        """ "Batting first," before the subject."""
        sentence = self.sentence
        places = range(sentence.words.index(",") + 1 if "," in sentence.words else 0)
        has_a_verb = any(sentence.tokens[at].is_finite for at in places)
        is_apart = place in places and not has_a_verb and self.stated.isdisjoint(places)
        return places if is_apart and places.stop in self.stated else None

    def _tail(self, place: int, clause: Clause) -> range | None:
        """Words after a comma, with no verb, that the parse leaves in the clause."""
        words = self.sentence.words
        start = max((i for i in range(clause.start, place) if words[i] == ","), default=None)
        end = next((i for i in range(place, clause.end) if words[i] in ",;."), clause.end)
        places = range(start, end) if start else range(0)
        has_a_verb = any(self.sentence.tokens[i].is_finite for i in places)
        is_last = end == clause.end or any(own.lead == end for own in clause.children)
        return (
            places
            if places and is_last and not has_a_verb and self.facts.isdisjoint(places)
            else None
        )

    def _modifier(self, place: int) -> range | None:
        sentence, start, end = self.sentence, place, place + 1
        while sentence.word(start - 1) == "-" and start > 1:
            start -= 2
        while sentence.word(end) == "-" and end + 1 < len(sentence.tokens):
            end += 2
        if any(read_ordinal(word) for word in sentence.words[start:end]):
            return None  # "its first win" says more than "its win"
        if self.is_a_title(range(start, end)):
            return self._with_its_article(range(start, end))
        head = sentence.tree.head_of(range(start, end))
        subtree, governor = sentence.subtree(head), sentence.governor(head)
        places = range(min(start, subtree.start), max(end, subtree.stop))
        is_a_modifier = sentence.relation(head) in MODIFIERS and sentence.tag(head) != "CD"
        is_an_adverb = sentence.word(head).endswith("ly") or sentence.word(head) in ADVERBS
        leads_on = sentence.tag(places.stop)[:2] in ("NN", "JJ", "CD")
        is_an_adjective = leads_on and "DT" not in map(sentence.tag, places)
        # "in league play" is not "in play".
        before = (i for i in range(places.start)[::-1] if sentence.tag(i) not in ("NNP", "HYPH"))
        is_bare = sentence.tag(next(before, -1)) == "IN" and sentence.tag(places.stop) == "NN"
        is_an_adjective &= not is_bare
        # "was only" needs its word.
        is_held = governor is not None and sentence.word(governor) not in BE
        if is_a_modifier and is_held and (is_an_adverb or is_an_adjective):
            return self._with_its_article(places) if self.stated.isdisjoint(places) else None
        return None

    def _with_its_article(self, places: range) -> range:
        """ "a mere eight shots" is not "a eight shots", nor "the last two" "the two"."""
        sentence, figure = self.sentence, places.stop
        is_singular = sentence.word(figure + 1) == "-" or (
            sentence.tag(figure + 1) == "NN" and not re.search("%|cent", sentence.word(figure))
        )
        goes = (
            sentence.word(places.start - 1) in ("a", "an", "the") and sentence.tag(figure) == "CD"
        )
        return range(places.start - (goes and not is_singular), places.stop)

    def is_a_title(self, places: range) -> bool:
        """ "opener" before a name, or "hard-fought" before a score, whatever the parse says."""
        sentence, after = self.sentence, places.stop
        is_a_noun = sentence.tag(places[-1]).startswith(("NN", "JJ")) or len(places) > 1
        while sentence.tag(after) in ("NN", "JJ") and after not in self.stated:
            after += 1
        is_described = after in self.facts and sentence.word(places.start - 1) in ("a", "an")
        return (
            is_a_noun and (is_described or after in self.people) and self.stated.isdisjoint(places)
        )

    def _phrase(self, place: int, clause: Clause) -> range | None:
        sentence = self.sentence
        if clause.kind is Kind.PHRASE and clause.children:
            own, rest = range(clause.lead, clause.children[0].lead), clause.children[0]
            is_apart = sentence.word(rest.lead) in ("at", "on", "with") and rest.end == clause.end
            if place in own and is_apart and self.facts.isdisjoint(own):
                return own
        for head in sentence.tree.lineage(place):
            places, governor = sentence.subtree(head), sentence.governor(head)
            has_an_owner = not (self.people & self.stated).isdisjoint(places)
            if places.start <= clause.start or has_an_owner or not self.facts.isdisjoint(places):
                break
            is_loose = sentence.relation(head) in ("prep", "appos", "advcl", "npadvmod")
            is_loose &= not (sentence.word(head) == "of" and head - 1 in self.facts)  # "74% of"
            if is_loose and governor is not None and sentence.word(governor) not in BE:
                return range(places.start, places.stop - (sentence.word(places[-1]) in ".,"))
        return None
