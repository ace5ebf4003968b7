"""Counts and lists of the rows that pass a test."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from reteller.language.agreement import noun_for
from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.language.words import same_case
from reteller.query.aggregates import RowCount
from reteller.query.measures import Constant, Test
from reteller.query.rankings import Ranking, Top
from reteller.query.roles import EACH, Named
from reteller.query.selections import Selection, Those
from reteller.query.tallies import Tally
from reteller.reading.cues import Move
from reteller.reading.facts import Fact
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Scene
from reteller.reading.search.counting import Wanted
from reteller.statements.selection import ALL, Count, Listing
from reteller.statements.vocabulary import PAST_TENSES, Polar

EXCEPTING = ("but", "except", "bar")
LONGEST_ITEM = 7  # tokens, with its brackets
Item = tuple[range, Named]  # its words, and the row that they name


def propose_selections(scene: Scene) -> None:
    if scene.line.is_standing and not scene.facts:
        return
    is_listed = scene.witness.is_proof and _propose_list(scene)
    if not is_listed and not [*_counts(scene)] and _exception(scene) is None:
        _all_of_them(scene)


def _word(scene: Scene, place: int) -> Move | None:
    """The direction or the verdict that the rows share."""
    free = [move for move in scene.moves if not any(cue.move == move for cue in scene.cues)]
    return next((move for move in free if move.places[0] > place), free[-1] if free else None)


def _take_test(scene: Scene, place: int, rows: Those) -> None:
    """The words of a test stay as they are, whichever rows pass it."""
    if move := _word(scene, place):
        scene.settled.update(move.places)
    values = {constant.number for constant in rows.test.find(Constant)}
    for at, figure in scene.line.figures.items():
        if figure.value in values and at != place and at not in scene.imposed:
            scene.facts.pop(at, None)
            scene.constants.add(at)
    scene.settled.update(i for i, word in enumerate(scene.sentence.words) if word == "only")


def _counts(scene: Scene) -> Iterator[Those]:
    for cue in scene.cues:
        fact, is_all = scene.facts.get(cue.place), scene.sentence.word(cue.place - 1) == "all"
        rows = fact.query.rows if fact and isinstance(fact.query, RowCount) else None
        if not isinstance(rows, Those) and _is_some_of_all(scene, cue.place):
            move, count = _word(scene, cue.place), int(cue.form.figure.value)
            wanted = scene.searcher.wanted(
                scene.line, cue.place, count, move.word if move else None
            )
            rows = _first_test(scene, cue.place, wanted) if move else None
            _unbind(scene, cue.place)
        if isinstance(rows, Those) and not _lists_others(scene, cue.place):
            words = scene.span(range(cue.place - is_all, cue.place + 1))
            scene.facts[cue.place] = Fact(RowCount(rows))
            scene.say(Count(words, rows, rows.among if is_all else None))
            _take_test(scene, cue.place, rows)
            yield rows
        elif isinstance(rows, Those) or _lists_others(scene, cue.place):
            _unbind(scene, cue.place)


def _unbind(scene: Scene, place: int) -> None:
    if place not in scene.imposed:
        scene.facts.pop(place, None)
        scene.constants.discard(place)


def _is_some_of_all(scene: Scene, place: int) -> bool:
    """The "two" of "two of our six shops", which is no constant and seldom a cell."""
    sentence, figures = scene.sentence, scene.line.figures
    whole = place + 2 + (sentence.word(place + 2) in ("the", "our", "its", "their", "your"))
    is_partitive = sentence.word(place + 1) == "of" and whole in figures and figures[whole].is_count
    is_spelled = figures[place].text.isalpha() and place not in scene.imposed
    is_counted = isinstance(getattr(scene.facts.get(place), "leaf", None), Tally)
    is_of_cells = (
        whole in scene.facts and not scene.facts[whole].is_a_count and place in scene.facts
    )
    return is_partitive and is_spelled and not is_counted and not is_of_cells


def _lists_others(scene: Scene, place: int) -> bool:
    """A count whose rows are then listed can't change unless the list does."""
    words = scene.sentence.words
    is_led_to = any(at > place and words[at - 1] == ":" for at in scene.line.names)
    is_listed = is_led_to or any(_counter_of(scene, items) == place for items in _lists(scene))
    return scene.witness.is_proof and is_listed


def _counter_of(scene: Scene, items: Sequence[Item]) -> int | None:
    """The "two" of "Two shops fell: Quay and Mill"."""
    sentence, first = scene.sentence, items[0][0][0]
    is_set_off = sentence.word(first - 1) in (":", ",", "(", "—", "–", "-", "namely")
    counts = (
        at
        for at, figure in scene.line.figures.items()
        if at < first
        and figure.is_count
        and figure.value == len(items)
        and sentence.word(at - 1) not in ("of", "the", "our")
    )
    return next(counts, None) if is_set_off else None


def _all_of_them(scene: Scene) -> Count | None:
    """ "all four grew", "every shop sold over 5"."""
    sentence = scene.sentence
    for place in (i for i, word in enumerate(sentence.words) if word in ALL[:3]):
        is_counted = place + 1 in scene.line.figures and scene.line.figures[place + 1].is_count
        noun, move = place + 1 + is_counted, _word(scene, place)
        is_of_rows = is_counted or sentence.tag(noun) == (
            "NN" if sentence.word(place) == "every" else "NNS"
        )
        is_the_subject = place in scene.line.subject(place) or sentence.word(place - 1) == "in"
        bound = next((cue for cue in scene.cues if cue.form.hedge and cue.place > noun), None)
        if (
            not is_of_rows
            or not (is_the_subject or is_counted)
            or sentence.word(place - 1) in ("across", "of")
        ):
            continue
        if not bound and not (move and _says_nothing_else(scene, move)):
            if is_the_subject and sentence.word(place) != "all" and not scene.line.names:
                _unbind_rows(scene, list(scene.facts))
            continue
        wanted = scene.searcher.wanted(
            scene.line, place + is_counted, None, move.word if move else None
        )
        if rows := _first_test(scene, bound.place if bound else place, wanted):
            count = Count(scene.span(range(place, noun)), rows, rows.among)
            scene.facts.pop(place + 1, None)
            scene.say(count)
            _take_test(scene, place, rows)
            return count
        if is_the_subject and bound:
            _unbind_rows(scene, [bound.place])
    return None


def _unbind_rows(scene: Scene, places: Sequence[int]) -> None:
    """A figure that is told of each row is no one row's."""
    for place in places if scene.witness.is_proof else ():
        if place in scene.facts and scene.facts[place].row:
            _unbind(scene, place)


def _says_nothing_else(scene: Scene, move: Move) -> bool:
    """Not the "rose" of "rose to 40 in all four shops together"."""
    return (
        scene.sentence.word(move.places.stop) not in ("to", "from")
        or move.places.stop + 1 not in scene.facts
    )


def _first_test(scene: Scene, place: int, wanted: Wanted) -> Those | None:
    counts = (candidate.query for candidate in scene.searcher.tests(scene.line, place, wanted))
    rows = (own.rows for own in counts if isinstance(own, RowCount))
    return next((own for own in rows if isinstance(own, Those)), None)


def _exception(scene: Scene) -> int | None:
    words = scene.sentence.words
    opening = next((i for i, word in enumerate(words) if word in ("all", "every")), len(words))
    return next(
        (i for i in range(opening, min(opening + 6, len(words))) if words[i] in EXCEPTING), None
    )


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


def _propose_list(scene: Scene) -> bool:
    words, exception = scene.sentence.words, _exception(scene)
    marks = (i for i, word in enumerate(words) if word in ("only", "sole"))
    only = next((place for place in marks if place + 1 not in scene.line.figures), None)
    for items in _lists(scene):
        counter, start = _counter_of(scene, items), items[0][0][0]
        is_excepted = exception is not None and exception < start
        anchor = next(
            (at for at in (counter, only, exception if is_excepted else None) if at is not None),
            None,
        )
        if anchor is None and not _may_be_all_that_pass(scene, items):
            continue
        anchor = start if anchor is None else anchor
        move = _word(scene, anchor)
        word: Polar | None = move.word if move else None
        word = word._replace(sign=-word.sign) if word and anchor == exception else word
        wanted = scene.searcher.wanted(scene.line, anchor, len(items), word)
        wanted = wanted._replace(named={row.heading.words for _, row in items}, is_exact=True)
        if (word or counter is not None) and (
            rows := _told_test(scene, items, wanted) or _first_test(scene, anchor, wanted)
        ):
            if counter is not None:
                scene.facts[counter] = Fact(RowCount(rows))
                scene.constants.discard(counter)
                scene.say(Count(scene.span(range(counter, counter + 1)), rows))
            _take_test(scene, anchor, rows)
            _list(scene, items, rows, only, exception, is_counted=counter is not None)
            return True
    return False


def _may_be_all_that_pass(scene: Scene, items: Sequence[Item]) -> bool:
    """ "Quay and Mill fell": several names, with no figure but those in their brackets."""
    places = range(items[0][0].start, items[-1][0].stop)
    is_told_apart = any(fact.row and at not in places for at, fact in scene.facts.items())
    is_directed = bool((move := _word(scene, places[0])) and move.word.sign)
    is_directed &= scene.line.hints(range(len(scene.line.clauses))).isdisjoint(("sum", "share"))
    return len(items) > 1 and is_directed and not is_told_apart and not placings_in(scene.line)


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
        empty, none = _without_the_list(scene, places), ""
    elif only is None and exception is None:
        empty, none = None, ""
    elif only is None:
        empty, none = sentence.gap(range(exception or 0, places.stop)), ""
    else:
        empty, none = _none(scene, places, only, noun)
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


def _without_the_list(scene: Scene, places: range) -> Span:
    """With its colon, or the commas or the brackets around it."""
    sentence, start, end = scene.sentence, places.start, places.stop
    start -= sentence.word(start - 1) in ("namely", "the")
    lead = sentence.word(start - 1)
    end += {",": ",", "(": ")", "—": "—", "–": "–"}.get(lead) == sentence.word(end)
    return sentence.gap(range(start - (lead in (":", ",", "(", "—", "–", "-")), end))


def _none(scene: Scene, places: range, only: int, noun: int | None) -> tuple[Span | None, str]:
    """The clause, said of no row: "No region fell"."""
    sentence, line = scene.sentence, scene.line
    clause = line.clauses[only].around(Kind.CLAUSE)
    sheet = next((own.sheet for own in line.names[places[0]]), None)
    kind = sentence.word(noun) if noun else (sheet.label_header.lower() if sheet else "")
    opening = f"no {noun_for(kind, plural=False)}" if kind else "none"
    end = line.segment(max(places.stop, only + 1)).stop
    # Dates, names and figures have statements of their own, which these words must not cover.
    stop = max(end, clause.end) if noun is not None else end
    live = [at for at in (*line.periods, *scene.facts, *line.names) if at not in places]
    if first := min((at for at in live if clause.start <= at < stop), default=None):
        if first < places.stop or (noun is not None and not places.stop <= noun < first):
            return None, ""
        stop = end = first
    if noun is None:  # "Only South fell"
        rest = range(places.stop, end)
        verb = {"were": "was", "are": "is", "have": "has"}.get(sentence.word(rest.start))
        tail = (
            f"{verb} {line.text(rest[1:])}"
            if verb and rest[1:]
            else line.text(rest)
            if rest
            else ""
        )
    else:
        rest = range(noun + 1, places.start - 1 if noun < places.start else end)
        tail = _as_a_predicate(scene, rest) if rest else ""
    if not tail:
        return None, ""
    words = scene.span(range(clause.start, stop))
    return words, same_case(f"{opening} {tail}", sentence.tokens[clause.start].text[:1])


def _as_a_predicate(scene: Scene, rest: range) -> str:
    """ "to fall" as "fell", and "below 200" as "was below 200"."""
    first, line = scene.sentence.word(rest.start), scene.line
    if first in ("that", "which", "who") and rest[1:]:
        return line.text(rest[1:])
    if first != "to" or not rest[1:]:
        return (
            f"{'had' if first == 'with' else f'was {first}'} {line.text(rest[1:])}"
            if rest[1:]
            else ""
        )
    verb = scene.sentence.word(rest.start + 1)
    past = PAST_TENSES.get(verb) or verb.removesuffix("e") + "ed"
    return f"{past} {line.text(rest[2:])}" if rest[2:] else past
