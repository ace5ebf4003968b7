"""The lines that a report's summary opens with, as many as fit."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from reteller.rewriting.headlines import REMARKS, shortened
from reteller.rewriting.leading import main_sentences, tells_the_same
from reteller.rewriting.relevance import count_words
from reteller.rewriting.source import Sentence, Source
from reteller.rewriting.summary import Line


def lead_lines(source: Source, budget: int) -> list[Line]:
    """In the source's order. Where both can't fit, the key finding goes before the first figure."""
    runs = main_sentences(source)
    for chosen in (runs, *([run] for run in runs)):
        wanted = sorted({sentence for run in chosen for sentence in run}, key=lambda s: s.span)
        if lines := _fitted(wanted, budget):
            return lines
    return []


def length(lines: Iterable[Line]) -> int:
    return sum(count_words(line.text) for line in lines)


def _fitted(sentences: Sequence[Sentence], budget: int) -> list[Line]:
    """Whole, or else with as few remarks cut as need be, from the longest first."""
    lines = [Line(sentence.text, [sentence.span]) for sentence in sentences]
    while length(lines) > budget:
        longest_first = sorted(enumerate(lines), key=lambda pair: -length([pair[1]]))
        options = ((number, cut) for number, line in longest_first if (cut := _cut(line)))
        if not (found := next(options, None)):
            return []
        lines[found[0]] = found[1]
    return lines


def _cut(line: Line) -> Line | None:
    shorter = shortened(line.text, length([line]) - 1, REMARKS)
    return line._replace(text=shorter) if shorter and tells_the_same(shorter, line.text) else None
