"""Train the reader of basketball recaps, and measure it against held-out distant labels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from reteller.inference.tagger import POINTER, Tagger
from reteller.lab.recaps.corpus import game_of, read_split, recap_of
from reteller.lab.recaps.disguises import Disguiser
from reteller.lab.recaps.supervision import NONE, label_recaps
from reteller.lab.settings import ReaderPreset
from reteller.lab.tagging import Labelled, TaggerObjective
from reteller.lab.trainer import Job


def reader_job(preset: ReaderPreset, data: Path) -> Job:
    train, valid = read_split(data, "train"), read_split(data, "valid")
    labelled = label_recaps([(game_of(record), recap_of(record)) for record in (*train, *valid)])
    seen, disguise = labelled[: len(train)], Disguiser(labelled[: len(train)], preset.training.seed)
    examples = [*seen, *(disguise(example) for example in seen for _ in range(preset.disguises))]
    examples += [disguise(disguise.excerpt(e)) for e in seen for _ in range(preset.excerpts)]
    held_out = [disguise(example) for example in labelled[len(train) :]]
    model = TaggerObjective(seen, preset.tagger, vectors={})
    return Job(
        model,
        model.examples(examples),
        lambda folder: agreement(model.export(folder / "reader.onnx"), held_out),
    )


def agreement(tagger: Tagger, examples: Sequence[Labelled]) -> dict[str, float]:
    """The labels are noisy too: a journalist's slip is labelled as no statistic."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for example in examples:
        tagging = tagger(example.words)
        for head, labels in example.labels.items():
            for ours, theirs in zip(tagging.best(head), labels, strict=True):
                if theirs and not (head == "name" and ours == theirs == "O"):
                    kind = (
                        f"{head} ({'none' if theirs == NONE else 'any'})"
                        if head == "statistic"
                        else head
                    )
                    total[kind] += 1
                    right[kind] += ours == theirs
        for ours, target in zip(
            tagging.probabilities[POINTER].argmax(axis=1), example.pointers, strict=True
        ):
            if target is not None:
                total["owner"] += 1
                right["owner"] += int(ours) == target
    return {f"{name} %": 100 * right[name] / count for name, count in sorted(total.items())}
