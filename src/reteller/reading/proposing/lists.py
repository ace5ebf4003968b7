"""Lists of the rows that pass a test."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from reteller.language.spans import Span
from reteller.language.words import BE
from reteller.query.aggregates import RowCount
from reteller.query.labels import CellText, Words
from reteller.query.measures import Constant, Test
from reteller.query.rankings import Ranking, Top
from reteller.query.roles import EACH, Named
from reteller.query.selections import Peers, Selection, Those
from reteller.reading.facts import Fact
from reteller.reading.proposing.empty_lists import said_of_none, without_the_list
from reteller.reading.proposing.row_tests import (
    EVERY,
    exception_at,
    first_test,
    likely_tests,
    shared_word,
    take_test,
)
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Scene
from reteller.reading.search.counting import Wanted
from reteller.reading.settling import likeliest
from reteller.statements.exclusion import Exclusion
from reteller.statements.selection import Count, Listing
from reteller.statements.vocabulary import Polar

LONGEST_ITEM = 7  # tokens, with its brackets
OPPOSITES = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}
Item = tuple[range, Named]  # its words, and the row that they name


def propose_list(scene: Scene) -> bool:
    only, exception = _only_at(scene), exception_at(scene)
    if _propose_the_exceptions(scene) or propose_by_text(scene):
        return True
    for items in _lists(scene):
        _detach_amounts(scene, items)
        counter, start = _counter_of(scene, items), items[0][0][0]
        is_excepted = exception is not None and exception < start
        anchor = next(
            (at for at in (counter, only, exception if is_excepted else None) if at is not None),
            None,
        )
        if anchor is None and not _may_be_all_that_pass(scene, items):
            continue
        anchor = start if anchor is None else anchor
        move = shared_word(scene, anchor)
        word: Polar | None = move.word if move else None
        word = word._replace(sign=-word.sign) if word and anchor == exception else word
        wanted = scene.searcher.wanted(scene.line, anchor, len(items), word)
        wanted = wanted._replace(named={row.heading.words for _, row in items}, is_exact=True)
        if (word or counter is not None or _has_a_bar(scene, start)) and (
            rows := _told_test(scene, items, wanted)
            or first_test(scene, anchor, wanted, scene.span(range(start, items[-1][0].stop)))
        ):
            if counter is not None:
                scene.facts[counter] = Fact(RowCount(rows))
                scene.constants.discard(counter)
                scene.say(Count(scene.span(range(counter, counter + 1)), rows))
            take_test(scene, anchor, rows)
            _list(scene, items, rows, only, exception, is_counted=counter is not None)
            return True
    return False


def propose_by_text(scene: Scene) -> bool:
    """Such a list is news even if it is worded like standing text."""
    for items in _lists(scene):
        if rows := _sharing_a_text(scene, items):
            _list(scene, items, rows, _only_at(scene), None, is_counted=False)
            return True
    return False


def _sharing_a_text(scene: Scene, items: Sequence[Item]) -> Those | None:
    """ "The vacant units are 3 and 7", where a column says of just those that they are."""
    first = items[0][0].start
    for place in (at for at in scene.line.names if at < first and items[1:]):
        own = scene.referent_at(place)
        if own and own.column and set(scene.rows_named(own)) == {row for _, row in items}:
            if scene.sentence.word(first - 1) not in (":", *BE):
                return None
            scene.settled.add(place)
            text = CellText(own.sheet, EACH, own.column)
            return Those(Peers(own.sheet), Test(text, "==", Words(own.role.label)))
    return None


def _propose_the_exceptions(scene: Scene) -> bool:
    """ "The exceptions were Quay (4%) and Mill (3%)": those that fail the test just told."""
    words, items = scene.sentence.words, next(_lists(scene), None)
    noun = next((at for at, word in enumerate(words) if word.startswith("exception")), None)
    if noun is None or not items or not scene.previous or noun > items[0][0].start:
        return False
    named = {row.heading.words for _, row in items}
    counts = scene.previous.of_kind(Count)
    readings = (query for doubt in scene.previous.doubts for query, _ in doubt.readings)
    for passing in (own for node in [*readings, *counts] for own in node.find(Those)):
        test = passing.test
        if not isinstance(test, Test) or test.comparison not in OPPOSITES:
            continue
        rows = Those(passing.among, replace(test, comparison=OPPOSITES[test.comparison]))
        if counts and named == {row.words for row in rows.content(scene.cast) or ()}:
            _retest(scene.previous, counts[-1], passing)
            places = range(items[0][0].start, items[-1][0].stop)
            first = scene.span(items[0][0]) if items[1:] else None
            listing = Listing(scene.span(places), rows, first, scene.sentence.tokens[noun].span)
            scene.statements.append(listing)
            scene.settled.add(noun)
            scene.listed = items[0][1]
            return True
    scene.fault(range(noun, noun + 1), "no cells say why these are the exceptions")
    return False


def _retest(scene: Scene, count: Count, rows: Those) -> None:
    """A list has shown which of its likely tests a count is of."""
    scene.statements[scene.statements.index(count)] = replace(count, formula=rows)
    scene.dispel(scene.sentence.places_of(count.words))


def propose_exclusion(scene: Scene) -> None:
    """For checking, where each row of the list keeps its own figures."""
    only = _only_at(scene)
    items = next(_lists(scene), None)
    if only is None or not items or not (move := shared_word(scene, only)):
        return
    named, words = tuple(row for _, row in items), scene.span(range(only, only + 1))
    wanted = scene.searcher.wanted(scene.line, only, len(items), move.word)
    wanted = wanted._replace(named={row.heading.words for row in named}, is_exact=True)
    options = (Exclusion(words, rows, named) for rows in likely_tests(scene, only, wanted))
    if found := likeliest(
        scene, options, is_plain=not move.word.compares and _are_alike(scene, items, only)
    ):
        scene.say(found)
        take_test(scene, only, found.formula)


def _are_alike(scene: Scene, items: Sequence[Item], only: int) -> bool:
    """Whether the rows' sheet holds things of one kind, and "only" is said of them all."""
    if scene.sentence.tag(only + 1) == "JJ":  # "the only overseas markets"
        return False
    referent = scene.referent_at(items[0][0][0])
    cells = referent.sheet.numbers.items() if referent else ()
    units = {(at.column, cell.unit) for at, cell in cells}
    return len(units) == len({column for column, _ in units})


def _detach_amounts(scene: Scene, items: Sequence[Item]) -> None:
    """In "overspent: repairs (by £40)" the verb is the list's, and the amount the row's."""
    places = range(items[0][0].start, items[-1][0].stop)
    for cue in scene.cues if scene.sentence.word(places.start - 1) == ":" else ():
        if cue.place in places and cue.move and cue.move.places[0] not in places:
            cue.move = None


def _only_at(scene: Scene) -> int | None:
    marks = (i for i, word in enumerate(scene.sentence.words) if word in ("only", "sole"))
    return next((place for place in marks if place + 1 not in scene.line.figures), None)


def lists_its_rows(scene: Scene, place: int) -> bool:
    """A count whose rows are then listed can't change unless the list does."""
    words = scene.sentence.words
    is_led_to = any(at > place and words[at - 1] == ":" for at in scene.line.names)
    is_listed = is_led_to or any(_counter_of(scene, items) == place for items in _lists(scene))
    return scene.witness.is_proof and is_listed


def _counter_of(scene: Scene, items: Sequence[Item]) -> int | None:
    """The "two" of "Two shops fell: Quay and Mill"."""
    sentence, first = scene.sentence, items[0][0][0]
    is_set_off = sentence.word(first - 1) in (":", ",", "(", "—", "–", "-", "namely", *BE)
    counts = (
        at
        for at, figure in scene.line.figures.items()
        if at < first
        and figure.is_count
        and figure.value == len(items)
        and sentence.word(at - 1) not in ("of", "the", "our")
    )
    return next(counts, None) if is_set_off else None


def _lists(scene: Scene) -> Iterator[list[Item]]:
    """Runs of names, each perhaps with a bracket, parted by commas and "and"."""
    sentence, run = scene.sentence, list[Item]()
    for place in scene.line.names:
        row, start, end = scene.row_at(place), place, place + 1
        if not row:
            continue
        if sentence.word(end) == "(" and ")" in sentence.words[end:]:
            end = sentence.words.index(")", end) + 1
        if end - start > LONGEST_ITEM:  # it tells a story, which is of this row alone
            return
        between = sentence.words[run[-1][0].stop : start] if run else None
        if run and not (between and set(between) <= {",", "and", "the"}):
            yield run
            run = []
        run.append((range(start, end), row))
    yield from [run] * bool(run)


def _may_be_all_that_pass(scene: Scene, items: Sequence[Item]) -> bool:
    """ "Quay and Mill fell": several names, with no figure but those in their brackets."""
    places = range(items[0][0].start, items[-1][0].stop)
    is_told_apart = any(fact.row and at not in places for at, fact in scene.facts.items())
    is_directed = bool((move := shared_word(scene, places[0])) and move.word.sign)
    if _has_a_bar(scene, places.start):
        return True
    is_directed &= scene.line.all_hints.isdisjoint(("sum", "share"))
    return len(items) > 1 and is_directed and not is_told_apart and not placings_in(scene.line)


def _has_a_bar(scene: Scene, start: int) -> bool:
    """ "Under 1,000 in stock: A, B and C"."""
    cues = (cue for cue in scene.cues if cue.place < start)
    has_a_bound = any(cue.form.hedge or cue.place in scene.constants for cue in cues)
    return has_a_bound and scene.sentence.word(start - 1) == ":"


def _told_test(scene: Scene, items: Sequence[Item], wanted: Wanted) -> Those | None:
    """What the list gives of each row is likely what was tested."""
    facts = [fact for fact in scene.facts.values() if fact.is_about(items[0][1])][:1]
    bars = [own.value for own in wanted.thresholds if own.where != "elsewhere"]
    signs = (">=" if wanted.word and wanted.word.is_valuing else ">", "<")
    for fact, sign in product(facts, signs):
        told, peers = fact.query.swapped({fact.row: EACH}), fact.peers(scene.cast)[:1]
        tests = [Test(told, sign, Constant(bar)) for bar in bars]
        if change := Fact(told).change:
            tests.append(Test(change.left, sign, change.right))
        for rows in (Those(among, test) for among in peers for test in tests):
            if {row.words for row in rows.content(scene.cast) or ()} == wanted.named:
                return rows
    return None


def _list(
    scene: Scene,
    items: Sequence[Item],
    rows: Those,
    only: int | None,
    exception: int | None,
    *,
    is_counted: bool,
) -> None:
    sentence, places = scene.sentence, range(items[0][0].start, items[-1][0].stop)
    noun = (
        next(
            (
                i
                for i in range(only + 1, only + 4)
                if sentence.tag(i) in ("NN", "NNS")
                and i not in scene.line.names
                and not sentence.tag(i + 1).startswith("NN")
            ),
            None,
        )
        if only is not None
        else None
    )
    empty: Span | None
    if is_counted:
        empty, none = without_the_list(scene, places), ""
    elif only is None and exception is None:
        empty, none = None, ""
    elif only is None:
        empty, none = sentence.gap(range(exception or 0, places.stop)), ""
    else:
        empty, none = said_of_none(scene, places, only, noun)
    listing = Listing(
        scene.span(places),
        _in_order(scene, items, rows),
        scene.span(items[0][0]) if len(items) > 1 else None,
        None if noun is None else sentence.tokens[noun].span,
        empty,
        none,
        at_most=0 if exception is None else len(rows.among.content(scene.cast) or ()) // 2 or 1,
    )
    scene.statements.append(listing)
    scene.listed = items[0][1]
    if exception is not None:
        before = (at for at in range(exception) if sentence.word(at) in EVERY)
        scene.settled.update([*before, exception])


def _in_order(scene: Scene, items: Sequence[Item], rows: Those) -> Selection:
    """By the figure that it gives of each, if the example's list is so; or else as in the table."""
    first = items[0][1]
    told = [fact for at, fact in scene.facts.items() if at in items[0][0] and fact.is_about(first)]
    for fact in told[:1]:
        by, test = fact.for_each(fact.query), rows.test
        falls = isinstance(test, Test) and test.comparison[0] == "<"
        order = [row.heading.words for _, row in items]
        for lowest in (falls, not falls):
            ranking = Ranking(rows, by, lowest)
            if [row.words for row in ranking.order(scene.cast) or ()] == order:
                is_the_tables = [row.words for row in rows.content(scene.cast) or ()] == order
                return rows if is_the_tables and lowest != falls else Top(ranking)
    return rows
