"""Words that may assert something and that no statement accounts for. Each is a gap."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from reteller.inference.annotator import MOVING, ORDERING
from reteller.language.clauses import Kind
from reteller.language.words import stem
from reteller.query.aggregates import OverPeriods
from reteller.query.roles import Named
from reteller.reading.annotation import ASSERTING
from reteller.reading.line import Line
from reteller.reading.omissions import fault_for, is_told
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Scene
from reteller.statements.account import EVENT
from reteller.statements.claims import Fault
from reteller.statements.comparison import to_be
from reteller.statements.continuity import Continuity
from reteller.statements.name import Name
from reteller.statements.vocabulary import CONTINUITY, INTENSIFIERS

LASTING = ("still", "again", "remain", "remains", "remained")
VERDICT = "is a verdict that no cell gives"
STRAYS = ("in", "of", "the", "a", "an", "to", "on", "at", "for", "by", "was", "were", ",", "-", ".")
REMARKS = (Kind.ADDITION, Kind.ASIDE, Kind.ITEM, Kind.DEPENDENT)


def find_assertions(scene: Scene) -> list[Fault]:
    faults = list(_continuities(scene))
    for places in _unread(scene):
        if not any(scene.span(places).overlaps(fault.span) for fault in faults):
            faults.append(_unbacked(scene, places))
    return [*faults, *_judgements(scene), *_idle_names(scene), *_halves(scene)]


def _unread(scene: Scene) -> Iterator[range]:
    """Directions, ranks, records and quantifiers for which no cells were found."""
    line, marks = scene.line, scene.line.marks
    listed = [*(move.places for move in scene.moves), *(own.places for own in placings_in(line))]
    marked = [
        run for roles in (MOVING, *((role,) for role in ORDERING)) for run in marks.runs(roles)
    ]
    for places in [*listed, *(run for run in marked if _could_assert(line, run))]:
        words = [place for place in places if place not in line.names and line.stems(place)]
        is_a_label = bool(words) and all(
            stem(line.sentence.word(at)) in line.index.words for at in words
        )
        is_read = any(at in scene.settled for at in places if at not in line.periods)
        if not (is_read or is_a_label or _bounds_a_measure(scene, places)):
            yield places


def _could_assert(line: Line, run: range) -> bool:
    """Not a stray preposition, or the "all" of "a third of all orders"."""
    sentence = line.sentence
    is_a_whole = sentence.word(run[0]) == "all" and sentence.word(run[0] - 1) in ("of", "across")
    is_stray = all(at in line.periods or sentence.word(at) in STRAYS for at in run)
    return not is_a_whole and not is_stray


def _bounds_a_measure(scene: Scene, places: range) -> bool:
    """The "over" of "gifts over £100" is part of what is counted."""
    cue = next((cue for cue in scene.cues if cue.start in places and cue.form.hedge), None)
    return bool(cue and (cue.place in scene.facts or cue.place in scene.defining))


def _unbacked(scene: Scene, places: range) -> Fault:
    """A direction or a rank is what its clause says. A record or an "only" may be a remark."""
    reason = f"no cells bear out “{scene.line.text(places)}”"
    is_a_remark = scene.line.marks.role(places) == "HISTORY" or places.stop in scene.facts
    if is_a_remark and not any(move.places == places for move in scene.moves):
        return fault_for(scene, places, reason)
    return Fault(scene.span(places), scene.line.remark_at(places[0]), reason)


def _judgements(scene: Scene) -> Iterator[Fault]:
    """ "a strong 5% rise" loses its adjective, and "demand was strong" its clause."""
    line = scene.line
    runs = line.marks.runs(("JUDGE",))
    adverbs = (
        range(at, at + 1) for at, word in enumerate(scene.sentence.words) if word.endswith("ly")
    )
    runs += [  # an adverb can go without harm, so a hint of a verdict is enough
        own
        for own in adverbs
        if 0.05 < line.marks.chance(own, ("JUDGE",)) <= 0.5
        and scene.sentence.relation(own[0]) == "advmod"
        and scene.facts
    ]
    for places in runs:
        if scene.is_free(places) and not line.meant(places) and not _is_of_a_move(scene, places):
            fault = fault_for(scene, places, f"“{line.text(places)}” {VERDICT}")
            yield fault if fault.spare else _with_its_preamble(scene, places, fault)


def _with_its_preamble(scene: Scene, places: range, fault: Fault) -> Fault:
    """ "I am pleased to report that" can go, and leave what is reported."""
    words, segment = scene.sentence.words, scene.line.segment(places[0])
    that = next((at for at in segment if at >= places.stop and words[at] == "that"), None)
    is_bare = that and not segment.start and scene.is_free(range(that))
    return fault._replace(spare=scene.span(range(that + 1))) if that and is_bare else fault


def _is_of_a_move(scene: Scene, places: range) -> bool:
    """ "rose sharply": its comparison drops the adverb when the figures change."""
    moves = (move.places for move in scene.moves if not scene.is_free(move.places))
    is_beside = any(move.start == places.stop or move.stop == places.start for move in moves)
    return is_beside and bool(INTENSIFIERS.at(scene.sentence.words, places[0]))


def _continuities(scene: Scene) -> Iterator[Fault]:
    """ "again", "still" and "remained" speak of the period before as well."""
    sentence, marks = scene.sentence, scene.line.marks
    for place, word in enumerate(sentence.words):
        if word in ("just", "only") and place + 1 in scene.facts and place not in scene.settled:
            span = sentence.tokens[place].span
            yield Fault(span, scene.line.clauses[place], f"“{word}” {VERDICT}", span)
    for start, end, instead in CONTINUITY.find(sentence.words):
        places, span = range(start, end), scene.span(range(start, end))
        if not scene.is_free(places) or not marks.may_be(places, ASSERTING):
            continue
        instead = to_be(sentence, start, is_past=True) if instead == "was" else instead
        if sentence.word(end - 1) in LASTING and not scene.witness.is_checking:
            scene.say(Continuity(span, instead))
        else:
            reason = f"no cells bear out “{scene.line.text(places)}”"
            yield Fault(span, scene.line.clauses[start], reason, span, instead)


def _idle_names(scene: Scene) -> Iterator[Fault]:
    """Rows that a remark only names, as in "two fell, Quay and Mill", were picked by value."""
    statements = [own for own in scene.statements if not isinstance(own, Name)]
    spoken_of = {row.heading.words for own in statements for row in own.find(Named)}
    for place in scene.line.names:
        row, remark = scene.row_at(place), scene.line.clauses[place]
        if not row or row.heading.words in spoken_of or remark.kind not in REMARKS:
            continue
        is_one_of_many = any(fact.is_a_peer(row, scene.cast) for fact in scene.facts.values())
        if is_one_of_many and not is_told(scene, remark.places):
            span = scene.span(range(place, place + 1))
            yield Fault(span, remark, f"no cells say why {row.label} is named here")


def _halves(scene: Scene) -> Iterator[Fault]:
    """A sum over "the first half" is over another window next time."""
    if any(any(fact.query.find(OverPeriods)) for fact in scene.facts.values()):
        for start, pair in enumerate(pairwise(scene.sentence.words)):
            if pair in (("first", "half"), ("second", "half")):
                yield Fault(scene.span(range(start, start + 2)), scene.sentence.root, EVENT)
