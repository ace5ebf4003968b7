"""Contest: "beat", "lost to", "drew with"."""

from __future__ import annotations

from dataclasses import dataclass

from reteller.language.words import same_case
from reteller.query.queries import Measure
from reteller.statements.claims import Wording
from reteller.statements.comparison import SignForm
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Contest(Statement):
    """`formula` is the subject's margin over its rival."""

    formula: Measure
    won: str
    lost: str
    drawn: str = ""

    def tell(self, setting: Setting) -> None:
        said = setting.text(self.words)
        draw = Wording(same_case(self.drawn, said)) if self.drawn else None
        setting.claim(self.words, self.formula, SignForm(said, self.won, self.lost, draw))
