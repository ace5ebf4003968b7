"""One sentence of a recap while it is read: its names, and who each part speaks of."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from reteller.domains.basketball.reading.people import Mention, Persona
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import CUES, WEEKDAYS
from reteller.domains.game import Game
from reteller.domains.layout import place_of
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Span
from reteller.language.words import Phrases
from reteller.query.cast import Cast
from reteller.query.queries import Query
from reteller.statements.claims import Claim, Form, Passage
from reteller.statements.statement import Habits, Setting

VERBAL = (Kind.PREDICATE, Kind.CLAUSE, Kind.PARTICIPLE, Kind.OPENER, Kind.CAUSE)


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
    is_a_preview: bool = False  # it stands under a head such as "Up next"
    people: dict[int, Persona] = field(default_factory=dict)  # names and pronouns
    figures: dict[int, Told] = field(default_factory=dict)
    read: set[int] = field(default_factory=set)  # places that belong to a claim or a fault
    settled: set[int] = field(default_factory=set)  # and those that are no predicate besides
    needs: list[tuple[Claim, Span]] = field(default_factory=list)  # words that a claim can't lose
    rewordings: dict[int, str] = field(default_factory=dict)  # "fourth" for "third"
    # What to say plainly if it is lost: the name of a story, and whose it is.
    stories: list[tuple[str, Persona]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.sentence, document = self.passage.sentence, self.text.document
        self.clauses = [self.sentence.root.innermost(i) for i in range(len(self.sentence.tokens))]
        self.people |= {place: mention.persona for place, mention in self.names.items()}
        self.place = place_of(document, self.passage.block, self.sentence.span)
        habits = Habits(spells_small=self.text.voice.spells_small, has_its_table=False)
        self.setting = Setting(self.passage, document.prose, (), Cast(), habits)

    def number(self, place: int) -> int:
        """A token's number in the whole text."""
        return self.text.numbers[self.sentence.tokens[place].span.start]

    def said(self, places: range) -> str:
        return self.sentence.span_of(places).of(self.text.document.prose)

    def claim(self, places: range, query: Query[Any], form: Form[Any], **options: Any) -> Claim:
        span = self.sentence.span_of(places)
        self.setting.claim(span, query, form, self.clauses[places[0]], **options)
        self.read.update(places)
        return self.passage.claims[-1]

    def fault(self, places: range, reason: str) -> None:
        self.passage.fault(self.sentence.span_of(places), reason)
        self.read.update(places)

    def need(self, claim: Claim, places: range) -> None:
        if places:
            self.read.update(places)
            self.needs.append((claim, self.sentence.span_of(places)))

    def team(self, side: int | None) -> Persona | None:
        teams = (m.persona for m in self.mentions if m.persona.is_team)
        return next((team for team in teams if side is not None and team.side == side), None)

    def rival(self, team: Persona) -> Persona | None:
        return None if team.side is None else self.team(1 - team.side)

    def among(self, places: Iterable[int], *, is_team: bool | None = None) -> list[Persona]:
        """Each once, in the order of the places."""
        found = (self.people[place] for place in places if place in self.people)
        return list(dict.fromkeys(p for p in found if is_team in (None, p.is_team)))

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

    def scope(self, place: int) -> list[int]:
        """The words of the same verb."""
        own = self._verbal(place)
        return [i for i in own.places if self._verbal(i) is own]

    def _verbal(self, place: int) -> Clause:
        def has_a_verb(clause: Clause) -> bool:
            tags = {self.sentence.tag(i) for i in clause.places if self.clauses[i] is clause}
            if clause.kind is Kind.DEPENDENT:
                return bool(clause.subject or clause.series(Kind.PREDICATE) or "VBG" in tags)
            return clause.kind in VERBAL or (clause.kind is Kind.ADDITION and "VBG" in tags)

        return next(c for c in self.clauses[place].lineage() if has_a_verb(c) or not c.parent)

    def find(self, table: Phrases[str], places: Iterable[int]) -> list[tuple[range, str]]:
        wanted = set(places)
        found = table.find(self.sentence.words)
        return [(range(start, end), meaning) for start, end, meaning in found if start in wanted]

    def has(self, cue: str, places: Iterable[int]) -> bool:
        return bool(self.find(CUES[cue], places))

    def follows(self, cue: str, place: int) -> bool:
        """Straight after it, but for an article."""
        place -= self.sentence.word(place - 1) == "the"
        return bool(CUES[cue].ending_at(self.sentence.words, place))

    def is_ahead(self, place: int) -> bool:
        """Whether the clause, or one before it in the sentence, tells of a game to come."""
        so_far = range(self.reach(place).stop)
        is_facing = any(
            mention.persona.side is None and self.follows("will_face", at)
            for at, mention in self.names.items()
            if at in so_far
        )
        return self.is_a_preview or is_facing or self.has("ahead", so_far)

    @property
    def gives_the_result(self) -> bool:
        figures = self.figures.values()
        return len({t.owner for t in figures if t.owner.is_team and t.statistic == "PTS"}) > 1

    def is_of_another_day(self, places: Iterable[int]) -> bool:
        """In an example: they name a weekday, and not the one that the recap opens with."""
        days = {word for word in map(self.sentence.word, places) if word in WEEKDAYS}
        return not self.is_checked and bool(days) and self.text.day not in ("", *days)

    def subject(self, place: int) -> list[Persona]:
        """Who the clause at a place is about. "X, who scored" is about X."""
        sentence = self.sentence
        if sentence.word(1) == ":" and 0 in self.names and 2 not in self.people:
            return self.among([0])  # a note: "Owls: Committed 12 turnovers"
        for clause in self.clauses[place].lineage():
            if self._is_relative(clause):
                return self._antecedent(clause.lead)
            if found := self._absolute(clause, place):
                return found
            predicates = clause.series(Kind.PREDICATE)
            if (
                clause.kind in (Kind.CLAUSE, Kind.DEPENDENT)
                and predicates
                and predicates[0].start > clause.start
            ):
                return self._heads(clause, range(clause.start, predicates[0].start))
        first = next(iter(sentence.root.series(Kind.CLAUSE)), None)
        return self.subject(first.start) if first and place < first.start else []

    def is_in_a_relative(self, place: int) -> bool:
        return any(map(self._is_relative, self.clauses[place].lineage()))

    def _is_relative(self, clause: Clause) -> bool:
        """ "Voss, who" or "Mesa, which", but not "20 points, which"."""
        link = self.sentence.word(clause.start - 1)
        has_a_record = self.sentence.word(clause.lead - 1) == ")"  # "Mesa (9-4), which"
        named = clause.lead - 1 - len("(9-4)") * has_a_record
        is_of_a_team = link == "which" and self.among([named], is_team=True)
        return clause.kind is Kind.DEPENDENT and (link == "who" or bool(is_of_a_team))

    def _heads(self, clause: Clause, places: range) -> list[Persona]:
        """Those in an aside are not the subject, and nor is the team in "Mesa guard Voss"."""
        own = [i for i in places if self.clauses[i].kind is Kind.ITEM or self.clauses[i] is clause]
        return self.among(own, is_team=False) or self.among(own)

    def _antecedent(self, end: int) -> list[Persona]:
        named = [place for place in sorted(self.people) if place < end]
        is_a_pair = len(named) > 1 and self.sentence.words[named[-2] + 1 : named[-1]] == ["and"]
        return self.among(named[-1 - is_a_pair :])

    def _absolute(self, clause: Clause, place: int) -> list[Persona]:
        """The subject of "with Voss leading the way", and of the participles after that."""
        for own in [clause, *(c for c in clause.children[::-1] if c.end <= place)]:
            verb = next((i for i in own.places if self.sentence.tag(i) == "VBG"), None)
            lead = own.lead + (self.sentence.word(own.lead) == ",")
            is_after = own is clause or self.clauses[place].around(Kind.PARTICIPLE).lead == own.end
            if self.sentence.word(lead) == "with" and verb and verb <= place and is_after:
                return self.among(range(lead, verb))
        return []
