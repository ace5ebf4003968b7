"""`check`."""

from __future__ import annotations

from dataclasses import replace

from reteller.api.inputs import table_of
from reteller.documents.formats import Text, read_document
from reteller.domains.basketball.box_scores import game_in
from reteller.domains.basketball.checking import check_recap
from reteller.reading.findings import Check
from reteller.tables.reading import TableSource
from reteller.tables.turning import turned_for
from reteller.tables.warnings import cell_warnings


def check(text: Text, table: TableSource, *, title: str | None = None) -> Check:
    """Say which claims of `text` are true, false or unsupported. `title` is the table's."""
    from reteller.reading.checking import check_text  # a saved style has no use for it

    document = read_document(text)
    read = table_of(document, table)
    if game := game_in(read, document.prose):
        return replace(check_recap(document, game), table=game.table, warnings=read.warnings)
    read = turned_for(read, document.prose)
    warnings = [*read.warnings, *cell_warnings(read.sheets)]
    return replace(check_text(document, read, title or ""), table=read, warnings=warnings)
