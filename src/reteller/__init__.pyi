from .api import Outcome, check, learn, read_table, simplify, summarize, write, write_batch
from .errors import (
    InputError,
    LimitError,
    MissingExtraError,
    ModelError,
    RetellerError,
    TableError,
)
from .files import File
from .reading.findings import Check, Finding
from .rewriting.result import Link, Rewrite
from .tables.table import Cell, Table
from .writing.report import Answer, Choice, HeatMap, LeftOut, Question, Report
from .writing.styles.style import Style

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
