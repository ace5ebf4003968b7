"""What a figure has to keep: its bound, part, direction, tense, period, subject and measure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from reteller.language.tenses import Tense
from reteller.rewriting.guard.alignment import (
    Difference,
    Pair,
    distance,
    novelty,
    roots_of,
    shared_words,
)
from reteller.rewriting.guard.content import Content
from reteller.rewriting.guard.stated import StatedFigure
from reteller.rewriting.guard.subjects import subject_of
from reteller.rewriting.guard.terms import terms_of

PARTS = {"change": "a change", "base": "a base", "share": "a share"}
Match = tuple[StatedFigure, StatedFigure]  # the candidate's, and the source's


def matches(candidate: Content, source: Content) -> list[Match]:
    """Equal figures are paired in order or, if one side has fewer, by the words near them."""
    found: list[Match] = []
    for quantity in dict.fromkeys(figure.quantity for figure in candidate.figures):
        own, others = (
            [t for t in side.figures if t.quantity == quantity] for side in (candidate, source)
        )
        if len(own) == len(others):
            found += zip(own, others, strict=True)
        elif others:
            found += [
                (figure, max(others, key=lambda other: _likeness(figure, other))) for figure in own
            ]
    return found


def _likeness(a: StatedFigure, b: StatedFigure) -> float:
    near = {word.root: 1 / distance(word, b.word) for word in terms_of(b.line)}
    return sum(near.get(word.root, 0) / distance(word, a.word) for word in terms_of(a.line))


def figure_shifts(candidate: Content, source: Content) -> Iterator[Difference]:
    """Each figure keeps its bound, part, direction, tense, period, subject and measure."""
    pairs = matches(candidate, source)
    for new, old in pairs:
        text = f"“{new.text}”"
        if new.bound != old.bound:
            kind = (
                "other bound"
                if new.bound and old.bound
                else "new bound"
                if new.bound
                else "lost bound"
            )
            yield Difference(kind, f"it changes the bound on {text}")
        if new.preposition and old.preposition and new.preposition != old.preposition:
            yield Difference(
                "lead", f"it has “{new.preposition}” for “{old.preposition}” before {text}"
            )
        for part, name in PARTS.items():
            shift = new.parts[part] - old.parts[part]
            objection = f"it makes {text} {name}" if shift > 0 else f"{text} is no longer {name}"
            yield Difference(f"{'new' if shift > 0 else 'lost'} {part}", objection, abs(shift))
        if new.cue.is_amount != old.cue.is_amount:
            shift = (new.parts["change"] - old.parts["change"]) * (1 if new.cue.is_amount else -1)
            is_compared = (
                any(t.cue.move and t.cue.move.word.compares for t in (new, old)) and shift > 0
            )
            size = 1.0 if is_compared else max(0, shift)
            yield Difference("level for change", f"it takes a level for a change in {text}", size)
        is_recounted = all(novelty(w, source) for w in new.counted) and all(
            novelty(w, candidate) for w in old.counted
        )
        if new.counted and old.counted and is_recounted:
            yield Difference("other noun", f"it makes {text} count “{new.counted[-1].token.text}”")
        if new.direction * old.direction < 0:
            yield Difference("direction", f"it reverses the direction of {text}")
        if {new.time, old.time} == {Tense.PAST, Tense.OPEN}:
            yield Difference("tense", f"it changes the tense of {text}")
        if (
            new.period
            and old.period
            and new.period not in old.period
            and old.period not in new.period
        ):
            yield Difference("period", f"it dates {text} to {new.period}")
        yield from _subject_and_measure(new, old, candidate, source)
    yield from _swaps(pairs, candidate, source)


def _subject_and_measure(
    new: StatedFigure, old: StatedFigure, candidate: Content, source: Content
) -> Iterator[Difference]:
    text = f"“{new.text}”"
    if lost := max(
        ((c * novelty(w, candidate), w.token.text) for w, c in old.labels.items()), default=None
    ):
        yield Difference("lost measure", f"it loses “{lost[1]}” beside {text}", lost[0])
    if added := max(
        ((c * novelty(w, source), w.token.text) for w, c in new.labels.items()), default=None
    ):
        yield Difference("new measure", f"it makes {text} a figure of “{added[1]}”", added[0])
    had, has = roots_of(old.subject), roots_of(new.subject)
    others = set().union(*(roots_of(subject_of(*verb)) for verb in source.verbs)) - had
    if had and has and had.isdisjoint(has) and has & others:
        yield Difference("subject", f"it gives {text} to another subject")


def _swaps(pairs: Sequence[Match], candidate: Content, source: Content) -> Iterator[Difference]:
    """Two figures have changed places if each is now nearer to the words that the other was."""
    shared = shared_words(candidate, source)
    for (new_a, old_a), (new_b, old_b) in combinations(pairs, 2):
        if new_a.quantity.unit == new_b.quantity.unit and new_a.quantity != new_b.quantity:
            one, both = _crossings((new_a.word, old_a.word), (new_b.word, old_b.word), shared)
            objection = f"it swaps “{new_a.text}” and “{new_b.text}”"
            yield Difference("swap", objection, min(1.0, both))
            yield Difference("drift", objection, min(1.0, one / 2))
    shared += [(new.word, old.word) for new, old in pairs]
    for kind, is_one in (
        ("dates", lambda w: w in candidate.periods),
        ("names", lambda w: w.is_a_name),
    ):
        for a, b in combinations([pair for pair in shared if is_one(pair[0])], 2):
            if distance(a[1], b[1]) > 1:
                _, both = _crossings(a, b, [pair for pair in shared if pair not in (a, b)])
                objection = f"it swaps “{a[0].token.text}” and “{b[0].token.text}”"
                yield Difference(f"swapped {kind}", objection, min(1.0, both / 2))


def _crossings(a: Pair, b: Pair, others: Sequence[Pair]) -> tuple[float, float]:
    """How clearly any word has gone over from one to the other, and how clearly both ways."""
    crossed = {True: 0.0, False: 0.0}
    for new, old in others:
        before = distance(old, a[1]) - distance(old, b[1])
        after = distance(new, a[0]) - distance(new, b[0])
        if before * after < 0:
            crossed[before > 0] = max(crossed[before > 0], min(abs(before), abs(after)))
    return max(crossed.values()), min(crossed.values())
