"""What `reteller evaluate` needs of a task, and how any system is run on one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from tqdm import tqdm

from reteller.errors import InputError
from reteller.files import read_text
from reteller.lab.lines import read_lines
from reteller.lab.scores import Scores, bootstrap

Item = TypeVar("Item")
System = Callable[[Sequence[Item]], Iterable[str]]


@dataclass(frozen=True)
class Task(Generic[Item]):
    items: Mapping[int, Item]  # by their lines in the split
    systems: Mapping[str, System[Item]]
    count: Callable[[str, Item], Sequence[float]]
    reduce: Callable[[Sequence[float]], dict[str, float]]
    settings: Sequence[str]

    def outputs(self, system: str) -> dict[int, str]:
        """`system` is one of `systems`, or a file of outputs."""
        if system in self.systems:
            texts = self.systems[system](list(self.items.values()))
            return dict(zip(self.items, self._progress(texts, "writing"), strict=True))
        if not Path(system).exists():
            raise InputError(f"{system} is neither a file nor one of: {', '.join(self.systems)}")
        stored = _read_outputs(Path(system))
        if missing := [number for number in self.items if number not in stored]:
            raise InputError(
                f"{system} lacks {len(missing)} of the texts, the first being number {missing[0]}"
            )
        return {number: stored[number] for number in self.items}

    def score(self, texts: Mapping[int, str]) -> Scores:
        pairs = zip(self._progress(texts.values(), "scoring"), texts, strict=True)
        counts = [self.count(text, self.items[number]) for text, number in pairs]
        return bootstrap(counts, self.reduce, self.settings)

    def _progress(self, texts: Iterable[str], doing: str) -> Iterable[str]:
        return tqdm(texts, doing, len(self.items), unit="text", mininterval=2, disable=None)


def one_by_one(write: Callable[[Item], str]) -> System[Item]:
    return lambda items: map(write, items)


def _read_outputs(path: Path) -> dict[int, str]:
    if path.suffix == ".txt":
        return dict(enumerate(read_text(path).removesuffix("\n").split("\n")))
    return {row["id"]: str(row["text"]) for row in read_lines(path, keys=("id", "text"))}
