"""Check a text against any table."""

from __future__ import annotations

from reteller.documents.document import Document
from reteller.query.cast import Cast
from reteller.reading.charts.checking import with_charts
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.findings import Check, judge
from reteller.reading.reader import read_statements
from reteller.reading.search.ranker import Ranker
from reteller.statements.claims import Reading
from reteller.tables.table import Table


def check_text(
    document: Document, table: Table, title: str = "", ranker: Ranker | None = None
) -> Check:
    check = judge(*read_for_checking(document, table, title, ranker))
    return with_charts(check, document, Witness(table, Evidence.HINT))


def read_for_checking(
    document: Document, table: Table, title: str = "", ranker: Ranker | None = None
) -> tuple[Reading, Cast]:
    witness = Witness(table, Evidence.HINT)
    read = read_statements(document, witness, title, ranker=ranker)
    return Reading(document, read.passages), witness.cast
