"""Record encoders: the paper's hierarchical one, and the two that its baselines use.

Each takes r_ij = [e; t; v; f], as (batch, rows, columns, 4 × embedding), and its mask.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn

from reteller.networks.recurrent import BiLSTM, mean_of, pick

FIELDS = 4  # entity, type, value and home/away

RecordEncoding = Literal["hierarchical", "flat", "mlp"]


class RecordBank(NamedTuple):
    records: Tensor  # R: (batch, records, width), row after row, with the padding last
    mask: Tensor  # (batch, records)
    table: Tensor  # (batch, width)


class HierarchicalEncoder(nn.Module):
    """A BiLSTM along each row, and another down the rows."""

    def __init__(self, embedding: int, width: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.along_rows = BiLSTM(FIELDS * embedding, width, layers, dropout)
        self.down_rows = BiLSTM(width, width, layers, dropout)

    def forward(self, records: Tensor, mask: Tensor) -> RecordBank:
        batch = records.shape[0]
        cells, rows = self.along_rows(records.flatten(0, 1), mask.flatten(0, 1))
        _, table = self.down_rows(rows.reshape(batch, -1, rows.shape[-1]), mask[:, :, 0])
        bank, mask = _closed_up(cells.reshape(batch, -1, cells.shape[-1]), mask.flatten(1))
        return RecordBank(bank, mask, table)


class FlatEncoder(nn.Module):
    """One BiLSTM over all the records, as in Wang et al. 2019."""

    def __init__(self, embedding: int, width: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.along_records = BiLSTM(FIELDS * embedding, width, layers, dropout)

    def forward(self, records: Tensor, mask: Tensor) -> RecordBank:
        records, mask = _closed_up(records.flatten(1, 2), mask.flatten(1))
        bank, table = self.along_records(records, mask)
        return RecordBank(bank, mask, table)


class MLPEncoder(nn.Module):
    """Each record by itself, and their mean for the table, as in Wiseman et al. 2017."""

    def __init__(self, embedding: int, width: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(FIELDS * embedding, width), nn.ReLU())
        for _ in range(layers - 1):
            self.layers.extend([nn.Dropout(dropout), nn.Linear(width, width), nn.ReLU()])

    def forward(self, records: Tensor, mask: Tensor) -> RecordBank:
        bank, mask = _closed_up(self.layers(records.flatten(1, 2)), mask.flatten(1))
        return RecordBank(bank, mask, mean_of(bank, mask))


ENCODERS = {"hierarchical": HierarchicalEncoder, "flat": FlatEncoder, "mlp": MLPEncoder}


def _closed_up(cells: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """A short row's padding would otherwise stand between the records that a BiLSTM reads."""
    places, counts = torch.arange(mask.shape[1], device=mask.device), mask.sum(dim=1, keepdim=True)
    order = torch.where(mask, places, places + mask.shape[1]).argsort(dim=1)
    longest = counts.max()
    return pick(cells, order[:, :longest]), places[:longest] < counts
