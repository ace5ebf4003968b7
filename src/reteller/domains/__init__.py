"""Kinds of table that reteller knows more about than their labels say. The core names none."""

from __future__ import annotations

from importlib.resources import files
from typing import Any

from reteller.domains.basketball.domain import Basketball
from reteller.domains.domain import Domain
from reteller.domains.sport.domain import MAIN_FILE, Sport
from reteller.tables.table import Table

_FOLDERS = sorted(files(__package__).iterdir(), key=lambda folder: folder.name)
DOMAINS: list[Domain[Any]] = [
    Basketball(),
    *(Sport(folder) for folder in _FOLDERS if (folder / MAIN_FILE).is_file()),
]
FORMATS = [read for domain in DOMAINS for read in domain.formats]


def recognise(
    table: Table, text: str, example_table: Table | None = None
) -> tuple[Domain[Any], Any] | None:
    """The first domain that knows the table, and what it makes of it."""
    found = ((domain, domain.recognise(table, text, example_table)) for domain in DOMAINS)
    return next(((domain, subject) for domain, subject in found if subject), None)


def objection(table: Table, text: str) -> str:
    return next(filter(None, (domain.objection(table, text) for domain in DOMAINS)), "")
