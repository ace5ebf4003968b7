"""The names of a sentence: of rows, of texts beside them, and of what no table holds."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from reteller.language.pronouns import PERSONAL
from reteller.query.labels import CellText, Label
from reteller.query.queries import OnTimeline, Query
from reteller.query.tallies import FieldAt, Tally
from reteller.reading.index import Referent
from reteller.reading.scene import Part, Scene
from reteller.statements.comparison import Comparison
from reteller.statements.name import Name, Shape


def propose_names(scene: Scene) -> None:
    for place in scene.line.names:
        span, referent = scene.sentence.tokens[place].span, scene.referent_at(place)
        is_taken = any(span.holds(other.words) for other in scene.of_kind(Comparison))
        is_taken |= bool(referent and referent.column and scene.listed and place in scene.settled)
        if referent and not is_taken:
            scene.say(Name(span, _query(scene, referent), referent.shape))


def _query(scene: Scene, referent: Referent) -> Query[str]:
    sheet, column = referent.sheet, referent.column
    if not column:
        return Label(sheet, referent.role)
    peaks = (fact.extreme for fact in scene.facts.values() if isinstance(fact.extreme, Tally))
    for query in (FieldAt(column, peak) for peak in peaks if isinstance(peak, Tally)):
        if query.content(scene.cast) == referent.role.label:
            return query
    if any(fact.row == referent.role for fact in scene.facts.values()):
        return Label(sheet, referent.role)
    # A text that many rows share is told of the one that the sentence is about.
    rows = scene.rows_named(referent)
    in_view = [*(fact.row for fact in scene.facts.values()), *map(scene.row_at, scene.line.names)]
    row = next((row for row in in_view if row in rows), rows[0] if len(rows) == 1 else None)
    return CellText(sheet, row, column) if row else Label(sheet, referent.role)


def propose_references(scene: Scene, parts: Sequence[Part]) -> list[Part]:
    """Words for a row that is told of for its rank, and so may be someone else next.

    Returns the parts that they refer to.
    """
    sentence, found = scene.sentence, []
    people = {part.row.label.partition(" ")[0]: part for part in parts if " " in part.row.label}
    told = {fact.row for fact in scene.facts.values() if fact.row}
    named = {scene.row_at(place) for place in scene.line.names}
    pronoun = next((i for i, word in enumerate(sentence.words) if word in PERSONAL), None)
    is_of_one = len(told) == 1 and named <= told
    for place, token in enumerate(sentence.tokens):
        part = people.get(token.text) if _is_a_name_alone(scene, place) else None
        shape: Shape = "first name"
        if token.word in PERSONAL and is_of_one:
            part = next((part for part in parts[::-1] if part.row in told), None)
            shape = "pronoun" if place == pronoun else "later pronoun"
        if part and scene.is_free(range(place, place + 1)):
            sheet = next(part.role.find(OnTimeline)).timeline.sheet
            scene.say(Name(token.span, Label(sheet, part.row), shape))
            found.append(part)
    return found


def _is_a_name_alone(scene: Scene, place: int) -> bool:
    tags = [scene.sentence.tag(place + step) == "NNP" for step in (-1, 0, 1)]
    return tags == [False, True, False]


def propose_strangers(scene: Scene) -> None:
    line, sentence = scene.line, scene.sentence

    def is_unknown(place: int) -> bool:
        token = sentence.tokens[place]
        is_proper = token.tag.startswith("NNP") and token.text[0].isupper()
        is_known = place in line.names or all(map(line.index.knows, line.stems(place)))
        return is_proper and not is_known and place not in scene.settled

    for unknown, run in groupby(range(len(sentence.tokens)), key=is_unknown):
        if unknown:
            places = list(run)
            scene.statements.append(Name(scene.span(range(places[0], places[-1] + 1))))
