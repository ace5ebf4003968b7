"""Find what a sentence tells of one occasion: a cause, an event or an outlook. Each is a gap."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from reteller.inference.annotator import OCCASIONAL
from reteller.language.clauses import Clause, Kind
from reteller.language.words import stem
from reteller.reading.accounting.omissions import fault_for, is_told
from reteller.reading.scene import Scene
from reteller.statements.account import CAUSE, EVENT, OUTLOOK
from reteller.statements.claims import Fault
from reteller.statements.vocabulary import CUE_STEMS

REASONS = dict(zip(OCCASIONAL, (CAUSE, EVENT, OUTLOOK), strict=True))
# The least chance of telling of an occasion, for words that the parse doesn't set apart.
LEAST_FOR_WORDS = 0.75
LEAST_FOR_A_PREDICATE = 0.15
ATTENDING = ("during", "amid", "despite", "after", "following")
TIMES = CUE_STEMS["durations"] | CUE_STEMS["recurring_times"]


def find_occasions(scene: Scene) -> list[Fault]:
    """Whole clauses are judged first, since one word says little."""
    faults = list(_clauses(scene, scene.sentence.root))
    taken = {place for fault in faults for place in fault.clause.places}
    for places in _attending_phrases(scene):
        if taken.isdisjoint(places):
            faults.append(fault_for(scene, places, reason_for(scene, places)))
            taken.update(places)
    for run in _untold_runs(scene):
        left = [place for place in run if place not in taken and _is_foreign(scene, place)]
        places = range(left[0], left[-1] + 1) if left else range(0)
        if left and _chance(scene, places) > LEAST_FOR_WORDS and not is_told(scene, places):
            faults.append(fault_for(scene, places, reason_for(scene, places)))
    return faults


def _attending_phrases(scene: Scene) -> Iterator[range]:
    """Phrases for a single event, such as "during the festival", and not "during the night"."""
    sentence, line = scene.sentence, scene.line
    for place, pair in enumerate(pairwise(sentence.words)):
        if pair == ("during", "the") and line.has_a_past_verb and not line.is_standing:
            phrase = range(place, max(place + 3, sentence.subtree(place).stop))
            words = [at for at in phrase[2:] if at < len(sentence.words)]
            is_a_time = any(at in line.periods or stem(sentence.word(at)) in TIMES for at in words)
            is_foreign = words and all(_is_foreign(scene, at) for at in words)
            if is_foreign and not is_a_time and not is_told(scene, phrase):
                yield phrase


def _untold_runs(scene: Scene) -> Iterator[range]:
    """Where a whole sentence is marked, its last phrase may still be an event of its own."""
    for run in scene.line.marks.runs(OCCASIONAL):
        told = [place for place in run if place in scene.facts]
        tail = range(scene.line.units[told[-1]].stop, run.stop) if told else run
        if not told or (tail and scene.sentence.word(tail[0]) in ATTENDING):
            yield tail


def reason_for(scene: Scene, places: range) -> str:
    marks = scene.line.marks
    role = max(OCCASIONAL, key=lambda role: marks.chance(places, (role,)))
    return REASONS[role] if marks.chance(places, (role,)) > 0.5 else EVENT


def _clauses(scene: Scene, clause: Clause) -> Iterator[Fault]:
    body = range(clause.start, clause.end)
    if not body or _only_dates(scene, body):
        return
    if clause.kind is Kind.CAUSE:
        yield Fault(scene.span(body), clause, CAUSE)
    elif _singles_out_a_stranger(scene, clause):
        yield Fault(scene.span(body), clause, EVENT)
    elif _chance(scene, body) > _needed(scene, clause) and not is_told(scene, body):
        yield Fault(scene.span(body), clause, reason_for(scene, clause.places))
    else:
        for child in clause.children:
            yield from _clauses(scene, child)


def _only_dates(scene: Scene, places: range) -> bool:
    """The "In 2030" of a forecast has to stay for as long as its figure does."""
    words = [at for at in places if scene.sentence.tag(at) not in ("IN", ",")]
    return bool(scene.facts and words) and all(at in scene.line.periods for at in words)


def _singles_out_a_stranger(scene: Scene, clause: Clause) -> bool:
    """ "203 of them, including the old creamery site", but not "$900, including tax"."""
    line, words = scene.line, scene.sentence.words[clause.lead : clause.end]
    is_particular = "including" in words[:2] and not {"the", "a", "an"}.isdisjoint(words[:3])
    is_known = line.meant(clause.places) or is_told(scene, clause.places)
    return is_particular and line.has_a_past_verb and not is_known


def _needed(scene: Scene, clause: Clause) -> float:
    """The chance that makes a clause a gap.

    It is low for the second verb of "Quay sold 90 and was refitted", and not for the only one of
    "90 people came along".
    """
    subject = scene.sentence.subject(clause)
    is_a_carrier = bool(subject) and is_told(scene, subject)
    is_beside_facts = clause.kind is Kind.PREDICATE and is_told(scene, scene.sentence.root.places)
    return LEAST_FOR_A_PREDICATE if is_beside_facts and not is_a_carrier else 0.5


def _chance(scene: Scene, places: range) -> float:
    """The mean, over these words, of the chance of telling of an occasion."""
    words = [place for place in places if scene.sentence.tokens[place].is_word]
    chances = [scene.line.marks.chance(range(at, at + 1), OCCASIONAL) for at in words]
    return sum(chances) / max(1, len(chances))


def _is_foreign(scene: Scene, place: int) -> bool:
    token = scene.sentence.tokens[place]
    return token.is_word and place not in scene.settled and not scene.line.meanings[place]
