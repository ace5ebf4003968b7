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


class Latitude(NamedTuple):
    """What is asked of a rewording that leaves out details. Chosen on ASSET's validation split."""

    follows: float  # the least log odds that the source entails it; a copy has about 5.4
    novelty: float  # the most by which a new word is unlike all of the source's, up to 1


class Reach(NamedTuple):
    controls: Controls
    long: int  # the words from which a sentence is split
    drops_statistics: bool
    latitude: Latitude | None  # without it, every detail stays
    asks_the_model: bool = True

    def exactly(self) -> Reach:
        """In a report even a sentence without a figure is a finding, and keeps all its parts.

        Nor is the model trusted with a word: no guard here tells "bought" from "repurchased".
        """
        return self._replace(latitude=None, asks_the_model=False)


BOLD = Controls(80, 55, 65, 0)
LEVELS: dict[Level, Reach] = {
    "light": Reach(Controls(100, 85, 85, 0), 25, drops_statistics=False, latitude=None),
    "plain": Reach(BOLD, 14, drops_statistics=True, latitude=Latitude(5.0, 0.55)),
    "easy": Reach(BOLD, 10, drops_statistics=True, latitude=Latitude(4.0, 1.0)),
}
