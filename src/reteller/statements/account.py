"""Words that no query gives: a constant, standing text, or a gap."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from reteller.language.clauses import Clause, Sentence
from reteller.language.dates import find_periods
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER, TIME
from reteller.statements.claims import Fault
from reteller.statements.figures import figure_atom
from reteller.statements.statement import Setting, Statement

CAUSE = "a table doesn't give causes"
EVENT = "the table doesn't tell of this"
OUTLOOK = "a table doesn't tell what is to come"
BY_CHOICE = "it is written afresh for each report"
OF_OLD_FIGURES = "it was said of the old figures"


@dataclass(frozen=True)
class Fixed(Statement):
    """A figure or a date that the text alone states, such as a target or a scale. It stays."""

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        dates = [found.span for found in find_periods(prose, self.words)]
        figures = [found.span for found in find_figures(prose, self.words)]
        if self.words in dates or self.words in figures:
            yield self.words, TIME if self.words in dates else NUMBER

    def tell(self, setting: Setting) -> None:
        pass


@dataclass(frozen=True)
class Standing(Statement):
    """A definition, a method, a contact or the like, which is kept whole, figures included."""

    def tell(self, setting: Setting) -> None:
        pass


@dataclass(frozen=True)
class Slot(Statement):
    """Words that the user may replace by name. Unlike a gap's, they are otherwise told."""

    slot: str

    def tell(self, setting: Setting) -> None:
        pass


@dataclass(frozen=True)
class Gap(Statement):
    """A cause, an event, a verdict, or a figure that no query gives. The user may fill it."""

    reason: str = EVENT
    slot: str = ""  # the name under which they do
    figure: Span | None = None  # the one unbound figure for which the rest is left out
    instead: str = ""  # plainer words that hold of any table: "was" for "remained"

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        return figure_atom(self.figure, prose) if self.figure else iter(())

    def tell(self, setting: Setting) -> None:
        sentence, places = setting.sentence, setting.places(self.words)
        span, is_a_figure = self.figure or self.words, bool(self.figure)
        if not self.instead and (clause := _clause_for(sentence, places)):
            fault = Fault(span, clause, self.reason, is_a_figure=is_a_figure)
        else:
            spare = self.words if self.instead else _with_its_comma(sentence, places)
            clause = sentence.clause_at(self.words)
            fault = Fault(self.words, clause, self.reason, spare, self.instead)
        setting.passage.faults.append(fault)


def shown_places(sentence: Sentence, cut: Clause) -> range:
    """The clause with its connective, but without the comma before that."""
    start = cut.lead + (sentence.word(cut.lead) in (",", ";"))
    return range(start, cut.end + (cut.closed and sentence.word(cut.end) == ")"))


def _clause_for(sentence: Sentence, places: range) -> Clause | None:
    def is_just(clause: Clause) -> bool:
        shown = shown_places(sentence, clause)
        return places.start in (shown.start, clause.start) and places.stop == shown.stop

    words = [place for place, token in enumerate(sentence.tokens) if token.is_word]
    if words and words[0] in places and words[-1] in places:
        return sentence.root
    return next(filter(is_just, sentence.root.walk()), None)


def _with_its_comma(sentence: Sentence, places: range) -> Span:
    start, stop = places.start, places.stop
    closes = sentence.word(stop) in (",", ".", ";", "!", "")
    if start and closes and sentence.word(start - 1) in (",", ";"):
        start -= 1
    elif not start and sentence.word(stop) in (",", ":"):
        stop += 1
    return sentence.gap(range(start, stop))
