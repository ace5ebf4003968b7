"""Contest: "beat", "lost to", "drew with"."""

from __future__ import annotations

from dataclasses import dataclass

from reteller.language.words import same_case
from reteller.query.queries import Measure, Together
from reteller.statements.claims import Wording
from reteller.statements.comparison import SignForm, WhileSized
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Contest(Statement):
    """`formula` is the subject's margin over its rival.

    Words that say more than who won, such as "routed", stay for as long as `holds_while` does.
    """

    formula: Measure
    won: str
    lost: str
    drawn: str = ""
    holds_while: Measure | None = None

    def tell(self, setting: Setting) -> None:
        said = setting.text(self.words)
        draw = Wording(same_case(self.drawn, said)) if self.drawn else None
        form = SignForm(said, self.won, self.lost, draw)
        clause = setting.holder(self.words)
        if self.holds_while:
            both = Together((self.formula, self.holds_while))
            setting.claim(self.words, both, WhileSized(form), clause)
        else:
            setting.claim(self.words, self.formula, form, clause)
