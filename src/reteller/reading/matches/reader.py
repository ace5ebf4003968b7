"""Find the statements of a report on a match, by its own table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from reteller.documents.document import Document, Part
from reteller.documents.sentences import sentences_of
from reteller.language.dates import find_periods
from reteller.language.spans import Edit, Span
from reteller.query.labels import CellText, Label, Words
from reteller.query.measures import Test, all_of
from reteller.query.nodes import Node
from reteller.query.parsing import parse_formula
from reteller.query.rankings import Ranked, Ranking
from reteller.query.roles import EACH, Named
from reteller.query.selections import Peers
from reteller.reading.annotation import Marks
from reteller.reading.matches.account import gaps_of, tells_a_fact
from reteller.reading.matches.casting import cast_parts
from reteller.reading.matches.contests import read_contests
from reteller.reading.matches.deeds import read_decisions, read_deeds, read_leaders
from reteller.reading.matches.figures import read_figures
from reteller.reading.matches.goals import read_goals
from reteller.reading.matches.league import read_league
from reteller.reading.matches.line import Line
from reteller.reading.matches.margins import read_margins
from reteller.reading.matches.match import QUOTATION, Match
from reteller.reading.matches.naming import read_dateline, read_names
from reteller.reading.matches.parts import read_parts
from reteller.reading.matches.places import read_places
from reteller.reading.matches.references import read_references
from reteller.reading.matches.scores import find_scores, read_fixture
from reteller.reading.reader import Read
from reteller.statements.account import EVENT, Gap, Standing
from reteller.statements.date import Date
from reteller.statements.level import Level
from reteller.statements.matches.proviso import Proviso
from reteller.statements.matches.result import Result
from reteller.statements.name import Name
from reteller.statements.statement import Habits, Statement
from reteller.tables.matches.details import WEEKDAY
from reteller.tables.matches.reshaping import FINISH
from reteller.tables.matches.sides import NAME, NICKNAME, WITH_ARTICLE

# In order: each leaves to the later ones the words that it doesn't account for.
OF_SIDES = (
    read_dateline,
    read_references,
    read_fixture,
    read_goals,
    read_decisions,
    read_parts,
    find_scores,
    read_margins,
    read_contests,
    read_figures,
    read_league,
    read_leaders,
    read_deeds,
    read_names,
)
OF_A_FIELD = (
    read_dateline,
    read_references,
    read_margins,
    read_places,
    read_figures,
    read_leaders,
    read_names,
)


def read_match(document: Document, match: Match, formulas: Sequence[Edit] = ()) -> Read:
    """`formulas` are the user's own for some figures."""
    lines: list[Line] = []
    statements: dict[Span, tuple[Statement, ...]] = {}
    quotations = [Span(*found.span()) for found in QUOTATION.finditer(document.prose)]
    standing = {line.span for line in _standing_text(document, match)}
    for block, span in sentences_of(document):
        statements[span] = (Gap(span, EVENT),)
        if block.part is Part.CELL:
            continue
        line = Line(match, block, span, lines[-1] if lines else None)
        if span in standing:
            statements[span] = _standing(line)
        elif not any(own.overlaps(span) and " " in own.of(match.prose) for own in quotations):
            for words, formula in (own for own in formulas if span.holds(own.span)):
                line.say(Level(words, parse_formula(formula, match.table)))
            for read in OF_SIDES if match.sides else OF_A_FIELD:
                read(line)
            lines.append(line)
    parts = cast_parts(match, lines)
    for line in lines:
        statements[line.span] = _settled(line, parts)
    for line in _telling_the_result(lines):
        statements[line.span] += tuple(_result(line))
    doubts = [
        doubt._replace(readings=[(query.swapped(parts), p) for query, p in doubt.readings])
        for line in lines
        for doubt in line.doubts
    ]
    return Read(statements, [], Habits(spells_small=_spells_small(lines)), doubts, {})


def _standing_text(document: Document, match: Match) -> Iterator[Line]:
    """A first heading is the headline, unless it is a masthead above that, or a greeting."""
    sentences = (own for own in sentences_of(document) if own[0].part is not Part.CELL)
    lines = [Line(match, block, span, None) for block, span in sentences]
    if lines and lines[0].is_a_heading:
        first = lines.pop(0)
        has_a_verb = any(token.is_finite for token in first.sentence.tokens)
        is_above = bool(lines) and lines[0].is_a_heading and bool(lines[0].mentions)
        is_above = is_above and not (has_a_verb or first.numbers)
        is_dated = is_above and all(map(match.day_of, first.dates.values()))
        is_timeless = _is_timeless(first) or (is_dated and not first.mentions)
        yield from [first] * ((is_above or first.words[-1] == ",") and is_timeless)
    for _, block in groupby(lines, key=lambda line: id(line.block)):
        yield from _notices(list(block))


def _notices(lines: Sequence[Line]) -> list[Line]:
    """A block's standing text. If none of it is news, one sentence of it vouches for the rest."""
    timeless = [line for line in lines if _is_timeless(line)]
    sure = [line for line in timeless if Marks(line.prose, line.sentence).standing > 0.5]
    if len(timeless) == len(lines):
        return timeless if sure else []
    return [line for line in sure if any(token.is_finite for token in line.sentence.tokens)]


def _is_timeless(line: Line) -> bool:
    has_a_past_verb = any(token.tag == "VBD" for token in line.sentence.tokens)
    names_someone = any(
        own.entity.is_a_person and own.form != "first name"
        for own in line.mentions.values()
        if not own.column
    )
    has_a_score = any(number.second is not None for number in line.numbers.values())
    is_of_a_day = any(not date.is_weekday for date in line.dates.values())
    if has_a_past_verb or names_someone or has_a_score or is_of_a_day:
        return False
    rivals = [
        own for own in line.named(line.mentions) if own.is_a_side and own != line.match.followed
    ]
    return not rivals


def _standing(line: Line) -> tuple[Statement, ...]:
    """It stays whole while the club, the ground and the competition that it names are the same."""
    if line.is_a_heading and any(not own.is_weekday for own in line.dates.values()):
        return tuple(Date(own.span, line.match.day_of(own)) for own in line.dates.values())
    line.settled.update(line.dates)
    read_names(line)
    names = (own for own in line.statements if isinstance(own, Name) and not _is_the_day(own))
    tests = [
        Test(own.formula, "==", Words(line.match.value(own.formula) or ""))
        for own in names
        if own.formula
    ]
    if not tests:
        return (Standing(line.span),)
    return (Proviso(line.span, all_of(tests)),)


def _is_the_day(name: Name) -> bool:
    return isinstance(name.formula, CellText) and name.formula.column.label == WEEKDAY


def _settled(line: Line, parts: Mapping[Node, Node]) -> tuple[Statement, ...]:
    """The line's statements with roles for names, and its gaps. A person with no role is a gap."""
    match = line.match
    for own in [own for own in line.statements if isinstance(own, Name)]:
        if any(row not in parts and row != match.role(match.itself) for row in _rows(own)):
            line.statements.remove(own)
            line.settled -= set(line.sentence.places_of(own.words))
    gaps = gaps_of(line)
    cast = [own.swapped(parts) for own in line.statements]
    kept = [own for own in cast if not any(g.words.holds(own.words) for g in gaps if not g.instead)]
    return tuple(sorted([*kept, *gaps], key=lambda own: own.words.start))


def _rows(name: Name) -> list[Named]:
    row = name.formula.row if isinstance(name.formula, Label | CellText) else None
    return [row] if isinstance(row, Named) else []


def _telling_the_result(lines: Sequence[Line]) -> list[Line]:
    """The headline, and the first sentence that tells the result."""
    named = [line for line in lines if line.mentions or line.result]
    body = [line for line in named if not line.is_a_heading]
    headline = [
        line for line in lines[:1] if line.is_a_heading and (line.mentions or not line.span.start)
    ]
    return [*headline, *([line for line in body if line.result] or body)[:1]]


def _result(line: Line) -> list[Result]:
    match, is_a_heading = line.match, line.is_a_heading
    venues = (
        own.formula
        for own in line.statements
        if isinstance(own, Name) and isinstance(own.formula, CellText)
        if own.formula.sheet is match.itself.sheet
        if line.prose[: own.words.start].removesuffix("the ").endswith(" at ")
    )
    days = (match.day_of(date) for date in find_periods(line.prose, line.span))
    when = next((day for day in days if (period := match.value(day)) and period.has_year), None)
    # Where the example has no words for it that were understood, it is always told plainly.
    is_untold = match.sides and not is_a_heading
    words = line.result or (line.at(len(line.words) - 1) if is_untold else line.span)
    if not match.sides:
        finish = match.cell_named(match.people[0], FINISH)
        title = match.text_named(match.itself, "Title 1")
        is_named = title and (match.value(title) or "") in line.span.of(line.prose)
        if not finish:
            return []
        sheet = finish.timeline.sheet
        first = Ranked(Ranking(Peers(sheet), finish.swapped({finish.row: EACH}), lowest=True))
        return [Result(words, Label(sheet, first), title if is_named else None, day=when)]
    both = match.lead, match.rival(match.lead)
    names = [match.text_named(s, NICKNAME if is_a_heading else NAME + WITH_ARTICLE) for s in both]
    if not names[0] or not names[1] or not match.score:
        return []
    scores = [match.of(side, match.score) for side in both]
    result = Result(words, names[0], names[1], scores[0], scores[1], next(venues, None), when)
    return [replace(result, tells_score=not match.sides_bat_in_turn)]


def _spells_small(lines: Sequence[Line]) -> bool:
    said = [
        own.words.of(line.prose) for line in lines for own in line.statements if tells_a_fact(own)
    ]
    return not any(text.isdecimal() and int(text) < 10 for text in said) or any(
        text in ("two", "three", "four", "five", "six", "seven", "eight", "nine") for text in said
    )
