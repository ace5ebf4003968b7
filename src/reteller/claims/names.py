"""Names of rows, and the texts beside them, as claims. Any other name is a stranger."""

from __future__ import annotations

from itertools import groupby

from reteller.claims.expressions import Label
from reteller.claims.index import Name
from reteller.claims.scene import Scene
from reteller.claims.word_forms import NameForm
from reteller.tables.table import Axis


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
