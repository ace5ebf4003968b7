"""The annotator as a job for the trainer: from prose and marked reports to an int8 ONNX file."""

from __future__ import annotations

import io
import json
import random
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from reteller.files import read_text, write_atomically
from reteller.inference.annotator import FORMAT_VERSION, LONGEST, MEANINGS, NETWORK, Annotator
from reteller.inference.pieces import Encoded, Pieces
from reteller.inference.pretrained.revisions import revision_of
from reteller.lab import checkpoints
from reteller.lab.annotator.marks import MarkedSentence, read_marked
from reteller.lab.annotator.meanings import distil_meanings
from reteller.lab.annotator.objective import HEADS, AnnotatorObjective
from reteller.lab.annotator.scoring import score
from reteller.lab.annotator.teaching import sentences_of, teach
from reteller.lab.export import export
from reteller.lab.settings import AnnotatorPreset
from reteller.lab.trainer import Job
from reteller.networks.annotator import AnnotatorNetwork

HELD_OUT_EVERY = 25
PROSE, MARKS = "prose.txt", "marks"


def annotator_job(preset: AnnotatorPreset, data: Path, cache: Path) -> Job:
    reports = _reports(preset, data, cache)
    train = [s for index, report in enumerate(reports) if index % HELD_OUT_EVERY for s in report]
    held_out = [sentence for report in reports[::HELD_OUT_EVERY] for sentence in report]
    model = _objective(preset, cache)

    def finish(folder: Path) -> dict[str, float]:
        _export(model, folder)
        return score(Annotator(folder), held_out, model.pieces, model.table)

    return Job(model, model.examples(train), finish, model.examples(held_out))


def _reports(preset: AnnotatorPreset, data: Path, cache: Path) -> list[list[MarkedSentence]]:
    """Sentences in the groups that are held out together."""
    reports = [
        report for path in sorted((data / MARKS).glob("*.txt")) for report in read_marked(path)
    ]
    prose = sentences_of(read_text(data / PROSE)) if (data / PROSE).exists() else []
    reports = [
        [s for s in report if 0 < len(s.words) <= LONGEST]
        for report in [*reports, *([s] for s in prose)]
    ]
    # Text that was lower-cased for a corpus would mislead the teacher.
    cased = [s for report in reports for s in report if not "".join(s.words).islower()]
    teach(cased, preset.teacher, cache / "parses.jsonl")
    random.Random(preset.training.seed).shuffle(reports)
    return reports


def _objective(preset: AnnotatorPreset, cache: Path) -> AnnotatorObjective:
    revision = revision_of(preset.base)
    encoder = AutoModel.from_pretrained(
        preset.base, revision=revision, add_pooling_layer=False, attn_implementation="eager"
    )
    tokenizer = AutoTokenizer.from_pretrained(preset.base, revision=revision)
    if not (cache / MEANINGS).exists():
        _save(distil_meanings(encoder, tokenizer, preset.meaning), cache / MEANINGS)
    # Most pieces never occur in training, and have to stay comparable with those that do.
    encoder.get_input_embeddings().requires_grad_(False)
    heads = {head: len(labels) for head, labels in HEADS.items()}
    network = AnnotatorNetwork(encoder, encoder.config.hidden_size, heads, preset.meaning)
    model = AnnotatorObjective(
        network, Pieces(tokenizer.backend_tokenizer), np.load(cache / MEANINGS)
    )
    if preset.start:
        checkpoints.load_weights(Path(preset.start) / checkpoints.FILE, model)
    return model


def _export(model: AnnotatorObjective, folder: Path) -> None:
    def annotate(*inputs: torch.Tensor) -> list[torch.Tensor]:
        labels, arcs, standing, about, implied = model.network(*inputs)
        return [
            *(logits.softmax(dim=2) for logits in [*labels, arcs]),
            standing.sigmoid(),
            about.sigmoid(),
            implied,
        ]

    sample = model.pieces.encode(["Sales", "rose", "unexpectedly", "."])
    metadata = {
        "version": str(FORMAT_VERSION),
        "labels": json.dumps(HEADS),
        "tokenizer": model.pieces.tokenizer.to_str(),
    }
    export(
        model.network.cpu(),
        annotate,
        {name: torch.tensor([getattr(sample, name)]) for name in Encoded._fields},
        [*HEADS, "arcs", "standing", "about", "implied"],
        metadata,
        folder / NETWORK,
        int8=True,
    )
    _save(model.table, folder / MEANINGS)


def _save(table: np.ndarray, path: Path) -> None:
    buffer = io.BytesIO()
    np.save(buffer, table)
    write_atomically(path, buffer.getvalue())
