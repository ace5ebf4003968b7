"""Epithet: "the hosts", "the winners", "at home to"."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from reteller.language.words import same_case
from reteller.query.cast import Cast
from reteller.query.queries import Measure, Query, Value
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Epithet(Statement):
    """The sign of `formula` chooses `up` or `down`. Where it has none, `name` is said."""

    formula: Measure
    up: str
    down: str
    name: Query[str] | None = None

    def tell(self, setting: Setting) -> None:
        form = EpithetForm(setting.text(self.words), self.up, self.down)
        query = SignOrName(self.formula, self.name)
        setting.claim(self.words, query, form, setting.holder(self.words), is_substantive=False)


@dataclass(frozen=True)
class SignOrName(Query[Decimal | str]):
    formula: Measure
    name: Query[str] | None

    def evaluate(self, cast: Cast) -> Value[Decimal | str] | None:
        sign = self.formula.evaluate(cast)
        if sign and sign.content:
            return Value(sign.content.compare(0), sign.cells)
        return self.name.evaluate(cast) if self.name else None


@dataclass(frozen=True)
class EpithetForm(Form[Decimal | str]):
    said: str
    up: str
    down: str

    def holds(self, content: Decimal | str) -> bool:
        return True

    def print(self, content: Decimal | str) -> Wording:
        text = content if isinstance(content, str) else self.up if content > 0 else self.down
        return Wording(same_case(text, self.said[:1]))
