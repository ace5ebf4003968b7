"""What a report is, and which of its sentences tells its main figures."""

from __future__ import annotations

from functools import lru_cache

from reteller.rewriting.guard.words import DIGITS
from reteller.rewriting.lines import lines_of
from reteller.rewriting.relevance import is_unspaced, leans_back
from reteller.rewriting.source import Sentence, Source

FIGURED = 0.07  # of its words are numbers, at least; in the jobs it is 11%, and in news 2%
OPENING = 8  # sentences, among which the main figures are looked for


def is_a_report(source: Source) -> bool:
    figures = len(DIGITS.findall(source.text))
    return figures >= FIGURED * source.words and not is_unspaced(source.text)


def main_sentence(source: Source) -> Sentence | None:
    """A report opens with what matters most, once its greetings and definitions are past."""
    opening = source.sentences[:OPENING] if is_a_report(source) else []
    return next((s for s in opening if _tells_a_figure(s.text) and not leans_back(s.text)), None)


def _tells_a_figure(text: str) -> bool:
    return any(
        not line.figures[place].text.isalpha() and line.marks.parts(place)["fixed"] < 0.5
        for line in lines_of(text)
        if not is_an_aside(text) and line.has_a_verb
        for place in line.figures
    )


@lru_cache(maxsize=4096)
def is_an_aside(text: str) -> bool:
    """A definition, a contact, a greeting or a run-in heading, which no summary needs."""
    return all(
        line.marks.standing > 0.5 or not (line.has_a_verb or line.figures)
        for line in lines_of(text)
    )
