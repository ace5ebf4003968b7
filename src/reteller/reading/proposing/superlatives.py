"""Which words of a sentence give a place in a ranking."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reteller.inference.annotator import MOVING
from reteller.language.numbers import SPELLED, read_ordinal
from reteller.language.words import BE, phrases
from reteller.reading.line import Line
from reteller.statements.vocabulary import HEDGES, MOVES, RANKS

BEYOND_ALL = phrases("than any, than anyone, than all, than every other")
COMPLETING = [
    [verb, "out"] for verb in ("round", "rounds", "rounded", "rounding")
]  # "the top three"


class Placing(NamedTuple):
    places: range
    position: int  # 0 for "next", which is whichever place the example's table gives
    lowest: bool = False
    is_valuing: bool = False  # it may mean either end, by what is measured
    is_ordinal: bool = False
    is_of_a_range: bool = False  # one of its ends


def placings_in(line: Line) -> list[Placing]:
    found: list[Placing] = []
    for placing in [*_superlatives(line), *_ordinals(line), *_sequels(line), *_range_ends(line)]:
        if not any(set(placing.places) & set(other.places) for other in found):
            found.append(placing)
    for run in line.marks.runs(("RANK",)):  # "set the pace", "brought up the rear"
        taken = {*line.names, *line.figures, *(at for own in found for at in own.places)}
        is_a_sequel = any(RANKS[name].at(line.sentence.words, run[0]) for name in ("next", "ties"))
        has_a_word = any(map(line.stems, run)) or len(run) > 1
        if taken.isdisjoint(run) and has_a_word and not is_a_sequel:
            ordinals = filter(None, map(read_ordinal, line.sentence.words[run.start : run.stop]))
            found.append(Placing(run, next(ordinals, 1), is_valuing=True))
    return sorted(found, key=lambda placing: placing.places.start)


def _superlatives(line: Line) -> Iterator[Placing]:
    sentence, words = line.sentence, line.sentence.words
    for side in ("top", "bottom"):
        for start, end, _ in RANKS[side].find(words):
            # "Quay leads Mill" compares two, and "Quay leads in May" ranks.
            has_no_object = start - 1 in line.names and sentence.word(end) in ("in", "with", "")
            is_a_verb = sentence.tag(start).startswith("VB") and not MOVES.at(words, start)
            is_a_verb = is_a_verb or has_no_object
            roles = ("RANK", *MOVING) if is_a_verb else ("RANK",)  # "peaked" may pass for a rise
            is_other = start in line.names or HEDGES.ending_at(words, end)  # "at least"
            if not is_other and (line.marks.may_be(range(start, end), roles) or end in line.names):
                lead = start - 1 - (sentence.word(start - 1) == "-")
                position = read_ordinal(sentence.word(lead))
                grades = words[start] in ("most", "least") and _is_graded(line, end)
                is_valuing = grades or bool(RANKS["valuing"].at(words, start))
                places = range(lead if position else start, end + grades)
                if sentence.words[max(0, start - 3) : start - 1] in COMPLETING:
                    position, places = SPELLED.get(sentence.word(end)), range(start - 3, end + 1)
                yield Placing(places, position or 1, side == "bottom", is_valuing)
    is_named_next = sentence.word(1) in BE and 2 in line.names  # "Cleanest was Quay"
    if is_named_next and words[0].endswith("est") and not RANKS["other"].at(words, 0):
        yield Placing(range(1), 1, is_valuing=True)
    for start, end, _ in BEYOND_ALL.find(words):
        first = next(
            (i for i in range(start - 1, start - 4, -1) if sentence.tag(i) in ("JJR", "RBR")), start
        )
        yield Placing(
            range(first, end), 1, sentence.word(first) in ("less", "fewer", "lower"), True
        )


def _is_graded(line: Line, place: int) -> bool:
    """The "loyal" of "most loyal", unlike the "new" of "the most new members"."""
    is_last = not line.sentence.tag(place + 1).startswith("NN")
    return line.sentence.tag(place) == "JJ" and is_last and line.marks.has(place, ("RANK",))


def _ordinals(line: Line) -> Iterator[Placing]:
    """ "came second", "was ranked sixth", "in third place"."""
    sentence = line.sentence
    for place, word in enumerate(sentence.words):
        is_placed = any(
            RANKS["placing"].at(sentence.words, i) for i in (max(0, place - 1), place + 1)
        )
        follows_be = sentence.word(place - 1) in ("was", "were", "is", "are")
        is_predicate = follows_be and not sentence.tag(place + 1).startswith("NN")
        is_gapped = place - 1 in line.names and sentence.word(place + 1) in (
            "on",
            "with",
            "at",
            "(",
            ".",
        )
        if (position := read_ordinal(word)) and (is_placed or is_predicate or is_gapped):
            yield Placing(range(place, place + 1), position, is_valuing=True, is_ordinal=True)
        start = place - 1 - (sentence.word(place - 1) == ".")
        is_a_number = sentence.word(start) in ("no", "no.", "#") and word in ("1", "2", "3")
        if is_a_number and line.names:
            yield Placing(range(start, place + 1), int(word), is_valuing=True)


def _sequels(line: Line) -> Iterator[Placing]:
    sentence = line.sentence
    for start, end, _ in RANKS["second"].find(sentence.words):
        yield Placing(range(start, end), 2, is_valuing=True)
    for start, end, _ in RANKS["behind"].find(sentence.words):
        has_object = sentence.tag(end).startswith(("NN", "DT")) or sentence.word(end) == "by"
        if not has_object and start:
            yield Placing(range(start, end), 0)


def _range_ends(line: Line) -> Iterator[Placing]:
    """ "ranges from 14% in Engineering to 19% in Law"."""
    words = line.sentence.words
    for place, word in enumerate(words[:-2]):
        if (
            word in ("range", "ranges", "ranged", "ranging", "varied")
            and words[place + 1] == "from"
        ):
            ends = [at for at in line.figures if at > place and words[at - 1] in ("from", "to")]
            for at, lowest in zip(ends if len(ends) == 2 else (), (True, False), strict=False):
                yield Placing(range(at - 1, at), 1, lowest, is_valuing=True, is_of_a_range=True)
