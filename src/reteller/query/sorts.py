"""What a formula may stand for, so that one of the wrong sort is refused when it is read."""

from __future__ import annotations

from enum import Flag, auto

from reteller.query.cast import Role
from reteller.query.dates import AsOf, DateIn, DateOf, LastPeriod, When
from reteller.query.labels import CellText, Label, Words
from reteller.query.nodes import Node
from reteller.query.rankings import Ranking
from reteller.query.selections import Selection
from reteller.query.tallies import Condition, FieldAt
from reteller.query.timelines import Window


class Sort(Flag):
    NUMBER = auto()
    WORDS = auto()
    DATE = auto()
    ROW = auto()
    ROWS = auto()
    RANKING = auto()
    WINDOW = auto()
    CONDITION = auto()
    ANY = NUMBER | WORDS | DATE | ROW | ROWS | RANKING | WINDOW

    @property
    def words(self) -> str:
        return " or ".join(WORDS[sort] for sort in self)


WORDS = {
    Sort.NUMBER: "a number",
    Sort.WORDS: "words",
    Sort.DATE: "a date",
    Sort.ROW: "a row",
    Sort.ROWS: "some rows",
    Sort.RANKING: "a ranking",
    Sort.WINDOW: "some periods",
    Sort.CONDITION: "a test of a field",
}
KINDS: dict[Sort, tuple[type, ...]] = {
    Sort.WORDS: (Words, Label, CellText, FieldAt),
    Sort.DATE: (When, LastPeriod, AsOf, DateOf, DateIn),
    Sort.ROW: (Role,),
    Sort.ROWS: (Selection,),
    Sort.RANKING: (Ranking,),
    Sort.WINDOW: (Window,),
    Sort.CONDITION: (Condition,),
}


def sort_of(node: Node) -> Sort:
    if node.gives_words:
        return Sort.WORDS
    return next((sort for sort, kinds in KINDS.items() if isinstance(node, kinds)), Sort.NUMBER)
