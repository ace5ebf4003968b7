"""Words that may assert something and that no statement accounts for. Each is a gap."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from reteller.inference.annotator import MOVING, ORDERING
from reteller.language.clauses import Kind
from reteller.language.words import BE, stem
from reteller.query.aggregates import OverPeriods, OverRows
from reteller.query.roles import Named
from reteller.query.tallies import FieldAt
from reteller.reading.accounting.judgements import find_judgements
from reteller.reading.accounting.omissions import fault_for, is_told, not_borne_out
from reteller.reading.annotation import ASSERTING
from reteller.reading.line import Line
from reteller.reading.moves import adds_up
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Scene
from reteller.statements.account import EVENT, OF_OLD_FIGURES
from reteller.statements.claims import Fault
from reteller.statements.comparison import Comparison
from reteller.statements.name import Name
from reteller.statements.selection import Count
from reteller.statements.vocabulary import CUES, MOVES

STRAYS = ("IN", "DT", "TO", ",", ".", "HYPH")  # tags of words that a run may spill onto
REMARKS = (Kind.ADDITION, Kind.ASIDE, Kind.ITEM, Kind.DEPENDENT)


def find_assertions(scene: Scene) -> list[Fault]:
    faults = list(find_judgements(scene))
    for places in _unread(scene):
        if not any(scene.span(places).overlaps(fault.span) for fault in faults):
            faults.append(_unbacked(scene, places))
    finders = (_idle_names, _particulars, _halves, _consequences)
    return [*faults, *(fault for find in finders for fault in find(scene))]


def _unread(scene: Scene) -> Iterator[range]:
    """Directions, ranks, records and quantifiers for which no cells were found."""
    line, marks = scene.line, scene.line.marks
    moves = [move.places for move in scene.moves if _is_meant_as_a_move(scene, move.places)]
    listed = [*moves, *(own.places for own in placings_in(line))]
    marked = [
        run for roles in (MOVING, *((role,) for role in ORDERING)) for run in marks.runs(roles)
    ]
    for places in [*listed, *(run for run in marked if _could_assert(line, run))]:
        words = [place for place in places if place not in line.names and line.stems(place)]
        is_a_label = bool(words) and all(
            stem(line.sentence.word(at)) in line.index.words for at in words
        )
        is_read = any(at in scene.settled for at in places if at not in line.periods)
        is_read = is_read or _governs_what_is_read(scene, places)
        if not (is_read or is_a_label or _bounds_a_measure(scene, places)):
            yield places


def _is_meant_as_a_move(scene: Scene, places: range) -> bool:
    """Beside figures, the annotator has to agree: "90 were behind with their rent" is no move."""
    is_a_word = scene.sentence.tokens[places[0]].is_word
    return not (scene.facts and is_a_word) or scene.line.marks.chance(places, ASSERTING) > 0.5


def _governs_what_is_read(scene: Scene, places: range) -> bool:
    """The "bring" of "bring its arrears down"."""
    sentence, marks = scene.sentence, scene.line.marks
    roles = MOVING if marks.role(places) in MOVING else (marks.role(places),)
    parts = (at for at in sentence.subtree(places[0]) if sentence.governor(at) in places)
    is_a_verb = sentence.tag(places[0]).startswith("VB")
    read = scene.settled.difference(scene.line.names)
    return is_a_verb and any(at in read and marks.has(at, roles) for at in parts)


def _could_assert(line: Line, run: range) -> bool:
    """Not a stray preposition, or the "all" of "a third of all orders"."""
    sentence = line.sentence
    is_a_whole = sentence.word(run[0]) == "all" and sentence.word(run[0] - 1) in ("of", "across")
    is_a_whole |= sentence.word(run[0]) == "each" and run[0] - 1 in line.names
    is_a_whole |= sentence.words[run[0] : run[0] + 2] == ["all", "that"]
    is_loose = line.marks.role(run) == "HISTORY"
    is_stray = is_loose and all(at in line.periods or sentence.tag(at) in STRAYS for at in run)
    is_stray = is_stray or all(sentence.word(at) in (*BE, "-") for at in run)
    return not is_a_whole and not is_stray and not adds_up(line, run)


def _bounds_a_measure(scene: Scene, places: range) -> bool:
    """The "over" of "gifts over £100" is part of what is counted."""
    cue = next((cue for cue in scene.cues if cue.start in places and cue.form.hedge), None)
    return bool(cue and (cue.place in scene.facts or cue.place in scene.defining))


def _unbacked(scene: Scene, places: range) -> Fault:
    """A direction or a rank is what its clause says. A record or an "only" may be a remark."""
    reason = not_borne_out(scene, places)
    is_a_remark = scene.line.marks.role(places) == "HISTORY" or places.stop in scene.facts
    if is_a_remark and not any(move.places == places for move in scene.moves):
        return fault_for(scene, places, reason)
    return Fault(scene.span(places), scene.line.remark_at(places[0]), reason)


def _idle_names(scene: Scene) -> Iterator[Fault]:
    """Rows that a remark only names, as in "two fell, Quay and Mill", were picked by value."""
    statements = [own for own in scene.statements if not isinstance(own, Name)]
    spoken_of = {row.heading.words for own in statements for row in own.find(Named)}
    named = {row.heading.words for at in scene.line.names if (row := scene.row_at(at))}
    summed = (own.rows for fact in scene.facts.values() for own in fact.query.find(OverRows))
    if any(named >= {row.words for row in rows.content(scene.cast) or ()} for rows in summed):
        return  # it names them all
    for place in scene.line.names:
        row, remark = scene.row_at(place), scene.line.clauses[place]
        if not row or row.heading.words in spoken_of or remark.kind not in REMARKS:
            continue
        is_one_of_many = any(fact.is_a_peer(row, scene.cast) for fact in scene.facts.values())
        if is_one_of_many and not is_told(scene, remark.places):
            span = scene.span(range(place, place + 1))
            yield Fault(span, remark, f"no cells say why {row.label} is named here")


def _particulars(scene: Scene) -> Iterator[Fault]:
    """What no cell says of a count's rows or of one record: "two were late: Ann and Bo"."""
    sentence, names = scene.sentence, scene.of_kind(Name)
    records = [own.words.end for own in names if isinstance(own.formula, FieldAt)]
    counts = scene.of_kind(Count)
    for clause in sentence.root.walk() if counts or records else ():
        if clause.kind not in REMARKS or is_told(scene, clause.places) or not clause.lead:
            continue
        within = [own for own in names if scene.span(clause.places).holds(own.words)]
        are_strangers = bool(within) and not any(own.formula for own in within)
        is_a_list = sentence.word(clause.lead) == ":" and are_strangers and counts
        is_of_a_record = sentence.tokens[clause.lead - 1].span.end in records and not within
        if is_a_list or (is_of_a_record and clause.kind is Kind.ASIDE):
            yield Fault(scene.span(range(clause.start, clause.end)), clause, OF_OLD_FIGURES)


def _consequences(scene: Scene) -> Iterator[Fault]:
    """What followed from a comparison may not follow from the next: ", so we miss the bonus"."""
    yield from _so_clauses(scene) if scene.of_kind(Comparison) else applications(scene)


def applications(scene: Scene) -> Iterator[Fault]:
    """A rule stands, but not how it fell out: "over five means a test, so one is due"."""
    words, before = scene.sentence.words, scene.previous
    follows_figures = bool(before and before.facts) and not scene.line.opens_its_block
    if CUES["concluding"].at(words, 0) and not scene.facts:
        yield Fault(scene.line.span, scene.sentence.root, OF_OLD_FIGURES)
    for fault in _so_clauses(scene):
        rule, outcome = words[: fault.clause.lead], words[fault.clause.start :]
        has_a_test = any(word.compares for _, _, word in MOVES.find(rule))
        is_of_now = ("this", "time") in pairwise(outcome) or any(CUES["this_time"].find(outcome))
        if (has_a_test and follows_figures) or is_of_now:
            yield fault


def _so_clauses(scene: Scene) -> Iterator[Fault]:
    sentence = scene.sentence
    for clause in sentence.root.series(Kind.CLAUSE)[1:]:
        if "so" in sentence.words[clause.lead : clause.start] and not is_told(scene, clause.places):
            yield Fault(scene.span(range(clause.start, clause.end)), clause, OF_OLD_FIGURES)


def _halves(scene: Scene) -> Iterator[Fault]:
    """A sum over "the first half" is over another window next time."""
    if any(any(fact.query.find(OverPeriods)) for fact in scene.facts.values()):
        for start, pair in enumerate(pairwise(scene.sentence.words)):
            if pair in (("first", "half"), ("second", "half")):
                yield Fault(scene.span(range(start, start + 2)), scene.sentence.root, EVENT)
