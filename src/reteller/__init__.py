"""Write this period's report in last period's words, each fact traced to a cell."""

from reteller.api import Outcome, check, learn, read_table, simplify, summarize, write, write_batch
from reteller.errors import (
    InputError,
    LimitError,
    MissingExtraError,
    ModelError,
    RetellerError,
    TableError,
)
from reteller.files import File
from reteller.reading.findings import Check, Finding
from reteller.rewriting.result import Link, Rewrite
from reteller.tables.table import Cell, Table
from reteller.writing.report import Answer, Choice, HeatMap, LeftOut, Question, Report
from reteller.writing.style import Style

__all__ = [
    "Answer",
    "Cell",
    "Check",
    "Choice",
    "File",
    "Finding",
    "HeatMap",
    "InputError",
    "LeftOut",
    "LimitError",
    "Link",
    "MissingExtraError",
    "ModelError",
    "Outcome",
    "Question",
    "Report",
    "RetellerError",
    "Rewrite",
    "Style",
    "Table",
    "TableError",
    "check",
    "learn",
    "read_table",
    "simplify",
    "summarize",
    "write",
    "write_batch",
]
