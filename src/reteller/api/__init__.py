"""The verbs: each reads its inputs, chooses the domain, and wires the stages."""

from reteller.api.batches import Outcome, write_batch
from reteller.api.checking import check
from reteller.api.inputs import read_table
from reteller.api.rewriting import simplify, summarize
from reteller.api.writing import learn, write
from reteller.domains.domain import Engine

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
