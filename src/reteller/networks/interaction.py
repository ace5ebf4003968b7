"""Interactive attention between the record bank R and the reference bank W: equations 3 to 6."""

from __future__ import annotations

import torch
from torch import Tensor

from reteller.networks.attention import masked


def interact(
    records: Tensor, record_mask: Tensor, words: Tensor, word_mask: Tensor
) -> tuple[Tensor, Tensor]:
    """(batch, Lx, width) and (batch, K, width) -> C^R and log A^W.

    The results are (batch, Lx, 2 × width) and (batch, K, Lx): each the paper's, transposed. Each
    softmax runs over the axis that its product sums, so C^W and C^R are weighted averages.
    """
    affinity = words @ records.transpose(1, 2)  # L = RᵀW
    over_records = masked(affinity, record_mask[:, None]).float().log_softmax(dim=2)  # (3)
    over_words = masked(affinity.transpose(1, 2), word_mask[:, None]).softmax(dim=2)  # (4)
    suitable = over_records.exp() @ records  # (5) C^W = R A^W
    return over_words @ torch.cat([words, suitable], dim=2), over_records  # (6) [W; C^W] A^R
