"""One sentence of a recap while it is read: its names, and who each part speaks of."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from reteller.domains.basketball.game import Game
from reteller.domains.basketball.lexicon import CUES
from reteller.domains.basketball.people import Mention, Persona
from reteller.domains.basketball.tagged import TaggedText
from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.query.queries import Query
from reteller.statements.claims import Claim, Form, Passage


class Told(NamedTuple):
    """A figure that was read."""

    owner: Persona
    statistic: str
    value: Decimal


@dataclass(eq=False)
class Line:
    text: TaggedText
    game: Game
    passage: Passage
    mentions: list[Mention]  # the whole text's
    names: dict[int, Mention]
    is_checked: bool  # and not an example
    people: dict[int, Persona] = field(default_factory=dict)  # names and pronouns
    figures: dict[int, Told] = field(default_factory=dict)
    read: set[int] = field(default_factory=set)  # places that belong to a claim
    needs: list[tuple[Claim, Span]] = field(default_factory=list)  # words that a claim can't lose

    def __post_init__(self) -> None:
        self.sentence = self.passage.sentence
        self.clauses = [self.sentence.root.innermost(i) for i in range(len(self.sentence.tokens))]
        self.people |= {place: mention.persona for place, mention in self.names.items()}

    def number(self, place: int) -> int:
        """A token's number in the whole text."""
        return self.text.numbers[self.sentence.tokens[place].span.start]

    def said(self, places: range) -> str:
        return self.sentence.span_of(places).of(self.text.document.prose)

    def claim(
        self,
        places: range,
        expression: Query[Any],
        form: Form[Any],
        *,
        is_substantive: bool = True,
        counts: Span | None = None,
    ) -> Claim:
        span, clause = self.sentence.span_of(places), self.clauses[places[0]]
        self.passage.claims.append(
            Claim(span, expression, form, clause, is_substantive, counts=counts)
        )
        self.read.update(places)
        return self.passage.claims[-1]

    def need(self, claim: Claim, places: range) -> None:
        if places:
            self.read.update(places)
            self.needs.append((claim, self.sentence.span_of(places)))

    def team(self, side: int | None) -> Persona | None:
        teams = (m.persona for m in self.mentions if m.persona.is_team)
        return next((team for team in teams if side is not None and team.side == side), None)

    def rival(self, team: Persona) -> Persona | None:
        return None if team.side is None else self.team(1 - team.side)

    def reach(self, place: int) -> range:
        """The main clause that a place is part of, with the opener before it."""
        lineage = list(self.clauses[place].lineage())
        clauses = self.sentence.root.series(Kind.CLAUSE)
        top = (
            lineage[-2]
            if len(lineage) > 1 and lineage[-2] in clauses
            else next(iter(clauses), lineage[-1])
        )
        return range(0 if clauses[:1] == [top] else top.lead, top.end)

    def has(self, cue: str, places: range) -> bool:
        return any(CUES[cue].find(self.sentence.words[places.start : places.stop]))

    def is_ahead(self, place: int) -> bool:
        """Whether the clause, or one before it in the sentence, tells of a game to come."""
        return self.has("ahead", range(self.reach(place).stop))

    def subject(self, place: int) -> list[Persona]:
        """Who the clause at a place is about. "X, who scored" is about X."""
        for clause in self.clauses[place].lineage():
            if clause.kind is Kind.DEPENDENT and self.sentence.word(clause.start - 1) == "who":
                return [self.people[i] for i in sorted(self.people) if i < clause.start][-1:]
            predicates = clause.series(Kind.PREDICATE)
            if (
                clause.kind in (Kind.CLAUSE, Kind.DEPENDENT)
                and predicates
                and predicates[0].start > clause.start
            ):
                return [
                    self.people[i]
                    for i in range(clause.start, predicates[0].start)
                    if i in self.people
                ]
        first = next(iter(self.sentence.root.series(Kind.CLAUSE)), None)
        return self.subject(first.start) if first and place < first.start else []
