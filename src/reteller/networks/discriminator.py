"""AdvST's adversary (Logeswaran et al. 2018): are these the states of a table's own text?"""

from __future__ import annotations

from typing import NamedTuple

from torch import Tensor, nn
from torch.func import functional_call

from reteller.networks.recurrent import BiLSTM


class Written(NamedTuple):
    states: Tensor  # the decoder's: (batch, n, width)
    mask: Tensor  # (batch, n)
    table: Tensor  # the mean of its record bank: (batch, width)

    def detached(self) -> Written:
        return Written(*(tensor.detach() for tensor in self))


class Discriminator(nn.Module):
    """The logit is l · W φ(h) + v · φ(h), where φ is a BiLSTM and l is the table."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.reader = BiLSTM(width, width, layers=1, dropout=0)
        self.projection = nn.Linear(width, width, bias=False)  # W
        self.realism = nn.Linear(width, 1)  # v

    def forward(self, states: Tensor, mask: Tensor, table: Tensor) -> Tensor:
        _, read = self.reader(states, mask)
        logits: Tensor = (table * self.projection(read)).mean(dim=1) + self.realism(read)[:, 0]
        return logits.float()

    def own_loss(self, real: Written, generated: Written) -> Tensor:
        """Teaches only the discriminator. A real text beside the wrong table is false too."""
        real, generated = real.detached(), generated.detached()
        misplaced = real._replace(table=generated.table)
        false = (_mistaken(self(*generated)) + _mistaken(self(*misplaced))) / 2
        return (_mistaken(-self(*real)) + false) / 2

    def writers_loss(self, generated: Written) -> Tensor:
        """Teaches only the network that wrote, so that one optimiser can serve both sides."""
        frozen = {name: weights.detach() for name, weights in self.named_parameters()}
        inputs = generated._replace(table=generated.table.detach())
        return _mistaken(-functional_call(self, frozen, tuple(inputs)))


def _mistaken(logits: Tensor) -> Tensor:
    """−log P(false), on average."""
    return nn.functional.softplus(logits).mean()
