"""The hierarchical record encoder: a BiLSTM along each row, and another down the rows."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor, nn

from reteller.networks.recurrent import BiLSTM, pick

FIELDS = 4  # entity, type, value and home/away


class RecordBank(NamedTuple):
    records: Tensor  # R: (batch, records, width), row after row, with the padding last
    mask: Tensor  # (batch, records)
    table: Tensor  # (batch, width)


class RecordEncoder(nn.Module):
    def __init__(self, embedding: int, width: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.along_rows = BiLSTM(FIELDS * embedding, width, layers, dropout)
        self.down_rows = BiLSTM(width, width, layers, dropout)

    def forward(self, records: Tensor, mask: Tensor) -> RecordBank:
        """`records` are r_ij = [e; t; v; f], as (batch, rows, columns, 4 × embedding)."""
        batch = records.shape[0]
        cells, rows = self.along_rows(records.flatten(0, 1), mask.flatten(0, 1))
        _, table = self.down_rows(rows.reshape(batch, -1, rows.shape[-1]), mask[:, :, 0])
        bank, mask = _closed_up(cells.reshape(batch, -1, cells.shape[-1]), mask.flatten(1))
        return RecordBank(bank, mask, table)


def _closed_up(cells: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """A short row's padding would otherwise stand between the records that the fusion reads."""
    places, counts = torch.arange(mask.shape[1], device=mask.device), mask.sum(dim=1, keepdim=True)
    order = torch.where(mask, places, places + mask.shape[1]).argsort(dim=1)
    longest = counts.max()
    return pick(cells, order[:, :longest]), places[:longest] < counts
