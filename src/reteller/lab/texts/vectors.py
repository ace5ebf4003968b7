"""Pretrained word vectors, from the input embeddings of any Hugging Face model."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from reteller.errors import ModelError
from reteller.inference.pretrained.revisions import revision_of


def start_from_vectors(embeddings: Tensor, words: Sequence[str], model: str) -> None:
    """Overwrites (words, size) with the vectors' principal components, at the scale that it had.

    A word's vector is the mean of its pieces'. Columns past the last component stay random.
    """
    revision = revision_of(model)
    try:
        tokenizer = AutoTokenizer.from_pretrained(model, revision=revision)
        encoder = AutoModel.from_pretrained(model, revision=revision, use_safetensors=True)
    except (OSError, ValueError) as error:
        raise ModelError(f"can't load {model}: {str(error).splitlines()[0]}") from error
    table = encoder.get_input_embeddings()
    pieces = tokenizer(list(words), add_special_tokens=False)["input_ids"]
    vectors = torch.stack(
        [table.weight.data[p].float().sum(dim=0) / max(len(p), 1) for p in pieces]
    )
    left, singular, _ = torch.linalg.svd(vectors - vectors.mean(dim=0), full_matrices=False)
    components = (left * singular)[:, : embeddings.shape[1]]
    embeddings[:, : components.shape[1]] = components * embeddings.std() / components.std()
