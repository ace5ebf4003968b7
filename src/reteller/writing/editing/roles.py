"""Between a row's name and its part: a figure beside "the leader" has to follow the leader."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from reteller.language.spans import Span
from reteller.query.cast import Cast, Role
from reteller.query.nodes import Node
from reteller.query.rankings import Besides, Ranked, Ranking
from reteller.query.roles import EACH, InSection, Named
from reteller.query.selections import Selection
from reteller.statements.selection import Listing
from reteller.statements.statement import Statement
from reteller.tables.table import Heading

N = TypeVar("N", bound=Node)
Part = tuple[Heading, Role]  # a row, and the role that it has


def by_name(node: N, cast: Cast) -> N:
    """With each ranked role replaced by the row that has it."""

    def change(part: Node) -> Node | None:
        row = cast[part] if isinstance(part, Role) and part.is_fixed else None
        return Named.of(row) if row else None

    return node.mapped(change)


def parts_at(statements: Sequence[Statement], words: Span, cast: Cast) -> list[Part]:
    """Who has each part of a sentence. Within its list, each row is told as the first one is."""
    lists = (own for own in statements if isinstance(own, Listing) and own.words.holds(words))
    listed = [(rows[0], EACH) for own in lists if (rows := own.formula.content(cast))]
    nearest = sorted(statements, key=lambda own: abs(own.words.start - words.start))
    roles = (node for own in nearest for node in own.walk() if isinstance(node, Ranked | Besides))
    return [*listed, *((row, role) for role in roles if (row := cast[role]))]


def with_roles(node: N, parts: Iterable[Part]) -> N:
    holders = {row.words: (row, role) for row, role in reversed(list(parts))}

    def change(part: Node) -> Node | None:
        if isinstance(part, Named) and part.heading.words in holders:
            row, role = holders[part.heading.words]
            is_elsewhere = part.section and part.heading.section_words != row.section_words
            return InSection(role, part.section) if is_elsewhere else role
        # The rows that a ranking or a selection names stay as they are named.
        return part if isinstance(part, Ranking | Selection | Besides) else None

    return node.mapped(change)


def cast_at(statements: Sequence[Statement], cast: Cast) -> Cast:
    """For words that may be of each row of their sentence's list, with its first row in hand."""
    lists = (own for own in statements if isinstance(own, Listing))
    rows = next(filter(None, (own.formula.content(cast) for own in lists)), None)
    return cast.for_row(rows[0]) if rows else cast
