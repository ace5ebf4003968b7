"""A metric is counts for each text and one reduction of their sums, so intervals are cheap."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version

import numpy as np
from sacrebleu.metrics import BLEU

RESAMPLES, SEED = 1000, 0
ORDER = 4
BLEU_COUNTS = 2 + 2 * ORDER
SACREBLEU = f"bleu:sacrebleu-{version('sacrebleu')}"

Reduce = Callable[[Sequence[float]], dict[str, float]]  # from the sums of counts to scores

_BLEU = BLEU(tokenize="none", force=True, effective_order=True)


@dataclass(frozen=True)
class Score:
    value: float
    low: float  # of the 95% interval
    high: float


@dataclass(frozen=True)
class Scores:
    scores: dict[str, Score]
    signature: str

    def __str__(self) -> str:
        lines = [
            f"{name:<16}{s.value:7.2f}  [{s.low:.2f}, {s.high:.2f}]"
            for name, s in self.scores.items()
        ]
        return "\n".join([*lines, self.signature])


def bootstrap(
    counts: Sequence[Sequence[float]],
    reduce: Reduce,
    settings: Sequence[str],
) -> Scores:
    table = np.array(counts)
    draws = np.random.default_rng(SEED).integers(len(table), size=(RESAMPLES, len(table)))
    samples = [reduce(table[draw].sum(axis=0).tolist()) for draw in draws]
    scores = {
        name: Score(value, *np.percentile([s[name] for s in samples], [2.5, 97.5]).tolist())
        for name, value in reduce(table.sum(axis=0).tolist()).items()
    }
    signature = [f"texts:{len(table)}", *settings, f"bootstrap:{RESAMPLES}", f"seed:{SEED}"]
    return Scores(scores, "|".join(signature))


def difference(
    ours: Sequence[Sequence[float]], theirs: Sequence[Sequence[float]], reduce: Reduce
) -> dict[str, Score]:
    """Paired: each resample has the same inputs for both systems."""
    size = len(ours[0])

    def lead(totals: Sequence[float]) -> dict[str, float]:
        others = reduce(totals[size:])
        return {name: value - others[name] for name, value in reduce(totals[:size]).items()}

    return bootstrap([[*a, *b] for a, b in zip(ours, theirs, strict=True)], lead, []).scores


def bleu_counts(output: str, references: Sequence[str]) -> list[int]:
    """Of texts that are already tokenised."""
    found = _BLEU.sentence_score(output, references)
    return [found.sys_len, found.ref_len, *found.counts, *found.totals]


def bleu(totals: Sequence[float]) -> float:
    length, reference_length, *ngrams = map(int, totals)
    return float(BLEU.compute_bleu(ngrams[:ORDER], ngrams[ORDER:], length, reference_length).score)


def precision_recall_f(name: str, shared: float, given: float, wanted: float) -> dict[str, float]:
    return {
        f"{name} P": 100 * shared / max(given, 1),
        f"{name} R": 100 * shared / max(wanted, 1),
        f"{name} F": 200 * shared / max(given + wanted, 1),
    }
