"""Proviso: words that stay for as long as a test holds. "homered", "a clean sheet"."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from reteller.query.queries import Measure
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Proviso(Statement):
    """Their clause goes when it fails or, if they are `spare`, they alone give way to `instead`."""

    formula: Measure
    spare: bool = False
    instead: str = ""

    def tell(self, setting: Setting) -> None:
        places = setting.places(self.words)
        spare = self.words if self.instead else setting.sentence.gap(places)
        setting.claim(
            self.words,
            self.formula,
            ProvisoForm(setting.text(self.words)),
            setting.holder(self.words),
            is_substantive=not self.spare,
            spare=spare if self.spare else None,
            plainly=self.instead,
        )


@dataclass(frozen=True)
class ProvisoForm(Form[Decimal]):
    said: str

    def holds(self, content: Decimal) -> bool:
        return bool(content)

    def print(self, content: Decimal) -> Wording | None:
        return Wording(self.said) if content else None
