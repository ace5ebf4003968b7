"""The systems that summarise or simplify a corpus, and their scores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from reteller import api
from reteller.errors import InputError
from reteller.inference.srb import SRBModel
from reteller.lab.tasks import System, Task, one_by_one
from reteller.lab.texts import metrics
from reteller.lab.texts.corpus import TextPair, detokenised, read_texts
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences
from reteller.rewriting.controls import Level
from reteller.rewriting.relevance import is_unspaced
from reteller.rewriting.summary import Method

LEAST_SCORE = 3  # LCSTS's judges gave 1 to 5, and the standard test set has the pairs from 3
LEAD_CHARACTERS, LEAD_SENTENCES = 30, 3
BATCH = 40


def text_task(folder: Path, split: str, model: Path | None = None) -> Task[TextPair]:
    pairs = read_texts(folder, split)
    systems: dict[str, System[TextPair]] = {
        "input": one_by_one(lambda pair: pair.source),
        "lead": one_by_one(_lead),
        "extract": partial(_summarized, method="extract", model=None),
        "summarize": partial(_summarized, method="rewrite", model=model),
        "simplify": partial(_simplified, level="plain", model=model),
        **{f"simplify-{v}": partial(_simplified, level=v, model=model) for v in get_args(Level)},
        "network": partial(_decoded, folder=model, is_greedy=False),
        "network-greedy": partial(_decoded, folder=model, is_greedy=True),
    }
    if is_unspaced("".join(pair.source for pair in pairs[:BATCH])):
        items = {number: pair for number, pair in enumerate(pairs) if pair.scores(LEAST_SCORE)}
        scoring = metrics.count_characters, metrics.reduce_characters, metrics.CHARACTER_SETTINGS
    else:
        items = dict(enumerate(pairs))
        scoring = metrics.count, metrics.reduce, metrics.WORD_SETTINGS
    return Task(items, systems, *scoring, _show, lambda case: TextPair(case["source"], ()))


def _show(pair: TextPair) -> dict[str, str]:
    return {"Source": pair.source}


def _lead(pair: TextPair) -> str:
    if is_unspaced(pair.source):
        return pair.source[:LEAD_CHARACTERS]
    sentences = split_sentences(pair.source, Span(0, len(pair.source)))
    return pair.source[: sentences[:LEAD_SENTENCES][-1].end]


def _batches(pairs: Sequence[TextPair]) -> Iterator[list[str]]:
    for start in range(0, len(pairs), BATCH):
        yield [detokenised(pair.source) for pair in pairs[start : start + BATCH]]


def _summarized(pairs: Sequence[TextPair], method: Method, model: Path | None) -> Iterator[str]:
    for texts in _batches(pairs):
        yield from map(str, api.summarize(texts, method=method, model=model))


def _simplified(pairs: Sequence[TextPair], level: Level, model: Path | None) -> Iterator[str]:
    for texts in _batches(pairs):
        yield from map(str, api.simplify(texts, level=level, model=model))


def _decoded(pairs: Sequence[TextPair], folder: Path | None, is_greedy: bool) -> list[str]:
    """As in the paper, with no guard."""
    if not folder:
        raise InputError("give --model, a folder that `reteller train` wrote from texts")
    model = SRBModel(folder)
    search = replace(model.search, beam=1) if is_greedy else model.search
    return model.write([pair.source for pair in pairs], search)
