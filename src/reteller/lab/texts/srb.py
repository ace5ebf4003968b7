"""The semantic-relevance network as a job for the trainer."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from reteller.errors import InputError
from reteller.inference.entities import anonymised, entities_in
from reteller.inference.sessions import DECODER, ENCODER
from reteller.inference.sources import RESERVED, UNKNOWN, pad
from reteller.inference.srb import FORMAT_VERSION, TASK, as_read, numbered, split
from reteller.lab.export import export, stamped
from reteller.lab.settings import SRBPreset, TextData
from reteller.lab.texts.corpus import TextPair, has_split, read_texts
from reteller.lab.texts.vectors import start_from_vectors
from reteller.lab.trainer import Examples, Job
from reteller.networks.srb import SRBNetwork

Units = tuple[list[str], list[str]]  # of a source and its target
MOST_HELD_OUT = 0.1  # of the training pairs, if there is no validation split


def srb_job(preset: SRBPreset, data: Path) -> Job:
    train, valid = _splits(data, preset.data)
    counts = Counter(unit for pair in train for units in pair for unit in units)
    words = [unit for unit, _ in counts.most_common(preset.data.vocabulary)]
    entries = [*RESERVED, *words]
    network = SRBNetwork(preset.network, len(entries))
    if preset.vectors:
        start_from_vectors(network.embedding.weight.data[len(RESERVED) :], words, preset.vectors)

    def export_to(folder: Path) -> dict[str, float]:
        _export(network.cpu().eval(), entries, preset, folder)
        return {}

    copying = preset.network.copying
    return Job(
        network, _examples(train, entries, copying), export_to, _examples(valid, entries, copying)
    )


def filtered(pairs: Sequence[TextPair], data: TextData) -> Iterator[tuple[str, str]]:
    """The paper's filters: by score, duplicates, and length."""
    scored = [
        (p.source, target) for p in pairs if p.scores(data.least_score) for target in p.targets
    ]
    for pair in dict.fromkeys(scored) if data.deduplicate else scored:
        if all(len(split(text, data.unit)) <= data.longest for text in pair):
            yield pair


def _splits(folder: Path, data: TextData) -> list[list[Units]]:
    train = list(filtered(read_texts(folder, "train"), data))
    if has_split(folder, "valid"):
        valid = list(filtered(read_texts(folder, "valid"), data))[: data.held_out]
    else:
        held_out = max(1, min(data.held_out, int(MOST_HELD_OUT * len(train))))
        train, valid = train[:-held_out], train[-held_out:]
    if not train or not valid:
        raise InputError(f"the preset's filters leave a split of {folder} without a pair")
    return [
        [_units(*pair, data) for pair in tqdm(pairs, "reading", mininterval=2, delay=2)]
        for pairs in (train, valid)
    ]


def _units(source: str, target: str, data: TextData) -> Units:
    symbols = entities_in(source, data.entities) if data.entities else {}
    read = partial(as_read, unit=data.unit, lower_case=data.lower_case)
    return read(anonymised(source, symbols)), read(anonymised(target, symbols))


def _examples(pairs: Sequence[Units], entries: Sequence[str], copying: bool) -> Examples:
    known = {entry: number for number, entry in enumerate(entries)}

    def batch(places: Sequence[int]) -> tuple[Tensor, Tensor]:
        sources = pad([numbered(pairs[n][0], pairs[n][0], known) for n in places])
        targets = pad([numbered(pairs[n][1], pairs[n][0], known) for n in places])
        targets = targets if copying else np.where(targets < len(known), targets, UNKNOWN)
        return torch.from_numpy(sources), torch.from_numpy(targets)

    return Examples([len(source) + len(target) for source, target in pairs], batch)


def _export(network: SRBNetwork, entries: list[str], preset: SRBPreset, folder: Path) -> None:
    """The gate feeds back into the encoder, so that is a single step too."""

    def encode(word: Tensor, beta: Tensor, hidden: Tensor, cell: Tensor) -> list[Tensor]:
        gated, beta, state = network.encoder.step(network.embed(word), beta, (hidden, cell))
        return [gated, network.start(gated[:, 0])[0], beta, *state]

    def decode(
        last: Tensor, hidden: Tensor, cell: Tensor, bank: Tensor, source: Tensor
    ) -> list[Tensor]:
        predicted, state = network.step(last, (hidden, cell), bank, source)
        return [predicted.words, predicted.attention, *state]

    layers, width = preset.network.layers, preset.network.width
    word, source = torch.full((2, 1), UNKNOWN), torch.full((2, 3), UNKNOWN)
    state = {name: torch.zeros(layers, 2, width) for name in ("hidden", "cell")}
    both, following = (
        stamped(FORMAT_VERSION, network.embedding.weight),
        ["next_hidden", "next_cell"],
    )
    inputs = {"last": word, **state, "bank": torch.zeros(2, 3, width), "source": source}
    export(network, decode, inputs, ["predicted", "alpha", *following], both, folder / DECODER)
    settings = preset.data.model_dump(include={"unit", "lower_case", "entities", "longest"})
    settings["attention"] = preset.network.attention
    settings |= {"search": asdict(preset.decoding), "state": [layers, width], "entries": entries}
    export(
        network,
        encode,
        {"word": word, "beta": torch.ones(2, 1, 1), **state},
        ["gated", "start", "next_beta", *following],
        both | {"task": TASK, "settings": json.dumps(settings)},
        folder / ENCODER,
    )
