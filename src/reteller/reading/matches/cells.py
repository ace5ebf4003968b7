"""Which cell a figure is: the clause says whose it is, and its words name the column."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations

from reteller.language.numbers import rounded
from reteller.query.aggregates import OverRows, Summary
from reteller.query.measures import CellValue, Computed, Operation
from reteller.query.queries import Measure
from reteller.query.roles import EACH
from reteller.query.selections import Peers
from reteller.query.timelines import Timeline
from reteller.reading.matches.columns import ARTICLES, Fit, context_of, fit, means, noun_of, unit_of
from reteller.reading.matches.lexicon import (
    MOVES,
    OTHER_UNITS,
    OUT_VERB,
)
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity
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
# Columns that no figure of a report is read from.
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
HIGHS = ("team", "game", "match", "-", "high")  # may stand between a verb and its figure
OWNING = ("from", "by", "for", "to")


@dataclass(frozen=True)
class Option:
    measure: Measure
    owner: Entity
    column: Heading
    fit: Fit


def owners_of(line: Line, place: int) -> list[Entity]:
    """Whose a figure may be, likeliest first. The match owns its details and both sides' sums."""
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


def options_for(line: Line, place: int) -> list[Option]:
    """The likeliest measures that give a figure: more than one, if nothing tells them apart."""
    return _by_its_words(line, place) or _as_a_share(line, place) or _by_its_verb(line, place)


def _by_its_words(line: Line, place: int) -> list[Option]:
    number, unit, owners = line.numbers[place], noun_of(line, place), owners_of(line, place)
    by_owner = [list(_with_its_value(line, place, owner)) for owner in owners]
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


def _as_a_share(line: Line, place: int) -> list[Option]:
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


def _with_its_value(line: Line, place: int, owner: Entity) -> Iterator[Option]:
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
    """The owner's cells whose header says just what the figure's noun does, or else its verb."""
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


def verb_of(line: Line, place: int) -> list[int]:
    """The places of the verb and its particle, if the figure is that verb's object."""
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
