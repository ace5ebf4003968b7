"""Where the words of a text lie, as seen from one figure. What each zone is worth is fitted."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from reteller.inference.annotator import Floats
from reteller.language.clauses import Kind
from reteller.reading.line import Line, stems_of

# The first few are the figure's own; the rest it shares with others.
ZONES = (
    "label",  # "North" in "North (5)", or a cell's headers
    "unit",  # "orders" in "48 orders"
    "before",
    "after",
    "subject",
    "whole",  # "sales" in "5% of sales"
    "against",  # "budget" in "$5 over budget"
    "earlier",
    "later",
    "previous",  # the sentence before
    "heading",
)
OWN = ZONES[:5]
AGAINST = frozenset([
    "than", "above", "below", "over", "under", "behind", "ahead", "short", "against", "versus",
    "vs", "beat", "missed", "exceeded", "exceeds", "per",
])  # fmt: skip


class Zones(NamedTuple):
    words: dict[str, frozenset[str]]  # of labels, that each zone may mean
    linked: dict[str, float]  # such words, each with the annotator's chance that it is the figure's
    about: Floats  # that chance, for each word of the sentence
    meanings: Floats  # of each word of the sentence
    implied: Floats


def zones_at(
    line: Line, place: int, partner: int | None = None, others: Sequence[int] = ()
) -> Zones:
    """`others` are the list that holds `partner`."""
    places = _places(line, place)
    if partner is not None:
        places = {zone: [i for i in own if i not in others] for zone, own in places.items()}
        places["label"] = [partner]
        places["unit"] = line.units[max(i for i in line.units if _is_listed(line, place, i))]
    zones = {zone: line.meant(own) for zone, own in places.items()}
    headers = (word for label in line.labels for word in stems_of(label))
    zones["label"] = zones["label"].union(*(line.index.meanings(w) | {w} for w in headers))
    before, heading = line.previous, line.heading
    goes_on = before and (before.block is line.block or line.is_an_item)
    zones["previous"] = before.all_meant if before and goes_on else frozenset()
    zones["heading"] = heading.all_meant if heading else frozenset()
    marks, linked = line.marks, dict.fromkeys(zones["label"], 1.0)
    for meant, chance in zip(line.meanings, marks.places_about(place), strict=True):
        linked |= {word: chance for word in meant if chance > linked.get(word, 0)}
    return Zones(zones, linked, marks.about(place), marks.meanings, marks.implied(place))


def _is_listed(line: Line, first: int, other: int) -> bool:
    between = range(first + 1, other)
    return other >= first and all(
        i in line.figures or line.sentence.word(i) in (",", "and") for i in between
    )


def _places(line: Line, place: int) -> dict[str, Collection[int]]:
    sentence, segment = line.sentence, line.segment(place)
    earlier = [unit.stop for at, unit in line.units.items() if at < place]
    start = min(place, max([segment.start, *earlier]))
    unit = line.units.get(place, range(place + 1, place + 1))
    end = min([segment.stop, *(at for at in line.figures if at > place)])
    turn = next((i for i in range(start, end) if sentence.word(i) in AGAINST), end)
    against = range(turn + 1, place if turn < place else end)
    if turn < place and sentence.word(place - 1) != "by":  # "against a budget of 40"
        against = range(0)
    is_partitive = sentence.word(place + 1) == "of" and place in line.figures
    is_a_share = is_partitive and bool(line.figures[place].style.percent)
    whole = range(place + 2, end) if is_a_share else range(0)
    own: dict[str, Collection[int]] = {
        "label": _before_its_bracket(line, start),
        "unit": unit,
        "before": range(start, place),
        "after": range(unit.stop, end),
        "subject": line.subject(place),
    }
    own = {z: [i for i in at if i not in against and i not in whole] for z, at in own.items()}
    seen = {place, *against, *whole}.union(*own.values())
    rest = [i for i, c in enumerate(line.clauses) if i not in seen and c.kind is not Kind.CAUSE]
    return own | {
        "whole": whole,
        "against": against,
        "earlier": [i for i in rest if i < place],
        "later": [i for i in rest if i > place],
    }


def _before_its_bracket(line: Line, start: int) -> range:
    if line.sentence.word(start - 1) not in ("(", ":") or start < 2:
        return range(0)
    if start - 2 in line.names:
        return range(start - 2, start - 1)
    first = line.segment(start - 2).start
    return range(max([first, start - 6, *(at + 1 for at in line.figures if at < start)]), start - 1)
