"""A doubt as one line of a style's file, and back, so that it lasts until it is settled."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.query.aggregates import RowCount
from reteller.query.labels import Label
from reteller.query.measures import Negated
from reteller.query.nodes import Naming, Node, formula_of
from reteller.query.parsing import parse_formula
from reteller.query.sorts import Sort
from reteller.reading.scene import Doubt
from reteller.statements.account import Gap
from reteller.statements.statement import Statement
from reteller.tables.table import Table
from reteller.writing.questions import WORTH_ASKING
from reteller.writing.script import Script
from reteller.writing.styles.statement_entries import pointer_to, words_at
from reteller.writing.styles.stored import Fields

READINGS = Sort.NUMBER | Sort.ROWS | Sort.WORDS | Sort.DATE
PLACES = 3  # of a probability


def doubt_entries(script: Script, sentence: Span, naming: Naming) -> Iterator[dict[str, Any]]:
    """An entry for each of the sentence's doubts that some table could make a question of."""
    names = {name: node for node, name in naming.roles.items()}
    for doubt in (doubt for doubt in script.doubts if sentence.holds(doubt.words)):
        chances = [round(float(chance), PLACES) for _, chance in doubt.readings]
        rivals = sum(chances[1:]) + doubt.unbound if doubt.is_taken else sum(chances)
        entry = {
            "words": pointer_to(doubt.words, script.example.prose, sentence),
            "readings": [formula_of(query, naming) for query, _ in doubt.readings],
            "chances": chances,
            "chance_of_none": round(float(doubt.unbound), PLACES),
        } | ({} if doubt.is_taken else {"left_out": True})
        if rivals >= WORTH_ASKING and is_open(doubt, script.statements[sentence]):
            with suppress(InputError):  # a reading that no formula says can't be an answer
                doubt_in(entry, script.example.prose, sentence, script.table, names)
                yield entry


def doubt_in(
    entry: object, prose: str, sentence: Span, table: Table, names: Mapping[str, Node]
) -> Doubt:
    fields = Fields(entry, "words", "readings", "chances", "chance_of_none", "left_out")
    formulas, chances = (fields.get(key, list[Any]()) for key in ("readings", "chances"))
    is_in_step = len(formulas) == len(chances) > 0
    if not is_in_step or not all(isinstance(chance, int | float) for chance in chances):
        raise ValueError("a doubt needs readings, and a chance for each")
    queries = [parse_formula(str(formula), table, READINGS, names) for formula in formulas]
    return Doubt(
        words_at("words", fields.data.get("words"), prose, sentence),
        list(zip(queries, chances, strict=True)),
        not fields.get("left_out", False),
        fields.get("chance_of_none", 0.0),
    )


def is_open(doubt: Doubt, statements: Sequence[Statement]) -> bool:
    """A user who has corrected the statement has settled the doubt."""
    if not doubt.is_taken:
        return any(isinstance(own, Gap) and own.words.overlaps(doubt.words) for own in statements)
    first = doubt.readings[0][0]
    told = next(first.parts()) if isinstance(first, Label | Negated | RowCount) else first
    return any(told in own.walk() for own in statements)
