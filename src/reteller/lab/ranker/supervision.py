"""Which readings of an example's figures are right: those that also give the next report's.

No one labels anything. A pair of reports with their tables is its own supervision.
"""

from __future__ import annotations

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from difflib import SequenceMatcher

from reteller.documents.document import Document
from reteller.lab.ranker.mistakes import with_mistakes
from reteller.language.numbers import Figure, find_figures
from reteller.language.spans import Span
from reteller.language.tokens import tokenise
from reteller.query.cast import Cast
from reteller.query.nodes import Naming, formula_of
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.reading.aliases import find_aliases
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.facts import Fact
from reteller.reading.figures import OpenFigure
from reteller.reading.index import TableIndex
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.reader import read_figures
from reteller.reading.search.candidates import Candidate, Choice, Status
from reteller.reading.search.limits import may_be_constant
from reteller.reading.search.ranker import Ranker
from reteller.statements.figure_form import FigureForm
from reteller.tables.reading import build_table
from reteller.tables.table import Table
from reteller.tables.timeline import period_in
from reteller.tables.values import is_number
from reteller.writing.alignment import align
from reteller.writing.casting import Recast
from reteller.writing.supplied import Supplied

FIGURE = "#"
MOST_RIVALS = 40  # rows that are tried in a ranked one's place
DECOYS = 0.1  # of the cells of a table, to teach what a chance match looks like
Labelled = list[tuple[Choice, list[bool]]]  # each figure's candidates, and which may be right
Gold = set[Measure | Status] | None  # None where nothing is known


@dataclass(frozen=True)
class Pair:
    name: str
    example: Document
    old: Table
    expected: Document
    new: Table
    supplied: Supplied
    is_exact: bool = True  # the expected report changes only what the table does


def labelled_texts(pair: Pair, ranker: Ranker) -> Iterator[Labelled]:
    """The example as it is read for writing; then as for checking, and without its table."""
    title, witness = pair.supplied.like_title, Witness(pair.old, Evidence.PROOF)
    index = TableIndex(pair.old, title)
    scenes, slots = read_figures(pair.example, witness, index, ranker)
    golds = _golds(pair, slots, witness.cast)
    yield _labelled(slots, golds)
    if aliases := find_aliases(scenes):
        index.learn(aliases)
        again = read_figures(pair.example, witness, index, ranker)[1]
        yield _labelled(again, _golds(pair, again, witness.cast))
    draw, latest = random.Random(pair.name), pair.old.sheets[0].latest()
    variants = [
        (with_mistakes(pair.example, _bound(slots, golds), draw), Witness(pair.old, Evidence.HINT)),
        (with_mistakes(pair.example, _bound(slots, golds), draw), Witness(pair.old, Evidence.HINT)),
        (pair.example, Witness(pair.old, Evidence.PARTIAL, draw.choice([None, None, latest]))),
    ]
    for text, other in variants:
        own = read_figures(text, other, TableIndex(pair.old, title), ranker)[1]
        if len(own) == len(slots):
            yield _labelled(own, golds)
    yield _with_decoys(pair, golds, ranker, draw)


def checked_texts(
    text: Document, table: Table, title: str, ranker: Ranker, known: Collection[Decimal] = ()
) -> Iterator[Labelled]:
    """A true text as it is read for checking, and with mistakes. The table surely gives `known`."""

    def read(own: Document) -> list[OpenFigure]:
        return read_figures(own, Witness(table, Evidence.HINT), TableIndex(table, title), ranker)[1]

    slots, draw = read(text), random.Random(text.prose)
    golds = [_true_readings(slot, known) for slot in slots]
    yield _labelled(slots, golds)
    if bound := _bound(slots, golds):
        again = read(with_mistakes(text, bound, draw, at_least=1))
        yield from [_labelled(again, golds)] if len(again) == len(slots) else []


def _true_readings(slot: OpenFigure, known: Collection[Decimal]) -> Gold:
    """The simplest that give the figure; and none at all, if they might do so by chance."""
    figure = slot.cue.form.figure
    proved = [own for own in slot.choice.candidates if own.status.is_proved and own.query]
    fewest = min((own.steps for own in proved), default=0)
    simple = {
        own.query for own in proved if own.query and own.steps <= fewest + (figure.digits < 3)
    }
    digits = figure.digits + bool(figure.style.percent or figure.style.decimals)
    is_sure = digits - fewest > 2 or (abs(figure.value) in known and fewest <= 1)
    return {*simple} if simple and is_sure else {*simple, Status.UNBOUND, Status.CONSTANT}


def _bound(slots: Sequence[OpenFigure], golds: Sequence[Gold]) -> dict[OpenFigure, Measure]:
    """The figures that surely come from the table, each with a right reading."""
    return {
        slot: candidate.query
        for slot, gold in zip(slots, golds, strict=True)
        if gold and gold.isdisjoint((Status.CONSTANT, Status.UNBOUND))
        for candidate in slot.choice.candidates[::-1]
        if candidate.query and candidate.query in gold
    }


def _with_decoys(
    pair: Pair, golds: Sequence[Gold], ranker: Ranker, draw: random.Random
) -> Labelled:
    """Against a table with some cells changed, whatever else gives their figures is by chance."""

    def changed(cell: str) -> str:
        digits = [at for at, character in enumerate(cell) if character.isdigit()]
        if len(digits) < 2 or not is_number(cell) or period_in(cell) or draw.random() > DECOYS:
            return cell
        at = digits[1]
        return f"{cell[:at]}{(int(cell[at]) + draw.randint(2, 8)) % 10}{cell[at + 1 :]}"

    grids = [
        replace(grid, body=[[row[0], *map(changed, row[1:])] for row in grid.body])
        for grid in pair.old.grids
    ]
    table, naming = build_table(grids), Naming(has_sheets=True)
    index = TableIndex(table, pair.supplied.like_title)
    slots = read_figures(pair.example, Witness(table, Evidence.PROOF), index, ranker)[1]

    def carried(slot: OpenFigure, gold: Gold) -> Gold:
        if gold is None:
            return None
        formulas = {formula_of(own, naming) for own in gold if not isinstance(own, Status)}
        queries = (own.query for own in slot.choice.candidates if own.query)
        same = {query for query in queries if formula_of(query, naming) in formulas}
        return same | {own for own in gold if isinstance(own, Status)}

    for slot in slots:  # so that the weights of no other cue learn that so much is unbound
        slot.choice.cues = (*slot.choice.cues, "among decoys")
    return _labelled(slots, list(map(carried, slots, golds))) if len(slots) == len(golds) else []


def _labelled(slots: Sequence[OpenFigure], golds: Sequence[Gold]) -> Labelled:
    found = []
    for slot, gold in zip(slots, golds, strict=True):
        candidates = slot.choice.candidates
        right = [gold is None or (own.query or own.status) in gold for own in candidates]
        found.append(
            (slot.choice, right if any(right) else [c.status is Status.UNBOUND for c in candidates])
        )
    return found


def _golds(pair: Pair, slots: Sequence[OpenFigure], before: Cast) -> list[Gold]:
    pairs = align(pair.old, pair.new, pair.supplied.renames)
    cast = Recast([], before, pairs, pair.new, None)
    is_of_others = any(own.has_other_rows for own in pairs.values())
    successors = _successors(pair.example.prose, pair.expected.prose)
    found: list[Gold] = []
    for slot in slots:
        span = slot.cue.form.figure.span
        # A figure that is plainly a cell may have been revised, or left out for another reason.
        is_plain = slot.cue.form.figure.digits > 2 and any(map(_is_plain, slot.choice.candidates))
        if span not in successors:
            found.append(None if pair.is_exact else _plausible(slot, pair.expected.prose))
        elif successor := successors[span]:
            gold = _right_readings(slot, successor, cast, is_of_others=is_of_others)
            is_unbound = pair.is_exact and not is_plain
            found.append(gold or ({Status.UNBOUND} if is_unbound else _plausible(slot, "")))
        else:
            is_unbound = pair.is_exact and not is_plain
            found.append({Status.UNBOUND} if is_unbound else _plausible(slot, pair.expected.prose))
    return found


def _plausible(slot: OpenFigure, expected: str) -> Gold:
    """Of a published figure with no known successor: no long derivation, and no lost constant."""
    candidates, figure = slot.choice.candidates, slot.cue.form.figure
    simple = {own.query for own in candidates if own.query and own.steps <= 1}
    is_repeated = any(other.value == figure.value for other in find_figures(expected))
    if figure.digits > 3 and any(map(_is_plain, candidates)):
        return set(simple)
    return {*simple, Status.UNBOUND, *[Status.CONSTANT] * is_repeated}


def _right_readings(
    slot: OpenFigure, successor: Figure, cast: Cast, *, is_of_others: bool
) -> set[Measure | Status]:
    form = FigureForm(successor, slot.cue.form.hedge, unsigned=True)

    def gives(query: Measure | None) -> bool:
        value = query.content(cast) if query else None
        return value is not None and (form.is_near(value) or form.is_one_off(value))

    def gives_of_a_rival(candidate: Candidate) -> bool:
        fact = Fact(candidate.query) if candidate.query else None
        peers = fact.peers(slot.scene.cast) if fact else []
        rows = [row for own in peers[:2] for row in (own.content(cast) or ())[:MOST_RIVALS]]
        return any(
            fact and (own := fact.of_row(Named.of(row))) and gives(own.query) for row in rows
        )

    candidates, line = slot.choice.candidates, slot.scene.line
    right = [candidate for candidate in candidates if gives(candidate.query)]
    is_unchanged = abs(successor.value) == abs(slot.cue.form.figure.value)
    may_be_ranked = is_of_others or placings_in(line) or line.is_an_item or len(line.names) > 1
    if (not right and not is_unchanged) or (may_be_ranked and not is_unchanged):
        right += filter(gives_of_a_rival, (c for c in candidates if c not in right))
    if is_unchanged:  # anything that is as it was would give it
        right = [
            c
            for c in right
            if _is_plain(c)
            or "rows" in c.shape[0]
            or (c.steps <= 1 and not may_be_constant(line, slot.cue))
            or (c.status is Status.AGREES and slot.cue.form.figure.digits > 2)
        ]
    fewest = min((own.steps for own in right), default=0)
    slack = slot.cue.form.figure.digits < 3  # a short figure's simplest reading may be by chance
    gold: set[Measure | Status] = {c.query for c in right if c.query and c.steps <= fewest + slack}
    counts = {own.query for own in right if own.query and "all rows" in own.shape}
    if is_unchanged and counts and slot.cue.form.figure.text.isalpha():
        return set(counts)
    return gold | {Status.CONSTANT} if is_unchanged else gold


def _is_plain(candidate: Candidate) -> bool:
    return (
        candidate.status is Status.AGREES
        and "scaled as it is" in candidate.shape
        and not candidate.steps
    )


def _successors(example: str, expected: str) -> dict[Span, Figure | None]:
    """Each figure's counterpart; None if its whole passage is gone; absent where it is unclear."""
    (old, before), (new, after) = _masked(example), _masked(expected)
    found: dict[Span, Figure | None] = {}
    for kind, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        gone = [before[at] for at in range(i, j) if at in before]
        come = [after[at] for at in range(k, m) if at in after]
        if len(gone) == len(come) and (j - i > 1 if kind == "equal" else j - i < 8):
            found |= {figure.span: other for figure, other in zip(gone, come, strict=True)}
        elif kind == "delete" and j - i > 5 and ")" not in old[i:j]:
            found |= dict.fromkeys(figure.span for figure in gone)
    return found


def _masked(text: str) -> tuple[list[str], dict[int, Figure]]:
    """Its words, with one mark for each figure, and the figures by their places."""
    words, figures, at = list[str](), {}, 0
    for figure in find_figures(text):
        words += (token.word for token in tokenise(text, Span(at, figure.span.start)))
        figures[len(words)], at = figure, figure.span.end
        words.append(FIGURE)
    return [*words, *(token.word for token in tokenise(text, Span(at, len(text))))], figures
