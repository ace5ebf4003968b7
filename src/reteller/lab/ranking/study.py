"""Which texts the judges rank, and the key that says who wrote each."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reteller.errors import InputError
from reteller.lab.checked import Stored
from reteller.lab.tasks import Task
from reteller.lab.texts.corpus import detokenised, unescaped

QUESTIONS = {
    "Fidelity": "Is all that it says borne out by the table or the source?",
    "Style": "Does it keep the example's wording?",
    "Fluency": "Does it read well?",
}
TABLE = "Table"
LETTERS = "bcdfghjkmnpqrstvwxz"  # no spreadsheet takes such a code for a number or a date
CODE_LENGTH = 6


Codes = dict[int, dict[str, str]]  # for each input, by its line in the split: each system's code


class Key(Stored):
    aspects: list[str]
    judges: list[Codes]  # each has codes of their own, so that no sheet can count twice


class Question(NamedTuple):
    shown: dict[str, str]  # the input, by heading
    texts: dict[str, str]  # by system


def draw_study(
    task: Task[Any], systems: Sequence[str], *, count: int, judges: int, seed: int
) -> tuple[dict[int, Question], Key]:
    """Inputs are drawn from those that every file of outputs has a text for."""
    names = _names(systems)
    files = [task.stored(system) for system in systems if system not in task.systems]
    shared = [number for number in task.items if all(number in texts for texts in files)]
    if len(shared) < count:
        raise InputError(f"the systems share {len(shared)} inputs, fewer than --count {count}")
    task = task.only(random.Random(seed).sample(shared, count))
    outputs = {name: task.outputs(system) for name, system in names.items()}
    questions = {
        number: _blinded(task.show(item), {name: outputs[name][number] for name in names})
        for number, item in task.items.items()
    }
    # Seeded by the texts too, so that another study's key fits none of these sheets.
    codes = _codes(random.Random(f"{seed} {outputs}"))
    has_style = all("Example" in question.shown for question in questions.values())
    return questions, Key(
        aspects=[name for name in QUESTIONS if has_style or name != "Style"],
        judges=[
            {number: {name: next(codes) for name in names} for number in questions}
            for _ in range(judges)
        ],
    )


def _blinded(shown: dict[str, str], texts: dict[str, str]) -> Question:
    """Spacing would give a system away, and so would capitals in a corpus that has none."""
    is_lower = "".join(shown.values()).islower()
    return Question(
        {heading: text if heading == TABLE else _evened(text) for heading, text in shown.items()},
        {name: _evened(text.lower() if is_lower else text) for name, text in texts.items()},
    )


def _evened(text: str) -> str:
    return detokenised(re.sub(r"' s\b", "'s", " ".join(unescaped(text).split())))


def _names(systems: Sequence[str]) -> Mapping[str, str]:
    if len(set(systems)) < 2:
        raise InputError("a ranking needs two different systems or more")
    short = {Path(system).name.split(".")[0]: system for system in systems}
    return short if len(short) == len(set(systems)) else {system: system for system in systems}


def is_a_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and set(text) <= set(LETTERS)


def _codes(chance: random.Random) -> Iterator[str]:
    given = set()
    while True:
        if (code := "".join(chance.choices(LETTERS, k=CODE_LENGTH))) not in given:
            given.add(code)
            yield code
