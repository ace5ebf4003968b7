"""Its systems and its scores. A sentence should give all of its records, and no others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.metadata import version
from itertools import cycle
from pathlib import Path

from reteller.domains.basketball.reading.tagged import MODEL
from reteller.errors import InputError
from reteller.inference.biaspect import BiAspectModel
from reteller.inference.tagger import Tagger
from reteller.lab.recaps.extraction import MASK
from reteller.lab.recaps.supervision import NONE
from reteller.lab.scores import SACREBLEU, bleu, bleu_counts, precision_recall_f
from reteller.lab.sentences.corpus import (
    SentencePair,
    SentenceReader,
    is_name,
    names_in,
    read_sentences,
    sentence_pair,
)
from reteller.lab.tasks import System, Task, one_by_one

SETTINGS = (f"types:reteller-{version('reteller')}", "names:corpus", "mask:one-token", SACREBLEU)
BATCH = 64
PRONOUNS = frozenset({"he", "his", "him", "she", "her", "they", "their", "them"})


def sentence_task(folder: Path, split: str, model: Path | None = None) -> Task[SentencePair]:
    pairs, names = read_sentences(folder, split), names_in(read_sentences(folder, "train"))
    systems: dict[str, System[SentencePair]] = {
        "network": partial(_written, folder=model, names=names),
        "rule-sf": one_by_one(_filled),
        "example": one_by_one(lambda pair: pair.example),
        "journalist": one_by_one(lambda pair: pair.sentence),
    }
    count = partial(_count, names=names | names_in(pairs), reader=Tagger(MODEL))
    return Task(dict(enumerate(pairs)), systems, count, _reduce, SETTINGS, _show, sentence_pair)


def _written(pairs: Sequence[SentencePair], folder: Path | None, names: set[str]) -> Iterator[str]:
    if not folder or (model := BiAspectModel(folder)).task != "sentences":
        raise InputError("give --model, a folder that `reteller train` wrote from sentences")
    reader = SentenceReader(names, placeholders=model.view.masks)
    for start in range(0, len(pairs), BATCH):
        sources = [reader.source(pair.facts, pair.example) for pair in pairs[start : start + BATCH]]
        for source, wording in zip(sources, model.write(sources), strict=True):
            yield " ".join(source.words_of(wording))


def _filled(pair: SentencePair) -> str:
    """Each record of the example gives way to the next of its type, while there is one."""
    spare, replacements = list(pair.facts), defaultdict(list)
    for old in pair.example_facts:
        if new := next((fact for fact in spare if fact.kind == old.kind), None):
            spare.remove(new)
        replacements[old.value].append((new or old).value)
    turns = {old: cycle(values) for old, values in replacements.items()}
    return " ".join(next(turns[word]) if word in turns else word for word in pair.example.split())


def _show(pair: SentencePair) -> dict[str, str]:
    return {"Table": "\n".join(" | ".join(fact) for fact in pair.facts), "Example": pair.example}


def _count(text: str, pair: SentencePair, names: set[str], reader: Tagger) -> list[int]:
    def masked(sentence: str) -> str:
        return " ".join(
            MASK if is_name(word, names) or word.isdecimal() or word.lower() in PRONOUNS else word
            for word in sentence.split()
        )

    wanted = {(f.kind, f.value) if f.value.isdecimal() else ("", f.value) for f in pair.facts}
    stated = {("", word) for word in text.split() if is_name(word, names)} | _figures(text, reader)
    records = [stated & wanted, stated, wanted]
    return [*map(len, records), *bleu_counts(masked(text), [masked(pair.example)])]


def _figures(text: str, reader: Tagger) -> set[tuple[str, str]]:
    """Each number with the type that the reader gives it."""
    words = text.replace("_", " ").split()
    kinds = reader(words).best("statistic") if words else []
    return {
        (kind if kind.startswith("TEAM-") else f"PLAYER-{kind}", word)
        for word, kind in zip(words, kinds, strict=True)
        if word.isdecimal() and kind != NONE
    }


def _reduce(totals: Sequence[float]) -> dict[str, float]:
    shared, stated, wanted, *style = totals
    return precision_recall_f("fidelity", shared, stated, wanted) | {"style BLEU": bleu(style)}
