"""Names of rows, and the texts beside them, as claims. Any other name is a stranger."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby

from reteller.query.expressions import Label
from reteller.query.roles import Role
from reteller.reading.index import Name
from reteller.reading.scene import Scene
from reteller.statements.word_forms import NameForm, Reference
from reteller.tables.table import Axis

PERSONAL = ("he", "she", "his", "her", "him")


def read_names(scene: Scene) -> None:
    for place, named in scene.mentions.names.items():
        places, said = range(place, place + 1), scene.sentence.tokens[place].text
        own = scene.name_at(place)
        name = own or _of_a_row_in_view(scene, named)
        if not name or scene.is_claimed(places):
            continue
        row = scene.roles.of(name.sheet, Axis.ROW, name.row)
        column = scene.roles.of(name.sheet, Axis.COLUMN, name.column) if name.column else None
        form = NameForm(said, name.is_short, in_lower_case=said.islower())
        # "Quay is closed", where a column says so.
        is_told = not own and scene.sentence.word(place - 1) in ("is", "was", "are", "were")
        scene.claim(places, Label(row, column), form, is_substantive=is_told)
    _note_strangers(scene)


def read_references(scene: Scene, ranked: Collection[Role]) -> None:
    """Words that stand for a row that is chosen by its rank, and so may be someone else next."""
    sentence = scene.sentence
    first_names = {row.heading.label.partition(" ")[0]: row for row in ranked if row.heading}
    told = {fact.at.row for fact in scene.facts.values()}
    named = {scene.row_at(place) for place in scene.mentions.names}
    is_of_one = len(told) == 1 and told <= set(ranked) and named <= told
    pronoun = next((i for i, word in enumerate(sentence.words) if word in PERSONAL), None)
    for place, token in enumerate(sentence.tokens):
        if scene.is_claimed(places := range(place, place + 1)):
            continue
        if place == pronoun and is_of_one:
            form = Reference(is_possessive=token.tag == "PRP$")
            scene.claim(places, Label(next(iter(told))), form, is_substantive=False)
        elif (row := first_names.get(token.text)) and _is_a_name_alone(scene, place):
            scene.claim(places, Label(row), Reference(is_first_name=True), is_substantive=False)


def _is_a_name_alone(scene: Scene, place: int) -> bool:
    tags = [scene.sentence.tag(place + step) == "NNP" for step in (-1, 0, 1)]
    return tags == [False, True, False]


def _of_a_row_in_view(scene: Scene, named: list[Name]) -> Name | None:
    """A text that many rows share is told of the one that the sentence is about."""
    names = (scene.name_at(place) for place in scene.mentions.names)
    rows = [
        *(name.row for name in names if name),
        *(f.at.row.original for f in scene.facts.values()),
    ]
    return next((name for row in rows for name in named if name.row is row), None)


def _note_strangers(scene: Scene) -> None:
    sentence = scene.sentence

    def is_unknown(place: int) -> bool:
        token = sentence.tokens[place]
        is_proper = token.tag.startswith("NNP") and token.text[0].isupper()
        is_known = place in scene.mentions.names or all(
            map(scene.index.knows, scene.context.stems(place))
        )
        return is_proper and not is_known

    for unknown, run in groupby(range(len(sentence.tokens)), key=is_unknown):
        if unknown:
            places = list(run)
            scene.passage.strangers.append(sentence.span_of(range(places[0], places[-1] + 1)))
