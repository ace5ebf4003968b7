"""Train a tagger on labelled words, and export it as one ONNX file."""

from __future__ import annotations

import io
import json
import random
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from reteller.files import write_atomically
from reteller.inference.tagger import FORMAT_VERSION, POINTER, UNKNOWN, encode, features
from reteller.networks.tagger import TaggerNetwork

IGNORED = -100
Batch = tuple[Tensor, list[Tensor]]


@dataclass(frozen=True)
class Labelled:
    """Words with a label for each head and a place to point to; `None` is "not known"."""

    words: Sequence[str]
    labels: Mapping[str, Sequence[str | None]]
    pointers: Sequence[int | None] = ()


@dataclass(frozen=True, kw_only=True)
class TaggerSettings:
    embedding: int = 64
    hidden: int = 128
    dropout: float = 0.2
    word_dropout: float = 0.06  # teaches the network what to do with a word it doesn't know
    min_count: int = 3
    epochs: int = 5
    batch_words: int = 2000
    learning_rate: float = 4e-3
    seed: int = 0


@dataclass
class TaggerTraining:
    examples: Sequence[Labelled]
    settings: TaggerSettings
    vectors: Mapping[str, NDArray[np.float32]] = field(default_factory=dict)
    counted: Sequence[Labelled] = ()  # those that the vocabulary is taken from, if not all

    def __post_init__(self) -> None:
        torch.manual_seed(self.settings.seed)
        counts = Counter(
            f for item in self.counted or self.examples for w in item.words for f in features(w)
        )
        common = {name for name, count in counts.items() if count >= self.settings.min_count}
        names = ["", *sorted(common | set(self.vectors))]
        self.vocabulary = {name: index for index, name in enumerate(names)}
        self.labels = {
            head: sorted({label for item in self.examples for label in item.labels[head] if label})
            for head in self.examples[0].labels
        }
        self.points = bool(self.examples[0].pointers)
        self.network = TaggerNetwork(
            vocabulary=len(names),
            heads=[len(labels) for labels in self.labels.values()],
            pointer=self.points,
            embedding=self.settings.embedding,
            hidden=self.settings.hidden,
            dropout=self.settings.dropout,
        )
        for word, vector in self.vectors.items():
            self.network.embedding.weight.data[self.vocabulary[word]] = torch.from_numpy(vector)

    def run(self) -> None:
        settings, shuffler = self.settings, random.Random(self.settings.seed)
        batches = self._batches()
        steps = [b for _ in range(settings.epochs) for b in shuffler.sample(batches, len(batches))]
        optimiser = torch.optim.Adam(self.network.parameters(), fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, settings.learning_rate, total_steps=len(steps), pct_start=0.1
        )
        self.network.train()
        for batch in (progress := tqdm(steps, desc="training", unit="batch", mininterval=2)):
            optimiser.zero_grad()
            loss = self._loss(batch)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)

    def export(self, path: Path) -> None:
        heads = [*self.labels, *([POINTER] if self.points else [])]
        buffer = io.BytesIO()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # only the tracing exporter keeps the LSTM one node
            torch.onnx.export(
                _Probabilities(self.network).eval(),
                (torch.zeros(1, 5, 4, dtype=torch.long),),
                buffer,  # type: ignore[arg-type]
                input_names=["features"],
                output_names=heads,
                dynamic_axes={name: {1: "words"} for name in ["features", *heads]},
                dynamo=False,
            )
        model = onnx.load_from_string(buffer.getvalue())
        _store_in_half_precision(model)
        metadata = {
            "version": str(FORMAT_VERSION),
            "vocabulary": json.dumps(list(self.vocabulary), separators=(",", ":")),
            "labels": json.dumps(self.labels),
        }
        onnx.helper.set_model_props(model, metadata)
        write_atomically(path, model.SerializeToString())

    def _batches(self) -> list[Batch]:
        """Examples of nearly one length go together, so that there is hardly any padding."""
        groups: list[list[Labelled]] = [[]]
        for example in sorted(self.examples, key=lambda item: len(item.words)):
            if len(groups[-1]) * len(example.words) >= self.settings.batch_words:
                groups.append([])
            groups[-1].append(example)
        return [self._batch(group) for group in groups]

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

    def _loss(self, batch: Batch) -> Tensor:
        inputs, targets = batch[0].clone(), batch[1]
        inputs[:, :, 0][torch.rand(inputs.shape[:2]) < self.settings.word_dropout] = UNKNOWN
        losses = [
            nn.functional.cross_entropy(logits.flatten(0, 1), target.flatten(), reduction="sum")
            / (target != IGNORED).sum().clamp(min=1)
            for logits, target in zip(self.network(inputs), targets, strict=True)
        ]
        return torch.stack(losses).sum()


class _Probabilities(nn.Module):
    def __init__(self, network: TaggerNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: Tensor) -> list[Tensor]:
        return [logits.softmax(dim=2) for logits in self.network(inputs)]


def _store_in_half_precision(model: onnx.ModelProto) -> None:
    """Halve the file. The runtime casts the weights back once, as it loads them."""
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT:
            name, half = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
