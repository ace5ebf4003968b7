"""Check a text against any table."""

from __future__ import annotations

from reteller.documents.document import Document
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.findings import Check, judge
from reteller.reading.reader import read_statements
from reteller.statements.claims import Reading
from reteller.tables.table import Table


def check_text(document: Document, table: Table, title: str = "") -> Check:
    witness = Witness(table, Evidence.HINT)
    return judge(
        Reading(document, read_statements(document, witness, title).passages), witness.cast
    )
