from .batches import write_batch
from .checking import check
from .inputs import read_table
from .rewriting import simplify, summarize
from .workers import Outcome
from .writing import Engine, learn, write

__all__ = [
    "Engine",
    "Outcome",
    "check",
    "learn",
    "read_table",
    "simplify",
    "summarize",
    "write",
    "write_batch",
]
