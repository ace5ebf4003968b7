"""Reword one sentence: propose edits, verify each alone, and keep those that pass."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from reteller.reading.line import Line
from reteller.rewriting.controls import Reach
from reteller.rewriting.editing import proposed
from reteller.rewriting.editing.actions import unpacked_actions
from reteller.rewriting.editing.changes import Change, applied, collide, overlap
from reteller.rewriting.editing.plain_words import plain_words
from reteller.rewriting.editing.splitting import splits
from reteller.rewriting.editing.statistics import without_statistics
from reteller.rewriting.editing.voice import active_voice
from reteller.rewriting.guard.rewordings import (
    Veto,
    cut_objections,
    figure_objections,
    foreign_objections,
    free_objections,
    strict_objections,
)
from reteller.rewriting.lines import lines_of
from reteller.rewriting.models import relevance
from reteller.rewriting.relevance import cosine, count_words, syllables, terms

HARD = 20  # words
Guard = Callable[[str, str], Iterable[str]]  # objections to an edited sentence, given the sentence


class Rewording:
    """`veto` has the last word on every text. `objection` is the first that is worth a warning."""

    def __init__(self, text: str, reach: Reach, veto: Veto) -> None:
        self.text, self.reach, self.veto, self.objection = text, reach, veto, ""

    def drop_statistics(self) -> None:
        if self.reach.drops_statistics:
            self._make(_of_each_line(without_statistics, self.text), lambda *_: ())

    def take_from(self, candidates: Sequence[str]) -> None:
        """A whole candidate if one passes, and else the edits of theirs that do.

        Beside a figure even "during the year" and "a year" differ, and no model here can tell. So
        a sentence with one takes only edits.
        """
        lines = lines_of(self.text)
        whole = [] if any(line.figures for line in lines) else dict.fromkeys(candidates)
        guard = free_objections if self.reach.is_free else strict_objections
        passed = [own for own in whole if _is_plainer(own, self.text) and self._passes(own, guard)]
        if passed:
            self.text = max(passed, key=lambda own: relevance([own], [self.text]))
        elif len(lines) == 1:
            self._take_edits(lines[0], candidates)

    def _take_edits(self, line: Line, candidates: Sequence[str]) -> None:
        found = proposed.hunks(line, candidates)
        may_cut = self.reach.drops_details and not line.figures
        guard = partial(cut_objections, is_free=self.reach.is_free)
        kept = self._passing(proposed.cuts(line, candidates) if may_cut else (), guard)
        listed = [*kept, *plain_words(line), *unpacked_actions(line)]
        swaps = proposed.swaps(line, found, least=(len(candidates) + 1) // 2)
        free = (swap for swap in swaps if not any(collide(swap, other) for other in listed))
        self._apply([*kept, *self._passing(free, strict_objections)])

    def take_foreign(self, candidates: Sequence[str]) -> None:
        changed = [text for text in dict.fromkeys(candidates) if text not in ("", self.text)]
        changed.sort(key=lambda own: -cosine(terms(own), terms(self.text)))
        self.text = next((t for t in changed if self._passes(t, foreign_objections)), self.text)

    def split(self) -> None:
        """Until no part is long, or none can be split."""
        while True:
            long = (
                ln
                for ln in lines_of(self.text)
                if count_words(ln.span.of(self.text)) >= self.reach.long
            )
            texts = (applied(self.text, [change]) for line in long for change in splits(line))
            if not (text := next((t for t in texts if self._passes(t, figure_objections)), None)):
                return
            self.text = text

    def put_plain_words(self) -> None:
        self._make(_of_each_line(active_voice, self.text), figure_objections)
        changes = (_of_each_line(find, self.text) for find in (unpacked_actions, plain_words))
        self._make(chain(*changes), figure_objections)

    def _make(self, changes: Iterable[Change], guard: Guard) -> None:
        self._apply(self._passing(changes, guard, clash=overlap))

    def _passing(
        self,
        changes: Iterable[Change],
        guard: Guard,
        clash: Callable[[Change, Change], bool] = collide,
    ) -> list[Change]:
        kept: list[Change] = []
        for change in changes:
            is_free = not any(clash(change, other) for other in kept)
            if is_free and self._passes(applied(self.text, [change]), guard):
                kept.append(change)
        return kept

    def _apply(self, changes: Sequence[Change]) -> None:
        together = applied(self.text, changes)
        if len(changes) > 1 and next(self.veto(together), None):
            together = applied(self.text, changes[:1])
        self.text = together

    def _passes(self, text: str, guard: Guard) -> bool:
        vetoed = next(self.veto(text), "")
        objection = vetoed or next(iter(guard(text, self.text)), "")
        # That a short sentence couldn't be bettered is no news.
        if vetoed or count_words(self.text) >= HARD:
            self.objection = self.objection or objection
        return not objection


def _of_each_line(find: Callable[[Line], Iterable[Change]], text: str) -> Iterator[Change]:
    return (change for line in lines_of(text) for change in find(line))


def _is_plainer(candidate: str, sentence: str) -> bool:
    """Shorter to say, or in more sentences."""
    return 0 < syllables(candidate) < syllables(sentence) or candidate.count(". ") > sentence.count(
        ". "
    )
