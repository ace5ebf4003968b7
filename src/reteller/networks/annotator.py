"""A pretrained encoder with heads that label each word, parse the sentence and link its figures."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from torch import Tensor, nn

from reteller.networks.tagger import Pointer

CASES = 4  # lower case, a capital first, all capitals, no letters
NARROW = 48  # the rank of what a figure implies: few examples teach it, so it is kept simple
FAR = -1e4  # the logit of padding


class Predictions(NamedTuple):
    labels: list[Tensor]  # logits for each head, (batch, words, labels)
    arcs: Tensor  # logits of each word's governor, (batch, words, words); the root's is itself
    standing: Tensor  # the logit of being standing text, (batch,)
    about: Tensor  # logits that each word names a label of each figure, (batch, figures, words)
    implied: Tensor  # the meaning of the label that a figure is of, (batch, figures, meaning)


class AnnotatorNetwork(nn.Module):
    """A word's state is that of its first piece. The encoder is uncased, so case is added.

    Two heads link a figure to a table's labels. `about` picks out the words that say whose it is
    and what it measures. `implied` stands for a label that no word names: Actual, for "spent".
    Any word is treated as a figure, so that a direction or a rank finds its labels too.
    """

    def __init__(self, encoder: nn.Module, width: int, heads: Mapping[str, int], meaning: int):
        super().__init__()
        self.encoder = encoder
        self.case = nn.Embedding(CASES, width)
        nn.init.zeros_(self.case.weight)
        self.hidden = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Dropout(0.1))
        self.heads = nn.ModuleDict({name: nn.Linear(width, size) for name, size in heads.items()})
        self.arcs = Pointer(width, 192)
        self.standing = nn.Linear(width, 1)
        self.about = Pointer(width, 192)
        self.implied = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(width, NARROW), nn.Linear(NARROW, meaning)
        )

    def forward(self, pieces: Tensor, cases: Tensor, starts: Tensor) -> Predictions:
        """`pieces` and `cases` are (batch, pieces), `starts` (batch, words). All pad with 0."""
        embedded = self.encoder.get_input_embeddings()(pieces) + self.case(cases)  # type: ignore[operator]
        states = self.encoder(inputs_embeds=embedded, attention_mask=pieces > 0)[0]
        words = states.gather(1, starts[:, :, None].expand(-1, -1, states.shape[2]))
        words = words + self.hidden(words)
        is_word = (starts > 0).float()
        padding = FAR * (1 - is_word[:, None])
        pooled = (words * is_word[:, :, None]).sum(dim=1) / is_word.sum(dim=1, keepdim=True)
        return Predictions(
            [head(words) for head in self.heads.values()],
            self.arcs(words) + padding,
            self.standing(pooled)[:, 0],
            self.about(words),
            self.implied(words),
        )
