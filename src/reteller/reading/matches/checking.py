"""Read a match report to check it. The words say whose a figure is, and the figure may be wrong.

A figure is false only where nothing narrows it to another match, or to a part of this one.
"""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from reteller.documents.document import Document, Part
from reteller.documents.sentences import sentences_of
from reteller.language.spans import Span
from reteller.query.measures import CellValue
from reteller.query.queries import Measure
from reteller.reading.matches.cells import named_cells, owners_of
from reteller.reading.matches.columns import ARTICLES, means, unit_of
from reteller.reading.matches.contests import read_contests
from reteller.reading.matches.deeds import read_decisions, read_deeds, read_leaders
from reteller.reading.matches.figures import read_figures, say_count, tally_end
from reteller.reading.matches.league import read_league
from reteller.reading.matches.lexicon import CONCEDING, HALF_TIME, NARROWING, PART_NOUNS
from reteller.reading.matches.line import Line
from reteller.reading.matches.margins import read_margins
from reteller.reading.matches.match import SCORELINE, Match
from reteller.reading.matches.parts import read_parts
from reteller.reading.matches.places import read_places
from reteller.reading.matches.references import read_references
from reteller.reading.matches.scores import find_scores, is_of_a_part, measures_near, read_fixture
from reteller.statements.contest import Contest
from reteller.statements.level import Level
from reteller.statements.matches.feat import Feat
from reteller.statements.matches.proviso import Proviso
from reteller.statements.matches.score import TWO_FIGURES, PartScores, Score
from reteller.statements.matches.scorers import Scorers
from reteller.statements.matches.stated_count import StatedCount
from reteller.statements.statement import Statement
from reteller.statements.vocabulary import HEDGES


def checked_lines(document: Document, match: Match) -> Iterator[tuple[Line, list[Statement]]]:
    """Each sentence, with what it asserts of the match, rightly or not."""
    line = None
    for block, span in sentences_of(document):
        if block.part is not Part.CELL:
            line = Line(match, block, span, line)
            for read in OF_SIDES if match.sides else OF_A_FIELD:
                read(line)
            untrue = {own.words: own for own in reversed(line.untrue)}.values()
            statements = [*line.statements, *(() if _is_elsewhere(line) else untrue)]
            yield line, [told for own in statements for told in _to_check(line, own)]


def _to_check(line: Line, statement: Statement) -> Iterator[Statement]:
    """A statement that was made to be retold, as one that can be held against its cells."""
    place = line.sentence.place_of(statement.words.start)
    match statement:
        case Score():
            yield from _halves(line, place, statement)
        case Feat() if place in line.numbers:
            said, shape = line.numbers[place].value, statement.shape
            yield StatedCount(statement.words, statement.formula, shape=shape, said=said)
        case Scorers(tally=tally) if tally:
            yield from _tallies(line, line.sentence.places_of(statement.words), tally)
        case Contest() if statement.won or statement.lost:
            yield Contest(statement.words, statement.formula, *_plain_words(line, statement))
        case Proviso() | PartScores() | Level():
            yield statement


def _plain_words(line: Line, contest: Contest) -> tuple[str, str, str]:
    """A verb such as "stunned" says at least who won."""
    said = contest.words.of(line.prose).lower()
    words = contest.won, contest.lost, contest.drawn
    if said in words:
        return words
    has_won = (line.match.value(contest.formula) or 0) > 0 or contest in line.untrue
    return (said, *words[1:]) if has_won else (words[0], said, words[2])


def _halves(line: Line, place: int, score: Score) -> Iterator[Statement]:
    """ "Deal beat Erith 4-3" gives the 4 to Deal, whoever had it."""
    number, found = line.numbers[place], TWO_FIGURES.fullmatch(score.words.of(line.prose))
    if not found or number.second is None:
        return
    measures = [score.first, score.second]
    if (leader := line.ahead.get(place)) and not _is_elsewhere(line):
        sides = [leader, line.match.rival(leader)][:: 1 if number.value >= number.second else -1]
        measures = [line.match.of(side, line.scores[place]) for side in sides]
    for group, said, measure in zip((1, 3), (number.value, number.second), measures, strict=True):
        span = Span(*(score.words.start + at for at in found.span(group)))
        yield StatedCount(span, measure, said=said)


def _tallies(line: Line, places: range, tally: Measure) -> Iterator[Statement]:
    """Of "Farr (2) and Amos", each of whom is known to have scored."""
    for place in places:
        if person := line.entity_at(place):
            own = line.match.of(person, tally)
            yield Proviso(line.mentions[place].span, own)
            for at in (at for at in range(place, tally_end(line, place) + 1) if at in line.numbers):
                yield StatedCount(line.at(at), own, said=line.numbers[at].value)


def _is_elsewhere(line: Line) -> bool:
    """Whether it may tell of other matches, or of what didn't happen."""
    is_in_doubt = any(token.tag == "MD" for token in line.sentence.tokens)
    return is_in_doubt or any(NARROWING["match"].find(line.words))


def _find_wrong_scores(line: Line) -> None:
    """One half may be right, which shows that the words are of this column."""
    match = line.match
    for place, number in line.numbers.items():
        is_a_score = number.second is not None and SCORELINE.fullmatch(line.words[place])
        is_open = line.is_free([place]) and place not in line.scores
        if not is_a_score or not is_open or _is_elsewhere(line) or not match.score:
            continue
        named = [own for own in measures_near(line, place) if own[1].is_named]
        is_between = set(match.sides) <= set(line.before(place))
        is_final = is_between and line.sentence.word(place - 1) not in ("(", "to")
        if named:
            measure, found = max(named, key=lambda own: own[1].rank)
        elif is_final and not is_of_a_part(line, place) and not line.scores:
            measure, found = match.score, None
        else:
            continue
        values = {match.value(match.of(side, measure)) for side in match.sides}
        if not found or not values.isdisjoint((number.value, number.second)):
            line.scores[place] = measure
            line.settled |= found.places if found else set()


def _read_wrong_figures(line: Line) -> None:
    """This runs before the search by value, which would give the figure to whoever has it."""
    for place, number in line.numbers.items():
        is_a_count = number.second is None and number.shape in ("", "times", "haul")
        if is_a_count and line.is_free([place]) and (cell := _settled_cell(line, place)):
            say_count(line, place, cell, zero=True)
            line.told += [(own, cell.column) for own in line.before(place)[:1]]


def _settled_cell(line: Line, place: int) -> CellValue | None:
    """The cell that the words name, if the subject has another figure there."""
    owner, said = owners_of(line, place)[0], line.numbers[place].value
    if line.words[place] not in ARTICLES and (details := _details(line, place)):
        is_sure = not _is_elsewhere(line) and not HEDGES.ending_at(line.words, place)
        return _other_than(line, said, details) if is_sure else None  # "a crowd of 412"
    is_theirs = line.is_surely_of(place, owner) and line.before(place)[:1] == [owner]
    is_bare = not line.numbers[place].shape and not unit_of(line, place)
    is_an_echo = is_bare and min(line.numbers) < place  # "had four errors, and Colne made two"
    if not is_theirs or is_an_echo or _is_elsewhere(line) or _is_narrowed(line, place):
        return None
    return _other_than(line, said, named_cells(line, place, owner))


def _details(line: Line, place: int) -> list[CellValue]:
    """Of the match itself. A sheet may repeat the attendance on each side's line."""
    cells = (cell for side in line.match.sides[:1] for cell in named_cells(line, place, side))
    crowds = [cell for cell in cells if means(cell.column.label, "attendance")]
    return named_cells(line, place, line.match.itself) or crowds


def _other_than(line: Line, said: Decimal, cells: list[CellValue]) -> CellValue | None:
    values = [line.match.value(cell) for cell in cells]
    is_borne_out = any(value is None or abs(abs(value) - said) < 1 for value in values)
    return cells[0] if len(set(values)) == 1 and not is_borne_out else None


def _is_narrowed(line: Line, place: int) -> bool:
    """Whether a figure is of part of the match or of the count, or else of several people."""
    segment, subject = line.segment(place), line.subject_place(place)
    counted = {i for at in line.numbers if line.numbers[at].value > 1 for i in unit_of(line, at)}
    is_of_a_time = any(
        line.stems[i] in HALF_TIME | PART_NOUNS and (i not in counted or line.words[i][-1] != "s")
        for i in segment
    )
    is_shared = subject is not None and bool(line.sentence.tree.dependents(subject, "conj"))
    is_a_share = not line.numbers[place].is_a_count  # "54% of the ball"
    words = [line.words[i] for i in segment if not (is_a_share and i == place + 1)]
    is_anothers = line.subject(place) in line.match.sides and not CONCEDING.isdisjoint(
        line.stems[segment.start : place]
    )
    is_hedged = bool(HEDGES.ending_at(line.words, place)) or line.words[place] in ARTICLES
    return (
        is_of_a_time or is_shared or is_anothers or is_hedged or any(NARROWING["count"].find(words))
    )


# As for an example, with the figures that its search by value would miss.
OF_SIDES = (
    read_references,
    read_fixture,
    read_decisions,
    read_parts,
    find_scores,
    _find_wrong_scores,
    read_margins,
    read_contests,
    _read_wrong_figures,
    read_figures,
    read_league,
    read_leaders,
    read_deeds,
)
OF_A_FIELD = (
    read_references,
    read_margins,
    read_places,
    _read_wrong_figures,
    read_figures,
    read_leaders,
)
