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

from reteller.lab.lines import read_lines, write_lines
from reteller.lab.recaps.corpus import Record
from reteller.lab.recaps.documents import Recapped, read_recapped
from reteller.lab.settings import Data

WORTH_A_POOL = 100  # games

_RECAPPED = TypeAdapter(Recapped)


def prepare(games: Sequence[Record], folder: Path, data: Data) -> list[Recapped]:
    switches = [*data.view, data.is_filtered]
    # One value where they agree, so that a run begun with `placeholders` alone finds its recaps.
    how = switches[0] if len(set(switches)) == 1 else switches
    key = hashlib.sha256(json.dumps([version("reteller"), how, games]).encode())
    cache = folder / f"prepared-{key.hexdigest()[:12]}.jsonl.gz"
    if not cache.exists():
        read = partial(read_recapped, view=data.view, is_filtered=data.is_filtered)
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            results = map(read, games) if len(games) < WORTH_A_POOL else pool.map(read, games)
            progress = tqdm(results, "reading", len(games), unit="recap", mininterval=2)
            write_lines(cache, map(_RECAPPED.dump_python, progress))
    return [_RECAPPED.validate_python(line) for line in read_lines(cache)]
