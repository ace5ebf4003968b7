"""Bind each figure to a cell: the clause says whose it is, and its words name the column."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations

from reteller.language.numbers import ARTICLE_COUNTS, rounded
from reteller.query.aggregates import OverRows, RowCount, Summary
from reteller.query.measures import CellValue, Computed, Operation, Size
from reteller.query.queries import Measure
from reteller.query.roles import EACH
from reteller.query.selections import Peers
from reteller.query.timelines import Timeline
from reteller.reading.matches.columns import ARTICLES, Fit, context_of, fit, means, noun_of, unit_of
from reteller.reading.matches.lexicon import (
    CONCEDING,
    ENTRANTS,
    MARGINS,
    MOVES,
    OTHER_UNITS,
    OUT_VERB,
    PART_NOUNS,
    SEASONS,
)
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity
from reteller.reading.matches.numbers import Number
from reteller.reading.scene import Doubt
from reteller.statements.contest import Contest
from reteller.statements.level import Level
from reteller.statements.matches.feat import Feat
from reteller.tables.matches.people import ORDER
from reteller.tables.matches.reshaping import (
    BEST_PART,
    BEST_PART_SCORE,
    FINISH,
    WIDEST,
    WIDEST_AGAINST,
    WIDEST_FOR,
    part_columns,
)
from reteller.tables.matches.sides import HOME, OWN
from reteller.tables.table import Heading, Unit

DISTINCTIVE = 20  # a count as high as this needs no word for its column
UNTOLD = (
    ORDER,
    HOME,
    OWN,
    FINISH,
    BEST_PART,
    BEST_PART_SCORE,
    WIDEST,
    WIDEST_FOR,
    WIDEST_AGAINST,
    "Bib",
    "No",
    "#",
)
HIGHS = ("team", "game", "match", "-", "high")
OWNING = ("from", "by", "for", "to")


@dataclass(frozen=True)
class Option:
    measure: Measure
    owner: Entity
    column: Heading
    fit: Fit


def owners_of(line: Line, place: int) -> list[Entity]:
    """The likeliest first. The match itself owns its details, and what the two sides add up to."""
    sentence, subject, match = line.sentence, line.subject(place), line.match
    after = unit_of(line, place).stop
    after += 2 * (line.words[after : after + 2] in (["of", "them"], ["of", "those"]))
    following = [i for i in (after + 1, after + 2, after + 3) if line.entity_at(i)][:1]
    beside = [place - 2] if sentence.word(place - 1) in ("'s", "'", "(") else []
    is_gapped = sentence.word(place - 2) in ("and", ",")
    beside += [place - 1] * (is_gapped or sentence.word(place - 1) in ("our", "their"))
    if not subject and sentence.word(after) in OWNING:
        beside += following
    nearest = line.before(place)[:1]
    if subject and subject.is_a_person:
        others = [subject, *(own for own in nearest if own.is_a_person)]
    elif subject:
        others = [subject, *nearest, *line.named(following)]
    else:
        topic = [own for own in [next(line.topics(), None)] if own and not own.is_a_person]
        others = [
            *filter(None, [match.followed] if match.sides and not nearest else []),
            match.itself,
            *line.before(place),
            *line.named(range(place, len(line.words))),
            *topic,
        ]
    return list(dict.fromkeys([*line.named(beside), *others, match.itself]))


def read_figures(line: Line) -> None:
    _add_articles(line)
    for place, number in sorted(line.numbers.items()):
        if line.is_free([place]) and number.second is None and number.shape != "ordinal":
            if _is_a_scorers_count(line, place):
                continue
            if _read_part(line, place) or _read_entrants(line, place):
                continue
            if options := _best(line, place) or _rates(line, place) or _by_its_verb(line, place):
                _say(line, place, options)
    for place in [at for at in line.numbers if line.words[at] in ARTICLES]:
        if line.is_free([place]):
            del line.numbers[place]


def _is_a_scorers_count(line: Line, place: int) -> bool:
    """The 2 of "Farr (2) and Amos scored" belongs to the list."""
    people = (
        at for at in (place - 2, place - 1) if (own := line.entity_at(at)) and own.is_a_person
    )
    is_gapped = line.told and line.entity_at(place - 1)  # "Farr scored six and Amos five"
    is_a_tally = any(tally_end(line, at) > at for at in people) and not is_gapped
    return is_a_tally and line.numbers[place].value < 6


def tally_end(line: Line, name: int) -> int:
    """The last place of "Farr (2)" or, in a list, of "Farr 2"."""
    after = line.words[name + 1 : name + 4]
    if after[::2] == ["(", ")"] and name + 2 in line.numbers:
        return name + 3
    return name + (name + 1 in line.numbers and after[1:2] in ([","], ["."], ["and"], []))


def _add_articles(line: Line) -> None:
    """ "a goal" is a figure if it turns out to be one."""
    for place, word in enumerate(line.words):
        if word in ARTICLES and line.sentence.word(place + 1) != "-" and unit_of(line, place):
            line.numbers[place] = Number(line.at(place), Decimal(ARTICLE_COUNTS[word]))


def _best(line: Line, place: int) -> list[Option]:
    """More than one, if nothing tells them apart."""
    number, unit, owners = line.numbers[place], noun_of(line, place), owners_of(line, place)
    by_owner = [list(_options(line, place, owner)) for owner in owners]
    # A figure without a noun has that of one just before: "Nair scored 38 goals, and Cole 16".
    told = [*reversed(line.told), *reversed(line.previous.told if line.previous else [])]
    for options in by_owner:
        named = [own for own in options if own.fit.is_named]
        if line.words[place] in ARTICLES:
            named = [own for own in named if unit[-1] in own.fit.places and own.fit.counted]
        echoes = [own for _, column in told for own in options if own.column is column][:1]
        echoes = [] if unit or number.shape else echoes
        if best := max((own.fit.rank for own in named), default=None):
            named = [own for own in named if own.fit.rank == best]
            # "188 passing yards and a touchdown" is a passing one.
            akin = [
                o for o in named for _, c in line.told[-1:] if set(c.words) & set(o.column.words)
            ]
            return [own for own in named if own in echoes] or akin or named
        if echoes:
            return echoes
    is_of_another = bool(unit) and line.stems[unit[-1]] in OTHER_UNITS
    if (
        number.value < DISTINCTIVE and number.is_a_count and number.shape != "par"
    ) or is_of_another:
        return []
    return _last_round(next(filter(None, by_owner), []))


def _by_its_verb(line: Line, place: int) -> list[Option]:
    """The 14 of "scored with 14 of our 27 shots" is of goals, and the noun is the whole's."""
    if line.sentence.word(place + 1) != "of" or not (verb := verb_of(line, place)):
        return []
    owner = owners_of(line, place)[0]
    options = (
        Option(measure, owner, column, fit(line, column.label, range(0), verb))
        for measure, column in _measures(line, owner)
        if line.match.value(measure) == line.numbers[place].value and column.label not in UNTOLD
    )
    return [own for own in options if own.fit.is_named][:1]


def _rates(line: Line, place: int) -> list[Option]:
    """A percentage may be one column's share of another, if the text has just told of either."""
    match, number = line.match, line.numbers[place]
    told = [c.label for own in (line, line.previous) if own for _, c in own.told]
    for owner in owners_of(line, place) if line.words[place].endswith(("%", "cent")) else ():
        found: dict[Decimal, Option] = {}
        for part, whole in permutations(owner.sheet.columns, 2):
            share = Computed(Operation.SHARE, match.cell(owner, part), match.cell(owner, whole))
            named = fit(line, part.label, range(0), context_of(line, place))
            is_told = part.label in told or whole.label in told
            value = match.value(share) if is_told or named.is_named else None
            if value and value < 100 and rounded(value, number.places) == number.value:
                found.setdefault(value, Option(share, owner, part, named))
        if found:
            return list(found.values())
    return []


def _last_round(options: list[Option]) -> list[Option]:
    """ "shot 70" is of the closing round, though an earlier one was 70 too."""
    parts = part_columns(options[0].owner.sheet) if options else []
    return options[-1:] if all(own.column in parts for own in options) else options


def _options(line: Line, place: int, owner: Entity) -> Iterator[Option]:
    match, number = line.match, line.numbers[place]
    unit = range(0) if number.shape else noun_of(line, place)
    context = context_of(line, place) + [place] * (number.shape == "haul")
    is_a_move = any(MOVES.find([line.words[i] for i in context if i < place][-3:]))
    for measure, column in _measures(line, owner):
        value = match.value(measure)
        if value is None or column.label in UNTOLD:
            continue
        is_it = number.value in (
            rounded(own, number.places) for own in (value, -value * is_a_move or value)
        )
        is_whole = not number.is_a_count or number.shape == "thirds" or value == number.value
        is_countable = number.shape not in ("times", "haul") or not means(column.label, "point")
        if is_it and is_whole and is_countable and _has_its_unit(line, place, measure):
            found = fit(line, column.label, unit, context)
            is_a_haul = number.shape == "haul" and any(
                means(column.label, w) for w in ("goal", "try")
            )
            if found.is_named or not isinstance(measure, OverRows):
                yield Option(
                    measure, owner, column, found._replace(counted=found.counted + is_a_haul)
                )


def named_cells(line: Line, place: int, owner: Entity) -> list[CellValue]:
    """Those whose header is all that the figure's noun says or, without a noun, its verb."""
    number = line.numbers[place]
    unit = range(0) if number.shape else unit_of(line, place)
    context = [*verb_of(line, place), *[place] * (number.shape == "haul")]
    context += [place - 2] * (line.sentence.word(place - 1) in ("of", "was", ":"))  # "a crowd of"
    context = context_of(line, place) if unit else context
    fits = [
        (found.rank, line.match.cell(owner, column))
        for column in owner.sheet.columns
        if column.label not in UNTOLD and not (number.shape and means(column.label, "point"))
        if (found := fit(line, column.label, unit, context)).is_named and not found.spare
        if found.places >= {i for i in unit if line.words[i] != "-"}
    ]
    best = max((rank for rank, _ in fits), default=None)
    return [cell for rank, cell in fits if rank == best]


def _has_its_unit(line: Line, place: int, measure: Measure) -> bool:
    """Possession is not 58 of anything, nor is 33:02 the number 1,982."""
    value = measure.evaluate(line.match.cast)
    cell = value.cells[0] if value and value.cells else None
    is_timed = ":" in line.words[place] or "h" in line.words[place][1:2]
    return not cell or cell.unit is not Unit.DURATION or is_timed


def _measures(line: Line, owner: Entity) -> Iterator[tuple[Measure, Heading]]:
    match = line.match
    yield from ((match.cell(owner, column), column) for column in owner.sheet.columns)
    if owner.is_a_side and match.league:
        yield from ((match.cell(owner, c, match.league), c) for c in match.league.columns)
    for sheet in [own.sheet for own in match.sides[:1] if owner == match.itself]:
        for column in sheet.columns:
            each = CellValue(Timeline(sheet), EACH, column)
            yield OverRows(Summary.SUM, each, Peers(sheet)), column
        for person in match.people[:1]:  # "the 12 votes"
            for column in (c for c in person.sheet.columns if means(c.label, "vote")):
                each = CellValue(Timeline(person.sheet), EACH, column)
                yield OverRows(Summary.SUM, each, Peers(person.sheet)), column


def _say(line: Line, place: int, options: list[Option]) -> None:
    best, number = options[0], line.numbers[place]
    measure, unit = best.measure, range(0) if number.shape else unit_of(line, place)
    move = next((own for own in line.find(MOVES) if 0 <= place - own[0].stop <= 1), None)
    is_a_particle = move and line.sentence.relation(move[0].start) == "prt" and line.match.sides
    if (
        move
        and not (number.shape or is_a_particle)
        and (line.match.value(measure) or 0) * move[1].sign > 0
    ):
        line.say(Contest(line.span_of(move[0]), measure, move[1].won, move[1].lost))
        measure = Size(measure)
    say_count(line, place, measure, zero=not best.owner.is_a_person)
    # Its verb and its noun are the writer's words for the column, whatever the header has.
    naming = set(best.fit.places)
    if line.sentence.word(place + 1) == "of":  # "8 of their 18 shots on target"
        rest = range(place + 1, line.segment(place).stop)
        naming.update(i for i in rest if means(best.column.label, line.words[i]))
    line.rest_on(place, frozenset(i for i in naming if not OUT_VERB.fullmatch(line.words[i])))
    line.settled |= {*(unit or noun_of(line, place))[-1:], *verb_of(line, place)}
    if any(measure.find(Computed)) and line.sentence.word(place + 1) == "of":
        # "put 40% of their shots" is nothing without its "on goal".
        line.needs[place] = frozenset(range(place + 1, line.segment(place).stop))
    line.told.append((best.owner, best.column))
    is_of_the_league = any(
        cell.timeline.sheet is line.match.league for cell in measure.find(CellValue)
    )
    if is_of_the_league or means(best.column.label, "season"):
        line.settled.update(at for places, _ in line.find(SEASONS) for at in places)
    if len(options) > 1:
        line.doubts.append(Doubt(number.span, [(o.measure, 1 / len(options)) for o in options]))


def verb_of(line: Line, place: int) -> list[int]:
    """If the figure is its object or its subject."""
    verb, sentence = line.verb(place), line.sentence
    if verb is None or verb not in line.segment(place):
        return []
    between = range(min(verb, place) + 1, max(verb, place))
    is_direct = all(
        sentence.tag(i) in ("RP", "IN", "DT", "RB") or line.words[i] in HIGHS for i in between
    )
    if not is_direct or verb > place or OUT_VERB.fullmatch(line.words[verb]):
        return []
    return [verb, *(i for i in between if sentence.relation(i) == "prt")]


def say_count(line: Line, place: int, measure: Measure, *, zero: bool = False) -> None:
    """With `zero`, or after a verb such as "allowed", a count of nothing is told too."""
    number, unit, verb = line.numbers[place], unit_of(line, place), line.verb(place)
    if not number.is_a_count:
        line.say(Level(number.span, measure))
        return
    is_joined = line.sentence.word(place + 1) == "-"
    noun = line.at(unit[-1]) if unit and not number.shape and not is_joined else None
    if noun and line.words[unit[-1]].endswith("s") == (number.value == 1):
        noun = None  # "a 64 finish", "one clear"
    if noun and line.stems[unit[-1]] in MARGINS:
        noun = None
    zero |= verb is not None and line.stems[verb] in CONCEDING
    word = "no" if noun else "none" if line.sentence.word(place + 1) == "of" else ""
    word = "0" if not number.value and not word else word if zero or not number.value else ""
    is_in_innings = any(line.words[i].startswith("inning") for i in unit)
    shape = number.shape or ("thirds" if is_in_innings else "")
    line.say(Feat(number.span, measure, shape=shape, noun=noun, zero=word))


def _read_part(line: Line, place: int) -> bool:
    """ "three goals in the second period" follows a side's best period, if that was it."""
    match, segment = line.match, line.segment(place)
    ordinals = [i for i in segment if i in line.numbers and line.numbers[i].shape == "ordinal"]
    at = next((i for i in ordinals if place < i <= place + 5), None)
    side = next((own for own in owners_of(line, place)[:1] if own.is_a_side), None)
    if at is None or not side or line.words[place] in ARTICLES:
        return False
    parts, count = part_columns(side.sheet), int(line.numbers[at].value)
    noun = [at + 1] * (line.stems[at + 1 : at + 2] != [] and line.stems[at + 1] in PART_NOUNS)
    if not 0 < count <= len(parts) or line.sentence.word(at + 1) == "half":
        return False
    cell: CellValue | None = match.cell(side, parts[count - 1])
    if match.value(cell) != line.numbers[place].value:
        return False
    if (best := match.cell_named(side, BEST_PART)) and match.value(best) == count:
        line.say(Feat(line.at(at), best, shape="ordinal"))
        cell = match.cell_named(side, BEST_PART_SCORE)
    assert cell
    say_count(line, place, cell)
    line.rest_on(place, frozenset([at, *noun]))
    line.settled |= {*unit_of(line, place)[-1:], *verb_of(line, place)}
    return True


def _read_entrants(line: Line, place: int) -> bool:
    people, unit = line.match.people, unit_of(line, place)
    is_of_them = bool(unit) and line.stems[unit[-1]] in ENTRANTS and not line.match.sides
    if is_of_them and line.numbers[place].value == len(people):
        say_count(line, place, RowCount(Peers(people[0].sheet)))
        line.settled.add(unit[-1])
    return not line.is_free([place])
