"""The quarters, periods or sets of a match: how many a side won, and which was its best."""

from __future__ import annotations

from decimal import Decimal

from reteller.query.measures import Constant, Test, total_of
from reteller.reading.matches.figures import say_count
from reteller.reading.matches.lexicon import PART_NOUNS, WINNING_PARTS
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity
from reteller.statements.matches.feat import Feat
from reteller.statements.matches.proviso import Proviso
from reteller.statements.matches.score import Score
from reteller.tables.matches.reshaping import WIDEST, WIDEST_AGAINST, WIDEST_FOR, part_columns


def read_parts(line: Line) -> None:
    for place, number in line.numbers.items():
        side = _side_at(line, place)
        if not line.is_free([place]) or not part_columns(side.sheet):
            continue
        if number.shape == "ordinal":
            _read_best(line, place, side)
        elif line.words[place + 1 : place + 3] == ["of", "the"] and place + 3 in line.numbers:
            _read_won(line, place, side)


def _side_at(line: Line, place: int) -> Entity:
    named = [line.subject(place), *line.before(place), *line.named(range(len(line.words)))]
    return next((own for own in named if own and own.is_a_side), line.match.lead)


def _read_won(line: Line, place: int, side: Entity) -> None:
    """ "won three of the four quarters"."""
    match, parts = line.match, part_columns(side.sheet)
    won = total_of(
        [Test(match.cell(side, c), ">", match.cell(match.rival(side), c)) for c in parts]
    )
    said = line.numbers[place].value, line.numbers[place + 3].value
    is_of_parts = not PART_NOUNS.isdisjoint(line.stems[place + 4 : place + 5])
    if is_of_parts and line.sentence.word(place - 1) in WINNING_PARTS:
        whole = Constant(Decimal(len(parts)))
        if said == (match.value(won), whole.number) and not parts[0].label.startswith("Set"):
            say_count(line, place, won, zero=True)
            say_count(line, place + 3, whole)
            line.settled.update([place - 1, place + 4])


def _read_best(line: Line, place: int, side: Entity) -> None:
    """ "The third was our best, at 15-8" is of the part that a side won by most."""
    match = line.match
    cells = [match.cell_named(side, label) for label in (WIDEST, WIDEST_FOR, WIDEST_AGAINST)]
    part, own, theirs = cells
    if "best" not in line.words or not (part and own and theirs):
        return
    values = tuple(map(match.value, cells))
    for at, score in line.numbers.items():
        if line.is_free([at]) and (line.numbers[place].value, score.value, score.second) == values:
            line.say(Feat(line.at(place), part, shape="ordinal"))
            line.say(Score(score.span, own, theirs))
            line.say(Proviso(line.at(line.words.index("best")), Test(own, ">", theirs)))
            about = (i for i, word in enumerate(line.words) if word in WINNING_PARTS)
            line.settled.update(about, (i for i, own in enumerate(line.stems) if own in PART_NOUNS))
            return
