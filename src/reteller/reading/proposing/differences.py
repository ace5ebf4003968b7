"""What a direction word may compare: a figure with a yardstick, or else with an earlier one."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.language.clauses import Kind
from reteller.query.aggregates import RowCount
from reteller.query.locating import locate
from reteller.query.measures import (
    ZERO,
    Agreed,
    CellValue,
    Computed,
    Operation,
    Test,
    difference,
    earlier,
)
from reteller.query.queries import Measure
from reteller.query.roles import EACH, Named
from reteller.query.selections import Listed, Those
from reteller.reading.cues import is_base_period
from reteller.reading.facts import Fact
from reteller.reading.moves import Move
from reteller.reading.proposing.yardsticks import against_yardsticks, has_unknown_yardstick
from reteller.reading.scene import Scene
from reteller.statements.vocabulary import MOVES


def amount_of(scene: Scene, place: int) -> Measure:
    fact = scene.facts[place]
    return scene.oriented.get(place, fact.query) if fact.is_amount else fact.query


def likely_differences(scene: Scene, move: Move) -> Iterator[Measure]:
    """The differences that the word may tell the sign of, likeliest first."""
    place, line = move.places[0], scene.line
    if line.clauses[place].kind is Kind.CAUSE or (line.is_standing and not scene.facts):
        return
    reach = _reach(scene, move)
    if move.word.compares or move.word.is_valuing:
        yield from against_yardsticks(scene, move)
        if move.is_a_bound or has_unknown_yardstick(scene, move):
            return
    cues = {cue.place: cue for cue in scene.cues}
    near = [(at, fact) for at, fact in scene.nearest_facts(place) if at in reach]
    yield from (amount_of(scene, at) for at, fact in near if fact.is_amount and not cues[at].move)
    levels = sorted(
        (at for at, f in near if not f.is_amount), key=lambda at: (at < place, abs(at - place))
    )
    base = next((at for at in levels if cues[at].is_earlier), None)
    others = [at for at, fact in scene.facts.items() if at < place and not fact.is_amount]
    current = [at for at in [*levels, *others[::-1]] if not cues[at].is_earlier]
    current.sort(key=lambda at: bool(base and scene.facts[at].series != scene.facts[base].series))
    now = next(iter(current), None)
    if now is not None and (
        now in levels or now in line.subject(place) or not _is_a_verb(scene, move)
    ):
        fact = scene.facts[now]
        bases = [scene.facts[base].query] if base else bases_for(scene, move.places[0], fact)
        gaps = (_oriented(scene, now, _in_time_order(scene, fact, own)) for own in bases)
        yield from (own for gap in gaps for own in _of_each_subject(scene, move, fact, gap))
    elif base is not None and scene.facts[base].back:  # "This is up from 95.8%"
        yield difference(scene.facts[base].series, scene.facts[base].query)
    elif _is_asserted(scene, move) and not any(cue.move == move for cue in scene.cues):
        elsewhere = [fact for at, fact in scene.nearest_facts(place) if at > place][:1]
        meant = [*_referred_to(scene, place), *scene.likely_facts(place)]
        for fact in [*meant, *elsewhere * scene.witness.is_proof]:
            bases = bases_for(scene, move.places[0], Fact(fact.level))
            for gap in (difference(fact.level, own) for own in bases):
                yield from _of_each_subject(scene, move, fact, gap)


def _in_time_order(scene: Scene, fact: Fact, base: Measure) -> Measure:
    """A checked "fell from 52 to 35" may have its two periods the wrong way round."""
    other = Fact(base)
    is_reversed = other.series == fact.series and bool(fact.back) and not other.back
    sides = (base, fact.query) if is_reversed and scene.witness.is_checking else (fact.query, base)
    return difference(*sides)


def _referred_to(scene: Scene, place: int) -> list[Fact]:
    """ "It has risen" speaks of the first figure of the sentence before."""
    subject = scene.line.subject(place)
    is_a_pronoun = len(subject) == 1 and scene.sentence.word(subject[0]) in ("it", "this", "that")
    return [*scene.previous.facts.values()][:1] if is_a_pronoun and scene.previous else []


def _reach(scene: Scene, move: Move) -> range:
    """The places of the word's predicate, up to where another verb tells of a move."""
    line, place = scene.line, move.places[0]
    whole = line.clauses[place].around(Kind.PREDICATE, Kind.CLAUSE).places
    others = (line.segment(m.places[0]).start for m in scene.moves if _is_a_verb(scene, m))
    return range(whole.start, min([whole.stop, *(start for start in others if start > place)]))


def _oriented(scene: Scene, place: int, gap: Measure) -> Measure:
    level = scene.oriented.get(place)
    return Computed(Operation.ORIENTED, gap, level) if level else gap


def _is_a_verb(scene: Scene, move: Move) -> bool:
    return scene.sentence.tag(move.places[0]).startswith("VB")


def bases_for(scene: Scene, place: int, fact: Fact) -> Iterator[Measure]:
    """What a word may measure a change from, a period that is stated after it first."""
    line, timeline = scene.line, fact.timeline
    if not timeline:
        return
    track, now = scene.cast.track(timeline), scene.cast.now(timeline)
    stated = [at for at in line.periods if at > place and is_base_period(line, at)]
    if now and stated and (period := locate(line.periods[stated[0]], track)):
        yield earlier(fact.series, track.index(now) - track.index(period))
    hints = line.all_hints
    yield from fact.bases(scene.cast, year_first="year_ago" in hints and "previous" not in hints)
    columns, leaf = timeline.sheet.columns, fact.leaf
    if not track and len(columns) == 2 and isinstance(leaf, CellValue) and leaf.column in columns:
        yield fact.in_column(columns[leaf.column is columns[0]])


def _is_asserted(scene: Scene, move: Move) -> bool:
    """ "Sales rose" says so, unlike "due to increased sales" and "are expected to rise"."""
    sentence, place, line = scene.sentence, move.places[0], scene.line
    if line.is_standing or sentence.tag(place - 1) in ("TO", "MD") or "will" in sentence.words:
        return False
    is_a_guess = not MOVES.at(sentence.words, place)
    if is_a_guess and not line.meant(line.subject(place) or line.segment(place)):
        return False  # "The oven broke"
    if line.is_a_title or not line.has_a_verb:
        return place > 0 and (not scene.witness.is_proof or bool(line.meant(line.segment(place))))
    verb = line.clauses[place].around(Kind.PREDICATE).start
    is_attribute = sentence.tag(move.places.stop).startswith("NN") and sentence.tag(place) != "VBD"
    return 0 <= place - verb <= 3 and not sentence.tag(place).startswith("NN") and not is_attribute


def _of_each_subject(scene: Scene, move: Move, fact: Fact, amount: Measure) -> Iterator[Measure]:
    """A word that is said of several rows holds only while they all go the same way."""
    line, words = scene.line, scene.sentence.words
    subject = line.subject(move.places[0])
    is_of_a_list = "including" in words and len(scene.moves) == 1
    places = range(len(words)) if is_of_a_list else subject
    rows = list(dict.fromkeys(filter(None, map(scene.row_at, places))))
    is_several = len(rows) > 1 and "and" in words[places.start : places.stop]
    if not is_several or len(set(fact.query.find(Named))) > 1:  # "the gap between A and B"
        yield amount
    elif not fact.row or not (is_of_a_list or any(map(fact.is_about, rows))):
        yield from [amount] * (not is_of_a_list)
    elif move.word.sign:
        yield Agreed(tuple(amount.swapped({fact.row: row}) for row in rows))
    else:  # 1 if all rose, -1 if all fell, and otherwise 0
        each, listed = amount.swapped({fact.row: EACH}), Listed(tuple(rows))
        rose, fell = (
            Test(RowCount(Those(listed, Test(each, sign, ZERO))), "==", RowCount(listed))
            for sign in "><"
        )
        yield difference(rose, fell)
