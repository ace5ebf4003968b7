"""Examples a second in a whole training step, beside the network's bare forward and backward.

python benchmarks/training.py

The inputs are random, at the mean sizes of RotoWire's documents and of its sentences.
"""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch

from reteller.inference.sources import RESERVED
from reteller.lab.schedule import Schedule, Stage
from reteller.lab.trainer import Examples, Job, Trainer, has_bf16
from reteller.networks.biaspect import BiAspectNetwork, BiAspectSettings, Table
from reteller.networks.objectives import Batch, BiAspectObjectives
from reteller.networks.records import FIELDS

VOCABULARY, STEPS = 5_000, 3
ONE_OBJECTIVE = {"content": 1.0}


class Size(NamedTuple):
    batch: int
    rows: int
    columns: int
    words: int


DOCUMENTS, SENTENCES = Size(16, 28, 22, 337), Size(64, 2, 3, 26)
CASES = {
    "documents, 600 wide, 2 layers": (DOCUMENTS._replace(batch=8), 600, 2),
    "documents, 256 wide, 2 layers": (DOCUMENTS, 256, 2),
    "documents, 128 wide, 1 layer": (DOCUMENTS, 128, 1),
    "sentences, 256 wide, 2 layers": (SENTENCES, 256, 2),
}


def random_batch(size: Size) -> Batch:
    def words(*shape: int) -> torch.Tensor:
        return torch.randint(len(RESERVED), VOCABULARY, (size.batch, *shape))

    table = Table(words(size.rows, size.columns, FIELDS), words(size.rows * size.columns, 1))
    text, unused = words(size.words), torch.empty(0)
    return Batch(table, text, words(size.words, 1), table, text, unused, unused)


def seconds_each(step: Callable[[], object]) -> float:
    step()
    start = time.perf_counter()
    for _ in range(STEPS):
        step()
    return (time.perf_counter() - start) / STEPS


def speeds(size: Size, width: int, layers: int, *, bf16: bool) -> str:
    settings = BiAspectSettings(embedding=width, width=width, layers=layers, dropout=0.3)
    network = BiAspectNetwork(settings, entries=VOCABULARY, written=VOCABULARY)
    model, batch = BiAspectObjectives(network, "forced"), random_batch(size)
    stages = [Stage(epochs=1, weights=ONE_OBJECTIVE)]
    schedule = Schedule(stages=stages, batch_words=1, learning_rate=1e-3, bf16=bf16)

    def bare() -> None:
        with torch.autocast("cpu", torch.bfloat16, bf16):
            loss = model(batch, ONE_OBJECTIVE)["content"]
        loss.backward()

    with tempfile.TemporaryDirectory() as folder:
        job = Job(model, Examples([], lambda _: batch), lambda _: {})
        trainer = Trainer(job, schedule, Path(folder), "benchmark")
        whole, peer = map(seconds_each, (lambda: trainer.step(batch, ONE_OBJECTIVE), bare))
    return f"{'bf16' if bf16 else 'fp32'} {size.batch / whole:6.1f} ({peer / whole:.0%} of bare)"


def main() -> None:
    precisions = dict.fromkeys([False, has_bf16(torch.device("cpu"))])
    for name, case in CASES.items():
        print(f"{name:<32}", *(speeds(*case, bf16=bf16) for bf16 in precisions), flush=True)


if __name__ == "__main__":
    main()
