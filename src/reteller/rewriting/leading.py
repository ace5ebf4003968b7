"""What a report is, and which of its sentences tells its main figures."""

from __future__ import annotations

import re
from functools import lru_cache

from reteller.rewriting.guard.words import DIGITS, marker_kinds
from reteller.rewriting.lines import lines_of
from reteller.rewriting.relevance import is_unspaced, leans_back
from reteller.rewriting.source import Sentence, Source

FIGURED = 0.07  # of its words are numbers, at least; in the jobs it is 11%, and in news 2%
EXACT = 1 / 3  # of its sentences hold a quantity or a duty, at least
YEAR = re.compile(r"1\d{3}|20\d\d")
OPENING = 8  # sentences, among which the main figures are looked for


def is_a_report(source: Source) -> bool:
    figures = len(DIGITS.findall(source.text))
    return figures >= FIGURED * source.words and not is_unspaced(source.text)


def is_exacting(source: Source) -> bool:
    """A report, a discharge letter or a contract, where any word may be a finding or a term."""
    if is_unspaced(source.text):
        return False
    exact = sum(_measures_or_binds(sentence.text) for sentence in source.sentences)
    return exact >= EXACT * len(source.sentences)


def _measures_or_binds(sentence: str) -> bool:
    is_binding = not marker_kinds(sentence).isdisjoint(["a duty", "advice"])
    return is_binding or bool(DIGITS.search(sentence) and has_a_quantity(sentence))


def has_a_quantity(sentence: str) -> bool:
    """A figure that is no year."""
    lines = lines_of(sentence)
    texts = (figure.text for line in lines for figure in line.figures.values())
    return any(text.lower() != "one" and not YEAR.fullmatch(text) for text in texts)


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
