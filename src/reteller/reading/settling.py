"""Choose among the readings of a word such as "rose" or "highest".

For writing, the first that the example's table bears out will do. A checked text may be wrong, so
there a reading that makes it false needs more: the words have to settle it.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from reteller.query.measures import CellValue
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.query.tallies import Tally
from reteller.reading.annotation import ASSERTING
from reteller.reading.facts import Fact
from reteller.reading.scene import Scene
from reteller.statements.claims import Claim, Passage
from reteller.statements.statement import Setting, Statement

S = TypeVar("S", bound=Statement)
MOST_LIKELY = 8  # readings that may confirm a checked word
MOST_UNLIKELY = 60  # further ones that may keep it from being false


def likeliest(
    scene: Scene, options: Iterable[S], unlikely: Iterable[S] = (), *, is_plain: bool = True
) -> S | None:
    """An `unlikely` reading can't confirm the words, but a true one keeps them from being false.

    Nor are they false unless `is_plain`, which is for their kind to say: "the best rate" is not.
    """
    if not scene.witness.is_checking:
        return next(iter(options), None)
    likely = list(islice(options, MOST_LIKELY))
    settled = [own for own in likely if is_plain and _is_settled(scene, own)]
    if found := next((own for own in settled or likely if is_true(scene, own)), None):
        return found
    others = [*likely, *islice(unlikely, MOST_UNLIKELY)] if settled else []
    return None if any(is_true(scene, own) for own in others) else next(iter(settled), None)


def claims_of(scene: Scene, statement: Statement) -> list[Claim]:
    passage = Passage(scene.sentence, scene.line.block)
    statement.tell(Setting(passage, scene.line.prose, [statement], scene.cast))
    return passage.claims


def is_true(scene: Scene, statement: Statement) -> bool:
    contents = [(own.form, own.query.content(scene.cast)) for own in claims_of(scene, statement)]
    return all(content is not None and form.holds(content) for form, content in contents)


def _is_settled(scene: Scene, statement: Statement) -> bool:
    """Whether all its sentence is understood, and points to the statement's rows and columns."""
    line, places = scene.line, scene.sentence.places_of(statement.words)
    others = [
        run for run in line.marks.runs(("QUANT",)) if run[0] != places[0] and scene.is_free(run)
    ]
    if scene.loose_figures or others or line.marks.chance(places, ASSERTING) < 0.5:
        return False
    named = [Fact(own.series) for own in scene.searcher.likely(line, places[0]) if own.is_named]
    facts = [*scene.facts.values(), *named]
    columns = {leaf.column for fact in facts for leaf in _leaves(fact.query)}
    rows = {*map(scene.row_at, line.names), *(row for f in facts for row in f.query.find(Named))}
    is_of_a_column = any(leaf.column in columns for leaf in _leaves(statement)[:1])
    return is_of_a_column and set(statement.find(Named)) <= rows


def _leaves(node: Statement | Measure) -> list[CellValue | Tally]:
    return [own for own in node.walk() if isinstance(own, CellValue | Tally)]
