"""Two figures told together: a score between the sides, or "3-for-4" of one player."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations, product

from reteller.language.numbers import rounded
from reteller.query.conditions import Provided
from reteller.query.measures import (
    ZERO,
    CellValue,
    Computed,
    Operation,
    Size,
    Test,
    difference,
    total_of,
)
from reteller.query.queries import Measure
from reteller.query.rankings import Ranked, Ranking
from reteller.query.roles import EACH
from reteller.query.selections import Peers
from reteller.query.timelines import Timeline
from reteller.reading.matches.cells import UNTOLD, owners_of, verb_of
from reteller.reading.matches.columns import Fit, context_of, fit, means, unit_of
from reteller.reading.matches.lexicon import HALF_TIME, PART_NOUNS, USUAL_PAIRS
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity, Match, column_named
from reteller.reading.matches.naming import side_name
from reteller.statements.level import Level
from reteller.statements.matches.feat import Feat
from reteller.statements.matches.proviso import Proviso
from reteller.statements.matches.score import PartScores, Score
from reteller.tables.matches.facts import LEFT, RIGHT
from reteller.tables.matches.reshaping import part_columns
from reteller.tables.matches.sides import HOME
from reteller.tables.table import Heading

DISTINCTIVE = 10  # a score so high needs no word for its column, if only one column has it


def read_fixture(line: Line) -> None:
    """ "Harlby 3 Cresswick 1" and "Albion 2-0 Brindle", which give the home side first."""
    match, numbers = line.match, line.numbers
    sides = [at for at in sorted(line.mentions) if line.named([at]) and at + 1 in numbers]
    first = sides[0] if sides else -1
    is_dashed = bool(sides) and numbers[first + 1].second is not None
    second = first + 2 if is_dashed else sides[-1] if sides else -1
    both = line.named([first, second])
    if not match.score or set(both) != set(match.sides) or second - first > 3:
        return
    said = [numbers[first + 1].value, numbers[first + 1].second or 0]
    said[1] = said[1] if is_dashed else numbers[second + 1].value
    if [match.value(match.of(side, match.score)) for side in both] != said:
        return
    roles, sheet = [match.role(side) for side in both], both[0].sheet
    if (home := column_named(sheet, HOME)) and (match.value(match.cell(both[0], home)) or 0):
        order = Ranking(Peers(sheet), CellValue(Timeline(sheet), EACH, home))
        roles = [Ranked(order, 1), Ranked(order, 2)]
    scores = [match.score.swapped({EACH: role}) for role in roles]
    for place, role in zip((first, second), roles, strict=True):
        line.say(side_name(line.mentions[place], role))
    if is_dashed:
        line.say(Score(line.at(first + 1), *scores))  # type: ignore[arg-type]
    else:
        line.say(Feat(line.at(first + 1), scores[0], zero="0"))
        line.say(Feat(line.at(second + 1), scores[1], zero="0"))


def find_scores(line: Line) -> None:
    """Find what each score is of. Its statement waits until the words for who led are read."""
    match = line.match
    _read_part_scores(line)
    for place, number in line.numbers.items():
        if number.second is None or not line.is_free([place]):
            continue
        said = sorted([number.value, number.second])
        is_a_score = match.sides and not {"for", "of"} & set(
            line.words[place].replace("-", " ").split()
        )
        options = [
            (measure, found)
            for measure, found in (measures_near(line, place) if is_a_score else ())
            if sorted(match.value(match.of(side, measure)) or 0 for side in match.sides) == said
        ]
        is_own = line.sentence.word(place - 1) == "(" and _read_own_pair(line, place)
        named = [own for own in options if own[1].is_named]
        final = [own for own in options if own[0] == match.score and not is_of_a_part(line, place)]
        lone = options if len(options) == 1 and said[1] >= DISTINCTIVE else []
        if not is_own and (best := named or final or lone):
            line.scores[place], found = max(best, key=lambda own: own[1].rank)
            line.rest_on(place, found.places)
        elif not is_own and not (_read_own_pair(line, place) or _read_share(line, place)):
            _read_saves(line, place)


def is_of_a_part(line: Line, place: int) -> bool:
    """A score "at the break" is not the final one, though the two may be the same."""
    after = [i for i in context_of(line, place) if place < i <= place + 5]
    return any(line.stems[i] in HALF_TIME | PART_NOUNS - {"game", "round"} for i in after)


def measures_near(line: Line, place: int) -> Iterator[tuple[Measure, Fit]]:
    """The sides' columns and running scores, each with how well the words here name it."""
    sheet, context = line.match.sides[0].sheet, context_of(line, place)
    cells = {column: CellValue(Timeline(sheet), EACH, column) for column in sheet.columns}
    cells = {column: cell for column, cell in cells.items() if column.label not in UNTOLD}
    parts = [cells[column] for column in part_columns(sheet)]
    inner = line.words[place].split()[1:-2]  # the noun of "five tries to two"
    for column, cell in cells.items():
        found = Fit() if cell in parts else fit(line, column.label, range(0), context)
        yield cell, found._replace(counted=sum(means(column.label, word) for word in inner))
    half = frozenset(i for i in context if line.stems[i] in HALF_TIME)
    interval = next((cell for c, cell in cells.items() if means(c.label, "half")), None)
    score = line.match.score
    near = [*context, max([place, *context]) + 1]  # "after three quarters"
    for at in (i for i in near if i in line.numbers and line.sentence.word(i + 1)):
        count, words = int(line.numbers[at].value), frozenset([at, at + 1])
        if line.words[at + 1] == "half" and not parts and interval and score and count in (1, 2):
            yield (interval, difference(score, interval))[count - 1], Fit(2, 1, places=words)
        is_bare = line.words[at - 1] == "after" and line.words[at + 1] in (".", ",", "and")
        words = frozenset([at]) if is_bare else words  # "up 4-2 after two"
        if not (is_bare or line.stems[at + 1] in PART_NOUNS) or not 0 < count <= len(parts):
            continue
        if line.stems[at + 1] in HALF_TIME and count <= 2 and len(parts) % 2 == 0:
            size = len(parts) // 2
            yield total_of(parts[size * (count - 1) : size * count]), Fit(2, places=words)
        else:
            is_running = not {"after", "end"}.isdisjoint(line.words[max(0, at - 4) : at])
            yield (
                total_of(parts[:count] if is_running else [parts[count - 1]]),
                Fit(2, places=words),
            )
    if half and parts and len(parts) % 2 == 0:
        yield total_of(parts[: len(parts) // 2]), Fit(1, places=half)


def say_scores(line: Line, directed: set[int]) -> None:
    """`directed` are those beside a word that tells who had more."""
    match = line.match
    for place, measure in line.scores.items():
        number = line.numbers[place]
        in_view = [*filter(None, [match.side_of(line.subject(place))]), match.lead, *match.sides]
        # In a text that is being checked, either half may be wrong.
        side = max(in_view, key=lambda own: _halves_right(line, place, own))
        is_sorted = place in directed and number.value >= (number.second or 0)
        both = match.of(side, measure), match.of(match.rival(side), measure)
        credited = None if place in directed else _credited(line, place)
        line.say(Score(number.span, *both, higher_first=is_sorted or bool(credited)))
        if credited:
            ranking = Ranking(Peers(side.sheet), measure, line.entity_at(credited) != side)
            line.say(side_name(line.mentions[credited], Ranked(ranking, 1)))
            line.say(Proviso(number.span, Test(Size(difference(*both)), ">", ZERO)))
        if " to " in line.words[place]:  # "forced seven corners to two"
            line.settled.update(verb_of(line, place))
        if measure == match.score and place in directed:
            line.result = number.span


def _halves_right(line: Line, place: int, first: Entity) -> int:
    match, number = line.match, line.numbers[place]
    values = (match.value(match.of(s, line.scores[place])) for s in (first, match.rival(first)))
    return (next(values) == number.value) + (next(values) == number.second)


def _credited(line: Line, place: int) -> int | None:
    """The place of the side in "36-27 Ashby" or "5-3 in Ashby's favour"."""
    number, rest = line.numbers[place], range(place + 1, line.segment(place).stop)
    is_a_favour = bool(rest) and line.words[rest[-1]] in ("favour", "favor")
    if is_a_favour:
        line.needs[place] = frozenset(rest)
    named = (at for at in rest if line.entity_at(at) in line.match.sides and line.is_free([at]))
    at = next((at for at in named if line.mentions[at].form not in ("pronoun", "epithet")), None)
    if at and (is_a_favour or len(rest) == 1) and number.value > (number.second or 0):
        line.settled.update(rest)
        return at
    return None


def _read_part_scores(line: Line) -> None:
    match = line.match
    pairs = [at for at, number in line.numbers.items() if number.second is not None]
    for side in match.sides:
        rival, parts = match.rival(side), part_columns(side.sheet)
        played = [
            (match.value(match.cell(side, c)), match.value(match.cell(rival, c))) for c in parts
        ]
        played = [pair for pair in played if any(pair)]
        for start in range(len(pairs) if len(played) > 1 else 0):
            run = pairs[start : start + len(played)]
            said = [(line.numbers[at].value, line.numbers[at].second) for at in run]
            if said == played and run[-1] - run[0] <= 2 * len(run):
                span = line.span_of(range(run[0], run[-1] + 1))
                line.say(PartScores(span, match.role(side), match.role(rival)))
                line.has_part_scores = True


def _read_own_pair(line: Line, place: int) -> bool:
    match, number = line.match, line.numbers[place]
    context = [*context_of(line, place)]
    for owner in owners_of(line, place):
        values = {column: match.value(match.cell(owner, column)) for column in owner.sheet.columns}
        options = {
            (first, second): _pairing(line, owner, (first, second), unit_of(line, place), context)
            for first, second in permutations(values, 2)
            if (values[first], values[second]) == (number.value, number.second)
        }
        ranked = sorted(options, key=lambda pair: options[pair][0], reverse=True)
        ranks = [options[pair][0] for pair in ranked]
        if ranked and any(ranks[0][:-1]) and ranks[1:2] != ranks[:1]:
            line.say(Score(number.span, *(match.cell(owner, c) for c in ranked[0])))  # type: ignore[arg-type]
            line.settled |= {*options[ranked[0]][1], *verb_of(line, place)}
            line.told += [(owner, ranked[0][0])]
            return True
    return False


def _read_share(line: Line, place: int) -> bool:
    """ "took 18 of 29 draws": a side's own, and those of both."""
    match, number, unit = line.match, line.numbers[place], unit_of(line, place)
    side = next((own for own in owners_of(line, place)[:1] if own.is_a_side), None)
    for column in side.sheet.columns if side and " of " in line.words[place] else ():
        assert side
        cells = [match.cell(own, column) for own in (side, match.rival(side))]
        values = match.value(cells[0]), match.value(total_of(cells))
        if values == (number.value, number.second) and fit(line, column.label, unit, ()).is_named:
            line.say(Score(number.span, cells[0], total_of(cells)))
            line.settled |= {*unit, *verb_of(line, place)}
            return True
    return False


def _read_saves(line: Line, place: int) -> None:
    """ "stopped 31 of 35 shots (.886)"."""
    match, number, keeper = line.match, line.numbers[place], line.subject(place)
    keeper = keeper or line.last_before(place)
    if not keeper or not keeper.is_a_person:
        return
    for saved, faced, column in _saves_and_shots(match, keeper):
        if (match.value(saved), match.value(faced)) == (number.value, number.second):
            line.say(Score(number.span, saved, faced))
            line.settled |= {*unit_of(line, place), *verb_of(line, place)}
            line.told.append((keeper, column))
            rate = Computed(Operation.RATIO, saved, faced)
            for at, own in line.numbers.items():
                is_it = (
                    own.places
                    and rounded(match.value(rate) or ZERO.number, own.places) == own.value
                )
                if is_it and line.is_free([at]):
                    line.say(Level(own.span, rate))
            return


def _saves_and_shots(match: Match, keeper: Entity) -> Iterator[tuple[Measure, Measure, Heading]]:
    """From the keeper's own line, or the other side's shots if no one else faced any."""

    def cells(owner: Entity, word: str) -> list[CellValue]:
        return [match.cell(owner, c) for c in owner.sheet.columns if means(c.label, word)]

    for faced, conceded in product(cells(keeper, "face"), cells(keeper, "concede")):
        yield difference(faced, conceded), faced, faced.column
    if (side := match.side_of(keeper)) and match.score:
        rival = match.rival(side)
        for saved, faced in product(cells(keeper, "save"), cells(rival, "shot")):
            is_alone = Test(total_of([saved, match.of(rival, match.score)]), "==", faced)
            yield saved, Provided(faced, is_alone), saved.column


def _pairing(
    line: Line, owner: Entity, pair: tuple[Heading, Heading], unit: range, context: list[int]
) -> tuple[tuple[int, ...], frozenset[int]]:
    """What speaks for two columns, the surest first, and the words that name them."""
    first, second = (column.label for column in pair)
    fits = [fit(line, label, range(0), [*unit, *context]) for label in (first, second)]
    is_one_cell = first.endswith(LEFT) and second == first.removesuffix(LEFT) + RIGHT
    is_usual = any(means(first, a) and means(second, b) for a, b in USUAL_PAIRS)
    is_usual |= (first[:-1], first[-1:], second[-1:]) == (second[:-1], "M", "A")  # FGM, FGA
    is_usual |= (first, second) == ("W", "L")
    distance = abs(owner.sheet.columns.index(pair[0]) - owner.sheet.columns.index(pair[1]))
    before = line.previous.told if line.previous else []
    is_an_echo = any(column == pair[0] for _, column in before)
    nearby = min(own.nearby for own in fits)
    return (is_one_cell, is_usual, nearby, is_an_echo, -distance), fits[0].places | fits[1].places
