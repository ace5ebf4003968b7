"""Casting scores from the bi-aspect network: which records suit each slot of the example."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from reteller.domains.basketball.network.records import GameRecords, Slot
from reteller.domains.basketball.network.slots import example_words, said_in_recap
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.reading.reader import Recap
from reteller.domains.game import Game, Player
from reteller.errors import InputError
from reteller.inference.biaspect import BiAspectModel
from reteller.inference.sessions import ENCODER
from reteller.inference.sources import Source
from reteller.writing.report import HeatMap

PACKAGED = Path(__file__).parents[1] / "models" / "biaspect"
# What a casting is worth, on the scale of casting.py.
A_TOLD_RECORD = 48.0
ALL_POINTERS = 3.0


def load_model(folder: Path = PACKAGED) -> BiAspectModel:
    if not (folder / ENCODER).is_file():
        raise InputError(f"{folder} has no {ENCODER}: give a folder that `reteller train` wrote")
    model = _opened(folder.resolve(), (folder / ENCODER).stat().st_mtime_ns)
    if model.task != "documents":
        raise InputError(f"{folder} was trained on {model.task}, and can't read a whole game")
    return model


@cache
def _opened(folder: Path, _version: int) -> BiAspectModel:
    return BiAspectModel(folder)


class Pointing:
    """The network's view of one example and one game."""

    def __init__(self, example: Recap, game: Game, model: BiAspectModel) -> None:
        self.records = GameRecords(game, model.view)
        words = example_words(example, masks=model.view.masks)
        self.source, self.said = Source(self.records.rows, words), said_in_recap(example)
        self.affinity, self.casts = model.affinity(self.source), model.casts

    def suitability(self, part: Persona, player: Player) -> float:
        told = sum(self.chance(player, column) for column in {"PTS", *part.told})
        return A_TOLD_RECORD * told + ALL_POINTERS * self._share(part, player)

    def reason(self, part: Persona, player: Player) -> str:
        share = f"the part's slots give this row {self._share(part, player):.0%} of their attention"
        return f"{share}, and {self.chances(player, part.told)}"

    def chances(self, player: Player, columns: Iterable[str]) -> str:
        listed = (
            f"{name} {chance:.0%}" for name in columns if (chance := self.chance(player, name))
        )
        return f"a journalist would tell {', '.join(listed) or 'none of these figures'}"

    def chance(self, player: Player, column: str) -> float:
        """That a journalist would give this figure."""
        place = self.records.places.get(Slot(player, column))
        return 0.0 if place is None else float(self.affinity.selection[place])

    def heat_map(self) -> HeatMap:
        labels = [
            f"{slot.owner.name}: {slot.column} {self.records.text(slot)}"
            for slot in self.records.slots
        ]
        return HeatMap([said.text for said in self.said], labels, self.affinity.pointers)

    def _share(self, part: Persona, player: Player) -> float:
        words = [place for place, said in enumerate(self.said) if said.owner is part]
        row = [place for place, slot in enumerate(self.records.slots) if slot.owner is player]
        return float(self.affinity.pointers[np.ix_(words, row)].sum()) / max(len(words), 1)
