"""What some words could stand for: in plain words, and with what each would print."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from reteller.query.cast import Cast
from reteller.query.nodes import Naming, formula_of
from reteller.query.queries import Query
from reteller.query.roles import has_each
from reteller.tables.table import Cell
from reteller.writing.editing.explaining import explained
from reteller.writing.editing.picking import Pick, measures_of
from reteller.writing.editing.roles import cast_at
from reteller.writing.editing.topics import Topic

MOST_OPTIONS = 5


@dataclass(frozen=True)
class Option:
    gloss: str
    formula: str
    result: str  # what it prints from the new table
    in_example: str = ""  # and from the example's
    fits: bool | None = None  # whether that is what the example says; None without its table
    cells: tuple[Cell, ...] = ()  # of the new table


def suggestions(topic: Topic, cast: Cast, title: str = "") -> list[Option]:
    """Other readings that give the example's words. `cast` is the new table's."""
    others = (query for query in topic.candidates(title) if query != topic.current)
    return _options(topic, filter(topic.fits, others), cast)


def picked(
    topic: Topic, picks: Sequence[Pick], cast: Cast, limit: Decimal | None = None
) -> list[Option]:
    """The readings of some cells that fit or, if none does, the plainest, to show why not."""
    queries = [
        list(topic.built_on(measure, picks[0].cast, limit))
        for measure in measures_of(picks, topic.script.table)
    ]
    if fitting := _options(topic, filter(topic.fits, chain(*queries)), cast):
        return fitting
    plainest = [own[0] for own in queries if own]
    return _options(topic, plainest if len(picks) > 1 else plainest[:1], cast)


def option_for(topic: Topic, query: Query[Any], cast: Cast) -> Option:
    script, scope = topic.script, cast_at(topic.said, cast) if has_each(query) else cast
    value = query.evaluate(scope)
    return Option(
        explained(query, scope),
        formula_of(query, Naming(len(script.table.sheets) > 1)),
        topic.printed(query, cast),
        topic.printed(query, script.before),
        topic.fits(query),
        value.cells if value else (),
    )


def _options(topic: Topic, queries: Iterable[Query[Any]], cast: Cast) -> list[Option]:
    """Two that read the same and print the same are one to the user."""
    seen: set[tuple[str, str]] = set()

    def is_new(option: Option) -> bool:
        count = len(seen)
        seen.add((option.gloss, option.result))
        return len(seen) > count and bool(option.formula)

    options = (option_for(topic, query, cast) for query in queries)
    return list(islice(filter(is_new, options), MOST_OPTIONS))
