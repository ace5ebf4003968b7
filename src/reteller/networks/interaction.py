"""Interactive attention between the record bank R and the reference bank W: equations 3 to 6.

R is (batch, Lx, width) and W is (batch, K, width). Each result is the paper's, transposed. Each
softmax runs over the axis that its product sums, so C^W and C^R are weighted averages.
"""

from __future__ import annotations

import torch
from torch import Tensor

from reteller.networks.attention import masked


class Interaction:
    def __init__(self, records: Tensor, record_mask: Tensor, words: Tensor, word_mask: Tensor):
        self.records, self.words, self.word_mask = records, words, word_mask
        self.affinity = words @ records.transpose(1, 2)  # L = RᵀW
        # (3) log A^W: (batch, K, Lx)
        self.pointers = masked(self.affinity, record_mask[:, None]).float().log_softmax(dim=2)

    def interactive(self) -> Tensor:
        """C^R: (batch, Lx, 2 × width)."""
        suitable = self.pointers.exp() @ self.records  # (5) C^W = R A^W
        return self._over_words() @ torch.cat([self.words, suitable], dim=2)  # (6) [W; C^W] A^R

    def coattention(self) -> Tensor:
        """W A^R, with no attention over attention: (batch, Lx, width)."""
        return self._over_words() @ self.words

    def _over_words(self) -> Tensor:
        """(4) A^R: (batch, Lx, K)."""
        return masked(self.affinity.transpose(1, 2), self.word_mask[:, None]).softmax(dim=2)
