"""ROUGE, BLEU, SARI, reading grade and invented numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from types import SimpleNamespace

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from reteller.lab.scores import BLEU_COUNTS, ORDER, SACREBLEU, bleu, bleu_counts
from reteller.lab.texts.corpus import TextPair, unescaped
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences
from reteller.rewriting.guard.words import digits_in
from reteller.rewriting.relevance import count_words, syllables

ROUGES = {"ROUGE-1": "rouge1", "ROUGE-2": "rouge2", "ROUGE-L": "rougeL"}
ROUGE_SCORE = f"rouge:rouge-score-{version('rouge-score')}"
CHARACTER_SETTINGS: Sequence[str] = (ROUGE_SCORE, "tokens:characters")
WORD_SETTINGS = (ROUGE_SCORE, "stemmer:porter", SACREBLEU, "tokens:13a", "case:lower", "sari:f1")
IS_TOKENISED = re.compile(r"\w [.,](?: |$)")
CLITIC = re.compile(r"(?<=\w)(?:'(?:s|re|ve|ll|d|m)|n't)\b")

_BY_WORD = RougeScorer(ROUGES.values(), use_stemmer=True)
_BY_CHARACTER = RougeScorer(
    ROUGES.values(), tokenizer=SimpleNamespace(tokenize=lambda text: list("".join(text.split())))
)
_TOKENISE = Tokenizer13a()


def count_characters(output: str, pair: TextPair) -> list[float]:
    return _shared_counts(output, pair, _BY_CHARACTER)


def reduce_characters(totals: Sequence[float]) -> dict[str, float]:
    texts, words, invented, *rouges = totals
    scores = {name: 100 * total / texts for name, total in zip(ROUGES, rouges, strict=True)}
    return scores | {"words": words / texts, "new numbers": invented}


def count(output: str, pair: TextPair) -> list[float]:
    output = unescaped(output)
    if IS_TOKENISED.search(pair.source):  # its references write "it 's", which 13a leaves alone
        output = CLITIC.sub(r" \g<0>", output)
    said, source, *targets = (_TOKENISE(t.lower()) for t in (output, pair.source, *pair.targets))
    return [
        *_shared_counts(output, pair, _BY_WORD),
        *bleu_counts(said, targets),
        *grade_counts(output),
        *grade_counts(pair.source),
        *sari_counts(said.split(), source.split(), [target.split() for target in targets]),
    ]


def reduce(totals: Sequence[float]) -> dict[str, float]:
    sizes = np.cumsum([3 + len(ROUGES), BLEU_COUNTS, 3, 3])
    shared, ngrams, output, source, edits = (p.tolist() for p in np.split(np.array(totals), sizes))
    return {
        "SARI": sari(edits),
        "BLEU": bleu(ngrams),
        "grade": grade(output),
        "grade change": grade(output) - grade(source),
    } | reduce_characters(shared)


def _shared_counts(output: str, pair: TextPair, rouge: RougeScorer) -> list[float]:
    """ROUGE is the F score against the first target."""
    scores = rouge.score(pair.targets[0], output)
    invented = digits_in(output) - digits_in(pair.source)
    return [1, count_words(output), len(invented), *(scores[r].fmeasure for r in ROUGES.values())]


def sari_counts(output: list[str], source: list[str], targets: list[list[str]]) -> Iterator[int]:
    """For n-grams added, kept and deleted: those that are right, given and wanted (Xu et al. 2016).

    The output and the source count once for each reference.
    """
    for n in range(1, ORDER + 1):
        said, had = (_ngrams([words] * len(targets), n) for words in (output, source))
        wanted = _ngrams(targets, n)
        added = [Counter(ngrams.keys() - had.keys()) for ngrams in (said, wanted)]
        for given, right in (added, (had & said, had & wanted), (had - said, had - wanted)):
            yield from ((given & right).total(), given.total(), right.total())


def sari(totals: Sequence[float]) -> float:
    """The mean F1 over the three operations and the four orders."""
    right, given, wanted = np.reshape(totals, (-1, 3)).T
    return float(np.mean(200 * right / np.maximum(given + wanted, 1)))


def _ngrams(texts: Sequence[list[str]], n: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[i : i + n]) for words in texts for i in range(len(words) - n + 1))


def grade_counts(text: str) -> list[int]:
    words = [word for word in text.lower().split() if any(map(str.isalnum, word))]
    sentences = split_sentences(text, Span(0, len(text)))
    return [len(sentences), len(words), sum(map(syllables, words))]


def grade(totals: Sequence[float]) -> float:
    """Flesch and Kincaid's."""
    sentences, words, spoken = (max(total, 1) for total in totals)
    return 0.39 * words / sentences + 11.8 * spoken / words - 15.59
