"""Superlatives and places. A row or a period that is told by its rank becomes a ranked role."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reteller.claims.aggregates import Aggregate, Rank
from reteller.claims.claim import Fault
from reteller.claims.directions import facts_by_words
from reteller.claims.expressions import Computed, Number, Operation, Test, difference
from reteller.claims.occasions import OF_OLD_FIGURES
from reteller.claims.roles import Ranking, Role
from reteller.claims.scene import Evidence, Fact, Scene
from reteller.claims.series import NAMED
from reteller.claims.times import earlier_periods
from reteller.claims.vocabulary import CUE_STEMS, RANKS
from reteller.claims.word_forms import PlaceForm, RankForm, WhileTrue
from reteller.language.clauses import Kind
from reteller.language.numbers import read_ordinal
from reteller.language.words import content_stems, stem
from reteller.tables.table import Axis

EVERYDAY = ("high", "low", "record", "top", "lead", "leading")
PODIUM = 3  # below it, "ranked sixth" is news of the row, and not the way that it was chosen


def read_ranks(scene: Scene) -> list[range]:
    """Claims each superlative that the table can tell, and returns the others."""
    unread = []
    for places, largest_first in _superlatives(scene):
        if not scene.is_claimed(places) and not _read(scene, places, largest_first):
            unread.append(places)
    _read_places(scene)
    _read_next(scene)
    _read_ties(scene)
    return unread


def _superlatives(scene: Scene) -> Iterator[tuple[range, bool]]:
    for side in ("top", "bottom"):
        for start, end, word in RANKS[side].find(scene.sentence.words):
            if not _has_another_sense(scene, range(start, end), word):
                yield range(start, end), side == "top"
    for place, token in enumerate(scene.sentence.tokens):
        if token.tag == "JJS" and _is_unknown(scene, place) and place not in scene.mentions.names:
            yield range(place, place + 1), True


def _is_unknown(scene: Scene, place: int) -> bool:
    """Of a superlative such as "sunniest", only the example's table shows which end it means."""
    words = scene.sentence.words
    return not any(RANKS[name].at(words, place) for name in ("top", "bottom", "other"))


def _has_another_sense(scene: Scene, places: range, word: str) -> bool:
    """ "at least", "led to", "we record", "won seven", or a word of a label."""
    sentence, start = scene.sentence, places.start
    tag, before, after = sentence.tag(start), sentence.word(start - 1), sentence.word(places.stop)
    if start in scene.mentions.names or (tag in ("NN", "JJ") and scene.index.knows(word)):
        return True
    if word in ("most", "least"):  # not "at least", "most staff" or "the most recent"
        is_definite = before in ("the", "-") or sentence.tag(start - 1) in ("PRP$", "POS")
        is_of_a_verb = sentence.tag(start - 1) == "VBD" and tag != "RBS" and after != "of"
        return after in ("recent", "part") or not (is_definite or is_of_a_verb)
    if after in ("to", "of") and tag != "NN" and before != "the":
        return True
    if word in ("high", "low") and before not in ("-", "a", "new", "record"):
        return True
    if word in ("topped", "tops") and places.stop in scene.mentions.figures:
        return True
    if word in ("won", "wins"):
        return after not in ("with", "the", "by", ".")
    is_a_title = word == "top" and after == "the"
    return word in EVERYDAY and tag in ("VB", "VBP", "NNP") and not is_a_title


def _read(scene: Scene, places: range, largest_first: bool) -> bool:
    sentence = scene.sentence
    before = places.start - 1 - (sentence.word(places.start - 1) == "-")
    position = read_ordinal(sentence.word(before)) or 1
    followers = _followers(scene, places.stop)
    end = sentence.tokens[
        scene.context.clauses[places[0]].around(Kind.PREDICATE, Kind.CLAUSE).end - 1
    ].span.end
    is_tied = any(RANKS["ties"].find(sentence.words))
    form = RankForm(scene.text(places), position, None if followers or is_tied else end)
    is_unknown = _is_unknown(scene, places[0])
    if is_unknown and scene.evidence is not Evidence.PROOF:
        return False
    is_valuing = is_unknown or bool(RANKS["valuing"].at(sentence.words, places[0]))
    for rank in _ranks(scene, places[0], largest_first, is_valuing=is_valuing):
        if not scene.agrees(rank, form):
            continue
        # "a record 500" and "a team-high 30" remark on a figure. They don't choose who is told of.
        start = before if sentence.word(places.start - 1) == "-" and position == 1 else places.start
        is_remark = places.stop in scene.facts and sentence.word(start - 1) == "a"
        spare = scene.sentence.gap(range(start - 1, places.stop)) if is_remark else None
        is_latest = rank.of.period and rank.of.period == rank.of.sheet.latest(rank.of.period)
        form = replace(form, end=None) if is_remark or is_latest else form
        scene.claim(places, rank, form, spare=spare)
        if not is_remark and not is_latest:
            _choose_by_rank(scene, rank.of, rank, position)
            _follow(scene, rank, position, followers)
        return True
    return False


def _choose_by_rank(scene: Scene, role: Role, rank: Rank, position: int) -> None:
    if scene.evidence is not Evidence.HINT:
        scene.swaps.setdefault(
            role, Role(role.sheet, role.axis, role.original, Ranking(rank, position))
        )


def _ranks(
    scene: Scene, place: int, largest_first: bool, *, is_valuing: bool = False
) -> Iterator[Rank]:
    """Likeliest first. Only where values are proof is there more than one to try."""
    options = _options(scene, place, largest_first, is_valuing)
    for rank in options:
        standing = rank.evaluate(scene.cast)
        if standing and standing.content.out_of > 1:
            yield rank
            if scene.evidence is not Evidence.PROOF:
                return


def _options(scene: Scene, place: int, largest_first: bool, is_valuing: bool) -> Iterator[Rank]:
    nearness = scene.context.nearness(place)
    near = sorted(scene.facts, key=lambda figure: (nearness[figure] < NAMED, abs(figure - place)))
    facts: list[Fact] = [scene.facts[figure] for figure in near[:3]]
    names = [i for i in scene.mentions.names if nearness[i] > NAMED]
    subject = _subject(scene, place)
    rows = {scene.row_at(i) for i in [i for i in names if i in subject] or names} - {None}
    facts = [fact for fact in facts if fact.at.row in rows or not rows]
    falls = [m for m in scene.moves if m.word.sign < 0 and abs(m.places[0] - place) <= 2]
    moved = any(abs(move.places[0] - place) <= 2 for move in scene.moves)
    facts.sort(key=lambda fact: fact.is_amount != moved)
    for fact in [*facts, *facts_by_words(scene, place)]:
        at, sheet = fact.at, fact.at.row.sheet
        is_of_all = _is_of_all(fact.expression)  # "sales grew 5%, led by North"
        is_of_moves = fact.is_amount if is_of_all else moved and not fact.is_amount
        measures = list(_changes(scene, fact)) if is_of_moves else [_simplest(fact)]
        if is_of_all and is_of_moves:  # a fall is led by the row that fell most
            measures = [Computed(Operation.ORIENTED, own, fact.expression) for own in measures]
        over = [at.row] if at.row in rows or not (at.period or is_of_all) else []
        if at.period and not fact.is_amount:
            over.insert(0 if _is_of_time(scene, place) else len(over), at.period)
        groups = [scene.roles.of(sheet, Axis.COLUMN, column) for column in sheet.attributes[:8]]
        named = {name.column for found in scene.mentions.names.values() for name in found[:9]}
        ordered = [*(g for g in groups if g.original in named), None]
        for turned in (False, True) if is_valuing else (False,):
            for role in [role for role in over if role is at.row or not turned]:
                for measure in measures:
                    for group in ordered if role is at.row else [None]:
                        yield Rank(measure, role, largest_first ^ turned ^ bool(falls), group)


def _subject(scene: Scene, place: int) -> range:
    """The "Quay" of ", and Quay the worst" has no verb, but is a subject all the same."""
    sentence, clause = scene.sentence, scene.context.clauses[place]
    name = place - 1 - (sentence.word(place - 1) == "the")
    is_gapped = name in scene.mentions.names and sentence.word(name - 1) in ("and", "while", "with")
    return range(name, name + 1) if is_gapped else sentence.subject(clause)


def _is_of_time(scene: Scene, place: int) -> bool:
    """ "its highest level" and "the lowest of the year", but not "its best seller"."""
    words, noun = scene.sentence.words, place + 1
    is_its_own = scene.sentence.word(place - 1) in ("its", "their") and (
        not scene.sentence.tag(noun).startswith("NN") or noun in scene.mentions.names
    )
    is_within = scene.sentence.word(noun) in ("of", "in", "this") and any(
        stem(word) in CUE_STEMS["durations"] for word in words[noun : noun + 3]
    )
    is_cued = any(RANKS["over_time"].find(words)) or RANKS["levels"].at(words, noun)
    return bool(is_cued or is_its_own or is_within)


def _simplest(fact: Fact) -> Number:
    """Rows rank by their share of a sum as they do by their own figures."""
    told = fact.told
    is_a_share = isinstance(told, Computed) and isinstance(told.right, Aggregate)
    return fact.at if _is_of_all(told) or (is_a_share and not fact.is_amount) else told


def _is_of_all(value: Number) -> bool:
    """A sum over the rows, or a change in one, is the same whichever row is asked."""
    own = value.left if isinstance(value, Computed) else value
    return isinstance(own, Aggregate) and own.over.axis is Axis.ROW and not own.group


def _changes(scene: Scene, fact: Fact) -> Iterator[Number]:
    at, sheet = fact.at, fact.at.row.sheet
    for period in earlier_periods(sheet, at.when)[:1]:
        before = replace(at, period=scene.roles.when(sheet, period))
        yield from (Computed(Operation.CHANGE, at, before), difference(at, before))


def _followers(scene: Scene, start: int) -> tuple[range, list[int]] | None:
    """ "followed by", with the places of the names after it."""
    for first, end, _ in RANKS["next"].find(scene.sentence.words):
        if first >= start and (
            names := [i for i in scene.mentions.names if i >= end and scene.row_at(i)]
        ):
            return range(first, end), names
    return None


def _follow(
    scene: Scene, rank: Rank, position: int, followers: tuple[range, list[int]] | None
) -> None:
    if not followers or rank.of.axis is not Axis.ROW:
        return
    words, names = followers
    rows = dict.fromkeys(
        row for place in names if (row := scene.row_at(place)) and row is not rank.of
    )
    for behind, row in enumerate(rows, start=position + 1):
        own = rank.rebind({rank.of: row})
        form = RankForm(scene.text(words), behind, if_tied="tied with")
        if behind == position + 1 and scene.agrees(own, form):
            scene.claim(words, own, form)
        if scene.agrees(own, form):
            _choose_by_rank(scene, row, rank, behind)


def _read_places(scene: Scene) -> None:
    """ "came second", "was ranked sixth", "in third place"."""
    sentence = scene.sentence
    for place, word in enumerate(sentence.words):
        position, places = read_ordinal(word), range(place, place + 1)
        placed = any(RANKS["placing"].at(sentence.words, i) for i in (max(0, place - 1), place + 1))
        follows_be = sentence.word(place - 1) in ("was", "were", "is", "are")
        is_predicate = follows_be and not sentence.tag(place + 1).startswith("NN")
        if not position or not (placed or is_predicate) or scene.is_claimed(places):
            continue
        form = PlaceForm(scene.text(places))
        ranks = (rank for rank in _ranks(scene, place, True, is_valuing=True) if rank.of.heading)
        rank = next((rank for rank in ranks if scene.agrees(rank, form)), None)
        if not rank or not rank.of.heading:
            scene.passage.fault(sentence.span_of(places), "no column gives this place")
            continue
        scene.claim(places, rank, form)
        is_the_subject = set(rank.of.heading.words) <= set(content_stems(scene.index.title))
        if position <= PODIUM and not is_the_subject:
            _choose_by_rank(scene, rank.of, rank, position)


def _read_next(scene: Scene) -> None:
    """ "was next" holds whichever place the example's own table gives."""
    sentence = scene.sentence
    for start, end, _ in RANKS["behind"].find(sentence.words):
        places, has_object = range(start, end), sentence.tag(end).startswith(("NN", "DT"))
        if has_object or scene.is_claimed(places) or scene.evidence is not Evidence.PROOF:
            continue
        for rank in _ranks(scene, start, True):
            standing = rank.evaluate(scene.cast)
            if rank.of.heading and standing and (position := standing.content.position) > 1:
                scene.claim(places, rank, RankForm(scene.text(places), position))
                _choose_by_rank(scene, rank.of, rank, position)
                break
        if end - start > 1 and scene.is_claimed(places):  # how close is another matter
            span = sentence.span_of(places)
            scene.passage.faults.append(
                Fault(span, scene.context.clauses[start], OF_OLD_FIGURES, span, "next")
            )


def _read_ties(scene: Scene) -> None:
    for start, end, _ in RANKS["ties"].find(scene.sentence.words):
        places = range(start, end)
        rows = list(dict.fromkeys(row for i in scene.mentions.names if (row := scene.row_at(i))))
        if len(rows) < 2 or scene.is_claimed(places):
            continue
        form = WhileTrue(scene.text(places))
        facts = [*scene.facts.values(), *facts_by_words(scene, start)]
        pairs = (
            (fact, row)
            for fact in facts
            if fact.at.row in rows
            for row in rows
            if row is not fact.at.row
        )
        tests = (Test(f.expression, "==", f.expression.rebind({f.at.row: row})) for f, row in pairs)
        if test := next((test for test in tests if scene.agrees(test, form)), None):
            scene.claim(places, test, form)
        else:
            scene.passage.fault(scene.sentence.span_of(places), "the table shows no such tie")
