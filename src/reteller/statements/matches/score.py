"""Score: "3-1", "five tries to two", "4-for-5"; and the score of each set."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from reteller.errors import InputError
from reteller.language.agreement import noun_for
from reteller.language.numbers import SPELLED, spell
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER
from reteller.query.cast import Cast, Role
from reteller.query.measures import CellValue
from reteller.query.queries import Measure, Query, Together, Value
from reteller.query.timelines import Timeline
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement
from reteller.tables.matches.reshaping import SIDES, part_columns

Pair = tuple[Decimal, Decimal]
TWO_FIGURES = re.compile(r"([\d.]+|[A-Za-z]+)(\W.*?|\W)([\d.]+|[a-z]+)", re.S)


@dataclass(frozen=True)
class Score(Statement):
    """With `higher_first`, a word nearby tells who had which."""

    first: Measure
    second: Measure
    higher_first: bool = False

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        yield self.words, NUMBER

    def tell(self, setting: Setting) -> None:
        if not (found := TWO_FIGURES.fullmatch(setting.text(self.words))):
            raise InputError(f"“{setting.text(self.words)}” is not two figures")
        form = ScoreForm(found[1], found[2], found[3], self.higher_first)
        setting.claim(self.words, Together((self.first, self.second)), form)


@dataclass(frozen=True)
class ScoreForm(Form[Pair]):
    left: str
    between: str
    right: str
    higher_first: bool

    def holds(self, content: Pair) -> bool:
        return self.print(content).text == self.left + self.between + self.right

    def print(self, content: Pair) -> Wording:
        left, right = sorted(content, reverse=True) if self.higher_first else content
        between = self.between
        if len(words := between.split()) > 1 and words[-1] == "to":  # "one try to two"
            between = between.replace(words[-2], noun_for(words[-2], plural=left != 1))
        # "five of 11" has digits only for being high.
        model = self.left if self.left.isalpha() and self.right[1:].isdecimal() else self.right
        return Wording(_like(self.left, left) + between + _like(model.lower(), right))


def _like(model: str, value: Decimal) -> str:
    if model.lower() not in SPELLED or value >= max(10, SPELLED[model.lower()] + 1) or value % 1:
        return f"{value:f}"
    word = spell(int(value)) if value else "none"
    return word.capitalize() if model[0].isupper() else word


@dataclass(frozen=True)
class PartScores(Statement):
    """ "25-21, 22-25, 25-19": as many as were played."""

    side: Role
    rival: Role

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        yield self.words, NUMBER

    def tell(self, setting: Setting) -> None:
        cells = [*self.side.find(CellValue)]
        if not (timeline := next((c.timeline for c in cells if c.timeline.sheet.name == SIDES), 0)):
            raise InputError(f"“{setting.text(self.words)}” needs the two sides of a match")
        assert isinstance(timeline, Timeline)
        dash = "–" if "–" in setting.text(self.words) else "-"
        setting.claim(self.words, ByPart(timeline, self.side, self.rival), PartsForm(dash))


@dataclass(frozen=True)
class ByPart(Query[tuple[Pair, ...]]):
    timeline: Timeline
    side: Role
    rival: Role

    def evaluate(self, cast: Cast) -> Value[tuple[Pair, ...]] | None:
        sheet = cast.sheet(self.timeline.sheet)
        cells = (
            [CellValue(self.timeline, self.side, c) for c in part_columns(sheet)] if sheet else []
        )
        pairs = (Together((cell, replace(cell, row=self.rival))) for cell in cells)
        played = [pair for pair in pairs if any(pair.content(cast) or ())]
        return Together(tuple(played)).evaluate(cast) if played else None


@dataclass(frozen=True)
class PartsForm(Form[tuple[Pair, ...]]):
    dash: str

    def holds(self, content: tuple[Pair, ...]) -> bool:
        return True

    def print(self, content: tuple[Pair, ...]) -> Wording:
        return Wording(", ".join(f"{own:f}{self.dash}{other:f}" for own, other in content))
