"""Check a text against any table."""

from __future__ import annotations

from itertools import product

from reteller.documents.document import Document
from reteller.query.cast import Cast
from reteller.reading.charts.checking import with_charts
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.findings import Check, judge
from reteller.reading.matches.match import scored_match
from reteller.reading.matches.reader import untrue_results
from reteller.reading.reader import read_statements
from reteller.reading.search.ranker import Ranker
from reteller.statements.claims import Reading
from reteller.statements.passages import told
from reteller.statements.statement import Habits
from reteller.tables.table import Table


def check_text(
    document: Document, table: Table, title: str = "", ranker: Ranker | None = None
) -> Check:
    reading, cast = read_for_checking(document, table, title, ranker)
    _add_results(reading, table, cast)
    check = judge(reading, cast)
    return with_charts(check, document, Witness(table, Evidence.HINT))


def _add_results(reading: Reading, table: Table, cast: Cast) -> None:
    """Both figures of a score are in the table, whichever side the text gives it to."""
    document = reading.document
    match = scored_match(table, document.prose)
    results = list(untrue_results(document, match)) if match else []
    for result, passage in product(results, reading.passages):
        if passage.sentence.span.holds(result.words):
            passage.claims = [c for c in passage.claims if not c.span.overlaps(result.words)]
            passage.faults = [f for f in passage.faults if not f.span.overlaps(result.words)]
            told(passage, document.prose, [result], cast, Habits())


def read_for_checking(
    document: Document, table: Table, title: str = "", ranker: Ranker | None = None
) -> tuple[Reading, Cast]:
    witness = Witness(table, Evidence.HINT)
    read = read_statements(document, witness, title, ranker=ranker)
    return Reading(document, read.passages), witness.cast
