"""A task's inputs, systems and scores, and how any system is run on one."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from tqdm import tqdm

from reteller.errors import InputError
from reteller.files import read_text
from reteller.lab.lines import Row, read_lines, write_lines
from reteller.lab.scores import Reduce, Scores, bootstrap

Item = TypeVar("Item")
System = Callable[[Sequence[Item]], Iterable[str]]


@dataclass(frozen=True)
class Task(Generic[Item]):
    items: Mapping[int, Item]  # by their lines in the split
    systems: Mapping[str, System[Item]]
    count: Callable[[str, Item], Sequence[float]]
    reduce: Reduce
    settings: Sequence[str]
    show: Callable[[Item], dict[str, str]]  # what a person has to see to judge a text, by heading
    invent: Callable[[Row], Item]  # from a suite's `case`

    def only(self, numbers: Iterable[int]) -> Task[Item]:
        return replace(self, items={number: self.items[number] for number in numbers})

    def outputs(self, system: str) -> dict[int, str]:
        """`system` is one of `systems`, or a file of outputs."""
        if system in self.systems:
            texts = self.systems[system](list(self.items.values()))
            return dict(zip(self.items, self._progress(texts, "writing"), strict=True))
        stored = self.stored(system)
        if missing := [number for number in self.items if number not in stored]:
            raise InputError(
                f"{system} lacks {len(missing)} of the texts, the first being number {missing[0]}"
            )
        return {number: stored[number] for number in self.items}

    def stored(self, name: str) -> dict[int, str]:
        """All the texts in a file of outputs."""
        if not (path := Path(name)).exists():
            raise InputError(f"{name} is neither a file nor one of: {', '.join(self.systems)}")
        if path.suffix == ".txt":
            return dict(enumerate(read_text(path).removesuffix("\n").split("\n")))
        rows = read_lines(path, keys=("id", "text"))
        for row in rows:
            if not isinstance(row["id"], int):
                raise InputError(f"{name} should give each id as a whole number")
            item = self.items.get(row["id"])
            if item and "input" in row and row["input"] != digest(item):
                raise InputError(f"{name} was written for other inputs: check --data and --split")
        return {row["id"]: str(row["text"]) for row in rows}

    def save(self, texts: Mapping[int, str], path: Path) -> None:
        """With a digest of each input, so that they can't be taken for another split's."""
        rows = (
            {"id": n, "text": text, "input": digest(self.items[n])} for n, text in texts.items()
        )
        write_lines(path, rows)

    def counts(self, texts: Mapping[int, str]) -> list[list[float]]:
        pairs = zip(self._progress(texts.values(), "scoring"), texts, strict=True)
        return [list(self.count(text, self.items[number])) for text, number in pairs]

    def score(self, texts: Mapping[int, str]) -> Scores:
        return bootstrap(self.counts(texts), self.reduce, self.settings)

    def _progress(self, texts: Iterable[str], doing: str) -> Iterable[str]:
        return tqdm(texts, doing, len(self.items), unit="text", mininterval=2, disable=None)


def one_by_one(write: Callable[[Item], str]) -> System[Item]:
    return lambda items: map(write, items)


def digest(*parts: object) -> str:
    return hashlib.sha256("".join(map(str, parts)).encode()).hexdigest()[:8]
