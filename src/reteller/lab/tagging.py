"""A tagger as a job for the trainer, from labelled words to one ONNX file."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from reteller.inference.tagger import FORMAT_VERSION, POINTER, UNKNOWN, Tagger, encode, features
from reteller.lab.export import export
from reteller.lab.settings import TaggerSettings
from reteller.lab.trainer import Examples
from reteller.networks.likelihood import IGNORED, surprise
from reteller.networks.tagger import TaggerNetwork

Batch = tuple[Tensor, list[Tensor]]


@dataclass(frozen=True)
class Labelled:
    """Words with a label for each head and a place to point to; `None` is "not known"."""

    words: Sequence[str]
    labels: Mapping[str, Sequence[str | None]]
    pointers: Sequence[int | None] = ()


class TaggerObjective(nn.Module):
    def __init__(
        self,
        examples: Sequence[Labelled],
        settings: TaggerSettings,
        vectors: Mapping[str, NDArray[np.float32]],
    ) -> None:
        """The vocabulary and the labels are those of `examples`, and the words of `vectors`."""
        super().__init__()
        counts = Counter(f for item in examples for word in item.words for f in features(word))
        common = {name for name, count in counts.items() if count >= settings.min_count}
        names = ["", *sorted(common | set(vectors))]
        self.vocabulary = {name: index for index, name in enumerate(names)}
        self.labels = {
            head: sorted({label for item in examples for label in item.labels[head] if label})
            for head in examples[0].labels
        }
        self.points, self.word_dropout = bool(examples[0].pointers), settings.word_dropout
        self.network = TaggerNetwork(
            vocabulary=len(names),
            heads=[len(labels) for labels in self.labels.values()],
            pointer=self.points,
            embedding=settings.embedding,
            hidden=settings.hidden,
            dropout=settings.dropout,
        )
        for word, vector in vectors.items():
            self.network.embedding.weight.data[self.vocabulary[word]] = torch.from_numpy(vector)

    def forward(self, batch: Batch, _: Mapping[str, float]) -> dict[str, Tensor]:
        inputs, targets = batch[0].clone(), batch[1]
        is_dropped = torch.rand(inputs.shape[:2], device=inputs.device) < self.word_dropout
        inputs[:, :, 0][is_dropped] = UNKNOWN
        losses = [
            surprise(logits.float().log_softmax(dim=2), target, IGNORED)
            for logits, target in zip(self.network(inputs), targets, strict=True)
        ]
        return {"labels": torch.stack(losses).sum()}

    def examples(self, labelled: Sequence[Labelled]) -> Examples:
        lengths = [len(item.words) for item in labelled]
        return Examples(lengths, lambda places: self._batch([labelled[place] for place in places]))

    def export(self, path: Path) -> Tagger:
        metadata = {
            "version": str(FORMAT_VERSION),
            "vocabulary": json.dumps(list(self.vocabulary), separators=(",", ":")),
            "labels": json.dumps(self.labels),
        }
        export(
            self.network.cpu(),
            lambda inputs: [logits.softmax(dim=2) for logits in self.network(inputs)],
            {"features": torch.zeros(1, 5, 4, dtype=torch.long)},
            [*self.labels, *([POINTER] if self.points else [])],
            metadata,
            path,
        )
        return Tagger(path)

    def _batch(self, group: Sequence[Labelled]) -> Batch:
        def padded(rows: Sequence[Sequence[int | None]]) -> Tensor:
            known = [torch.tensor([IGNORED if i is None else i for i in row]) for row in rows]
            return nn.utils.rnn.pad_sequence(known, batch_first=True, padding_value=IGNORED)

        inputs = [torch.from_numpy(encode(item.words, self.vocabulary)) for item in group]
        targets = []
        for head, labels in self.labels.items():
            number = {label: index for index, label in enumerate(labels)}
            targets.append(padded([[number.get(x or "") for x in e.labels[head]] for e in group]))
        if self.points:
            targets.append(padded([item.pointers for item in group]))
        return nn.utils.rnn.pad_sequence(inputs, batch_first=True), targets
