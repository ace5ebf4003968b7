"""Train the tagger that `extract` goes by in Chinese."""

from __future__ import annotations

from pathlib import Path

from reteller.lab.settings import SaliencePreset
from reteller.lab.tagging import Labelled, TaggerObjective
from reteller.lab.texts.corpus import TextPair, read_texts
from reteller.lab.trainer import Job
from reteller.rewriting.salience import DROPPED, HEAD, KEPT, MODEL, marked, pairs_at


def salience_job(preset: SaliencePreset, data: Path) -> Job:
    train, valid = (list(map(_labelled, read_texts(data, split))) for split in ("train", "valid"))
    model = TaggerObjective(train, preset.tagger, vectors={})

    def export(folder: Path) -> dict[str, float]:
        model.export(folder / MODEL.name)
        return {}

    return Job(model, model.examples(train), export, model.examples(valid))


def _labelled(pair: TextPair) -> Labelled:
    """A single character is in the headline too often by chance, so it takes a pair."""
    source, headline = pair.source, pair.targets[0]
    are_kept = (any(p in headline for p in pairs_at(source, n)) for n in range(len(source)))
    return Labelled(marked(source), {HEAD: [KEPT if is_kept else DROPPED for is_kept in are_kept]})
