"""Proviso: words that stay for as long as a test holds. "homered", "a clean sheet"."""

from __future__ import annotations

from dataclasses import dataclass

from reteller.query.queries import Measure
from reteller.statements.claims import WhileTrue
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
            WhileTrue(setting.text(self.words)),
            setting.holder(self.words),
            is_substantive=not self.spare,
            spare=spare if self.spare else None,
            plainly=self.instead,
        )
