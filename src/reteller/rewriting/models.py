"""The pretrained models behind both verbs, each loaded when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reteller.errors import needing_extra
from reteller.inference.pretrained import load_encoder

ENTAILMENT = "cross-encoder/nli-deberta-v3-xsmall"
# It teaches that model to tell a plainer rewording from a subtly wrong one.
REWORDINGS = Path(__file__).parent / "models" / "guard.safetensors"
MEANING = "sentence-transformers/all-MiniLM-L6-v2"
SURE = 0.9  # that a text is in another language; a few words are seldom enough for that
SAMPLE = 5_000  # characters


@lru_cache(maxsize=4096)
def entailment_odds(premise: str, hypothesis: str, adapter: Path | None = None) -> float:
    """The log odds that the one follows from the other."""
    model = load_encoder("classifier", ENTAILMENT, adapter)
    logits, at = (
        model(model.tokenizer.encode(premise, hypothesis).ids),
        model.labels.index("entailment"),
    )
    return float(logits[at] - np.logaddexp.reduce(np.delete(logits, at)))


def entailment(premise: str, hypothesis: str) -> float:
    """The chance of it."""
    return float(1 / (1 + np.exp(-entailment_odds(premise, hypothesis))))


def relevance(candidate: Sequence[str], source: Sequence[str]) -> float:
    """SRB's cosine, between the mean vectors of two texts' sentences."""
    a, b = (
        np.mean([_vector(sentence) for sentence in text], axis=0) for text in (candidate, source)
    )
    return float(a @ b / np.linalg.norm(a) / np.linalg.norm(b))


@lru_cache(maxsize=4096)
def _vector(sentence: str) -> NDArray[np.float32]:
    model = load_encoder("embedder", MEANING)
    tokens, size = model.tokenizer.encode(sentence).ids, model.max_tokens
    states = [model(tokens[start : start + size]) for start in range(0, len(tokens), size)]
    mean: NDArray[np.float32] = np.concatenate(states).mean(axis=0)
    return mean / np.linalg.norm(mean)


def language_of(text: str) -> str:
    """Its ISO 639 code; in doubt, English."""
    sample = text[:SAMPLE].lower()
    language, chance = _identifier().classify(sample)
    is_latin = 2 * sum(map(str.isascii, sample)) > len(sample)
    return str(language) if chance > SURE or not is_latin else "en"


@cache
def _identifier() -> Any:
    with needing_extra("rewrite"):
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
