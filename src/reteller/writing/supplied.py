"""Words that come from the user and not from a table: titles, `--set`, `--period`, a style."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property

from reteller.errors import InputError
from reteller.language.dates import PeriodMention, find_periods
from reteller.language.periods import Period
from reteller.language.spans import Edit, Span
from reteller.language.tokens import Token, tokenise
from reteller.language.words import FUNCTION_WORDS
from reteller.query.locating import own_period
from reteller.statements.claims import Reading
from reteller.writing.corrections import Binding


@dataclass(frozen=True)
class Supplied:
    title: str = ""
    like_title: str = ""
    period: PeriodMention | None = None
    replacements: Mapping[str, str] = field(default_factory=dict)  # by words, or a slot's name
    bindings: Sequence[Binding] = ()

    @property
    def formulas(self) -> list[Edit]:
        return [Edit(binding.span, binding.formula) for binding in self.bindings if binding.formula]

    def pins(self, prose: str) -> list[Edit]:
        return [Edit(b.span, b.span.of(prose)) for b in self.bindings if b.keep]

    @cached_property
    def renames(self) -> dict[str, str]:
        return title_changes(self.like_title, self.title) if self.title and self.like_title else {}

    def set_edits(self, prose: str) -> list[Edit]:
        slots = {binding.slot: binding.span for binding in self.bindings if binding.slot}
        words = {old: new for old, new in self.replacements.items() if old not in slots}
        for old in words:
            if not old.strip() or not any(_occurrences(prose, {old: ""})):
                named = f", and its slots are: {', '.join(slots)}" * bool(slots)
                raise InputError(f"can't replace {old!r}: the example doesn't contain it{named}")
        filled = [
            Edit(slots[name], new) for name, new in self.replacements.items() if name in slots
        ]
        return [*filled, *_occurrences(prose, words)]

    def title_edits(self, prose: str) -> list[Edit]:
        return list(_occurrences(prose, self.renames))

    def dates(self, reading: Reading) -> dict[Span, str]:
        """The new words for each period that the table doesn't hold, where the user gave some."""
        return self.dates_for([own for passage in reading.passages for own in passage.undated])

    def dates_for(self, mentions: list[PeriodMention]) -> dict[Span, str]:
        if self.period:
            now = self.period.period()
            then = own_period([m for m in mentions if m.period().length == now.length] or mentions)
            return {
                m.span: moved(m, then or now, now)
                for m in mentions
                if not m.is_weekday or now.days == 1
            }
        before, after = (find_periods(title, label=True) for title in (self.like_title, self.title))
        by_title = {a.period(): b.period() for a, b in zip(before[::-1], after[::-1], strict=False)}
        return {m.span: m.print(by_title[m.period()]) for m in mentions if m.period() in by_title}


def read_period(text: str) -> PeriodMention:
    found = find_periods(text, label=True, numbered=True)
    if len(found) != 1:
        raise InputError(
            f"can't read {text!r} as a period; write it like 2025, Q3 2025 or May 2025"
        )
    return found[0]


def moved(mention: PeriodMention, then: Period, now: Period) -> str:
    if mention.is_weekday:
        return mention.print(now)
    try:
        return mention.print(mention.period(then.end.year).moved(then, now))
    except ValueError:  # 29 February
        return mention.print(mention.period().moved(then, now))


def title_changes(old: str, new: str) -> dict[str, str]:
    """The names and words in which two titles differ: {"Kuwait": "Serbia"}."""
    before, after = _words(old), _words(new)
    matcher = SequenceMatcher(
        None, [t.word for t in before], [t.word for t in after], autojunk=False
    )
    changes: dict[str, str] = {}
    loose: tuple[list[list[Token]], list[list[Token]]] = ([], [])
    for kind, i, j, k, m in matcher.get_opcodes():
        gone, come = _runs(before, range(i, j), after), _runs(after, range(k, m), before)
        if kind == "replace" and len(gone) == len(come) == 1:
            changes[_text(old, gone[0])] = _text(new, come[0])
        elif kind != "equal":
            loose[0].extend(run for run in gone if run[0].text[0].isupper())
            loose[1].extend(run for run in come if run[0].text[0].isupper())
    if len(loose[0]) == len(loose[1]) == 1:
        changes[_text(old, loose[0][0])] = _text(new, loose[1][0])
    return {a: b for a, b in changes.items() if a.lower() != b.lower()}


def _words(title: str) -> list[Token]:
    """Without its periods, which roll by themselves, or its abbreviations in brackets."""
    skipped = [mention.span for mention in find_periods(title)]
    skipped += [Span(*found.span()) for found in re.finditer(r"\( ?[A-Z]+ ?\)", title)]
    return [t for t in tokenise(title) if not any(span.overlaps(t.span) for span in skipped)]


def _runs(tokens: list[Token], places: range, others: list[Token]) -> list[list[Token]]:
    """The differing words, each run widened to the whole name: "New York" for "York"."""
    known = {token.word for token in others} | FUNCTION_WORDS

    def is_name(place: int) -> bool:
        return 0 <= place < len(tokens) and (
            tokens[place].text[0].isupper() or tokens[place].text[0].isdigit()
        )

    spans: list[range] = []
    for place in (
        p for p in places if tokens[p].is_word and tokens[p].word.lstrip("'") not in known
    ):
        start, end = place, place + 1
        while (
            is_name(place)
            and is_name(start - 1)
            and (start > 1 or tokens[0].word not in known or 0 in places)
        ):
            start -= 1
        while is_name(place) and is_name(end):
            end += 1
        between = [t.word for t in tokens[spans[-1].stop : start]] if spans else None
        joins = (
            between is not None
            and is_name(place) == is_name(spans[-1].start)
            and set(between) <= {"and", "of", "-", ".", "&"}
        )
        spans[len(spans) - joins :] = [range(spans[-1].start if joins else start, end)]
    return [tokens[span.start : span.stop] for span in spans]


def _text(title: str, run: list[Token]) -> str:
    return run[0].span.through(run[-1].span).of(title)


def _occurrences(prose: str, changes: Mapping[str, str]) -> Iterator[Edit]:
    """Whole words, the longest first, however the lines are broken."""
    olds = sorted(changes, key=len, reverse=True)
    patterns = (r"\s+".join(map(re.escape, old.split())) for old in olds)
    pattern = "|".join(rf"(?<!\w)({p})(?!\w)" for p in patterns)
    for found in re.finditer(pattern, prose) if olds else ():
        yield Edit(Span(*found.span()), changes[olds[(found.lastindex or 1) - 1]])
