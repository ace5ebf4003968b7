"""`check`."""

from __future__ import annotations

from dataclasses import replace

from reteller.api.inputs import read_table
from reteller.documents.formats import Text, read_document
from reteller.domains.basketball.box_scores import game_in
from reteller.domains.basketball.checking import check_recap
from reteller.reading.checking import check_text
from reteller.reading.findings import Check
from reteller.tables.reading import TableSource
from reteller.tables.turning import turned_for


def check(text: Text, table: TableSource, *, title: str | None = None) -> Check:
    """Say which claims of `text` are true, false or unsupported. `title` is the table's."""
    document, read = read_document(text), read_table(table)
    if game := game_in(read, document.prose):
        return replace(check_recap(document, game), table=game.table)
    read = turned_for(read, document.prose)
    return replace(check_text(document, read, title or ""), table=read)
