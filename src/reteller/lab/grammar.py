"""Distil a spaCy pipeline's parts of speech into a small tagger."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reteller.files import read_text
from reteller.inference.tagger import Tagger
from reteller.lab.settings import GrammarPreset
from reteller.lab.tagging import Labelled, TaggerObjective
from reteller.lab.trainer import Job
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences, tokenise

PRETRAINED_WORDS = 24_000
HELD_OUT_EVERY = 50


def grammar_job(preset: GrammarPreset, prose: Path) -> Job:
    import spacy

    pipeline = spacy.load(preset.teacher, enable=["tok2vec", "tagger"])
    sentences = dict.fromkeys(
        tuple(token.text for token in tokenise(text, span))
        for text in read_text(prose).splitlines()
        for span in split_sentences(text, Span(0, len(text)))
    )
    documents = (spacy.tokens.Doc(pipeline.vocab, list(words)) for words in sentences)
    examples = [
        Labelled([token.text for token in tagged], {"tag": [token.tag_ for token in tagged]})
        for tagged in pipeline.pipe(documents)
    ]
    seen = [example for index, example in enumerate(examples) if index % HELD_OUT_EVERY]
    model = TaggerObjective(seen, preset.tagger, _word_vectors(pipeline, preset.tagger.embedding))
    held_out = examples[::HELD_OUT_EVERY]
    return Job(
        model,
        model.examples(seen),
        lambda folder: {"tag %": 100 * _agreement(model.export(folder / "grammar.onnx"), held_out)},
    )


def _word_vectors(pipeline: Any, size: int) -> dict[str, NDArray[np.float32]]:
    """The teacher's commonest words, on their principal components: the prose lacks most."""
    vectors = pipeline.vocab.vectors
    by_frequency = (pipeline.vocab.strings[key] for key in vectors.key2row)
    words = [word for word in by_frequency if word.isalpha() and word.islower()][:PRETRAINED_WORDS]
    matrix = np.stack([pipeline.vocab.get_vector(word) for word in words])
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    matrix -= matrix.mean(axis=0)
    reduced = matrix @ np.linalg.svd(matrix, full_matrices=False).Vh[:size].T
    return dict(zip(words, (0.6 * reduced / reduced.std()).astype(np.float32), strict=True))


def _agreement(tagger: Tagger, examples: Sequence[Labelled]) -> float:
    agreed = [
        ours == theirs
        for example in examples
        for ours, theirs in zip(
            tagger(example.words).best("tag"), example.labels["tag"], strict=True
        )
    ]
    return sum(agreed) / len(agreed)
