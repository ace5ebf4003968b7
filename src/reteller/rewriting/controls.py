"""How far each level goes. The simplifier is told so by control tokens, as it was told in training
how far each pair went (Martin et al. 2020)."""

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


class Reach(NamedTuple):
    controls: Controls
    long: int  # the words from which a sentence is split
    drops_statistics: bool
    drops_details: bool
    rewords: bool = True  # takes a candidate of the model's whole

    def exactly(self) -> Reach:
        """In a report even a sentence without a figure is a finding, and keeps all its parts."""
        return self._replace(drops_details=False, rewords=False)


PLAIN = Reach(Controls(80, 55, 65, 0), 14, drops_statistics=True, drops_details=True)
LEVELS: dict[Level, Reach] = {
    "light": Reach(Controls(100, 85, 85, 0), 25, drops_statistics=False, drops_details=False),
    "plain": PLAIN,
    "easy": PLAIN._replace(long=10),
}
