"""Say what words stand for: a figure's or a direction's measure, a list's rows, a name, a date."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.language.tokens import tokenise
from reteller.query.aggregates import RowCount
from reteller.query.cast import Role
from reteller.query.labels import Label
from reteller.query.measures import Computed, Negated, Operation
from reteller.query.nodes import Node
from reteller.query.queries import Measure
from reteller.query.rankings import Ranked
from reteller.query.roles import Named
from reteller.query.selections import Selection, Those
from reteller.query.sorts import Sort, sort_of
from reteller.statements.account import Fixed, Gap, Standing
from reteller.statements.comparison import Comparison
from reteller.statements.contest import Contest
from reteller.statements.date import Date
from reteller.statements.figure_form import figure_form
from reteller.statements.level import Level
from reteller.statements.name import Name
from reteller.statements.proportion import Proportion, proportion_form
from reteller.statements.rank import Rank
from reteller.statements.record import Record
from reteller.statements.run import Run
from reteller.statements.selection import Count, Listing
from reteller.statements.statement import Statement
from reteller.statements.vocabulary import MOVES, Polar
from reteller.writing.editing.marking import without
from reteller.writing.editing.places import (
    date_at,
    figure_at,
    sentence_at,
    statement_at,
    swapped_everywhere,
    with_statements,
)
from reteller.writing.editing.proving import is_proved
from reteller.writing.editing.reopening import reopened
from reteller.writing.editing.roles import cast_at, with_roles
from reteller.writing.editing.targets import with_target
from reteller.writing.learning import with_formula
from reteller.writing.script import Script
from reteller.writing.styles.doubt_entries import READINGS

MEASURED = (Level, Comparison, Proportion, Record, Run, Contest)


def bound(script: Script, words: Span, query: Any, title: str) -> Script:
    sentence, sort = sentence_at(script, words), sort_of(query)
    if sort not in READINGS:
        raise InputError(f"the formula is {sort.words}, but words stand for {READINGS.words}")
    if sort is Sort.DATE:
        span = date_at(script.example.prose, sentence, words) or words
        return _stating(script, sentence, Date(span, query))
    if sort is Sort.WORDS:
        return _named(script, sentence, words, query)
    own = statement_at(script.statements[sentence], words)
    rows = query.rows if isinstance(query, RowCount) else query
    if isinstance(rows, Selection) and own and (old := selection_in(own)):
        return swapped_everywhere(script, old, rows)
    measure = RowCount(query) if sort is Sort.ROWS else query
    return _measured(script, sentence, words, measure, title)


def selection_in(statement: Statement) -> Selection | None:
    """The rows that it lists or counts."""
    if isinstance(statement, Count | Listing):
        return next(statement.formula.find(Those), statement.formula)
    is_a_count = isinstance(statement, Level) and isinstance(statement.formula, RowCount)
    return next(statement.find(Those), None) if is_a_count else None


def role_in(statement: Statement | None) -> Role | None:
    """The row that it names or ranks."""
    if isinstance(statement, Name) and isinstance(statement.formula, Label):
        return statement.formula.row
    return statement.row if isinstance(statement, Rank) else None


def direction_of(text: str) -> Polar | None:
    words = [token.word for token in tokenise(text)]
    found = MOVES.at(words, 0)
    return found[1] if found and found[0] == len(words) and found[1].sign else None


def _measured(script: Script, sentence: Span, words: Span, measure: Measure, title: str) -> Script:
    prose, said = script.example.prose, script.statements[sentence]
    own, figure = statement_at(said, words), figure_at(prose, sentence, words)
    covers = (other for other in said if isinstance(other, Gap | Standing))
    is_covered = any(other.words.overlaps(words) for other in covers)
    if isinstance(own, MEASURED):
        script = _rebound(script, sentence, own, measure)
    elif own and figure and isinstance(own, Fixed) and not is_covered:
        return with_target(script, sentence, own.words, measure)
    elif figure:
        others = (other for other in said if other is not own)
        script = with_statements(script, sentence, others)
        script = reopened(script, sentence, figure, title, measure)
        own = statement_at(script.statements[sentence], figure)
        return _rebound(script, sentence, own, own.formula) if isinstance(own, MEASURED) else script
    else:
        script = with_statements(script, sentence, [*said, _in_words(prose, words, measure)])
    return reopened(script, sentence, words, title) if is_covered else script


def _in_words(prose: str, words: Span, measure: Measure) -> Statement:
    text = words.of(prose)
    if proportion_form(text):
        return Proportion(words, measure)
    if not (word := direction_of(text)):
        raise InputError(f"“{text}” is no figure or direction, so it takes no number")
    up, down = (text.lower(), word.down) if word.sign > 0 else (word.up, text.lower())
    return Comparison(words, measure, up, down)


def _rebound(script: Script, sentence: Span, own: Statement, measure: Measure) -> Script:
    """What the sentence concludes from the old formula follows the new one, if it can."""
    said = script.statements[sentence]
    if isinstance(own, Level | Comparison):
        # A user picks two cells in any order. The example's words say which way round they go.
        value = measure.content(cast_at(said, script.before)) or 0
        measure = _turned(measure) if value * _sign_said(own, script.example.prose) < 0 else measure
    following = with_statements(script, sentence, with_formula(said, own, measure))
    if is_proved(script, following):
        return following
    others = (other for other in said if other is not own)
    return with_statements(script, sentence, [*others, *with_formula([own], own, measure)])


def _sign_said(statement: Level | Comparison, prose: str) -> int:
    """0 if its words leave the sign open."""
    text = " ".join(statement.words.of(prose).lower().split())
    if isinstance(statement, Comparison):
        return (text == statement.up.lower()) - (text == statement.down.lower())
    form = None if statement.signed_by else figure_form(text)
    return int(form.figure.value.compare(0)) if form else 0


def _turned(measure: Measure) -> Measure:
    match measure:
        case Computed(Operation.DIFFERENCE, left, right):
            return Computed(Operation.DIFFERENCE, right, left)
        case Negated(inner):
            return inner
    return Negated(measure)


def _named(script: Script, sentence: Span, words: Span, query: Any) -> Script:
    """A new key for a ranking holds wherever it is used; any other part, in this sentence."""
    said = script.statements[sentence]
    own = statement_at(said, words)
    old, new = role_in(own), query.row if isinstance(query, Label) else None
    if not old or not new:
        return _stating(
            script, sentence, Name(own.words if isinstance(own, Name) else words, query)
        )
    if isinstance(old, Ranked) and isinstance(new, Ranked) and old.place == new.place:
        return swapped_everywhere(script, old.ranking, new.ranking)
    return with_statements(script, sentence, (_recast(own, old, new) for own in said))


def _recast(statement: Statement, old: Role, new: Role) -> Statement:
    if isinstance(statement, Rank) and statement.row == old:
        if isinstance(old, Ranked) and not isinstance(new, Ranked):
            return Rank(statement.words, new, old.ranking, old.place)
        return Rank(statement.words, new) if statement.place else replace(statement, row=new)
    if isinstance(old, Named):
        return with_roles(statement, [(old.heading, new)])
    swaps: dict[Node, Node] = {old: new}
    return statement.swapped(swaps)


def _stating(script: Script, sentence: Span, statement: Statement) -> Script:
    """A name or a date backs no clause, so a gap around it stays one."""
    said = script.statements[sentence]
    gaps = [own for own in said if isinstance(own, Gap) and own.words != statement.words]
    others = [own for own in said if own not in gaps]
    left = without(others, statement.words, script.example.prose)
    return with_statements(script, sentence, [*gaps, *left, statement])
