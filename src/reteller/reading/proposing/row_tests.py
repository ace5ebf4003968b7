"""What counts and lists share: the test that their rows pass, and the words that tell it."""

from __future__ import annotations

from reteller.language.spans import Span
from reteller.query.aggregates import RowCount
from reteller.query.measures import Constant
from reteller.query.selections import Those
from reteller.reading.moves import Move
from reteller.reading.scene import Doubt, Scene
from reteller.reading.search.counting import Wanted
from reteller.reading.settling import likeliest
from reteller.statements.selection import Count

EVERY = ("all", "every", "everywhere", "everyone")
EXCEPTING = ("but", "except", "bar")


def shared_word(scene: Scene, place: int) -> Move | None:
    """The direction or the verdict that the rows share."""
    free = [move for move in scene.moves if not any(cue.move == move for cue in scene.cues)]
    return next((move for move in free if move.places[0] > place), free[-1] if free else None)


def take_test(scene: Scene, place: int, rows: Those) -> None:
    """The words of a test stay as they are, whichever rows pass it."""
    if move := shared_word(scene, place):
        scene.settled.update(move.places)
    values = {constant.number for constant in rows.test.find(Constant)}
    for at, figure in scene.line.figures.items():
        if figure.value in values and at != place and at not in scene.imposed:
            scene.facts.pop(at, None)
            scene.constants.add(at)
    scene.settled.update(i for i, word in enumerate(scene.sentence.words) if word == "only")


def likely_tests(scene: Scene, place: int, wanted: Wanted) -> dict[Those, float]:
    """Each with its probability, the likeliest first."""
    counts = (
        (own.query, own.probability) for own in scene.searcher.tests(scene.line, place, wanted)
    )
    rows = ((count.rows, chance) for count, chance in counts if isinstance(count, RowCount))
    return {own: chance for own, chance in rows if isinstance(own, Those)}


def first_test(scene: Scene, place: int, wanted: Wanted, told: Span) -> Those | None:
    """For `wanted.number` rows or for all, which are `told`. The other likely tests are a doubt."""
    tests, word = likely_tests(scene, place, wanted), scene.span(range(place, place + 1))
    counts = (Count(word, own, own.among if wanted.number is None else None) for own in tests)
    found = likeliest(scene, counts)
    if found and isinstance(found.formula, Those):
        scene.dispel(range(place, place + 1))
        scene.doubts.append(Doubt(told, list(tests.items())))
        return found.formula
    return None


def exception_at(scene: Scene) -> int | None:
    words = scene.sentence.words
    opening = next((i for i, word in enumerate(words) if word in EVERY), len(words))
    return next(
        (i for i in range(opening, min(opening + 6, len(words))) if words[i] in EXCEPTING), None
    )
