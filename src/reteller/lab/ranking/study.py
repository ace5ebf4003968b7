"""Which texts the judges rank, and the key that says who wrote each."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reteller.errors import InputError
from reteller.lab.checked import Stored
from reteller.lab.tasks import Task
from reteller.lab.texts.corpus import detokenised

QUESTIONS = {
    "Fidelity": "Is all that it says borne out by the table or the source?",
    "Style": "Does it keep the example's wording?",
    "Fluency": "Does it read well?",
}
LETTERS = "bcdfghjkmnpqrstvwxz"  # no spreadsheet takes such a code for a number or a date
CODE_LENGTH = 6


class Key(Stored):
    aspects: list[str]
    inputs: dict[int, dict[str, str]]  # by their lines in the split: each system's code


class Question(NamedTuple):
    shown: dict[str, str]  # the input, by heading
    texts: dict[str, str]  # by code


def draw_study(
    task: Task[Any], systems: Sequence[str], count: int, seed: int
) -> tuple[list[Question], Key]:
    """Inputs are drawn from those that every file of outputs has a text for."""
    names = _names(systems)
    files = [task.stored(system) for system in systems if system not in task.systems]
    shared = [number for number in task.items if all(number in texts for texts in files)]
    if len(shared) < count:
        raise InputError(f"the systems share {len(shared)} inputs, fewer than --count {count}")
    task = task.only(random.Random(seed).sample(shared, count))
    # Spacing would give a system away.
    outputs = {
        name: {n: detokenised(" ".join(text.split())) for n, text in task.outputs(system).items()}
        for name, system in names.items()
    }
    # Seeded by the texts too, so that another study's key fits none of these sheets.
    codes = _codes(len(names) * count, random.Random(f"{seed} {outputs}"))
    inputs = {number: {name: codes.pop() for name in names} for number in task.items}
    questions = [
        Question(task.show(item), {c: outputs[name][number] for name, c in inputs[number].items()})
        for number, item in task.items.items()
    ]
    aspects = [name for name in QUESTIONS if name != "Style" or "Example" in questions[0].shown]
    return questions, Key(aspects=aspects, inputs=inputs)


def _names(systems: Sequence[str]) -> Mapping[str, str]:
    if len(set(systems)) < 2:
        raise InputError("a ranking needs two different systems or more")
    short = {Path(system).name.split(".")[0]: system for system in systems}
    return short if len(short) == len(set(systems)) else {system: system for system in systems}


def _codes(count: int, chance: random.Random) -> list[str]:
    codes: dict[str, None] = {}
    while len(codes) < count:
        codes["".join(chance.choices(LETTERS, k=CODE_LENGTH))] = None
    return list(codes)
