"""Train the reader of basketball recaps, and measure it against held-out distant labels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from reteller.inference.tagger import POINTER, Tagger
from reteller.lab.corpus import Record, game_of, recap_of
from reteller.lab.disguises import Disguiser
from reteller.lab.supervision import NONE, label_recaps
from reteller.lab.tagging import Labelled, TaggerSettings, TaggerTraining

DISGUISES, EXCERPTS = 2, 4  # of each recap, under invented names, beside the original
SETTINGS = TaggerSettings(hidden=144, epochs=3, min_count=4, batch_words=1500, dropout=0.25)


def train_reader(
    train: Sequence[Record],
    valid: Sequence[Record],
    output: Path,
    settings: TaggerSettings = SETTINGS,
) -> dict[str, float]:
    labelled = label_recaps([(game_of(record), recap_of(record)) for record in (*train, *valid)])
    seen, held_out = labelled[: len(train)], labelled[len(train) :]
    disguise = Disguiser(seen, settings.seed)
    examples = [*seen, *(disguise(example) for example in seen for _ in range(DISGUISES))]
    examples += [disguise(disguise.excerpt(example)) for example in seen for _ in range(EXCERPTS)]
    training = TaggerTraining(examples, settings, counted=seen)
    training.run()
    training.export(output)
    return agreement(Tagger(output), [disguise(example) for example in held_out])


def agreement(tagger: Tagger, examples: Sequence[Labelled]) -> dict[str, float]:
    """In percent. The labels are noisy too: a journalist's slip is labelled as no statistic."""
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
    return {name: round(100 * right[name] / count, 1) for name, count in sorted(total.items())}
