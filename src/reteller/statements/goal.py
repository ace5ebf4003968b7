"""Goal: what one goal did to the score. "levelled for Colne", "put Harwich ahead"."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from reteller.language.agreement import possessive_for
from reteller.query.queries import Measure, Query, Together
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Goal(Statement):
    """`lead` is that of the scorer's side once it is in. How it was scored, no table says."""

    scorer: Query[str]
    side: Query[str]
    lead: Measure
    is_infinitive: bool = False  # after "saw him"

    def tell(self, setting: Setting) -> None:
        query = Together((self.side, self.lead, self.scorer))
        clause = setting.sentence.clause_at(self.words)
        setting.claim(self.words, query, GoalForm(self.is_infinitive), clause)


@dataclass(frozen=True)
class GoalForm(Form[tuple[Any, ...]]):
    is_infinitive: bool

    def holds(self, content: tuple[Any, ...]) -> bool:
        return True

    def print(self, content: tuple[Any, ...]) -> Wording:
        side, lead, _ = content
        past = "" if self.is_infinitive else "ed"
        if lead < 0:
            return Wording(f"pull{past} one back for {side}")
        if lead > 1:
            return Wording(f"extend{past} {side}{possessive_for(side, chr(39))} lead")
        return Wording(f"put {side} ahead" if lead else f"level{past and 'led'} for {side}")
