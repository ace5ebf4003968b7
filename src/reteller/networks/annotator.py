"""A pretrained encoder with heads that label each word, parse the sentence and link its figures."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from reteller.networks.tagger import Pointer

CASES = 4  # lower case, a capital first, all capitals, no letters
VIEWS = 3  # of a figure: enough for its measure, its row and its section to be found apart
FAR = -1e4  # the logit of padding


class Predictions(NamedTuple):
    labels: list[Tensor]  # logits for each head, (batch, words, labels)
    arcs: Tensor  # logits of each word's governor, (batch, words, words); the root's is itself
    standing: Tensor  # the logit of being standing text, (batch,)
    attention: Tensor  # (batch, words, VIEWS, words)
    queries: Tensor  # (batch, words, VIEWS, meaning)


class AnnotatorNetwork(nn.Module):
    """A word's state is that of its first piece. The encoder is uncased, so case is added.

    A figure is linked to the label l of a table by

        logit(l) = max over views v of (Σ_j attention(v, j) · meaning(j) + query(v)) · meaning(l)

    where meanings are fixed unit vectors. The sum finds a label that the sentence names, however
    rare its words. The query supplies one that the sentence only implies: Actual, for "spent".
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
        self.views = nn.ModuleList(Pointer(width, 48) for _ in range(VIEWS))
        self.queries = nn.Linear(width, VIEWS * meaning)
        self.sureness = nn.Linear(width, VIEWS)
        nn.init.constant_(self.sureness.bias, 3.0)

    def forward(self, pieces: Tensor, cases: Tensor, starts: Tensor) -> Predictions:
        """`pieces` and `cases` are (batch, pieces), `starts` (batch, words). All pad with 0."""
        embedded = self.encoder.get_input_embeddings()(pieces) + self.case(cases)  # type: ignore[operator]
        states = self.encoder(inputs_embeds=embedded, attention_mask=pieces > 0)[0]
        words = states.gather(1, starts[:, :, None].expand(-1, -1, states.shape[2]))
        words = words + self.hidden(words)
        is_word = (starts > 0).float()
        padding = FAR * (1 - is_word[:, None])
        pooled = (words * is_word[:, :, None]).sum(dim=1) / is_word.sum(dim=1, keepdim=True)
        attention = torch.stack([(view(words) + padding).softmax(2) for view in self.views], dim=2)
        return Predictions(
            [head(words) for head in self.heads.values()],
            self.arcs(words) + padding,
            self.standing(pooled)[:, 0],
            attention * (3 * self.sureness(words))[:, :, :, None],
            self.queries(words).unflatten(2, (VIEWS, -1)),
        )
