"""`check`."""

from __future__ import annotations

from dataclasses import replace

from reteller.api.inputs import grids_of, table_of
from reteller.documents.formats import Text, read_document
from reteller.domains import recognise
from reteller.errors import InputError
from reteller.reading.findings import Check
from reteller.tables.reading import TableSource
from reteller.tables.turning import turned_for
from reteller.tables.warnings import cell_warnings


def check(
    text: Text, table: TableSource, *, title: str | None = None, season: TableSource | None = None
) -> Check:
    """Say which claims of `text` are true, false or unsupported.

    `title` is the table's. For a game, `season` lists results and fixtures.
    """
    # Imported here, so that writing from a saved style starts without it.
    from reteller.reading.checking import check_text

    document = read_document(text)
    read = table_of(document, table)
    if found := recognise(read, document.prose):
        domain, subject = found
        checked = domain.check(subject, document, () if season is None else grids_of(season))
        return replace(checked, warnings=[*read.warnings, *checked.warnings])
    if season is not None:
        raise InputError("a season is for a game, and this table is none")
    read = turned_for(read, document.prose)
    warnings = [*read.warnings, *cell_warnings(read.sheets)]
    return replace(check_text(document, read, title or ""), table=read, warnings=warnings)
