"""A claim ties a span of text to a query, and knows how the span prints its value."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from reteller.documents.document import Block, Document
from reteller.language.clauses import Clause, Sentence
from reteller.language.dates import PeriodMention
from reteller.language.spans import Edit, Span
from reteller.query.cast import Cast
from reteller.query.nodes import Naming, Node, formula_of
from reteller.query.queries import Query

T_contra = TypeVar("T_contra", contravariant=True)


class Wording(NamedTuple):
    text: str  # for the claim's own span
    around: tuple[Edit, ...] = ()  # what has to change with it: "rose to" → "was unchanged at"
    parts: tuple[tuple[Span, Any, Cast], ...] = ()  # of a list: each claim in `text`, and its cast


class Form(ABC, Generic[T_contra]):
    @abstractmethod
    def holds(self, content: T_contra) -> bool:
        """Whether the words, as they stand, are true of this value."""

    @abstractmethod
    def print(self, content: T_contra) -> Wording | None:
        """The words for this value, or None if it can't be said in this place."""

    def expected(self, content: T_contra) -> str | None:
        """What to tell the author of words that don't hold."""
        wording = self.print(content)
        return wording.text if wording else None

    def read_back(self, text: str) -> Form[T_contra] | None:
        """The form of words that this one printed, so that they can be held against the value.

        None where there is nothing to compare: a name or a date is its value.
        """
        return None


@dataclass(frozen=True)
class WhileTrue(Form[object]):
    """Words that stay as they are while a test holds, and can't be said otherwise."""

    said: str

    def holds(self, content: object) -> bool:
        return bool(content)

    def print(self, content: object) -> Wording | None:
        return Wording(self.said) if content else None


@dataclass(frozen=True, eq=False)
class Claim:
    span: Span
    query: Query[Any]
    form: Form[Any]
    clause: Clause  # which goes if the claim can't be made
    # A figure, a direction or a rank backs its clause. A name or a date alone doesn't.
    is_substantive: bool = True
    spare: Span | None = None  # goes instead of the clause, where the rest reads without it
    plainly: str = ""  # takes the place of `spare`
    counts: Span | None = None  # the noun that agrees with the figure
    figure: Node | None = None  # the part of the query that a figure's formula stands for
    instead: Edit | None = None  # says it plainly, where the query has no row to tell of


class Fault(NamedTuple):
    """Words that no table backs."""

    span: Span
    clause: Clause
    reason: str
    spare: Span | None = None  # goes instead of the clause
    instead: str = ""  # and this takes its place
    is_a_figure: bool = False  # so that a placeholder for it alone would do


@dataclass(eq=False)
class Passage:
    """One sentence, with its claims and faults."""

    sentence: Sentence
    block: Block
    claims: list[Claim] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    strangers: list[Span] = field(default_factory=list)  # names that the table doesn't hold
    undated: list[PeriodMention] = field(default_factory=list)  # periods that it doesn't
    last_resort: Claim | None = None  # a plain sentence, for when no claim of its span is made

    def is_backed(self, clause: Clause) -> bool:
        span = self.sentence.span_of(clause.places)
        return any(claim.is_substantive and span.holds(claim.span) for claim in self.claims)

    def is_claimed(self, span: Span) -> bool:
        return any(claim.span.overlaps(span) for claim in self.claims)

    def fault(self, span: Span, reason: str, clause: Clause | None = None) -> None:
        self.faults.append(Fault(span, clause or self.sentence.clause_at(span), reason))


@dataclass
class Reading:
    document: Document
    passages: list[Passage]
    warnings: list[str] = field(default_factory=list)
    has_sheets: bool = False  # several, so that a formula has to name its own
    _formulas: dict[Claim, str] = field(default_factory=dict, init=False, repr=False)

    @property
    def claims(self) -> list[Claim]:
        return [claim for passage in self.passages for claim in passage.claims]

    def formula(self, claim: Claim) -> str:
        """Of its figure, as a style gives it. A style writes many reports, so each is kept."""
        if claim.figure and claim not in self._formulas:
            self._formulas[claim] = formula_of(claim.figure, Naming(self.has_sheets))
        return self._formulas.get(claim, "")
