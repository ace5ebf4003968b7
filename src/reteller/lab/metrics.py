"""The paper's metrics, as counts for each report and one reduction, so intervals are cheap."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU

from reteller.lab.extraction import Extraction

ORDER = 4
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
            f"{name:<14}{s.value:7.2f}  [{s.low:.2f}, {s.high:.2f}]"
            for name, s in self.scores.items()
        ]
        return "\n".join([*lines, self.signature])


def count(output: Extraction, journalist: Extraction, example: Extraction) -> list[int]:
    """Content is held against the journalist's recap of the game, style against the example."""
    bleu = _BLEU.sentence_score(output.masked, [example.masked])
    records = [output.stated, output.true, journalist.stated, output.stated & journalist.stated]
    return [1, *map(len, records), bleu.sys_len, bleu.ref_len, *bleu.counts, *bleu.totals]


def reduce(totals: Sequence[int]) -> dict[str, float]:
    reports, stated, true, wanted, shared, length, example_length, *ngrams = totals
    bleu = BLEU.compute_bleu(ngrams[:ORDER], ngrams[ORDER:], length, example_length)
    return {
        "fidelity": 100 * true / max(stated, 1),
        "true facts": true / reports,
        "selection P": 100 * shared / max(stated, 1),
        "selection R": 100 * shared / max(wanted, 1),
        "selection F": 200 * shared / max(stated + wanted, 1),
        "style BLEU": bleu.score,
    }


def evaluate(counts: Sequence[Sequence[int]], *, resamples: int = 1000, seed: int = 0) -> Scores:
    table: NDArray[np.int64] = np.array(counts, dtype=np.int64)
    draws = np.random.default_rng(seed).integers(len(table), size=(resamples, len(table)))
    samples = [reduce(table[draw].sum(axis=0).tolist()) for draw in draws]
    scores = {
        name: Score(
            value, *np.percentile([sample[name] for sample in samples], [2.5, 97.5]).tolist()
        )
        for name, value in reduce(table.sum(axis=0).tolist()).items()
    }
    signature = (
        f"reports:{len(table)}|extractor:reteller-{version('reteller')}|mask:one-token"
        f"|bleu:sacrebleu-{version('sacrebleu')}|bootstrap:{resamples}|seed:{seed}"
    )
    return Scores(scores, signature)
