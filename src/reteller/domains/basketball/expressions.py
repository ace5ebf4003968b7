"""Expressions over a game, and the forms in which a recap prints them."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from reteller.domains.basketball.game import UNNAMED, Entity, Game, Team
from reteller.domains.basketball.roster import Style
from reteller.language.numbers import spell
from reteller.language.periods import Period
from reteller.language.words import same_case
from reteller.query.cast import Cast, Role
from reteller.query.measures import COMPARISONS
from reteller.query.queries import Measure, Query, Value
from reteller.statements.claims import Form, Wording
from reteller.statements.name import short_name
from reteller.tables.table import Heading


@dataclass(frozen=True, eq=False)
class Seat(Role):
    """The part of a team or a player in the example. Casting fills it; by default, with its own."""

    original: Heading | None

    def choose(self, cast: Cast) -> Heading | None:
        return self.original


def entity_in(game: Game, cast: Cast, role: Role) -> Entity | None:
    row = cast[role]
    return game.entities.get(row) if row else None


@dataclass(frozen=True)
class Statistic(Measure):
    game: Game
    owner: Role
    name: str

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        entity = entity_in(self.game, cast, self.owner)
        return entity.line.get(self.name) if entity else None


@dataclass(frozen=True)
class Condition(Measure):
    """1 or 0, for a test such as "PTS >= 10 and REB >= 10"."""

    game: Game
    owner: Role
    test: str

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        entity = entity_in(self.game, cast, self.owner)
        line, options = entity.line if entity else {}, parse_test(self.test)
        used = [line[name] for option in options for name, _, _ in option if name in line]
        holds = any(
            all(
                name in line and COMPARISONS[how](line[name].content, bound)
                for name, how, bound in option
            )
            for option in options
        )
        return (
            Value(Decimal(holds), tuple(c for value in used for c in value.cells)) if used else None
        )


@cache
def parse_test(test: str) -> list[list[tuple[str, str, Decimal]]]:
    """Alternatives, each a list of comparisons that all have to hold."""
    options = [[part.split() for part in option.split(" and ")] for option in test.split(" or ")]
    return [[(name, how, Decimal(bound)) for name, how, bound in option] for option in options]


@dataclass(frozen=True)
class Who(Query[Entity]):
    game: Game
    role: Role

    def evaluate(self, cast: Cast) -> Value[Entity] | None:
        entity = entity_in(self.game, cast, self.role)
        if not entity or entity.name.lower() in UNNAMED:
            return None
        return Value(entity, (entity.row.cell,) if entity.row.cell else ())


@dataclass(frozen=True)
class Day(Query[Period]):
    game: Game

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        return self.game.day


@dataclass(frozen=True)
class MentionForm(Form[Entity]):
    """A name in some style or, without a style, a pronoun."""

    said: str
    style: Style | None

    def holds(self, content: Entity) -> bool:
        return True  # a name is how the entity was found

    def print(self, content: Entity) -> Wording:
        return Wording(name_of(content, self.style) if self.style else self.said)


def name_of(entity: Entity, style: Style) -> str:
    if not isinstance(entity, Team):
        return entity.name if style is Style.FULL else short_name(entity.name)
    if style is Style.NICKNAME or not entity.city:
        return entity.name
    return entity.city if style is Style.CITY else f"{entity.city} {entity.name}"


@dataclass(frozen=True)
class WhileTrue(Form[Decimal]):
    """Words that stay for as long as a test gives 1."""

    said: str
    otherwise: str | None = None  # what the table says instead

    def expected(self, content: Decimal) -> str | None:
        return self.said if content else self.otherwise

    def holds(self, content: Decimal) -> bool:
        return bool(content)

    def print(self, content: Decimal) -> Wording | None:
        return Wording(self.said) if content else None


@dataclass(frozen=True)
class CountForm(Form[Decimal]):
    """ "12", "eight", "a" or "a pair of"."""

    said: str
    value: Decimal
    spells_small: bool
    least: int = 1  # nobody writes "zero blocks"

    def holds(self, content: Decimal) -> bool:
        """A box score rounds its percentages, which a text may give to a tenth."""
        return abs(content - self.value) <= (Decimal("0.5") if "." in self.said else 0)

    def print(self, content: Decimal) -> Wording | None:
        if content < self.least:
            return None
        return Wording(
            self.said
            if content == self.value and self.said.lower() not in ("a", "an")
            else self._text(content)
        )

    def _text(self, content: Decimal) -> str:
        if content == 1 and self.said.lower() in ("a", "an"):
            return self.said
        is_spelled = self.spells_small and 0 <= content < 10 and content == int(content)
        return same_case(spell(int(content)), self.said[:1]) if is_spelled else f"{content:f}"

    def expected(self, content: Decimal) -> str:
        return f"{content:f}"


@dataclass(frozen=True)
class ScoreForm(Form[tuple[Decimal, Decimal]]):
    """One side of "30-21", with the other. It can be said only while the same side is ahead."""

    count: CountForm
    order: int

    def holds(self, content: tuple[Decimal, Decimal]) -> bool:
        return self.count.holds(content[0])

    def print(self, content: tuple[Decimal, Decimal]) -> Wording | None:
        return (
            self.count.print(content[0]) if content[0].compare(content[1]) == self.order else None
        )

    def expected(self, content: tuple[Decimal, Decimal]) -> str:
        return self.count.expected(content[0])


@dataclass(frozen=True)
class PredicateForm(Form[tuple[Decimal, ...]]):
    """The first of several wordings whose test holds. The first is the example's."""

    wordings: tuple[str, ...]

    def holds(self, content: tuple[Decimal, ...]) -> bool:
        return bool(content[0])

    def print(self, content: tuple[Decimal, ...]) -> Wording | None:
        true = (words for words, holds in zip(self.wordings, content, strict=True) if holds)
        return next((Wording(same_case(words, self.wordings[0][:1])) for words in true), None)
