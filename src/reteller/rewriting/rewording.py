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
from reteller.rewriting.editing.details import cuts
from reteller.rewriting.editing.plain_words import plain_words
from reteller.rewriting.editing.splitting import splits
from reteller.rewriting.editing.statistics import without_statistics
from reteller.rewriting.editing.voice import active_voice
from reteller.rewriting.guard.rewordings import (
    Veto,
    figure_objections,
    foreign_objections,
    strict_objections,
)
from reteller.rewriting.guard.shortenings import (
    cut_objections,
    keeps_to_its_words,
    shortening_objections,
)
from reteller.rewriting.leading import has_a_quantity
from reteller.rewriting.lines import lines_of
from reteller.rewriting.relevance import cosine, count_words, syllables, terms

HARD = 20  # words
Guard = Callable[[str, str], Iterable[str]]  # objections to an edited sentence, given the sentence


class Rewording:
    """`veto` has the last word on every text. `objection` is the first that is worth a warning."""

    def __init__(self, text: str, reach: Reach, veto: Veto, following: str = "") -> None:
        self.text, self.reach, self.veto, self.objection = text, reach, veto, ""
        self.following = following  # the next sentence of its paragraph
        self.left_out: list[str] = []

    def drop_statistics(self) -> None:
        if self.reach.drops_statistics:
            before = self.text
            self._make(_of_each_line(without_statistics, self.text), lambda *_: ())
            self.left_out += proposed.dropped(before, self.text)

    def take_from(self, candidates: Sequence[str]) -> None:
        """The first whole candidate that passes, or else their words that do. Then their cuts."""
        guard = shortening_objections if self.reach.drops_details else strict_objections
        before, whole = self.text, filter(self._may_stand_whole, candidates)
        if passed := next((own for own in whole if self._passes(own, guard)), None):
            self.text = passed
        elif self.reach.takes_new_words:
            found = _of_each_line(partial(_swaps, candidates), self.text)
            self._make(found, strict_objections, collide)
        if self.reach.drops_details:
            found = _of_each_line(partial(cuts, candidates=candidates), self.text)
            self._make(found, cut_objections, collide)
            self.left_out += proposed.dropped(before, self.text)

    def _may_stand_whole(self, candidate: str) -> bool:
        """Beside a figure even "during the year" and "a year" differ, and no guard can tell."""
        if has_a_quantity(self.text) or not _is_plainer(candidate, self.text):
            return False
        return self.reach.takes_new_words or keeps_to_its_words(candidate, self.text)

    def take_foreign(self, candidates: Sequence[str]) -> None:
        changed = [text for text in dict.fromkeys(candidates) if text not in ("", self.text)]
        changed.sort(key=lambda own: -cosine(terms(own), terms(self.text)))
        self.text = next((t for t in changed if self._passes(t, foreign_objections)), self.text)

    def split(self) -> None:
        """Until no part is long, or none can be split."""
        for _ in range(count_words(self.text)):  # a bound, should a split ever make no progress
            long = (
                ln
                for ln in lines_of(self.text)
                if count_words(ln.span.of(self.text)) >= self.reach.long
            )
            texts = (
                applied(self.text, [change])
                for line in long
                for change in splits(line, self.following)
            )
            if not (text := next((t for t in texts if self._passes(t, figure_objections)), None)):
                return
            self.text = text

    def put_plain_words(self) -> None:
        self._make(_of_each_line(active_voice, self.text), figure_objections)
        changes = (_of_each_line(find, self.text) for find in (unpacked_actions, plain_words))
        self._make(chain(*changes), figure_objections)

    def _make(
        self,
        changes: Iterable[Change],
        guard: Guard,
        clash: Callable[[Change, Change], bool] = overlap,
    ) -> None:
        """Each is verified alone, and then with those that were kept before it."""
        kept: list[Change] = []
        for change in changes:
            if not any(clash(change, other) for other in kept):
                texts = (applied(self.text, own) for own in ([change], [*kept, change]))
                if all(self._passes(text, guard) for text in dict.fromkeys(texts)):
                    kept.append(change)
        self.text = applied(self.text, kept)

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


def _swaps(candidates: Sequence[str], line: Line) -> Iterator[Change]:
    """Those that half the candidates agree on, where no listed word will do."""
    listed = [*plain_words(line), *unpacked_actions(line)]
    found = proposed.swaps(line, proposed.hunks(line, candidates), (len(candidates) + 1) // 2)
    return (swap for swap in found if not any(collide(swap, other) for other in listed))
