"""The annotator's losses. Each is taken over the words for which a sentence has an answer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss
from torch.nn.utils.rnn import pad_sequence

from reteller.inference.annotator import PART, PARTS, RELATION, ROLE, ROLES, TAG
from reteller.inference.pieces import Pieces
from reteller.lab.annotator.links import NOT_KNOWN, link_targets
from reteller.lab.annotator.marks import MarkedSentence
from reteller.lab.annotator.teaching import RELATIONS, TAGS
from reteller.lab.trainer import Examples
from reteller.networks.annotator import FAR, AnnotatorNetwork, Predictions

HEADS: Mapping[str, Sequence[str]] = {TAG: TAGS, RELATION: RELATIONS, ROLE: ROLES, PART: PARTS}


class Batch(NamedTuple):
    inputs: list[Tensor]  # pieces, cases, starts
    allowed: dict[str, Tensor]  # for each head, which labels are right: (batch, words, labels)
    arcs: Tensor  # likewise, (batch, words, words)
    standing: Tensor  # 1, 0 or NOT_KNOWN, (batch,)
    about: Tensor  # likewise, (batch, words, words)
    label_meanings: Tensor  # (batch, labels, meaning)
    implied: Tensor  # 1, 0 or NOT_KNOWN, (batch, words, labels)


class AnnotatorObjective(nn.Module):
    def __init__(self, network: AnnotatorNetwork, pieces: Pieces, table: NDArray[np.int8]) -> None:
        super().__init__()
        self.network, self.pieces, self.table = network, pieces, table

    def forward(self, batch: Batch, weights: Mapping[str, float]) -> dict[str, Tensor]:
        found: Predictions = self.network(*batch.inputs)
        losses = {
            head: _choice_loss(logits, batch.allowed[head])
            for head, logits in zip(HEADS, found.labels, strict=True)
        }
        losses["arcs"] = _choice_loss(found.arcs, batch.arcs)
        losses["standing"] = _binary_loss(found.standing[:, None], batch.standing[:, None])
        losses["about"] = _binary_loss(found.about, batch.about)
        logits = found.implied @ batch.label_meanings.transpose(1, 2)
        losses["implied"] = _choice_loss(logits + FAR * (batch.implied < 0), batch.implied > 0)
        return {name: losses[name] for name in weights}

    def examples(self, sentences: Sequence[MarkedSentence]) -> Examples:
        lengths = [len(self.pieces.encode(sentence.words).pieces) for sentence in sentences]
        return Examples(lengths, lambda places: self._batch([sentences[i] for i in places]))

    def _batch(self, group: Sequence[MarkedSentence]) -> Batch:
        encoded = zip(*(self.pieces.encode(sentence.words) for sentence in group), strict=True)
        inputs = [pad_sequence(list(map(torch.tensor, rows)), batch_first=True) for rows in encoded]
        meanings = (self.pieces.meanings(own.labels or [""], self.table) for own in group)
        labels = pad_sequence(list(map(torch.from_numpy, meanings)), batch_first=True)
        size = inputs[-1].shape
        allowed = {head: np.zeros((*size, len(names)), bool) for head, names in HEADS.items()}
        arcs = np.zeros((*size, size[1]), bool)
        about, implied = (
            np.full((*size, n), NOT_KNOWN, np.float32) for n in (size[1], labels.shape[1])
        )
        for row, sentence in enumerate(group):
            for head, choices in sentence.choices.items():
                for place, choice in enumerate(choices):
                    allowed[head][row, place, [HEADS[head].index(name) for name in choice]] = True
            arcs[row, range(len(sentence.governors)), list(sentence.governors)] = True
            for place, of_words, of_labels in link_targets(sentence, self.pieces, self.table):
                about[row, place, : len(of_words)] = of_words
                implied[row, place, : len(of_labels)] = of_labels
        return Batch(
            inputs,
            {head: torch.from_numpy(right) for head, right in allowed.items()},
            torch.from_numpy(arcs),
            torch.tensor(
                [NOT_KNOWN if s.is_standing is None else s.is_standing for s in group]
            ).float(),
            torch.from_numpy(about),
            labels,
            torch.from_numpy(implied),
        )


def _choice_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """Minus the log of the chance of all right labels together, a word."""
    is_known = allowed.any(dim=2)
    logs = logits[is_known].float().log_softmax(dim=1).masked_fill(~allowed[is_known], FAR)
    return -logs.logsumexp(dim=1).sum() / is_known.sum().clamp(min=1)


def _binary_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Summed over the last axis, and averaged over the others."""
    is_known = targets != NOT_KNOWN
    total = binary_loss(logits[is_known].float(), targets[is_known], reduction="sum")
    return total / is_known.any(dim=-1).sum().clamp(min=1)
