"""What a table's values are worth to the reader of a text."""

from __future__ import annotations

from enum import Enum
from typing import TypeVar

from reteller.language.periods import Period
from reteller.query.cast import Cast
from reteller.query.queries import Query
from reteller.tables.table import Table

T = TypeVar("T")


class Evidence(Enum):
    PROOF = "proof"  # the text was written from this table, so a reading has to agree with it
    HINT = "hint"  # the text is being checked, and may be wrong
    PARTIAL = "partial"  # the text was written from an earlier table, some of which this may hold


class Witness:
    """`then` is the period that a text from an earlier table was about."""

    def __init__(self, table: Table, evidence: Evidence, then: Period | None = None) -> None:
        self.table, self.evidence, self.then = table, evidence, then
        self.cast = Cast(table=table)
        self._earlier = self.cast.after(then) if then else None

    @property
    def is_checking(self) -> bool:
        return self.evidence is Evidence.HINT

    @property
    def is_proof(self) -> bool:
        return self.evidence is Evidence.PROOF

    def seen(self, query: Query[T]) -> T | None:
        """What the text's author saw, as far as that is known."""
        if self.evidence is not Evidence.PARTIAL:
            return query.content(self.cast)
        return query.content(self._earlier) if self._earlier else None
