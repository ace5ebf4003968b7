"""The losses and profits that a sentence tells as facts of its report's own period."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from reteller.language.clauses import Kind
from reteller.language.verbs import root_of
from reteller.language.words import Phrases, load_lexicon
from reteller.reading.line import Line
from reteller.rewriting.guard.words import NEGATION, markers_among
from reteller.rewriting.lines import lines_of
from reteller.statements.vocabulary import HINTS

LEXICON = load_lexicon(__package__, "leading.toml")
AVERTING = frozenset(map(root_of, LEXICON["averting"].split()))
EARLIER, COMPARING, COMPARING_A_PERIOD = (
    frozenset(LEXICON[name].split()) for name in ("earlier", "comparing", "comparing_a_period")
)
UNREAL = frozenset(
    [NEGATION, "a condition", "a likelihood", "a plan or a forecast", "the future", "a supposition"]
)
YEAR = re.compile(r"\b(?:1\d{3}|20\d\d)\b")
BESIDE = 4  # tokens between a word and its sum, at most


class Outcome(NamedTuple):
    size: Decimal
    year: int | None  # if its own words name one


def outcomes(text: str, listed: Phrases[str]) -> Iterator[Outcome]:
    """Each "a loss of £3m" or "a £3m loss", unless it is denied, foreseen or of a time before."""
    for line in lines_of(text):
        for start, end, _ in listed.find(line.sentence.words):
            for place in _sums_beside(line, range(start, end)):
                own = _own_words(line, place)
                is_another = _is_a_base(line, place) or _is_earlier(line, own)
                if not is_another and not _is_unreal(line, start, place, own):
                    yield Outcome(abs(line.figures[place].value), _year_in(line, own))


def _year_in(line: Line, places: list[int]) -> int | None:
    periods = " ".join(line.sentence.word(at) for at in places if at in line.periods)
    return max(map(int, YEAR.findall(periods)), default=None)


def _sums_beside(line: Line, noun: range) -> list[int]:
    words = line.sentence.word
    near = range(max(noun.start - BESIDE, line.segment(noun.start).start), noun.stop + BESIDE)
    # In "the loss narrowed from £3m to £1m" it is the second.
    reached = [at + 2 for at in near if (words(at - 1), words(at + 1)) == ("from", "to")]
    return [
        at
        for at, figure in line.figures.items()
        if figure.style.currency and at in (*near, *reached)
    ]


def _own_words(line: Line, place: int) -> list[int]:
    """Its stretch of the sentence up to any comparison, after any opening such as "In 2019,"."""
    sentence, segment = line.sentence, line.segment(place)
    end = next(
        (at for at in range(place, segment.stop) if sentence.word(at) in COMPARING), segment.stop
    )
    clause = line.clauses[place].around(Kind.CLAUSE)
    is_first = clause in sentence.root.series(Kind.CLAUSE)[:1]
    before = range(0 if is_first else clause.start, sentence.subject(clause).start)
    return sorted({*before, *range(segment.start, end)})


def _is_a_base(line: Line, place: int) -> bool:
    """As in "against a loss of £3m", or "(2023: loss of £3m)"."""
    start = line.segment(place).start
    is_labelled = line.sentence.word(start - 1) == ":" and line.sentence.word(start - 3) == "("
    return is_labelled or line.marks.parts(place)["base"] > 0.5


def _is_unreal(line: Line, noun: int, place: int, own: list[int]) -> bool:
    """ "A loss of £3m is expected" is, but "The loss of £3m will be met from reserves" is not."""
    sentence, start = line.sentence, line.segment(noun).start
    is_new = any(
        sentence.word(at) in ("a", "an", "no") for at in sentence.tree.dependents(noun, "det")
    )
    is_a_subject = sentence.relation(noun).startswith("nsubj")
    reach = range(start, own[-1] + 1 if is_new and is_a_subject else max(noun, place))
    is_marked = any(
        places.start in reach
        and (kind in UNREAL or (kind == "a doubt" and sentence.tag(places.start) == "MD"))
        for places, kind in markers_among(sentence.tokens)
    )
    is_averted = any(
        root_of(sentence.word(at)) in AVERTING for at in sentence.tree.lineage(noun) if at in reach
    )
    return is_marked or is_averted or (is_new and line.marks.has(place, ("OUTLOOK",)))


def _is_earlier(line: Line, own: list[int]) -> bool:
    words = line.sentence.words
    return any(
        start in own
        and hint in ("previous", "year_ago")
        and not EARLIER.isdisjoint(words[start:end])
        and COMPARING_A_PERIOD.isdisjoint(words[max(0, start - 2) : start])
        and COMPARING.isdisjoint(words[line.segment(start).start : start])
        for start, end, hint in HINTS.find(words)
    )
