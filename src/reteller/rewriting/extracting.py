"""Summarise by choosing: the sentences whose words are closest to the whole text's."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from reteller.errors import InputError
from reteller.rewriting.chinese import choose_clauses
from reteller.rewriting.headlines import shortened
from reteller.rewriting.lead_lines import lead_lines
from reteller.rewriting.leading import is_a_courtesy, is_an_aside, main_sentences, stand_ins
from reteller.rewriting.relevance import (
    Vector,
    cosine,
    count_words,
    is_unspaced,
    leans_back,
    terms,
    total,
)
from reteller.rewriting.source import Source
from reteller.rewriting.summary import Line

FEWEST_WORDS = 28  # of a summary by default, however short the text
LEAD = 1.0  # the opening's words weigh this much more than the others
LEAD_LENGTH = 0.25  # of the text: where that has fallen to 1/e


def extract(source: Source, words: int | None) -> list[Line]:
    """By default the summary grows with the square root of the text: 75 words for 600."""
    budget = words or max(FEWEST_WORDS, round(3 * math.sqrt(source.words)))
    lines = [Line(sentence.text, [sentence.span]) for sentence in source.sentences]
    if is_unspaced(source.text) and (
        chosen := choose_clauses(source, budget, words or source.words)
    ):
        return chosen
    gist = _gist(lines)
    ranked = sorted(lines, key=lambda line: -cosine(terms(line.text), gist))
    if not words:
        budget = max(budget, count_words(ranked[0].text))
    if chosen := _closest(lines, budget, gist, lead_lines(source, budget)):
        return chosen
    main = {sentence.span for run in main_sentences(source) for sentence in run[:1]}
    for line in sorted(ranked, key=lambda line: line.sources[0] not in main):
        if headline := shortened(line.text, budget):
            return [line._replace(text=headline)]
    raise InputError(f"no sentence or main clause of the text fits in {budget} words: allow more")


def _gist(lines: Sequence[Line]) -> Vector:
    """The text's terms. Reports put their point first, so its opening counts for more."""
    weights = (1 + LEAD * math.exp(-n / len(lines) / LEAD_LENGTH) for n in range(len(lines)))
    return total(
        dict.fromkeys(terms(line.text), weight) for line, weight in zip(lines, weights, strict=True)
    )


def _closest(lines: Sequence[Line], budget: int, gist: Vector, lead: Sequence[Line]) -> list[Line]:
    """Greedily, from the lines that are to `lead`.

    A term counts once, so nothing is said twice, and "He" needs the line before it.
    """
    leading = {line.sources[0]: line for line in lead}
    lines = [leading.get(line.sources[0], line) for line in lines]
    firsts = [number for number, line in enumerate(lines) if line.sources[0] in leading]
    held, lengths = [set(terms(ln.text)) for ln in lines], [count_words(ln.text) for ln in lines]
    chosen, said, weight, closeness = set[int](), Counter[str](), 0.0, -1.0

    def is_understood(number: int) -> bool:
        """ "The work" needs the line before it, or an earlier one that has the word."""
        named = set[str]().union(*(held[n] for n in chosen if n < number))
        return number - 1 in chosen or stand_ins(lines[number].text) <= named

    while True:
        fitting = [n for n in range(len(lines)) if n not in chosen and lengths[n] <= budget]
        clear = [n for n in fitting if not n or n - 1 in chosen or not leans_back(lines[n].text)]
        clear = [n for n in clear if not is_a_courtesy(lines[n].text)]
        waiting = [number for number in firsts if number not in chosen]
        if firsts:
            later = (n for n in clear if n > firsts[0] and not is_an_aside(lines[n].text))
            clear = waiting[:1] or [n for n in later if is_understood(n)]
        options = {}
        for number in clear if chosen else clear or fitting:
            new = held[number] - said.keys()
            gained = weight + math.fsum(gist[term] for term in new)
            options[number] = gained / math.sqrt(max(1, len(said) + len(new))), gained
        best = max(options, key=options.__getitem__, default=None)
        if best is None or (options[best][0] <= closeness and not waiting):
            return [lines[number] for number in sorted(chosen)]
        closeness, weight = options[best]
        chosen.add(best)
        said.update(held[best])
        budget -= lengths[best]
