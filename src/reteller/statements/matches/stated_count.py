"""A count of a match as a checker reads it: "twice" holds of 2 alone."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from reteller.statements.claims import Form, Wording
from reteller.statements.level import Level
from reteller.statements.matches.feat import FeatForm, Shape
from reteller.statements.statement import Setting


@dataclass(frozen=True)
class StatedCount(Level):
    shape: Shape = ""
    said: Decimal = Decimal(0)

    def tell(self, setting: Setting) -> None:
        text = setting.text(self.words)
        spells = not text[0].isdigit()
        printer = FeatForm(text, self.shape, "none" if spells else "0", spells)
        setting.claim(self.words, self.formula, StatedForm(self.said, printer), figure=self.formula)


@dataclass(frozen=True)
class StatedForm(Form[Decimal]):
    said: Decimal
    printer: FeatForm

    def holds(self, content: Decimal) -> bool:
        return content == self.said

    def print(self, content: Decimal) -> Wording | None:
        return self.printer.print(content)
