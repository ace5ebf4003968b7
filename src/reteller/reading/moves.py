"""The words of a sentence that tell which way something went, or which of two is larger."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from reteller.inference.annotator import MOVING
from reteller.language.words import BE
from reteller.reading.line import Line, stems_of
from reteller.statements.vocabulary import CUE_STEMS, HEDGES, MOVES, RANKS, SIGNS, Polar, Sense

# What an unlisted word turns into, by its part of speech.
CHANGING = {
    "VBD": ("rose", "fell"), "VBZ": ("rises", "falls"), "VBG": ("rising", "falling"),
    "VBN": ("risen", "fallen"), "VBP": ("rise", "fall"), "VB": ("rise", "fall"),
    "NN": ("rise", "fall"), "NNS": ("rises", "falls"),
}  # fmt: skip
CAUSING = {
    "VBD": ("increased", "reduced"), "VBN": ("increased", "reduced"),
    "VBZ": ("increases", "reduces"), "VBG": ("increasing", "reducing"),
}  # fmt: skip
EXCEEDING = {
    "VBD": ("exceeded", "trailed"), "VBN": ("exceeded", "trailed"), "VBP": ("exceed", "trail"),
    "VBZ": ("exceeds", "trails"), "VBG": ("exceeding", "trailing"),
}  # fmt: skip
PARTICIPLES = {"rose": "risen", "fell": "fallen", "grew": "grown", "shrank": "shrunk"}
COMPARATIVES = ("JJR", "RBR")


class Move(NamedTuple):
    places: range
    word: Polar
    is_a_bound: bool = False  # "above" in "above 50", which may only be the figure's hedge


def find_moves(line: Line) -> list[Move]:
    """The annotator says which words tell of a move here, and the lists give their opposites."""
    moves = list(_listed(line))
    taken = {*line.names, *line.figures, *(place for move in moves for place in move.places)}
    for others in (SIGNS, RANKS["top"], RANKS["bottom"]):
        taken.update(found[0] for found in others.find(line.sentence.words))
    for marked in line.marks.runs(MOVING):
        # The mark on "outsold" may spill onto the name after it.
        run = marked[:-1] if marked[1:] and marked[-1] in line.names else marked
        if taken.isdisjoint(run) and (word := _unlisted(line, run)):
            moves.append(Move(run, word))
    moves = [move for move in moves if not adds_up(line, move.places)]
    return sorted(moves, key=lambda move: move.places.start)


def adds_up(line: Line, places: range) -> bool:
    """ "adding up to 900" gives a total, and tells of no rise."""
    around = line.sentence.words[max(0, places.start - 1) : places.stop + 2]
    return any(word.startswith("add") and after == "up" for word, after in pairwise(around))


def _listed(line: Line) -> Iterator[Move]:
    sentence = line.sentence
    for start, end, word in MOVES.find(sentence.words):
        places, hedge = range(start, end), HEDGES.at(sentence.words, start)
        if hedge and hedge[0] in line.figures:
            if word.compares:
                yield Move(places, word, is_a_bound=True)
        elif _tells_a_move(line, places):
            counts = word.down == "less" and word.sign > 0 and _is_of_a_count(line, places)
            if sentence.word(start - 1) in ("has", "have", "had"):
                up, down = (PARTICIPLES.get(own, own) for own in (word.up, word.down))
                word = word._replace(up=up, down=down)
            yield Move(places, word._replace(down="fewer") if counts else word)


def _tells_a_move(line: Line, places: range) -> bool:
    """Not in a name, a compound ("top-up"), an idiom ("broke down as") or a label ("Past due")."""
    sentence, start = line.sentence, places.start
    if start in line.names or not {"-", "/"}.isdisjoint(_neighbours(line, places)):
        return False
    if not sentence.tokens[start].is_word:  # an arrow
        return not _marks_a_level(line, start)
    following = [word for at in range(places.stop, len(line.clauses)) for word in line.stems(at)][
        :1
    ]
    if (sentence.word(start), *following) in line.index.openings:
        return False
    is_a_particle = len(places) == 1 and sentence.relation(start) == "prt"
    return line.marks.has(start, MOVING) if is_a_particle else line.marks.may_be(places, MOVING)


def _marks_a_level(line: Line, arrow: int) -> bool:
    """In "460 ▲" under "May" or "Visits", the figure is not the size of the move."""
    if not line.labels or any(f.style.percent and at > arrow for at, f in line.figures.items()):
        return False
    header, period = line.labels[-1], line.column_period
    words = set(stems_of(header.replace(period.text, "") if period else header))
    return words <= line.index.words and CUE_STEMS["change"].isdisjoint(words)


def _is_of_a_count(line: Line, places: range) -> bool:
    """ "more orders", "48 orders, 5 more than in May", and "That is 5 more" after such a count."""
    earlier = [at for at in line.figures if at < places.start]
    is_bare = bool(earlier) and earlier[-1] == places.start - 1
    is_counted = is_bare and line.figures[earlier[-1]].is_count
    nouns = (line.sentence.tokens[at] for figure in earlier[:1] for at in line.units[figure])
    has_a_plural = any(noun.tag == "NNS" and noun.text.islower() for noun in nouns)  # not "MWh"
    is_money = bool(earlier) and bool(line.figures[earlier[-1]].style.currency)
    has_a_plural = has_a_plural and line.figures[earlier[0]].is_count and not is_money
    return (
        line.sentence.tag(places.stop) == "NNS" or has_a_plural or (is_counted and not earlier[1:])
    )


def _neighbours(line: Line, places: range) -> Iterator[str]:
    """The tokens that touch these words, with no space between."""
    tokens = line.sentence.tokens
    for before in (places.start - 1, places.stop - 1):
        if (
            0 <= before < len(tokens) - 1
            and tokens[before].span.end == tokens[before + 1].span.start
        ):
            yield tokens[before if before < places.start else before + 1].word


def _unlisted(line: Line, places: range) -> Polar | None:
    """None if no plain word could stand in its place."""
    sentence, role = line.sentence, max(MOVING, key=lambda own: line.marks.chance(places, (own,)))
    sign, tag = {"UP": 1, "DOWN": -1}.get(role, 0), sentence.tag(places[0])
    start = places.stop + (sentence.tag(places.stop) in ("DT", "PRP$"))
    has_object = sentence.tag(start).startswith(("NN", "JJ")) and start not in line.periods
    if sign and (has_object or start > places.stop or sentence.word(start) == "than"):
        if tag in CAUSING and _moves_its_object(line, places, start):
            return Polar(sign, *CAUSING[tag], Sense.UNLISTED)
        return _comparing(line, places, sign)
    is_passive = tag == "VBN" and sentence.word(places[0] - 1) in BE
    is_plain = (
        tag in CHANGING
        and not is_passive
        and (sign or tag == "VBD")
        and sentence.tag(places[-1]) != "IN"
    )
    return (
        Polar(sign, *CHANGING[tag], Sense.UNLISTED if sign else Sense.SMALL) if is_plain else None
    )


def _moves_its_object(line: Line, places: range, start: int) -> bool:
    """ "trimmed the backlog by 5%", unlike "outshone Quay with $900"."""
    is_a_rival = start in line.names or line.hints(range(start, start + 3))
    links = (
        line.sentence.word(at - 1) for at in line.figures if start < at < line.segment(start).stop
    )
    has_an_amount = any(link not in ("with", "at", "on") for link in links)
    return has_an_amount and not is_a_rival and line.sentence.tag(places[-1]) != "IN"


def _comparing(line: Line, places: range, sign: int) -> Polar | None:
    """The word stays for as long as it is true, and only its opposite is a plain one."""
    said, last = line.text(places).lower(), line.sentence.tag(places[-1])
    pair = (
        ("higher", "lower") if last in COMPARATIVES else EXCEEDING.get(line.sentence.tag(places[0]))
    )
    up, down = pair or (("above", "below") if last == "IN" else ("", ""))
    return Polar(sign, *((said, down) if sign > 0 else (up, said)), Sense.COMPARING) if up else None
