"""Content manipulation as a job for the trainer, for documents and for sentences alike."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from reteller.inference.sources import (
    PAD,
    Encoded,
    Numbers,
    Source,
    Vocabulary,
    Wording,
    pad,
    pad_sources,
)
from reteller.lab.export import export_biaspect
from reteller.lab.reconstruction import reconstruction_bleus
from reteller.lab.schedule import Stage
from reteller.lab.settings import BiAspectPreset
from reteller.lab.trainer import Examples, Job
from reteller.networks.biaspect import BiAspectNetwork, Table
from reteller.networks.likelihood import IGNORED
from reteller.networks.objectives import Batch, BiAspectObjectives


@dataclass(frozen=True, eq=False)
class Described:
    """A table with the text that was written for it. `source.example` is that text, too."""

    source: Source
    wording: Wording
    told: Sequence[int] = ()  # the records that the text gives


@dataclass(frozen=True)
class Instance:
    own: Described  # x and y_aux
    example: Described  # x' and y'
    pointers: Mapping[int, int] = field(default_factory=dict)  # from words of y' to records of x


def biaspect_job(
    preset: BiAspectPreset, train: Sequence[Instance], valid: Sequence[Instance]
) -> Job:
    vocabulary = _vocabulary(train, preset.data.min_count)
    network = BiAspectNetwork(
        preset.network, entries=len(vocabulary.entries), written=vocabulary.written
    )
    for weights in network.parameters() if preset.objectives.initial_std else ():
        torch.nn.init.normal_(weights, std=preset.objectives.initial_std or 0)
    network.embedding.weight.data[PAD] = 0
    examples = as_examples(train, vocabulary)

    def export(folder: Path) -> dict[str, float]:
        sample = examples.batch([0, 0])
        export_biaspect(network, vocabulary, preset, (sample.table, sample.example), folder)
        return {}

    own = as_examples([Instance(d, d) for d in dict.fromkeys(i.own for i in valid)], vocabulary)

    def measure(stage: Stage) -> dict[str, float]:
        return reconstruction_bleus(network, own) if "style" in stage.weights else {}

    objectives = BiAspectObjectives(network, preset.objectives.pseudo_text, preset.training.losses)
    return Job(objectives, examples, export, as_examples(valid, vocabulary), measure)


def _vocabulary(instances: Sequence[Instance], min_count: int) -> Vocabulary:
    described = dict.fromkeys(instance.own for instance in instances)
    return Vocabulary.build(
        (d.source for d in described), (d.wording for d in described), min_count
    )


def as_examples(instances: Sequence[Instance], vocabulary: Vocabulary) -> Examples:
    described = dict.fromkeys(d for i in instances for d in (i.own, i.example))
    sources = {d: vocabulary.encode(d.source) for d in described}
    texts = {d: vocabulary.number(d.wording) for d in described}

    def tensors(group: Sequence[Described]) -> tuple[Table, torch.Tensor, torch.Tensor]:
        fields, words, example = map(torch.from_numpy, pad_sources([sources[d] for d in group]))
        return Table(fields, words), example, torch.from_numpy(pad([texts[d] for d in group]))

    def batch(places: Sequence[int]) -> Batch:
        group = [instances[place] for place in places]
        table, _, text = tensors([instance.own for instance in group])
        example_table, example, example_text = tensors([instance.example for instance in group])
        told = pad([_told(i.own, sources[i.own]) for i in group])
        pointers = pad([_pointers(i) for i in group], IGNORED)
        return Batch(
            table,
            text,
            example,
            example_table,
            example_text,
            *map(torch.from_numpy, (told, pointers)),
        )

    lengths = [len(i.example.source.example) + len(i.own.wording) for i in instances]
    return Examples(lengths, batch)


def _told(described: Described, encoded: Encoded) -> Numbers:
    return np.isin(np.arange(len(encoded.record_words)), described.told).astype(np.int64)


def _pointers(instance: Instance) -> Numbers:
    pointers = np.full(len(instance.example.source.example), IGNORED, dtype=np.int64)
    pointers[list(instance.pointers)] = list(instance.pointers.values())
    return pointers
