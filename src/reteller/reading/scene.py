"""What the reader knows of one sentence, and what it has made of it so far."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from reteller.language.spans import Span
from reteller.query.cast import Role
from reteller.query.measures import Constant
from reteller.query.queries import Measure, Query
from reteller.query.rankings import Ranked, Ranking
from reteller.query.roles import Named
from reteller.query.selections import Those
from reteller.query.tallies import Condition
from reteller.reading.cues import Cue
from reteller.reading.facts import Fact
from reteller.reading.index import Referent
from reteller.reading.line import Line
from reteller.reading.moves import Move
from reteller.reading.search.searcher import Searcher
from reteller.statements.claims import Fault
from reteller.statements.statement import Statement

T = TypeVar("T")
S = TypeVar("S", bound=Statement)


class Part(NamedTuple):
    """A row that is told of for its rank, so that another may take its place."""

    row: Named
    role: Role
    place: int  # of the words that say so
    is_lasting: bool = False  # to the end of the text, and not only of the paragraph


class Doubt(NamedTuple):
    """Words with their likely readings. The first is the one that was chosen."""

    words: Span
    readings: Sequence[tuple[Query[Any], float]]  # each with its probability
    is_taken: bool = True  # the first of them; if not, the words have no statement
    unbound: float = 0  # the probability that no reading is right


@dataclass(eq=False)
class Scene:
    line: Line
    searcher: Searcher
    moves: list[Move]
    cues: list[Cue]
    previous: Scene | None
    facts: dict[int, Fact] = field(default_factory=dict)  # by the figure's place
    constants: set[int] = field(default_factory=set)  # places of figures that the text alone states
    imposed: set[int] = field(default_factory=set)  # places of figures that a user has bound
    # For a figure under a word such as "loss": an amount as the word turns it, or its level.
    oriented: dict[int, Measure] = field(default_factory=dict)
    statements: list[Statement] = field(default_factory=list)
    settled: set[int] = field(default_factory=set)  # places that a statement accounts for
    faults: list[Fault] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    rankings: list[Ranking] = field(default_factory=list)
    listed: Named | None = None  # the first row of its list, which stands for each
    doubts: list[Doubt] = field(default_factory=list)
    following: Scene | None = None

    def __post_init__(self) -> None:
        self.sentence, self.witness = self.line.sentence, self.searcher.witness
        self.cast = self.witness.cast
        if self.previous:
            self.previous.following = self

    def span(self, places: range) -> Span:
        return self.sentence.span_of(places)

    def say(self, statement: Statement) -> None:
        self.statements.append(statement)
        self.settled.update(self.sentence.places_of(statement.words))

    def of_kind(self, kind: type[S]) -> list[S]:
        return [statement for statement in self.statements if isinstance(statement, kind)]

    def is_free(self, places: range) -> bool:
        return self.settled.isdisjoint(places)

    def dispel(self, places: range) -> None:
        """Drop the doubts about some words, once other words have settled their reading."""
        self.doubts = [
            doubt for doubt in self.doubts if not doubt.words.overlaps(self.span(places))
        ]

    def fault(self, places: range, reason: str) -> None:
        self.faults.append(Fault(self.span(places), self.line.clauses[places[0]], reason))

    def bears_out(self, query: Query[T], holds: Callable[[T], object]) -> bool:
        """Whether it may be the reading: it has a value, and the words were true of the old one."""
        if query.content(self.cast) is None:
            return False
        seen = None if self.witness.is_checking else self.witness.seen(query)
        is_the_users = any(self.facts[place].query in query.walk() for place in self.imposed)
        return seen is None or is_the_users or bool(holds(seen))

    def has_sign(self, measure: Measure, sign: int) -> bool:
        return self.bears_out(measure, lambda seen: seen.compare(0) == sign)

    def is_proved(self, query: Query[Any]) -> bool:
        return not self.witness.is_checking and self.witness.seen(query) is not None

    def before(self) -> Iterator[Scene]:
        """The sentences before it, the nearest first."""
        scene = self.previous
        while scene:
            yield scene
            scene = scene.previous

    def after(self, most: int) -> list[Scene]:
        return [self.following, *self.following.after(most - 1)] if self.following and most else []

    def nearest_facts(self, place: int) -> list[tuple[int, Fact]]:
        """Each fact with its place: first those in the segment of `place`, and then by distance."""
        segment = self.line.segment(place)
        own = ((at, fact) for at, fact in self.facts.items() if not fact.is_a_count)
        return sorted(own, key=lambda pair: (pair[0] not in segment, abs(pair[0] - place)))

    @property
    def defining(self) -> set[int]:
        """Constants that are part of what a figure measures: "gifts over £100"."""
        queries = [*(fact.query for fact in self.facts.values()), *self.tests()]
        numbers = {str(n.value) for query in queries for n in query.find(Condition)}
        numbers |= {str(n.number) for query in queries for n in query.find(Constant)}
        numbers |= self.line.index.words
        return {
            at
            for at, figure in self.line.figures.items()
            if at not in self.facts and str(figure.value) in numbers
        }

    @property
    def loose_figures(self) -> list[int]:
        """The places of figures that are neither from the table nor constants."""
        return [at for at in self.line.figures if at not in self.facts and at not in self.constants]

    def tests(self) -> list[Measure]:
        """The tests of the sentence's counts and lists."""
        return [own.test for statement in self.statements for own in statement.find(Those)]

    def likely_facts(self, place: int) -> Iterator[Fact]:
        """What a word without a figure may speak of, by the labels near it."""
        return (
            Fact(own.series) for own in self.searcher.likely(self.line, place) if own.is_settled
        )

    def referent_at(self, place: int) -> Referent | None:
        """The one of a name's rows that the sentence's figures are about, or else the first."""
        referents = self.line.names.get(place, [])
        for _, fact in self.nearest_facts(place) if len(referents) > 1 else ():
            for referent in referents:
                if referent.sheet is fact.sheet and referent.role == fact.row:
                    return referent
        return next((own for own in referents if not own.column), next(iter(referents), None))

    def row_at(self, place: int) -> Named | None:
        """The row that a name stands for; or the group, if several rows have it in a column."""
        if not (referent := self.referent_at(place)):
            return None
        is_grouped = any(fact.row == referent.role for fact in self.facts.values())
        rows = [] if is_grouped else self.rows_named(referent)
        return rows[0] if len(rows) == 1 else referent.role

    def rows_named(self, referent: Referent) -> list[Named]:
        sheet, column = referent.sheet, referent.column
        if not column or sheet.is_export:
            return [] if column else [referent.role]
        cells = ((at, cell) for at, cell in sheet.texts.items() if at.column is column)
        rows = (at.row for at, cell in cells if cell.text == referent.role.label)
        return self.cast.once(referent, lambda: list(map(Named.of, dict.fromkeys(rows))))

    def ranked_as(self, row: Named, role: Ranked, place: int, *, is_lasting: bool = False) -> Role:
        """A text that is being checked means the rows that it names, whatever their ranks."""
        if self.witness.is_checking:
            return row
        self.parts.append(Part(row, role, place, is_lasting))
        return role
