"""A sentence as a tree of the parts that can be taken out of it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from reteller.language.dependencies import AUXILIARIES, SUBJECTS, Tree
from reteller.language.spans import Span
from reteller.language.tokens import Token

PLURAL_PRONOUNS = ("we", "you", "they", "these", "those", "both", "all")


class Kind(Enum):
    SENTENCE = auto()
    CLAUSE = auto()  # a subject with its predicates, which could be a sentence
    PREDICATE = auto()
    ITEM = auto()  # of a list
    OPENER = auto()  # "In 2024,"
    DEPENDENT = auto()  # ", which rose 5%", "after the shop reopened"
    PARTICIPLE = auto()  # ", adding six assists"
    CAUSE = auto()  # ", mainly due to cheaper fuel"
    COMPARISON = auto()  # "compared to $5 in 2023"
    ADDITION = auto()  # ", or 5%", ", including Leeds"
    ASIDE = auto()  # between brackets or commas
    PHRASE = auto()  # "in 38 minutes"


# Siblings of these kinds form a series: any may go, but without all of them their parent goes.
SERIAL = (Kind.CLAUSE, Kind.PREDICATE, Kind.ITEM)


@dataclass(eq=False)
class Clause:
    """Places are token numbers: the connective is `lead:start`, the body `start:end`."""

    kind: Kind
    lead: int
    start: int
    end: int
    closed: bool = False  # by a comma or bracket at `end`, which goes when the clause does
    parent: Clause | None = field(default=None, repr=False)
    children: list[Clause] = field(default_factory=list)
    subject: range = range(0)  # if it has one of its own

    def add(self, kind: Kind, lead: int, start: int, end: int, *, closed: bool = False) -> Clause:
        child = Clause(kind, lead, start, end, closed, self)
        self.children.append(child)
        self.children.sort(key=lambda sibling: sibling.lead)
        return child

    @property
    def places(self) -> range:
        return range(self.lead, self.end + self.closed)

    def lineage(self) -> Iterator[Clause]:
        """This clause, then each one around it."""
        clause: Clause | None = self
        while clause:
            yield clause
            clause = clause.parent

    def walk(self) -> Iterator[Clause]:
        yield self
        for child in self.children:
            yield from child.walk()

    def series(self, kind: Kind) -> list[Clause]:
        return [child for child in self.children if child.kind is kind]

    def innermost(self, place: int) -> Clause:
        for child in self.children:
            if child.lead <= place < child.end + child.closed:
                return child.innermost(place)
        return self

    def around(self, *kinds: Kind) -> Clause:
        """The nearest clause of one of these kinds, or else the sentence."""
        return next(c for c in self.lineage() if c.kind in kinds or not c.parent)


@dataclass(frozen=True, eq=False)
class Sentence:
    tokens: list[Token]
    root: Clause
    tree: Tree

    @cached_property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @property
    def span(self) -> Span:
        return self.span_of(range(len(self.tokens)))

    def span_of(self, places: range) -> Span:
        return self.tokens[places[0]].span.through(self.tokens[places[-1]].span)

    def gap(self, places: range) -> Span:
        """The span to delete so that these words go with one of their spaces."""
        tokens, span = self.tokens, self.span_of(places)
        if places[0]:
            return Span(tokens[places[0] - 1].span.end, span.end)
        return Span(span.start, tokens[min(places.stop, len(tokens) - 1)].span.start)

    def word(self, place: int) -> str:
        """Empty beyond either end, so that a neighbour can be asked for without a check."""
        return self.words[place] if 0 <= place < len(self.tokens) else ""

    def tag(self, place: int) -> str:
        return self.tokens[place].tag if 0 <= place < len(self.tokens) else ""

    def governor(self, place: int) -> int | None:
        return self.tree.governors[place]

    def relation(self, place: int) -> str:
        """To its governor, as ClearNLP names it."""
        return self.tree.relations[place] if 0 <= place < len(self.tokens) else ""

    def subtree(self, place: int) -> range:
        """The word with all that hangs on it, punctuation included."""
        return self.tree.subtree(place)

    def is_a_modifier(self, place: int) -> bool:
        """Of the noun after it, as "rising" is in "rising costs"."""
        return self.relation(place) in ("amod", "compound")

    def has_a_tense(self, verb: int) -> bool:
        """It is finite, or one of its auxiliaries is."""
        group = [verb, *self.tree.dependents(verb, *AUXILIARIES)]
        return any(self.tokens[place].is_finite for place in group)

    def agrees_with(self, verb: int) -> int | None:
        """The word that gives a verb its number: the head of its subject, as a rule."""
        governor = self.governor(verb)
        subject = next(iter(self.tree.dependents(verb, *SUBJECTS)), None)
        if subject is None:
            is_shared = self.relation(verb) in (*AUXILIARIES, "conj")
            return self.agrees_with(governor) if governor is not None and is_shared else None
        if self.relation(subject) == "expl":  # "there were 5 cases"
            return next(iter(self.tree.dependents(verb, "attr")), None)
        is_relative = self.relation(verb) == "relcl" and self.tag(subject).startswith("W")
        return governor if is_relative else subject

    def verbs_of(self, noun: int) -> list[int]:
        finite = (place for place, token in enumerate(self.tokens) if token.is_finite)
        return [verb for verb in finite if self.agrees_with(verb) == noun]

    def is_plural(self, noun: int) -> bool:
        is_a_list = any(self.word(i) == "and" for i in self.subtree(noun)) and bool(
            self.tree.dependents(noun, "conj")
        )
        return is_a_list or self.tag(noun) in ("NNS", "NNPS") or self.word(noun) in PLURAL_PRONOUNS

    def place_of(self, offset: int) -> int:
        """The token at or after a character."""
        return min(bisect_right(self._ends, offset), len(self.tokens) - 1)

    @cached_property
    def _ends(self) -> list[int]:
        return [token.span.end for token in self.tokens]

    def places_of(self, span: Span) -> range:
        return range(self.place_of(span.start), self.place_of(max(span.start, span.end - 1)) + 1)

    def clause_at(self, span: Span) -> Clause:
        return self.root.innermost(self.place_of(span.start))

    def subject(self, clause: Clause) -> range:
        """Of the nearest clause that has its own. In a note it is empty."""
        found = (holder.subject for holder in clause.lineage() if holder.subject)
        start = clause.around(Kind.CLAUSE).start
        return next(found, range(start, start))
