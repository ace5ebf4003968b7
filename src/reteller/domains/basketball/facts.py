"""What a report has said so far, so that it says nothing twice."""

from __future__ import annotations

from collections.abc import Iterable

from reteller.domains.basketball.expressions import Condition, Statistic, entity_in
from reteller.domains.basketball.game import Entity
from reteller.domains.basketball.line import Line
from reteller.query.cast import Cast
from reteller.writing.draft import Piece

Fact = tuple[Entity, str]  # whose, and which statistic


class Ledger(set[Fact]):
    """`dull` are facts too slight for a place in a list, such as a centre's one assist."""

    def __init__(self, dull: Iterable[Fact] = ()) -> None:
        super().__init__()
        self.dull = frozenset(dull)


def facts_of(piece: Piece, line: Line, cast: Cast) -> list[Fact]:
    nodes = list(piece.claim.query.walk()) if piece.claim else []
    parts = [
        (node.owner, node.name.removesuffix("_MARGIN"))
        for node in nodes
        if isinstance(node, Statistic)
    ]
    parts += [
        (n.owner, "DOUBLES")
        for n in nodes[:2]
        if isinstance(n, Condition) and n.test.startswith("DOUBLES")
    ]
    found = ((entity_in(line.game, cast, role), name) for role, name in parts)
    return [(entity, name) for entity, name in found if entity]
