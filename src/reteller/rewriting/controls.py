"""Control tokens: the simplifier is told how far to go, as it was told in training how far each
pair went (Martin et al. 2020)."""

from __future__ import annotations

from typing import Literal, NamedTuple

Level = Literal["light", "plain", "easy"]


class Controls(NamedTuple):
    """The first three are the simplification's against the source's, in percent."""

    length: int  # in characters
    wording: int  # of its words, those that the source has
    rarity: int  # of the words
    splits: int  # sentences gained

    def before(self, sentence: str) -> str:
        return f"{' '.join(map(str, self))}| {sentence}"


# For each level, what to ask for first, and then if the guard refuses all of that.
LEVELS: dict[Level, tuple[Controls, ...]] = {
    "light": (Controls(100, 85, 85, 0),),
    "plain": (Controls(80, 55, 65, 0), Controls(85, 65, 70, 0), Controls(100, 85, 85, 0)),
    "easy": (Controls(70, 50, 60, 0), Controls(80, 60, 65, 0), Controls(100, 85, 85, 0)),
}
# The words from which a sentence is split in two.
LONG: dict[Level, int] = {"light": 30, "plain": 20, "easy": 16}
