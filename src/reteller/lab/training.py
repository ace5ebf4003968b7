"""`reteller train`: from a preset and its data to a folder with the model in it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import torch

from reteller.files import make_folder
from reteller.lab.annotator.job import annotator_job
from reteller.lab.grammar import grammar_job
from reteller.lab.manipulation import biaspect_job
from reteller.lab.recaps.pairing import document_instances
from reteller.lab.recaps.reader import reader_job
from reteller.lab.sentences.corpus import sentence_instances
from reteller.lab.settings import (
    AnnotatorPreset,
    BiAspectPreset,
    Preset,
    ReaderPreset,
    SaliencePreset,
    SimplifierPreset,
    SRBPreset,
)
from reteller.lab.texts.salience import salience_job
from reteller.lab.texts.simplifier import simplifier_job
from reteller.lab.texts.srb import srb_job
from reteller.lab.trainer import Job, Trainer, accelerator


class Outcome(NamedTuple):
    is_finished: bool
    examples: int
    steps: int
    minutes: float  # of all the steps, earlier runs' too
    hardware: str
    figures: Mapping[str, float]  # on held-out data


def train(
    preset: Preset,
    data: Path,
    folder: Path,
    minutes: float | None = None,
    *,
    cache: Path | None = None,
) -> Outcome | None:
    """The model is exported even if time runs out. Of several processes, the first reports.

    Runs that are given one `cache` prepare their data only once.
    """
    make_folder(folder)
    devices = accelerator()
    with devices.main_process_first():  # the others then find the data prepared
        job = job_of(preset, data, cache or folder)
    # Without defaults, so that a new setting leaves old checkpoints usable.
    run = json.dumps(
        [preset.model_dump(exclude={"decoding"}, exclude_defaults=True), job.train.lengths]
    )
    trainer = Trainer(job, preset.training, folder, hashlib.sha256(run.encode()).hexdigest())
    trainer.train(minutes)
    devices.end_training()
    if not devices.is_main_process:
        return None
    figures = {f"{name} loss": loss for name, loss in trainer.valid_losses.items()}
    figures |= {**trainer.at.figures, **job.export(folder)}
    at, examples = trainer.at, len(job.train.lengths)
    return Outcome(
        trainer.is_finished, examples, at.step, at.seconds / 60, "; ".join(at.hardware), figures
    )


def job_of(preset: Preset, data: Path, cache: Path) -> Job:
    torch.manual_seed(preset.training.seed)
    match preset:
        case BiAspectPreset(task="documents"):
            return biaspect_job(preset, *document_instances(preset, data, cache))
        case BiAspectPreset():
            return biaspect_job(preset, *sentence_instances(preset, data))
        case SRBPreset():
            return srb_job(preset, data)
        case SimplifierPreset():
            return simplifier_job(preset, data)
        case ReaderPreset():
            return reader_job(preset, data)
        case SaliencePreset():
            return salience_job(preset, data)
        case AnnotatorPreset():
            return annotator_job(preset, data, cache)
        case _:
            return grammar_job(preset, data)
