"""Levels, and the words that tell a level's sign: profit or loss, cash provided or used."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.language.tokens import tokenise
from reteller.language.words import stem
from reteller.query.measures import Computed, Negated, Operation, Size, earlier
from reteller.reading.cues import Cue
from reteller.reading.facts import Fact
from reteller.reading.scene import Scene
from reteller.reading.search.planes import heading_sort
from reteller.statements.comparison import Comparison
from reteller.statements.level import Level
from reteller.statements.vocabulary import CUE_STEMS, OUTFLOWS, SIGNS, Polar

DISTANCES = frozenset(["gap", "difference", "spread"])


class SignWord(NamedTuple):
    place: int
    span: Span
    word: Polar


def propose_levels(scene: Scene) -> None:
    """Of the figures that no other statement has taken."""
    for cue in scene.cues:
        fact = scene.facts.get(cue.place)
        if (
            fact
            and scene.is_free(range(cue.place, cue.place + 1))
            and not _gained(scene, cue, fact)
        ):
            scene.say(Level(cue.span, fact.query, is_size=_is_a_size(scene, cue, fact)))


def _gained(scene: Scene, cue: Cue, fact: Fact) -> bool:
    """ "added 24 jobs", where the figure is a change since an earlier period."""
    verb = range(cue.start - 1, cue.start)
    is_a_gain = scene.sentence.word(verb.start) in ("added", "gained") and scene.is_free(verb)
    if not (is_a_gain and fact.change and scene.witness.is_proof and scene.line.units[cue.place]):
        return False
    words = scene.span(verb)
    scene.say(
        Comparison(words, fact.query, scene.sentence.word(verb.start), "lost", amount=cue.span)
    )
    scene.settled.add(cue.place)
    return True


def _is_a_size(scene: Scene, cue: Cue, fact: Fact) -> bool:
    """In "a saving of $5", a word that nobody listed tells the sign, and can't be turned."""
    sentence = scene.sentence
    if cue.form.figure.is_signed or cue.place in scene.imposed:
        return False
    stems = set(map(stem, sentence.words))
    is_neutral = sentence.word(cue.start - 1) in ("", "(", ":") or stems & {
        "net",
        *CUE_STEMS["change"],
    }
    is_a_gap = isinstance(fact.query, Computed) and fact.query.operation is Operation.DIFFERENCE
    column = fact.leaf and fact.leaf.column
    is_a_gap |= bool(column and fact.query is fact.leaf and heading_sort(column) == "change")
    is_an_outflow = isinstance(fact.query, Negated) or not OUTFLOWS.isdisjoint(stems)
    return not is_neutral if fact.is_amount or is_a_gap else is_an_outflow and not is_neutral


def read_distances(scene: Scene) -> None:
    """ "the gap between A and B" is the same whichever is ahead."""
    if DISTANCES.isdisjoint(scene.sentence.words) or "between" not in scene.sentence.words:
        return
    for place, fact in scene.facts.items():
        is_a_gap = (
            isinstance(fact.series, Computed) and fact.series.operation is Operation.DIFFERENCE
        )
        if is_a_gap and not fact.change and place not in scene.imposed:
            scene.facts[place] = Fact(earlier(Size(fact.series), fact.back))


def propose_signs(scene: Scene) -> None:
    """A word such as "profit" follows its level's sign, and the figures under it are sizes."""
    moving = {place for move in scene.moves for place in move.places}
    is_of_cash = "cash" in scene.sentence.words or scene.line.index.knows("cash")
    words = [
        sign
        for sign in _sign_words(scene)
        if sign.place not in moving and (is_of_cash or not sign.word.down.startswith("used"))
    ]
    for sign in words:
        cues = [
            c for c in scene.cues if c.place in scene.facts and _governor(scene, c, words) is sign
        ]
        cues = [cue for cue in cues if scene.facts[cue.place].leaf]
        levels = [cue for cue in cues if not scene.facts[cue.place].is_amount]
        if cues and not any(cue.form.figure.is_signed for cue in levels):
            main = next((cue for cue in levels if not cue.is_earlier), (levels or cues)[0])
            _govern(scene, sign, _unturned(scene.facts[main.place]), cues)


def _unturned(fact: Fact) -> Fact:
    """With the sign that the table gives it."""
    query = fact.query.measure if isinstance(fact.query, Negated) else fact.query
    return Fact(query, fact.told_as_amount)


def _govern(scene: Scene, sign: SignWord, main: Fact, cues: list[Cue]) -> None:
    level, word = main.level, sign.word
    is_a_change_column = main.is_amount and not main.change
    value = scene.witness.seen(level)
    labels = {
        w
        for own in (main.row and main.row.heading, main.leaf and main.leaf.column)
        if own
        for w in own.words
    }
    said = sign.span.of(scene.line.prose).lower()
    is_its_label, has_its_opposite = (
        stem(own.removeprefix("net ").split()[0]) in labels for own in (said, word.up)
    )
    is_as_labelled = word.sign < 0 < (value or 0) and not has_its_opposite
    if is_a_change_column or (is_as_labelled and (is_its_label or scene.is_proved(level))):
        return
    if not scene.bears_out(level, lambda seen: seen * word.sign >= 0):
        return
    if (
        scene.witness.is_checking
        and word.sign < 0 < (value or 0)
        and not main.is_signed(scene.cast)
    ):
        return  # "we lost 127 barrels"
    scene.statements.append(Comparison(sign.span, level, word.up, word.down, level=said))
    scene.settled.update([sign.place] * (sign.place not in scene.line.names))
    for cue in cues:
        fact = _unturned(scene.facts[cue.place])
        if fact.is_amount:
            scene.oriented[cue.place] = Computed(Operation.ORIENTED, fact.query, level)
        else:
            scene.say(Level(cue.span, fact.query, signed_by=level))
            scene.oriented[cue.place] = level
        scene.facts[cue.place] = fact


def _sign_words(scene: Scene) -> Iterator[SignWord]:
    """They may stand inside a name, but not before a noun ("income tax") or as "income (loss)"."""
    sentence, prose = scene.sentence, scene.line.prose
    pieces = [
        (place, part)
        for place, token in enumerate(sentence.tokens)
        for part in (tokenise(prose, token.span) if place in scene.line.names else [token])
    ]
    words = [token.word for _, token in pieces]
    for start, end, word in SIGNS.find(words):
        place, following = pieces[start][0], words[end] if end < len(words) else ""
        if end == len(words) or pieces[end][0] != pieces[end - 1][0]:
            modifies = sentence.tag(pieces[end - 1][0] + 1) in ("NN", "NNS")
        else:
            modifies = following not in ("before", "from", "per")
        is_either = {following, words[start - 1] if start else ""} & {"(", "/"}
        is_no_noun = words[start].endswith(("ed", "ive"))
        is_a_cause = scene.line.clauses[place].kind is Kind.CAUSE
        if (is_no_noun or not modifies) and not is_either and not is_a_cause:
            yield SignWord(place, pieces[start][1].span.through(pieces[end - 1][1].span), word)


def _governor(scene: Scene, cue: Cue, words: list[SignWord]) -> SignWord | None:
    """The one that the figure counts ("a $5 loss"), or else the last before it in its clause."""
    line, unit = scene.line, scene.line.units[cue.place]
    own = [word for word in words if word.place in unit or word.place == cue.place + 1]
    if own and scene.sentence.word(unit.start) not in ("of", "per"):
        return own[0]
    clause = line.clauses[cue.place].around(Kind.CLAUSE)
    before = [word for word in words if clause.start <= word.place < cue.place]
    others = [at for at in line.names if before and before[-1].place < at < cue.place]
    is_of_another = any(scene.facts[cue.place].row == scene.row_at(at) for at in others)
    first = next((scene.facts[at] for at in scene.facts if before and at > before[-1].place), None)
    is_alike = first and _unturned(first).leaf == _unturned(scene.facts[cue.place]).leaf
    return before[-1] if before and is_alike and not is_of_another else None
