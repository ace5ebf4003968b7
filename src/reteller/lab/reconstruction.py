"""How well the bi-aspect network has learnt equation 2: to write an example back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from accelerate.utils import send_to_device
from torch import Tensor

from reteller.inference.sources import END, PAD, UNKNOWN
from reteller.lab.schedule import bucketed
from reteller.lab.scores import bleu, bleu_counts
from reteller.lab.trainer import Examples
from reteller.networks.biaspect import BiAspectNetwork
from reteller.networks.greedy import decode_greedily

BATCH_WORDS = 80_000


@torch.no_grad()
def reconstruction_bleus(network: BiAspectNetwork, examples: Examples) -> dict[str, float]:
    """Decoded freely, since a low loss under teacher forcing hides skips and loops.

    The first masks what is copied, as style BLEU does. The second also asks for the right record,
    which a masked example doesn't always tell: its third player may be the table's fifth.
    """
    pairs: list[tuple[Tensor, Tensor]] = []
    for places in bucketed(examples.lengths, BATCH_WORDS, ""):
        batch = send_to_device(examples.batch(places), network.embedding.weight.device)
        encoding = network.eval().encode(batch.table.fields, batch.example)
        texts = decode_greedily(network, batch.table.words, encoding, batch.text.shape[1])
        pairs += zip(texts.cpu(), batch.text.cpu(), strict=True)
    masked = [[text.clamp(max=network.written) for text in pair] for pair in pairs]
    return {"reconstruction BLEU": _bleu(masked), "BLEU with records": _bleu(pairs)}


def _bleu(pairs: Iterable[Sequence[Tensor]]) -> float:
    counts = [bleu_counts(_joined(text, "?"), [_joined(wanted, "!")]) for text, wanted in pairs]
    return bleu(np.sum(counts, axis=0).tolist())


def _joined(text: Tensor, unknown: str) -> str:
    """Each side spells an unknown word its own way, so that it never counts as a match."""
    numbers = (number for number in text.tolist() if number not in (PAD, END))
    return " ".join(unknown if number == UNKNOWN else str(number) for number in numbers)
