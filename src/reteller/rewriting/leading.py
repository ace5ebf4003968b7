"""What a report is, and which of its sentences tell its key finding and its main figures."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache
from itertools import chain, pairwise

from reteller.inference.annotator import MOVING, ORDERING
from reteller.language.numbers import find_figures
from reteller.language.tokens import tokenise
from reteller.language.words import Phrases, phrases
from reteller.rewriting.guard.words import DIGITS, marker_kinds, occurs
from reteller.rewriting.lines import lines_of
from reteller.rewriting.outcomes import LEXICON, YEAR, outcomes
from reteller.rewriting.relevance import is_unspaced, leans_back
from reteller.rewriting.source import Sentence, Source
from reteller.statements.vocabulary import FINDINGS

FIGURED = 0.07  # of its words are numbers, at least; in the jobs it is 11%, and in news 2%
EXACT = 1 / 3  # of its sentences hold a quantity or a duty, at least
OPENING = 8  # sentences, among which the main figures are looked for
LARGE = Decimal("0.1")  # of the text's largest sum, at least
LONGEST_RUN = 3  # sentences, each leaning on the one before
MEASURING = {"sum", "target", "previous", "year_ago", "share", "rate"}  # of the hints
QUOTING = re.compile(r"\b(?:said|says|told)\b")
COURTESIES = phrases(LEXICON["courtesies"])
STAND_INS = frozenset(LEXICON["stand_ins"].split())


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


def main_sentences(source: Source) -> list[list[Sentence]]:
    """Its key finding, and then its first figure of weight, each with any that it leans on.

    News has neither: it puts its point first, and is told by whom it quotes.
    """
    is_figured = is_a_report(source)
    if not is_figured and (QUOTING.search(source.text) or not is_exacting(source)):
        return []
    found = (_key_finding(source), _main_figure(source) if is_figured else None)
    runs = (_with_its_antecedents(source, sentence) for sentence in found if sentence)
    return list(filter(None, runs))


def _key_finding(source: Source) -> Sentence | None:
    """The period's largest loss, or else its first profit, or else a diagnosis or a conclusion."""
    losses, gains, conclusions = (
        [s for s in source.sentences if _has(s.text, FINDINGS[kind]) and not is_an_aside(s.text)]
        for kind in ("losses", "gains", "conclusions")
    )
    lost, gained = (
        [(s, outcome) for s in sentences for outcome in outcomes(s.text, FINDINGS[kind])]
        for sentences, kind in ((losses, "losses"), (gains, "gains"))
    )
    latest = max((outcome.year or 0 for _, outcome in (*lost, *gained)), default=0)
    if sizes := [(s, outcome.size) for s, outcome in lost if outcome.year in (None, latest)]:
        return max(sizes, key=lambda pair: pair[1])[0]
    profits = (s for s, outcome in gained if outcome.year in (None, latest))
    return next(chain((s for s in profits if not source.leans_back(s)), conclusions), None)


def _has(text: str, listed: Phrases[str]) -> bool:
    """By the words alone, so that most sentences need no parse."""
    return any(listed.find([token.word for token in tokenise(text)]))


def tells_the_same(text: str, sentence: str) -> bool:
    """Whether a shorter text still has a sentence's finding and its first figure."""
    kinds = [listed for listed in FINDINGS.values() if _has(sentence, listed)]
    figures = [figure.text for line in lines_of(sentence) for figure in line.figures.values()]
    has_the_first = all(occurs(figure, text) for figure in figures[:1])
    return has_the_first and all(_has(text, listed) for listed in kinds[:1])


def _main_figure(source: Source) -> Sentence | None:
    """A report opens with what matters most, once its greetings and small news are past."""
    opening = source.sentences[:OPENING]
    figured = [s for s in opening if _tells_a_figure(s.text) and not source.leans_back(s)]
    following = dict(pairwise(source.sentences))
    weighty = (s for s in figured if _has_weight(s, following.get(s), source))
    return next(chain(weighty, figured), None)


def _has_weight(sentence: Sentence, following: Sentence | None, source: Source) -> bool:
    """It is a total, a rate, a large sum or a comparison, or the text comes back to it."""
    texts = [sentence.text, *([following.text] if following and leans_back(following.text) else [])]
    lines = [line for text in texts for line in lines_of(text)]
    is_compared = any(
        line.marks.runs((*MOVING, *ORDERING)) or line.all_hints & MEASURING for line in lines
    )
    sums = [_sums(text) for text in (sentence.text, source.text)]
    is_large = bool(sums[0]) and max(sums[0]) >= LARGE * max(sums[1])
    counted = [
        term
        for line in lines
        for unit in line.units.values()
        for at in unit
        for term in line.stems(at)
    ]
    others = (other.terms for other in source.sentences if other is not sentence)
    recurs = any(term in held for held in others for term in counted)
    return is_compared or is_large or recurs


def _sums(text: str) -> list[Decimal]:
    return [abs(figure.value) for figure in find_figures(text) if figure.style.currency]


def _tells_a_figure(text: str) -> bool:
    return any(
        not line.figures[place].text.isalpha() and line.marks.parts(place)["fixed"] < 0.5
        for line in lines_of(text)
        if not is_an_aside(text) and line.has_a_verb
        for place in line.figures
    )


def _with_its_antecedents(source: Source, sentence: Sentence) -> list[Sentence]:
    """ "This left a deficit" needs the sentence before. Empty if it needs too many."""
    end = source.sentences.index(sentence) + 1
    for start in reversed(range(max(0, end - LONGEST_RUN), end)):
        if not source.leans_back(source.sentences[start]):
            return source.sentences[start:end]
    return []


@lru_cache(maxsize=4096)
def is_an_aside(text: str) -> bool:
    """A definition, a contact, a greeting or a run-in heading, which no summary needs."""
    return is_a_courtesy(text) or all(
        line.marks.standing > 0.5 or not (line.has_a_verb or line.figures)
        for line in lines_of(text)
    )


@lru_cache(maxsize=4096)
def is_a_courtesy(text: str) -> bool:
    """Thanks or a greeting, with no figure in it."""
    return _has(text, COURTESIES) and not has_a_quantity(text)


@lru_cache(maxsize=4096)
def stand_ins(text: str) -> frozenset[str]:
    """The terms of such as "the work", where the sentence doesn't say which."""
    return frozenset(
        term
        for line in lines_of(text)
        for at, word in enumerate(line.sentence.words)
        if word in STAND_INS
        and line.sentence.word(at - 1) == "the"
        and not line.sentence.is_a_modifier(at)
        and not line.sentence.tree.dependents(at, "prep", "acl", "relcl", "appos")
        for term in line.stems(at)
    )
