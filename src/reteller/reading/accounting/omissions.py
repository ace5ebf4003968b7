"""How little of a sentence has to go with some words that nothing backs."""

from __future__ import annotations

from reteller.language.spans import Span
from reteller.reading.scene import Scene
from reteller.statements.account import Fixed
from reteller.statements.claims import Fault
from reteller.statements.date import Date
from reteller.statements.name import Name

MODIFIERS = ("advmod", "amod", "quantmod", "npadvmod", "prep", "advcl", "acl", "relcl")


def is_told(scene: Scene, places: range) -> bool:
    """Whether a statement of substance has any of these words."""
    told = (own for own in scene.statements if not isinstance(own, Name | Date | Fixed))
    spans = (part for own in told for part in vars(own).values() if isinstance(part, Span))
    return any(map(scene.span(places).overlaps, spans))


def not_borne_out(scene: Scene, places: range) -> str:
    return f"no cells bear out “{scene.line.text(places)}”"


def fault_for(scene: Scene, places: range, reason: str) -> Fault:
    """A modifier goes alone, from a clause that has more to tell. Other words take their clause."""
    sentence, clause = scene.sentence, scene.line.remark_at(places[0])
    head = max(places, key=lambda place: len(sentence.subtree(place)))
    whole = sentence.subtree(head)
    is_spare = (
        sentence.relation(head) in MODIFIERS
        and not any(sentence.tag(place) in ("JJS", "RBS") for place in places)
        and whole.start <= places.start
        and places.stop <= whole.stop
        and (sentence.relation(head) != "prep" or head < places.start or _can_end(scene, whole))
        and not is_told(scene, whole)
        and is_told(scene, clause.places)
        and not _is_the_point(scene, head)
    )
    return Fault(scene.span(places), clause, reason, scene.span(whole) if is_spare else None)


def _can_end(scene: Scene, phrase: range) -> bool:
    """Not the "on target" of "was on target"."""
    return not scene.sentence.tag(phrase.start - 1).startswith("VB")


def _is_the_point(scene: Scene, place: int) -> bool:
    """ "It was a good month" and "did well" say nothing without their modifier."""
    return not is_told(scene, scene.line.segment(place) or range(place, place + 1))
