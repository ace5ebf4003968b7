"""Exclusion: the "only" of "only Quay and Mill fell", in a text that is being checked.

For writing, such a sentence is a `Listing`, which is printed afresh.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass

from reteller.language.words import join_words
from reteller.query.roles import Named
from reteller.query.selections import Rows, Those
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Exclusion(Statement):
    formula: Those
    named: tuple[Named, ...]

    def tell(self, setting: Setting) -> None:
        form = ExclusionForm(frozenset(row.heading.words for row in self.named))
        setting.claim(self.words, self.formula, form)


@dataclass(frozen=True)
class ExclusionForm(Form[Rows]):
    named: Set[tuple[str, ...]]  # the words of the rows' labels

    def holds(self, content: Rows) -> bool:
        return {row.words for row in content} == self.named

    def print(self, content: Rows) -> Wording:
        return Wording(join_words([row.label for row in content]) if content else "none")
