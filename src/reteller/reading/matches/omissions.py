"""Plainer words for a match report's flourishes, so that its figures can stay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from reteller.language.clauses import Clause, Kind
from reteller.reading.matches.line import Line
from reteller.statements.omissions import Omissions


@dataclass(frozen=True)
class MatchOmissions(Omissions):
    line: Line

    def billing(self, doubtful: Sequence[int]) -> list[range]:
        """What goes from "The star was Farr, who scored twice" to leave "Farr scored twice"."""
        words, first = self.sentence.words, min(self.facts)
        names = [at for at in self.people if at < first and words[at + 1 : at + 3] == [",", "who"]]
        if not names or not doubtful or doubtful[0] > names[0]:
            return []
        is_the_object = any(token.is_finite for token in self.sentence.tokens[: names[0]])
        return [range(names[0]), range(names[0] + 1, names[0] + 3)] if is_the_object else []

    def lead_in(self, place: int) -> tuple[range, str] | None:
        """Plain words for "stole the show with" before a figure, and "fought back to" a verb."""
        sentence = self.sentence
        clause = sentence.root.innermost(place).around(Kind.PREDICATE)
        first = min((at for at in self.facts if clause.start <= at < clause.end), default=0)
        articles = (i for i in range(max(0, first - 4), first) if sentence.word(i) in ("a", "an"))
        places = range(clause.start, max(articles, default=first))
        is_past = "VBD" in (sentence.tag(clause.start), sentence.tag(clause.start + 1))
        if clause.kind is not Kind.PREDICATE or not is_past or place not in places:
            return None
        opening = sentence.tokens[clause.start].span.start
        has_an_owner = any(own.span.end <= opening for own in self.line.mentions.values())
        if not has_an_owner or not self.people.isdisjoint(places):  # it may be that person's
            return None
        is_a_verb = sentence.word(places[-1]) == "to" and sentence.tag(places.stop) == "VB"
        plain = "had" if sentence.word(places[-1]) == "with" else "went on to" * is_a_verb
        is_bare = sentence.word(first + 1) in ",." and sentence.tag(first) == "CD"  # "…, with 58%,"
        return (places, plain) if plain and not is_bare and not self._modifier(place) else None

    def _parts(self, place: int, clause: Clause) -> list[range | None]:
        *closer, opening = super()._parts(place, clause)
        return [*closer, self._prize(place), opening]

    def _prize(self, place: int) -> range | None:
        """One who "won the 200m freestyle" still won, as one who "scored a screamer" scored."""
        sentence = self.sentence
        wanted = "scored" if self.line.match.sides else "won"
        verb = next((i for i in range(place, 0, -1) if sentence.word(i) == wanted), None)
        ends = (i for i in range(place, len(sentence.words)) if sentence.tag(i) in ("IN", ",", "."))
        places = (
            range(verb + 1, next(ends, place))
            if verb and self.facts & {verb, verb - 1}
            else range(0)
        )
        is_its_object = {"IN", "CC", "VBD"}.isdisjoint(map(sentence.tag, places))
        return places if is_its_object and self.stated.isdisjoint(places) else None
