"""A statement is what some words assert: a kind, its queries, and the spans that tell them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from reteller.language.clauses import Clause, Sentence
from reteller.language.spans import Span
from reteller.query.cast import Cast
from reteller.query.nodes import Node
from reteller.query.queries import Query
from reteller.statements.claims import Claim, Form, Passage

T = TypeVar("T")
S = TypeVar("S", bound="Statement")


@dataclass(frozen=True)
class Statement(Node, ABC):
    """Plain data, as a style stores it. Spans are in the example's prose."""

    words: Span

    @abstractmethod
    def tell(self, setting: Setting) -> None:
        """Add its claims and faults to the setting's passage."""

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        """Spans that the parser is to take as one word, each with its tag."""
        return iter(())

    def moved(self, move: Callable[[Span], Span]) -> Self:
        spans = {f.name: getattr(self, f.name) for f in fields(self)}
        changes: dict[str, Any] = {k: move(v) for k, v in spans.items() if isinstance(v, Span)}
        return replace(self, **changes)


@dataclass(frozen=True)
class Habits:
    """How the example writes, which new words follow."""

    names: Mapping[str, str] = field(default_factory=dict)  # its words for the table's labels
    spells_small: bool = False  # counts below ten
    has_its_table: bool = True  # if not, no figure of the table shows how it rounds


@dataclass
class Setting:
    """One sentence of the example, while its statements are turned into claims."""

    passage: Passage
    prose: str
    statements: Sequence[Statement]
    before: Cast  # of the table that the example was read against
    habits: Habits = field(default_factory=Habits)

    @property
    def sentence(self) -> Sentence:
        return self.passage.sentence

    def text(self, span: Span) -> str:
        return span.of(self.prose)

    def places(self, span: Span) -> range:
        return self.sentence.places_of(span)

    def of_kind(self, kind: type[S]) -> list[S]:
        return [statement for statement in self.statements if isinstance(statement, kind)]

    def old(self, query: Query[T]) -> T | None:
        return query.content(self.before)

    def holder(self, span: Span) -> Clause:
        """The smallest clause that has all of some words."""
        places = self.places(span)
        clauses = self.sentence.root.innermost(places[0]).lineage()
        return next(own for own in clauses if own.places.stop >= places.stop or not own.parent)

    def claim(
        self,
        span: Span,
        query: Query[Any],
        form: Form[Any],
        clause: Clause | None = None,
        **options: Any,
    ) -> None:
        clause = clause or self.sentence.root.innermost(self.places(span)[-1])
        self.passage.claims.append(Claim(span, query, form, clause, **options))
