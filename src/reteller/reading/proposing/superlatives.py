"""Which words of a sentence give a place in a ranking."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reteller.language.numbers import read_ordinal
from reteller.language.words import phrases
from reteller.reading.line import Line
from reteller.statements.vocabulary import RANKS

EVERYDAY = ("high", "low", "record", "top", "lead", "leading")
BEYOND_ALL = phrases("than any, than anyone, than all, than every other")


class Placing(NamedTuple):
    places: range
    position: int  # 0 for "next", which is whichever place the example's table gives
    lowest: bool = False
    is_valuing: bool = False  # it may mean either end, by what is measured
    is_ordinal: bool = False


def placings_in(line: Line) -> list[Placing]:
    found: list[Placing] = []
    for placing in [*_superlatives(line), *_ordinals(line), *_sequels(line), *_range_ends(line)]:
        if not any(set(placing.places) & set(other.places) for other in found):
            found.append(placing)
    return sorted(found, key=lambda placing: placing.places.start)


def _superlatives(line: Line) -> Iterator[Placing]:
    sentence, words = line.sentence, line.sentence.words
    for side in ("top", "bottom"):
        for start, end, word in RANKS[side].find(words):
            if not _has_another_sense(line, range(start, end), word):
                lead = start - 1 - (sentence.word(start - 1) == "-")
                position = read_ordinal(sentence.word(lead))
                is_valuing = bool(RANKS["valuing"].at(words, start))
                places = range(lead if position else start, end)
                yield Placing(places, position or 1, side == "bottom", is_valuing)
    for place, token in enumerate(sentence.tokens):
        is_listed = any(RANKS[name].at(words, place) for name in ("top", "bottom", "other"))
        is_superlative = token.tag in ("JJS", "RBS") and token.word.endswith("est")
        if is_superlative and not is_listed and place not in line.names:
            yield Placing(range(place, place + 1), 1, is_valuing=True)
    for start, end, _ in BEYOND_ALL.find(words):
        first = next(
            (i for i in range(start - 1, start - 4, -1) if sentence.tag(i) in ("JJR", "RBR")), start
        )
        yield Placing(
            range(first, end), 1, sentence.word(first) in ("less", "fewer", "lower"), True
        )


def _has_another_sense(line: Line, places: range, word: str) -> bool:
    """ "at least", "led to", "we record", "won seven", or a word of a label."""
    sentence, start = line.sentence, places.start
    tag, before, after = sentence.tag(start), sentence.word(start - 1), sentence.word(places.stop)
    if start in line.names or (tag in ("NN", "JJ") and word in line.index.words):
        return True
    if word in ("most", "least"):  # not "at least", "most staff" or "the most recent"
        is_definite = before in ("the", "-") or sentence.tag(start - 1) in ("PRP$", "POS")
        is_of_a_verb = sentence.tag(start - 1) == "VBD" and after != "of"
        return after in ("recent", "part") or not (is_definite or is_of_a_verb)
    if word == "best" and (after in ("wishes", "regards") or sentence.word(start - 2) == "all"):
        return True
    if after in ("to", "of") and tag != "NN" and before != "the":
        return True
    if word in ("high", "low") and before not in ("-", "a", "new", "record"):
        return True
    if word in ("topped", "tops", "leads") and (
        "target" in line.hints(range(start, start + 4)) or places.stop in line.figures
    ):
        return True
    if word in ("won", "wins", "win"):
        return after not in ("with", "the", "by", ".") or sentence.word(places.stop + 1) == "most"
    is_a_title = word == "top" and after == "the"
    return word in EVERYDAY and tag in ("VB", "VBP", "NNP") and not is_a_title and start > 0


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


def _sequels(line: Line) -> Iterator[Placing]:
    sentence = line.sentence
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
                yield Placing(range(at - 1, at), 1, lowest, is_valuing=True)
