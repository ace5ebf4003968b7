"""A training run's settings: its stages, batches and learning rate."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from reteller.lab.checked import Checked

JITTER = 0.1  # of a length, so that an example meets other neighbours in each epoch


class Stage(Checked):
    epochs: PositiveInt
    weights: Annotated[dict[str, PositiveFloat], Field(min_length=1)]  # of the model's losses
    patience: PositiveInt | None = None  # epochs without a lower validation loss that end it early


class Schedule(Checked):
    stages: Annotated[list[Stage], Field(min_length=1)]
    batch_words: PositiveInt  # for each process
    batch_size: PositiveInt | None = None  # the most examples, however short
    learning_rate: PositiveFloat  # Adam's
    decay: Annotated[float, Field(gt=0, le=1)] = 1.0  # of the learning rate, after each epoch
    warm_up: NonNegativeInt = 0  # steps
    anneal: bool = False  # the learning rate falls to 0 along a cosine, over all the stages
    clip: PositiveFloat = 5.0  # the gradient's norm
    bf16: bool = True  # where the processor has it
    seed: int = 0

    @property
    def losses(self) -> set[str]:
        return {name for stage in self.stages for name in stage.weights}

    def rate(self, step: int, epochs: float) -> float:
        """`epochs` are those done so far, with a fraction for the current one."""
        rate = (
            self.learning_rate * self.decay ** int(epochs) * min(1, (step + 1) / (self.warm_up + 1))
        )
        done = epochs / sum(stage.epochs for stage in self.stages)
        return rate * (1 + math.cos(math.pi * done)) / 2 if self.anneal else rate


def bucketed(
    lengths: Sequence[int], batch_words: int, seed: str, most: int | None = None
) -> list[list[int]]:
    """Examples of nearly one length go together, so that there is little padding."""
    chance = random.Random(seed)
    order = sorted(range(len(lengths)), key=lambda i: lengths[i] * (1 + JITTER * chance.random()))
    batches: list[list[int]] = []
    for index in order:
        size = len(batches[-1]) if batches else 0
        if size in (0, most) or (size + 1) * lengths[index] > batch_words:
            batches.append([])
        batches[-1].append(index)
    chance.shuffle(batches)
    return batches
