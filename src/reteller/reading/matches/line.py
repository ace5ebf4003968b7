"""One sentence of a match report, while it is being read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

from reteller.documents.document import Block, Part
from reteller.inference.grammar import parse_sentence, tag_tokens
from reteller.language.dates import find_periods
from reteller.language.dependencies import SUBJECTS
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER, TIME
from reteller.language.words import Phrases, stem
from reteller.query.queries import Measure
from reteller.reading.matches.match import Entity, Match
from reteller.reading.matches.mentions import Mention, find_mentions
from reteller.reading.matches.numbers import find_numbers
from reteller.reading.scene import Doubt
from reteller.statements.statement import Statement
from reteller.tables.table import Heading

T = TypeVar("T")
TAGS = {"times": "RB", "ordinal": "JJ", "haul": "NN"}
PAUSES = frozenset([",", ";", ":", "(", ")", "—", "–", ".", "!", "and", "but", "while", "as"])
SQUADS = ("team", "side", "squad", "men", "women", "boys", "girls")
RELATIVES = ("who", "which", "that")


class Line:
    """Places are token numbers. A name, a figure or a score is one token."""

    def __init__(self, match: Match, block: Block, span: Span, previous: Line | None) -> None:
        self.match, self.block, self.span, self.previous = match, block, span, previous
        self.prose = prose = match.prose
        self.known: list[Entity] = [*previous.known] if previous else []
        days = [own.span for own in find_periods(prose, span) if "day" in own.fields]
        mentions = find_mentions(match, span, self.known)
        mentions = [own for own in mentions if not any(day.holds(own.span) for day in days)]
        self.known += (own.entity for own in mentions if not own.column)
        taken = [mention.span for mention in mentions]
        dates = [
            date
            for date in find_periods(prose, span)
            if not any(map(date.span.overlaps, taken))
            and not {"quarter", "half"} & set(date.fields)
        ]
        taken += (date.span for date in dates)
        numbers = find_numbers(prose, span, taken, has_par=not match.sides)
        atoms = {own.span: TAGS.get(own.shape, NUMBER) for own in numbers}
        atoms |= {own.span: "NNP" for own in mentions} | {own.span: TIME for own in dates}
        self.sentence = sentence = parse_sentence(prose, tag_tokens(prose, span), atoms)
        self.words = sentence.words
        self.stems = ["" if word == "in" else stem(word) for word in self.words]  # not "inning"
        self.mentions = {sentence.place_of(own.span.start): own for own in mentions}
        self.numbers = {sentence.place_of(own.span.start): own for own in numbers}
        self.dates = {sentence.place_of(own.span.start): own for own in dates}
        self.statements: list[Statement] = []
        self.untrue: list[Statement] = []  # results that the table has the other way round
        self.ahead: dict[int, Entity] = {}  # who is said to have the higher half of each score
        self.doubts: list[Doubt] = []
        self.settled: set[int] = set()  # places that a statement accounts for
        self.scores: dict[int, Measure] = {}  # what each score is of, for each side
        self.told: list[tuple[Entity, Heading]] = []  # who is said to have what
        self.leaders: list[tuple[Entity, Heading, bool]] = []  # in a column, or last in it
        self.goals: list[Entity] = []  # that are told with their minutes
        self.needs: dict[int, frozenset[int]] = {}  # the words that say what a figure is of
        self.has_part_scores = False
        self.result: Span | None = None  # the words that tell who won

    @property
    def is_a_heading(self) -> bool:
        return self.block.part is Part.HEADING or self.words[-1] not in '.!?"”)'

    def span_of(self, places: range) -> Span:
        return self.sentence.span_of(places)

    def at(self, place: int) -> Span:
        return self.sentence.tokens[place].span

    def say(self, statement: Statement) -> None:
        self.statements.append(statement)
        self.settled.update(self.sentence.places_of(statement.words))

    def rest_on(self, place: int, words: frozenset[int]) -> None:
        """Keep a figure only with these words: a score needs its "at half-time"."""
        self.needs[place] = frozenset(i for i in words if i > place)
        self.settled |= words

    def is_free(self, places: Iterable[int]) -> bool:
        return self.settled.isdisjoint(places)

    def find(self, phrases: Phrases[T]) -> Iterator[tuple[range, T]]:
        for start, end, meaning in phrases.find(self.words):
            if self.is_free(range(start, end)):
                yield range(start, end), meaning

    def segment(self, place: int) -> range:
        """The words around a place, from one pause or conjunction to the next."""
        pauses = [i for i, word in enumerate(self.words) if word in PAUSES]
        start = max((i + 1 for i in pauses if i < place), default=0)
        return range(start, min((i for i in pauses if i > place), default=len(self.words)))

    def entity_at(self, place: int | None) -> Entity | None:
        mention = None if place is None else self.mentions.get(place)
        return mention.entity if mention and not mention.column else None

    def named(self, places: Iterable[int]) -> list[Entity]:
        return [entity for place in places if (entity := self.entity_at(place))]

    def before(self, place: int) -> list[Entity]:
        """Who is named before a place, the nearest first."""
        return self.named(reversed(range(place)))

    def last_before(self, place: int) -> Entity | None:
        return next(iter(self.before(place)), None)

    def verb(self, place: int) -> int | None:
        lineage = self.sentence.tree.lineage(place)
        return next((i for i in lineage if self.sentence.tag(i).startswith("VB")), None)

    def subject_place(self, place: int) -> int | None:
        sentence = self.sentence
        for head in sentence.tree.lineage(place):
            subject = next(iter(sentence.tree.dependents(head, *SUBJECTS)), None)
            if subject is not None and self.words[subject] in RELATIVES:
                return next((i for i in reversed(range(subject)) if self.entity_at(i)), None)
            if subject is not None:
                return subject
        return None

    def subject(self, place: int) -> Entity | None:
        """The parser may take a title, or the "top" of "top-scored", for the name beside it."""
        at = self.subject_place(place)
        if at is None:
            return self.last_before(place) if self.verb(place) is not None else None
        # As in "the Hartwell men's lacrosse team".
        if self.words[at] in SQUADS and not self.entity_at(at):
            return next(iter(self.named(reversed(range(max(0, at - 4), at)))), None)
        is_a_title = self.sentence.tag(at)[:2] in ("NN", "JJ") and at != place
        return next(iter(self.named([at, at + 1, at - 1] if is_a_title else [at])), None)

    def topics(self) -> Iterator[Entity]:
        """Who the sentences before were about, the latest first."""
        line = self.previous
        while line:
            subjects = (line.subject(place) for place in reversed(range(len(line.words))))
            yield from filter(None, subjects)
            yield from line.named(range(len(line.words)))
            line = line.previous

    def is_surely_of(self, place: int, entity: Entity) -> bool:
        """Its subject, or the word before it, is a name that can't be anyone else's."""
        mentions = (
            self.mentions.get(at) for at in (self.subject_place(place), place - 1) if at is not None
        )
        return any(own and own.entity == entity and not own.is_a_guess for own in mentions)

    def refer(
        self, place: int, span: Span, entity: Entity, form: str, *, is_a_guess: bool = True
    ) -> None:
        self.mentions[place] = Mention(span, entity, form, is_a_guess=is_a_guess)
