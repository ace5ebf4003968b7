"""Feat: what someone did in a match, as a count. "a goal", "twice", "a brace", "3-under"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from reteller.language.numbers import ORDINALS, SPELLED, ordinal, spell
from reteller.language.spans import Edit, Span
from reteller.language.tokens import NUMBER
from reteller.language.words import same_case
from reteller.statements.claims import Form, Wording
from reteller.statements.level import Level
from reteller.statements.statement import Setting

Shape = Literal["", "times", "haul", "ordinal", "thirds", "par"]
HAULS = {1: "a goal", 2: "a brace", 3: "a hat-trick"}


@dataclass(frozen=True)
class Feat(Level):
    """A count of nothing takes its words with it, unless `zero` has a word for that."""

    shape: Shape = ""
    noun: Span | None = None  # that agrees with it
    zero: str = ""

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        yield self.words, {"times": "RB", "ordinal": "JJ", "haul": "NN"}.get(self.shape, NUMBER)

    def tell(self, setting: Setting) -> None:
        said, noun = setting.text(self.words), self.noun
        is_counting = (
            not self.shape and self.zero != "0" and setting.prose[self.words.start - 1] != "("
        )
        spells = not said[0].isdigit() or (
            setting.habits.spells_small and (setting.old(self.formula) or 0) >= 10 and is_counting
        )
        # Repair leaves an abbreviation as it is, so "RBIs" is seen to here.
        coded = (
            Edit(noun, setting.text(noun)) if noun and setting.text(noun)[:2].isupper() else None
        )
        form = FeatForm(said, self.shape, self.zero, spells, coded)
        setting.claim(
            self.words, self.formula, form, counts=None if coded else noun, figure=self.formula
        )


@dataclass(frozen=True)
class FeatForm(Form[Decimal]):
    said: str
    shape: Shape
    zero: str
    spells: bool  # counts below ten
    coded_noun: Edit | None = None

    def holds(self, content: Decimal) -> bool:
        return bool(content or self.zero or self.shape == "par")

    def print(self, content: Decimal) -> Wording | None:
        if not self.holds(content) or (content < 0 and self.shape != "par"):
            return None
        text = self._text(content) if content or self.shape == "par" else self.zero
        around: tuple[Edit, ...] = ()
        if noun := self.coded_noun:
            around = (Edit(noun.span, noun.text.removesuffix("s") + "s" * (content != 1)),)
        return Wording(same_case(text, self.said[:1]), around)

    def _text(self, value: Decimal) -> str:
        whole, said = int(value), self.said.lower()
        match self.shape:
            case "times":
                return {1: "once", 2: "twice"}.get(whole) or f"{self._count(value)} times"
            case "haul":
                return HAULS.get(whole) or f"{self._count(value)} goals"
            case "ordinal":
                return ordinal(whole, in_words=said in ORDINALS)
            case "thirds" if value % 1:  # a box score's 6.1 innings are six and a third
                return f"{whole or ''} {int(value % 1 * 10)}/3".strip()
            case "par":
                return self._to_par(value)
        return said if value == 1 and said in ("a", "an") else self._count(value)

    def _count(self, value: Decimal) -> str:
        limit = max(10, SPELLED.get(self.said.lower(), 0) + 1)
        is_spelled = self.spells and value < limit and not value % 1
        return spell(int(value)) if is_spelled else f"{value.normalize():,f}"

    def _to_par(self, value: Decimal) -> str:
        joint = "-" if "-" in self.said else " "
        if not value:
            return f"even{joint}par"
        ending = re.search(r"[- ]par$|$", self.said)
        way = "under" if value < 0 else "over"
        return f"{self._count(abs(value))}{joint}{way}{ending[0] if ending else ''}"
