"""The paper's metrics for documents: content fidelity, content selection and style."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.metadata import version

from reteller.lab.recaps.extraction import Extraction
from reteller.lab.scores import SACREBLEU, bleu, bleu_counts, precision_recall_f

SETTINGS = (f"extractor:reteller-{version('reteller')}", "mask:one-token", SACREBLEU)


def count(output: Extraction, journalist: Extraction, example: Extraction) -> list[int]:
    """Content is held against the journalist's recap of the game, style against the example."""
    records = [output.stated, output.true, journalist.stated, output.stated & journalist.stated]
    return [1, *map(len, records), *bleu_counts(output.masked, [example.masked])]


def reduce(totals: Sequence[float]) -> dict[str, float]:
    reports, stated, true, wanted, shared, *style = totals
    return {
        "fidelity": 100 * true / max(stated, 1),
        "true facts": true / reports,
        **precision_recall_f("selection", shared, stated, wanted),
        "style BLEU": bleu(style),
    }
