"""Teaching a style: try it on a new table, ask about its words, and change it with proof.

The page and the assistant are both shells over this.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from itertools import islice
from typing import Any, NamedTuple

from reteller.api.inputs import read_table
from reteller.api.writing import write
from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.query.cast import Cast
from reteller.query.nodes import Naming, Node, formula_of
from reteller.query.parsing import parse_formula
from reteller.query.sorts import Sort
from reteller.statements.figure_form import figure_form
from reteller.tables.reading import TableSource
from reteller.tables.table import Table
from reteller.writing.alignment import align
from reteller.writing.casting import Recast
from reteller.writing.corrections import Binding
from reteller.writing.editing.edits import NEEDS_ITS_TABLE, Action, StyleEdit, edited, with_script
from reteller.writing.editing.explaining import explained
from reteller.writing.editing.inspecting import Inspection
from reteller.writing.editing.options import MOST_OPTIONS, Option, picked, suggestions
from reteller.writing.editing.picking import Pick, measures_of
from reteller.writing.editing.proposals import refuse_supplied_figures, restated
from reteller.writing.editing.proving import frozen
from reteller.writing.report import Answer, Question, Report
from reteller.writing.styles.style import Style
from reteller.writing.supplied import read_period, title_changes

NO_FILLS: Mapping[Span, str] = {}
NONE_OF_THESE = "nothing in the table: leave it out"


class Asked(NamedTuple):
    """A question, and for each answer the edit that gives it."""

    words: Span
    answers: list[tuple[Option, StyleEdit]]


class Restatement(NamedTuple):
    """All of a sentence's statements, as a style's file has them."""

    sentence: Span
    entries: Iterable[dict[str, Any]]
    names: Mapping[str, Node]  # for the formulas that they use


class Taught(NamedTuple):
    style: Style
    notice: str  # of the words that the change has made to stay, if there are any


def teach(
    style: Style,
    change: StyleEdit | Restatement,
    *,
    insist: bool = False,
    by_assistant: bool = False,
) -> Taught:
    """Raises ProofError if the example's table contradicts it, or an assistant supplies a figure.

    A restatement is always an assistant's. Only a user may `insist`.
    """
    before = (style := style.settled()).script
    if isinstance(change, StyleEdit):
        style = edited(style, change, insist=insist)
        if by_assistant and before and style.script and change.action is Action.BIND:
            refuse_supplied_figures(before, style.script)
    elif before:
        style = with_script(style, restated(before, *change))
    else:
        raise InputError(NEEDS_ITS_TABLE)
    words = "”, “".join(frozen(before, style.script)) if before and style.script else ""
    return Taught(style, words and f"Every report will now say “{words}”, whatever its table has.")


@dataclass(frozen=True)
class Trial:
    """A style, and the report that it writes of a new table."""

    style: Style
    report: Report
    table: Table  # the new one, as the report read it
    options: Mapping[str, Any]
    write_again: Callable[..., Report]  # with other options

    @classmethod
    def of(
        cls,
        style: Style,
        table: TableSource,
        lenders: Sequence[Style] = (),
        fills: Mapping[Span, str] = NO_FILLS,
        **options: Any,
    ) -> Trial:
        """`fills` are the user's own words for spans of the example. `options` are `write`'s."""
        slots = {f"your-{span.start}": span for span in fills}
        own = style.corrected(Binding(span, slot=name) for name, span in slots.items()).settled()
        words = {name: fills[span] for name, span in slots.items()}
        options["replacements"] = {**(options.get("replacements") or {}), **words}
        writing = partial(write, table, [own, *lenders], **options)
        report = writing()
        return cls(style.settled(), report, report.table or read_table(table), options, writing)

    @property
    def source(self) -> Table:
        """That the style's formulas are of. Without its own, they are of whichever is new."""
        return self.style.script.table if self.style.script else self.table

    @cached_property
    def cast(self) -> Cast:
        script, options = self.style.script, self.options
        titles = options.get("like_title") or self.style.title, options.get("title")
        renames = title_changes(titles[0], titles[1]) if titles[0] and titles[1] else {}
        return Recast(
            [claim.query for claim in script.reading.claims] if script else [],
            script.before if script else Cast(table=self.table),
            align(self.source, self.table, renames),
            self.table,
            read_period(options["period"]) if options.get("period") else None,
        )

    @cached_property
    def questions(self) -> list[Asked]:
        """Those whose answers the style can hold."""
        asked = (
            Asked(q.origin, list(self._answers(q, q.origin)))
            for q in self.report.questions
            if q.origin
        )
        return [question for question in asked if len(question.answers) > 1]

    def _answers(self, question: Question, words: Span) -> Iterator[tuple[Option, StyleEdit]]:
        """Without a script, only a figure's formula can be kept."""
        first = question.answers[0]
        for answer in question.answers:
            action = Action.BIND if answer.formula else Action.GAP
            if self.style.script:
                action = Action.CONFIRM if answer is first else action
            elif not (first.formula and answer.formula and figure_form(answer.result)):
                continue
            yield self._option(answer), StyleEdit(action, words, answer.formula)

    def _option(self, answer: Answer) -> Option:
        if not answer.formula:
            return Option(NONE_OF_THESE, "", "")
        try:
            query = parse_formula(answer.formula, self.source, Sort.ANY)
        except InputError:  # it is of a table within the example
            return Option(answer.gloss, answer.formula, answer.result)
        value = query.evaluate(self.cast)
        cells = value.cells if value else ()
        return Option(explained(query, self.cast), answer.formula, answer.result, cells=cells)

    def options_for(
        self, inspection: Inspection, picks: Sequence[Pick] = (), limit: Decimal | None = None
    ) -> list[Option]:
        """What the words could stand for, given the cells that the user points to, if any.

        `limit` is a number that those are held against.
        """
        if topic := inspection.topic:
            if picks:
                return picked(topic, picks, self.cast, limit)
            return suggestions(topic, self.cast, self.style.title or "")
        return [] if self.style.script else self._unproved(inspection.words, picks)

    def _unproved(self, words: Span, picks: Sequence[Pick]) -> list[Option]:
        """Without the example's table, nothing says which reading of the cells is meant."""
        if not (form := figure_form(words.of(self.style.example.prose))):
            return []
        naming = Naming(len(self.table.sheets) > 1)
        values = ((own, own.evaluate(self.cast)) for own in measures_of(picks, self.table))
        options = (
            Option(
                explained(own, self.cast),
                formula_of(own, naming),
                form.text_for(value.content),
                cells=value.cells,
            )
            for own, value in values
            if value
        )
        return list(islice(options, MOST_OPTIONS))
