"""Check a text against any table."""

from __future__ import annotations

from reteller.documents.document import Document
from reteller.query.cast import Cast
from reteller.reading.charts.checking import with_charts
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.findings import Check, judge
from reteller.reading.matches.checking import checked_lines
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import SCORELINE
from reteller.reading.matches.recognising import match_to_check
from reteller.reading.reader import read_statements
from reteller.reading.search.ranker import Ranker
from reteller.statements.claims import Passage, Reading
from reteller.statements.passages import told
from reteller.statements.statement import Habits, Statement
from reteller.tables.table import Table

UNSETTLED = "the words don't settle which cell of the match this is"


def check_text(
    document: Document,
    table: Table,
    title: str = "",
    ranker: Ranker | None = None,
    *,
    is_a_game: bool = False,
) -> Check:
    reading, cast = read_for_checking(document, table, title, ranker)
    if match := match_to_check(table, document.prose, is_a_game=is_a_game):
        passages = {passage.sentence.span: passage for passage in reading.passages}
        for line, statements in checked_lines(document, match):
            if passage := passages.get(line.span):
                _overrule(passage, line, statements, cast)
    check = judge(reading, cast)
    return with_charts(check, document, Witness(table, Evidence.HINT))


def _overrule(passage: Passage, line: Line, statements: list[Statement], cast: Cast) -> None:
    """The reader of matches knows whose a figure is, where the search by value finds any cell."""
    read = [*map(line.at, line.settled), *(own.words for own in statements)]
    scores = [own.span for own in line.numbers.values() if SCORELINE.match(line.prose, *own.span)]
    passage.faults = [f for f in passage.faults if not any(map(f.span.overlaps, read))]
    claims, passage.claims = passage.claims, []
    for claim in (own for own in claims if not any(map(own.span.overlaps, read))):
        value = claim.query.evaluate(cast)
        is_a_doubt = not claim.figure and value and not claim.form.holds(value.content)
        if is_a_doubt or any(map(claim.span.overlaps, scores)):
            passage.fault(claim.span, UNSETTLED)
        else:
            passage.claims.append(claim)
    told(passage, line.prose, statements, cast, Habits())


def read_for_checking(
    document: Document, table: Table, title: str = "", ranker: Ranker | None = None
) -> tuple[Reading, Cast]:
    witness = Witness(table, Evidence.HINT)
    read = read_statements(document, witness, title, ranker=ranker)
    return Reading(document, read.passages), witness.cast
