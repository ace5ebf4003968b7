"""How well the bi-aspect network has learnt equation 2: to write an example back."""

from __future__ import annotations

import numpy as np
import torch
from accelerate.utils import send_to_device

from reteller.inference.sources import END, PAD, UNKNOWN
from reteller.lab.schedule import bucketed
from reteller.lab.scores import bleu, bleu_counts
from reteller.lab.trainer import Examples
from reteller.networks.biaspect import BiAspectNetwork
from reteller.networks.greedy import decode_greedily

BATCH_WORDS = 80_000


@torch.no_grad()
def reconstruction_bleu(network: BiAspectNetwork, examples: Examples) -> float:
    """Decoded freely, since a low loss under teacher forcing hides skips and loops.

    A name or a figure counts only if it is copied from the right record.
    """
    counts = []
    for places in bucketed(examples.lengths, BATCH_WORDS, ""):
        batch = send_to_device(examples.batch(places), network.embedding.weight.device)
        encoding = network.eval().encode(batch.table.fields, batch.example)
        texts = decode_greedily(network, batch.table.words, encoding, batch.text.shape[1])
        for text, wanted in zip(texts.tolist(), batch.text.tolist(), strict=True):
            counts.append(bleu_counts(_joined(text, "?"), [_joined(wanted, "!")]))
    return bleu(np.sum(counts, axis=0).tolist())


def _joined(text: list[int], unknown: str) -> str:
    """Each side spells an unknown word its own way, so that it never counts as a match."""
    return " ".join(unknown if n == UNKNOWN else str(n) for n in text if n not in (PAD, END))
