"""Give each game its examples for training, and say which record each of their slots stands for."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from reteller.domains.basketball.network.records import part_name
from reteller.errors import InputError
from reteller.inference.sources import Source
from reteller.lab.manipulation import Described, Instance
from reteller.lab.recaps.corpus import read_split
from reteller.lab.recaps.documents import Mentioned, Recapped
from reteller.lab.recaps.preparing import prepare
from reteller.lab.recaps.retrieval import nearest
from reteller.lab.settings import BiAspectPreset

A_PLACE_IN_THE_ORDER = 1.5  # in statistics that a part and a player have in common


def document_instances(preset: BiAspectPreset, data: Path, folder: Path) -> list[list[Instance]]:
    """For training and for validation. An example is the retrieved one, as in the paper.

    Users bring any recap, so random examples teach the network not to count on one that fits.
    """
    games = read_split(data, "train"), read_split(data, "valid")[: preset.data.held_out]
    recaps = (prepare(split, folder, preset.data) for split in games)
    splits = [[recap for recap in split if recap.wording] for split in recaps]
    if not all(splits):
        raise InputError(f"no recap of a split in {data} says anything that its box score backs")
    described = [[Described(Source(r.rows, r.words), r.wording, r.told) for r in s] for s in splits]
    offered, chance = splits[0], random.Random(preset.training.seed)
    offered_types = [recap.types for recap in offered]
    point = pointers_with_teams if preset.data.team_pointers else pointers
    paired: list[list[Instance]] = []
    for split, own in zip(splits, described, strict=True):
        retrieved = nearest([r.types for r in split], offered_types, are_the_same=split is offered)
        paired.append(
            [
                Instance(own[number], described[0][other], point(offered[other], split[number]))
                for number, found in enumerate(retrieved)
                for other in [
                    found,
                    *chance.choices(range(len(offered)), k=preset.data.random_examples),
                ]
            ]
        )
    return paired


def pointers(example: Recapped, game: Recapped) -> dict[int, int]:
    """The example's parts go to the players whom the journalist told of, by side and order."""
    found: dict[int, int] = {}
    told = set(game.told)
    for side in (0, 1):
        parts, players = _by_player(example.slots, side), _by_player(game.players, side)
        fit = np.zeros((len(parts), len(players)))
        for row, column in np.ndindex(fit.shape):
            given = {record.column for record in players[column] if record.place in told}
            shared = given & {slot.column for slot in parts[row]}
            fit[row, column] = len(shared) - A_PLACE_IN_THE_ORDER * abs(row - column)
        for row, column in zip(*linear_sum_assignment(fit, maximize=True), strict=True):
            records = {record.column: record.place for record in players[column]}
            found |= {s.place: records[s.column] for s in parts[row] if s.column in records}
    return found


def pointers_with_teams(example: Recapped, game: Recapped) -> dict[int, int]:
    """A team's slot goes to the same column of the team on its side."""
    records = enumerate(record for row in game.rows for record in row)
    teams = {part_name(side, 0) for side in (0, 1)}
    places = {record.word: place for place, record in records if record.word[-1] in teams}
    of_teams = {slot: places[word] for slot, word in enumerate(example.words) if word in places}
    return of_teams | pointers(example, game)


def _by_player(mentions: Sequence[Mentioned], side: int) -> list[list[Mentioned]]:
    groups = defaultdict(list)
    for mention in mentions:
        if mention.side == side:
            groups[mention.player].append(mention)
    return [groups[player] for player in sorted(groups)]
