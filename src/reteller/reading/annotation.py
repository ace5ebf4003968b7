"""What the annotator makes of a sentence, by the places of its parse."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import groupby

import numpy as np

from reteller.inference.annotator import NEUTRAL, PART, PARTS, ROLE, ROLES, Floats, packaged
from reteller.inference.pieces import figure_word, label_parts
from reteller.language.clauses import Sentence
from reteller.language.tokens import tokenise

ASSERTING = tuple(role for role in ROLES if role != NEUTRAL)
MAY_STAND = 0.05  # a chance of being standing text that is enough, given other evidence
LISTED = 0.15  # the least chance that a listed word has its listed sense


class Marks:
    """A name, a figure or a period is one place, and is marked as its main word is."""

    def __init__(self, prose: str, sentence: Sentence) -> None:
        tokens = tokenise(prose, sentence.span)
        self._words, ends = [token.text for token in tokens], [token.span.end for token in tokens]
        covered = [
            range(bisect_right(ends, start), bisect_left(ends, end) + 1)
            for start, end in (token.span for token in sentence.tokens)
        ]
        self._starts = [own.start for own in covered]
        self._at = [figure_word(self._words, own) for own in covered]
        self._found = found = packaged()(self._words)
        self.standing = found.standing
        self._roles: list[list[float]] = found.chances[ROLE][self._at].tolist()
        self._parts = found.chances[PART][self._at]

    def chance(self, places: range, roles: tuple[str, ...]) -> float:
        """The highest chance, among these words, of having one of these roles."""
        numbers = [ROLES.index(role) for role in roles]
        return max(sum(self._roles[place][n] for n in numbers) for place in places)

    def has(self, place: int, roles: tuple[str, ...]) -> bool:
        return self.chance(range(place, place + 1), roles) > 0.5

    def may_be(self, places: range, roles: tuple[str, ...]) -> bool:
        """For words that a list holds, which count unless they surely have another sense here."""
        return self.chance(places, roles) > LISTED

    def role(self, places: range) -> str:
        """What they assert, if they assert anything."""
        return max(ASSERTING, key=lambda role: self.chance(places, (role,)))

    def runs(self, roles: tuple[str, ...]) -> list[range]:
        groups = groupby(range(len(self._at)), lambda place: self.has(place, roles))
        runs = (list(places) for is_marked, places in groups if is_marked)
        return [range(run[0], run[-1] + 1) for run in runs]

    def parts(self, place: int) -> dict[str, float]:
        """The chances that a figure is a level, a change, a share and so on."""
        return dict(zip(PARTS, self._parts[place].tolist(), strict=True))

    def about(self, place: int) -> Floats:
        """For each word, the chance that it names a label of what this place speaks of."""
        about: Floats = self._found.about[self._at[place]]
        return about

    def places_about(self, place: int) -> list[float]:
        return list(np.maximum.reduceat(self.about(place), self._starts).tolist())

    def implied(self, place: int) -> Floats:
        implied: Floats = self._found.implied[self._at[place]]
        return implied

    @cached_property
    def meanings(self) -> Floats:
        """A vector for each word that could name a label."""
        return packaged().meanings([word if label_parts(word) else "" for word in self._words])
