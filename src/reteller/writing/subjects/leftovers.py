"""Names that belong to the old subject and have no counterpart, so their clauses have to go."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reteller.documents.document import Part
from reteller.language.clauses import Kind
from reteller.language.dates import find_periods
from reteller.language.spans import Edit, Span
from reteller.statements.claims import Reading
from reteller.statements.date import PeriodForm
from reteller.tables.matches.details import details_of
from reteller.tables.table import Table

STANDING_APART = (Kind.CLAUSE, Kind.ASIDE, Kind.DEPENDENT, Kind.ADDITION)


def local_colour(reading: Reading, renames: Sequence[Edit], new: Table) -> Iterator[Span]:
    """Names that stand among the facts and tell none, such as the old town's main employer.

    One that the new table has too, as its title may have its source, is not the old subject's.
    """
    prose, shared = reading.document.prose, [cell.text for cell in details_of(new.grids).values()]
    news = {own.block for own in reading.passages if own.is_backed(own.sentence.root)}
    for passage in (own for own in reading.passages if own.block in news):
        # A sentence that gives the table's span of years holds of the new one too.
        if any(isinstance(claim.form, PeriodForm) for claim in passage.claims):
            continue
        for span in passage.strangers:
            clause = passage.sentence.clause_at(span).around(*STANDING_APART)
            is_renamed = any(span.overlaps(edit.span) for edit in renames)
            is_a_credit = prose[span.start - 1] == "(" or any(
                span.of(prose) in own for own in shared
            )
            if not (passage.is_backed(clause) or is_renamed or is_a_credit):
                yield span


def departed(reading: Reading, old: Table, new: Table) -> Iterator[Span]:
    """Names that only the old table has, in a form that no claim was found for."""
    gone, prose = _vocabulary(old) - _vocabulary(new), reading.document.prose
    gone -= set(re.findall(r"\b[a-z]+", prose))
    for passage in reading.passages:
        for token in passage.sentence.tokens:
            is_a_name = token.tag.startswith("NNP") and token.word in gone
            if is_a_name and not (passage.is_claimed(token.span) or find_periods(token.text)):
                yield token.span


def names_in_the_news(reading: Reading, table: Table) -> list[Span]:
    """Every mention of a name that the table lacks and that a heading or a past event has."""
    prose, known = reading.document.prose, _vocabulary(table)
    dates = [date.span for date in find_periods(prose)]
    names = {
        token.text
        for own in reading.passages
        if own.block.part is Part.HEADING or any(t.tag == "VBD" for t in own.sentence.tokens)
        for token in own.sentence.tokens
        if token.tag.startswith("NNP") or any(map(token.span.overlaps, own.strangers))
        if not own.is_claimed(token.span) and not any(map(token.span.overlaps, dates))
    }
    words = {word for name in names for word in name.split() if word.lower() not in known}
    tokens = (token for own in reading.passages for token in own.sentence.tokens)
    return [t.span for t in tokens if t.text[0].isupper() and not words.isdisjoint(t.text.split())]


def _vocabulary(table: Table) -> set[str]:
    labels = (h.label for sheet in table.sheets for h in (*sheet.rows, *sheet.columns))
    texts = (cell.text for sheet in table.sheets for cell in sheet.texts.values())
    notes = (sheet.notes for sheet in table.sheets)
    return set(re.findall(r"\w+", " ".join({*labels, *texts, *notes}).lower()))
