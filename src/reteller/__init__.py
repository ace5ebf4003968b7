"""Write this period's report in last period's words, each fact traced to a cell."""

from reteller.api import check, read_table, simplify, summarize, write
from reteller.claims.findings import Check, Finding
from reteller.errors import (
    InputError,
    LimitError,
    MissingExtraError,
    ModelError,
    RetellerError,
    TableError,
)
from reteller.rewriting.result import Link, Rewrite
from reteller.tables.table import Cell, Table
from reteller.writing.report import Choice, HeatMap, LeftOut, Report

__all__ = [
    "Cell",
    "Check",
    "Choice",
    "Finding",
    "HeatMap",
    "InputError",
    "LeftOut",
    "LimitError",
    "Link",
    "MissingExtraError",
    "ModelError",
    "Report",
    "RetellerError",
    "Rewrite",
    "Table",
    "TableError",
    "check",
    "read_table",
    "simplify",
    "summarize",
    "write",
]
