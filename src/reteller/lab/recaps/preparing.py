"""Read a corpus's recaps once, on all cores, and keep the result beside the model."""

from __future__ import annotations

import hashlib
import json
import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path

from pydantic import TypeAdapter
from tqdm import tqdm

from reteller.inference.sources import MOST_PLAYERS
from reteller.lab.lines import read_lines, write_lines
from reteller.lab.recaps.corpus import Record
from reteller.lab.recaps.documents import Recapped, read_recapped
from reteller.lab.recaps.openings import with_opening
from reteller.lab.settings import Data

WORTH_A_POOL = 100  # games

_RECAPPED = TypeAdapter(Recapped)


def prepare(games: Sequence[Record], folder: Path, data: Data) -> list[Recapped]:
    games = [with_opening(game, data.opening) for game in games]
    key = hashlib.sha256(json.dumps([version("reteller"), _how(data), games]).encode())
    cache = folder / f"prepared-{key.hexdigest()[:12]}.jsonl.gz"
    if not cache.exists():
        read = partial(read_recapped, view=data.view, is_filtered=data.is_filtered)
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            results = map(read, games) if len(games) < WORTH_A_POOL else pool.map(read, games)
            progress = tqdm(results, "reading", len(games), unit="recap", mininterval=2)
            write_lines(cache, map(_RECAPPED.dump_python, progress))
    return [_RECAPPED.validate_python(line) for line in read_lines(cache)]


def _how(data: Data) -> bool | list[int]:
    """As short as it can be, so that a run that was begun before a setting existed goes on."""
    switches = [data.view.features, data.view.masks, data.is_filtered]
    if data.players != MOST_PLAYERS:
        return [*switches, data.players]
    return switches[0] if len(set(switches)) == 1 else [*switches]
