"""Words that tell which way something went, or which of two is the larger."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from reteller.claims.claim import Form, Wording
from reteller.claims.cues import Cue, Move, is_base_period
from reteller.claims.expressions import At, Number, Times, Together, Unanimous, difference
from reteller.claims.scene import Evidence, Fact, Scene
from reteller.claims.series import NAMED, Search, is_surely_meant
from reteller.claims.times import earlier_periods, locate
from reteller.claims.vocabulary import CUES, HEDGES, OCCASIONS, OUTFLOWS, Polar, Sort
from reteller.claims.word_forms import Denial, SignForm
from reteller.language.clauses import Kind
from reteller.language.periods import Period
from reteller.language.segments import BE
from reteller.language.spans import Edit
from reteller.language.words import same_case
from reteller.tables.table import Axis, Sheet

NEGATIONS = {"not", "n't", "never"}


def read_directions(scene: Scene) -> list[Move]:
    """Claims each move that the table can tell, and returns the others."""
    unread = []
    for move in scene.moves:
        if _is_counted(scene, move) or scene.is_claimed(move.places):
            continue
        form = SignForm(
            scene.text(move.places), move.word, _if_level(scene, move), _if_moved(scene, move)
        )
        options = (_of_each_subject(scene, move, amount) for amount in _amounts(scene, move))
        if move.word.sort is Sort.VALUING:
            turned = (e for amount in options for e in (amount, Times(amount, -1)))
            options = (amount for amount in turned if scene.evidence is Evidence.PROOF)
        is_denied = not NEGATIONS.isdisjoint(
            scene.sentence.words[max(0, move.places[0] - 2) : move.places[0]]
        )
        told: Form[Decimal] = Denial(form) if is_denied else form
        if amount := next((amount for amount in options if scene.agrees(amount, told)), None):
            scene.claim(move.places, amount, told)
        else:
            unread.append(move)
    _read_unknown_verbs(scene)
    return unread


def unknown_comparisons(scene: Scene) -> list[range]:
    """ "sunnier than": it compares the old figures, and which way is unknown."""
    sentence, known = scene.sentence, {place for move in scene.moves for place in move.places}
    return [
        range(place, place + 1)
        for place, token in enumerate(sentence.tokens)
        if token.tag in ("JJR", "RBR")
        and sentence.word(place + 1) == "than"
        and place not in known
        and not HEDGES.at(sentence.words, place)
        and not CUES["not_comparing"].at(sentence.words, place)
    ]


def _read_unknown_verbs(scene: Scene) -> None:
    """Any verb before "to 4.1%" may tell a direction. The example's table shows which."""
    sentence = scene.sentence
    for cue in scene.cues if scene.evidence is Evidence.PROOF else ():
        places = range(cue.start - 2, cue.start - 1)
        is_a_verb = sentence.word(cue.start - 1) == "to" and sentence.tag(places[0]) == "VBD"
        if (
            not is_a_verb
            or scene.is_claimed(places)
            or OCCASIONS["amounting"].at(sentence.words, places[0])
        ):
            continue
        amount = next(_amounts(scene, Move(places, Polar(1, "rose", "fell"))), None)
        if amount and (value := scene.value(amount)):
            move = Move(places, Polar(1 if value > 0 else -1, "rose", "fell", Sort.VIVID))
            scene.claim(
                places, amount, SignForm(scene.text(places), move.word, _if_level(scene, move))
            )


def _of_each_subject(scene: Scene, move: Move, amount: Number) -> Number:
    subject = scene.sentence.subject(scene.context.clauses[move.places[0]])
    rows = list(dict.fromkeys(row for place in subject if (row := scene.row_at(place))))
    told = [row for row in rows if row in set(amount.roles())]
    if (
        len(rows) < 2
        or len(told) != 1
        or "and" not in scene.sentence.words[subject.start : subject.stop]
    ):
        return amount
    return Unanimous(Together(tuple(amount.rebind({told[0]: row}) for row in rows)))


def _is_counted(scene: Scene, move: Move) -> bool:
    """In "3 shops grew" the verb says what is counted, and stays."""
    clause = scene.context.clauses[move.places[0]].around(Kind.CLAUSE)
    return any(fact.is_a_tally for place, fact in scene.facts.items() if place in clause.places)


def _amounts(scene: Scene, move: Move) -> Iterator[Number]:
    """The differences that the word may tell the sign of, likeliest first."""
    place = move.places[0]
    read = [cue for cue in scene.cues if cue.place in scene.facts]
    if own := [cue for cue in read if cue.move == move]:
        yield scene.facts[own[0].place].told
        return
    clause = scene.context.clauses[place]
    is_unread = move.word.sort is Sort.COMPARING and any(cue.move == move for cue in scene.cues)
    if clause.kind is Kind.CAUSE or is_unread:
        return
    measured = [c for c in read if c.place < place and not scene.facts[c.place].is_amount]
    if measured and (leads := _leads_over_rivals(scene, move, scene.facts[measured[-1].place])):
        yield leads[0] if len(leads) == 1 else Unanimous(Together(leads))
    reach = clause.around(Kind.PREDICATE, Kind.CLAUSE).places
    yield from (
        scene.facts[c.place].told
        for c in read
        if c.place in reach and scene.facts[c.place].is_amount and not c.move
    )
    yardstick = next((c for c in read if 0 <= c.start - move.places.stop <= 2), None)
    if (
        move.word.sort is Sort.COMPARING
        and yardstick
        and measured
        and not yardstick.is_earlier
        and scene.sentence.tag(place) != "JJR"
    ):
        yield difference(scene.facts[measured[-1].place].told, scene.facts[yardstick.place].told)
    levels = [c for c in read if c.place in reach and not scene.facts[c.place].is_amount]
    levels.sort(key=lambda cue: (cue.place < place, abs(cue.place - place)))
    base = next((scene.facts[cue.place] for cue in levels if cue.is_earlier), None)
    others = [c for c in read if c.place < place and not scene.facts[c.place].is_amount]
    now = next((scene.facts[c.place] for c in [*levels, *others[::-1]] if not c.is_earlier), None)
    if (
        not levels
        and clause.around(Kind.PREDICATE).parent is not None
        and clause.kind is Kind.PREDICATE
    ):
        subject = scene.sentence.subject(clause)
        now = now if any(cue.place in subject for cue in others) else None
    if now and base:
        yield now.tell(difference(now.expression, base.expression))
    elif now:
        yield from (now.tell(difference(now.expression, b)) for b in _bases(scene, move, now))
    elif _is_asserted(scene, move) and not any(cue.place in reach for cue in scene.cues):
        for fact in facts_by_words(scene, place):
            yield from (fact.tell(difference(fact.at, b)) for b in _bases(scene, move, fact))


def _leads_over_rivals(scene: Scene, move: Move, fact: Fact) -> tuple[Number, ...]:
    """ "412, more than gas (380) and solar (45)"."""
    first = move.places.stop + (scene.sentence.word(move.places.stop) == "than")
    first += scene.sentence.word(first) == "the"
    if move.word.sort is not Sort.COMPARING or not scene.row_at(first):
        return ()
    end = scene.context.clauses[first].around(Kind.PREDICATE, Kind.CLAUSE).end
    rivals = dict.fromkeys(map(scene.row_at, range(first, end)))
    own = fact.at.row
    return tuple(
        difference(fact.told, fact.told.rebind({own: row}))
        for row in rivals
        if row and row is not own and row.sheet is own.sheet
    )


def _is_asserted(scene: Scene, move: Move) -> bool:
    """ "Sales rose" says so, while "due to increased sales" takes it for granted."""
    sentence, place = scene.sentence, move.places[0]
    verb = scene.context.clauses[place].around(Kind.PREDICATE).start
    is_verb = (
        sentence.tag(place).startswith("VB")
        and place - verb <= 2
        and not sentence.tag(move.places.stop).startswith("NN")
    )
    is_near_verb = place - verb <= 2 and not sentence.tag(place).startswith(("NN", "VB"))
    is_headline = not any(token.is_finite for token in sentence.tokens) and sentence.word(
        place
    ) in ("up", "down")
    return is_headline or (place >= verb and (is_verb or is_near_verb))


def _bases(scene: Scene, move: Move, fact: Fact) -> Iterator[Number]:
    at, sheet = fact.at, fact.at.row.sheet
    after = range(move.places.stop, min(move.places.stop + 8, len(scene.sentence.tokens)))
    rival = next((row for i in after if (row := scene.row_at(i)) and row is not at.row), None)
    if rival and move.word.sort is Sort.COMPARING:
        yield fact.expression.rebind({at.row: rival})
        return
    words = {word for i in after for word in scene.context.stems(i)}
    others = [column for column in sheet.columns if column is not at.column.original]
    named = [column for column in others if column.words and set(column.words) <= words]
    if not named and move.word.sort is Sort.COMPARING and _has_unknown_yardstick(scene, move):
        return
    for column in named or (others if not at.period and len(others) == 1 else []):
        yield fact.expression.rebind({at.column: scene.roles.of(sheet, Axis.COLUMN, column)})
    if at.period:
        stated = [
            i
            for i in scene.mentions.periods
            if i > move.places[0] and is_base_period(scene.context, i)
        ]
        found = locate(scene.mentions.periods[stated[0]], sheet) if stated else None
        for period in [found[0]] if found else earlier_periods(sheet, at.when):
            yield fact.expression.rebind({at.period: scene.roles.of(sheet, Axis.PERIOD, period)})


def _has_unknown_yardstick(scene: Scene, move: Move) -> bool:
    """ "below target" and "more than anyone" don't compare with the period before."""
    first = next(iter(scene.context.yardsticks(move.places[0] - 1)), None)
    if first is None or first > move.places.stop + 3 or first in scene.mentions.periods:
        return False
    return not any(CUES["last_time"].find(scene.sentence.words[move.places.stop :][:6]))


def facts_by_words(scene: Scene, place: int) -> Iterator[Fact]:
    """The cells that a word without a figure speaks of, as in "Sales rose in May"."""
    from_words = []
    nearness = scene.context.nearness(place)
    for index in scene.index.sheets:
        search = Search(scene, index, place, nearness)
        from_words += [(series, search) for series in search.best(2)]
    for series, search in sorted(from_words, key=lambda pair: -pair[0].score)[:2]:
        sheet = series.index.sheet
        if is_surely_meant(scene, series, place, exactly=True) and not series.is_change:
            row, column = (
                scene.roles.of(sheet, *on)
                for on in zip(Axis, (series.row, series.column), strict=False)
            )
            at = At(row, column, scene.roles.when(sheet, _period(scene, sheet, nearness)))
            is_negated = (scene.value(at) or 0) < 0 and not OUTFLOWS.isdisjoint(search.words)
            yield Fact(at, at, is_negated=is_negated)


def _period(scene: Scene, sheet: Sheet, nearness: dict[int, float]) -> Period | None:
    periods = scene.mentions.periods
    own = [i for i in periods if nearness[i] > NAMED and not is_base_period(scene.context, i)]
    found = locate(periods[own[0]], sheet) if own else None
    return found[0] if found else sheet.latest()


def _if_moved(scene: Scene, move: Move) -> tuple[Edit, ...]:
    """ "sharply" was the old move's size, and "flat at 5" becomes "up to 5"."""
    sentence, edits = scene.sentence, []
    for start, end, _ in OCCASIONS["intensifiers"].find(sentence.words):
        if start and (end == move.places.start or start == move.places.stop):
            edits.append(Edit(sentence.gap(range(start, end)), ""))
    if not move.word.sign and sentence.word(move.places.stop) == "at" and move.word.up != "up":
        edits.append(Edit(sentence.tokens[move.places.stop].span, "to"))
    return tuple(edits)


def _if_level(scene: Scene, move: Move) -> Wording | None:
    sentence, first = scene.sentence, move.places[0]
    amounts = [cue for cue in scene.cues if cue.move == move]
    if any(cue.listed_after for cue in amounts):
        return Wording(scene.text(move.places))  # "rose 0%, 3% and 8%"
    if move.word.sort is Sort.COMPARING:
        return None
    start, end = _with_amounts(scene, move, amounts)
    tag = sentence.tag(first)
    if tag.startswith("NN"):
        start -= sentence.word(start - 1) in ("a", "an")
        is_aside = scene.context.clauses[first].kind is Kind.ADDITION
        text = "unchanged" if is_aside else "no change"
    elif tag in ("VBD", "VBZ", "VBP"):
        text = f"{to_be(scene, first, is_past=tag == 'VBD')} unchanged"
    else:
        text = (
            "been unchanged" if tag == "VBN" and sentence.word(first - 1) not in BE else "unchanged"
        )
    edits = [
        Edit(scene.sentence.gap(side), "")
        for side in (range(start, first), range(move.places.stop, end))
        if side
    ]
    if sentence.word(end) == "to":
        edits.append(Edit(sentence.tokens[end].span, "at"))
    return Wording(same_case(text, sentence.tokens[first].text), tuple(edits))


def _with_amounts(scene: Scene, move: Move, amounts: list[Cue]) -> tuple[int, int]:
    """The places of the word with its amounts and its adverb."""
    sentence = scene.sentence
    start = min([move.places.start, *(cue.start for cue in amounts)])
    ends = (
        max(scene.context.units[cue.place].stop, cue.place + 1)
        for cue in amounts
        if cue.place > start
    )
    end = max([move.places.stop, *ends])
    end += bool(OCCASIONS["intensifiers"].at(sentence.words, end))
    end += sentence.word(end) == ")" or (
        sentence.word(end) == "," and sentence.word(end + 1) == "to"
    )
    return start, end


def to_be(scene: Scene, verb: int, *, is_past: bool) -> str:
    sentence = scene.sentence
    subject = sentence.subject(scene.context.clauses[verb])
    core = next((range(subject.start, i) for i in subject if sentence.tag(i) == "IN"), subject)
    nouns = [sentence.tag(i) for i in core if sentence.tag(i).startswith("NN")]
    is_plural = "".join(nouns).endswith("S") or sentence.word(subject.start) in ("we", "they")
    return (("is", "are"), ("was", "were"))[is_past][is_plural]
