"""Goal: what one goal did to the score. "levelled for Colne", "put Harwich ahead"."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from reteller.language.agreement import possessive_for
from reteller.language.numbers import ordinal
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
    minute: Measure | None = None  # with this, the words are a whole clause

    def tell(self, setting: Setting) -> None:
        query = Together((self.side, self.lead, self.scorer, *filter(None, [self.minute])))
        setting.claim(self.words, query, GoalForm(self.is_infinitive), setting.holder(self.words))


@dataclass(frozen=True)
class GoalForm(Form[tuple[Any, ...]]):
    is_infinitive: bool

    def holds(self, content: tuple[Any, ...]) -> bool:
        return True

    def print(self, content: tuple[Any, ...]) -> Wording:
        side, lead, scorer, *minute = content
        words = self._what_it_did(side, lead)
        return Wording(
            f"{scorer} {words} in the {ordinal(int(minute[0]))} minute" if minute else words
        )

    def _what_it_did(self, side: str, lead: Decimal) -> str:
        past, its = "" if self.is_infinitive else "ed", possessive_for(side, "'")
        if lead < 0:
            return f"pull{past} one back for {side}"
        if lead > 1:
            return f"extend{past} {side}{its} lead"
        return f"put {side} ahead" if lead else f"level{past and 'led'} for {side}"
