"""Continuity: "still", "again", "remained", which say that their clause held a period ago too."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from reteller.language.clauses import Kind
from reteller.query.cast import Cast
from reteller.query.queries import Query, Value
from reteller.statements.account import OF_OLD_FIGURES
from reteller.statements.claims import Claim, Fault, WhileTrue
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Continuity(Statement):
    """Its words stay if the directions and ranks after them are as in the period before."""

    instead: str = ""  # plainer words, for when they are not: "was" for "remained"

    def tell(self, setting: Setting) -> None:
        sentence = setting.sentence
        clause = sentence.clause_at(self.words)
        reach = sentence.span_of(clause.around(Kind.PREDICATE, Kind.ADDITION).places)
        lasting = [
            claim
            for claim in setting.passage.claims
            if claim.is_substantive and not claim.figure and reach.holds(claim.span)
        ]
        spare = self.words if self.instead else sentence.gap(setting.places(self.words))
        if lasting:
            form = WhileTrue(setting.text(self.words))
            options = {"is_substantive": False, "spare": spare, "plainly": self.instead}
            setting.claim(self.words, AsBefore(tuple(lasting)), form, clause, **options)
        else:
            fault = Fault(self.words, clause, OF_OLD_FIGURES, spare, self.instead)
            setting.passage.faults.append(fault)


@dataclass(frozen=True)
class AsBefore(Query[bool]):
    claims: Sequence[Claim] = field(default=())

    def evaluate(self, cast: Cast) -> Value[bool] | None:
        said = [[_wording(claim, when) for claim in self.claims] for when in (cast, cast.after(1))]
        is_dated = all(any(t.sheet.periods for t in c.query.timelines()) for c in self.claims)
        return Value(is_dated and all(said[0]) and said[0] == said[1], ())


def _wording(claim: Claim, cast: Cast) -> str | None:
    value = claim.query.evaluate(cast)
    wording = claim.form.print(value.content) if value else None
    return wording.text if wording else None
