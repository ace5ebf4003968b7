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
    drops_statistics: bool = False
    drops_details: bool = False
    # A word of the model's that is no listed synonym. About one in five has another sense, as
    # "police" has for "officers", and no guard here can tell which.
    takes_new_words: bool = False

    @property
    def asks_the_model(self) -> bool:
        return self.drops_details or self.takes_new_words

    def exactly(self) -> Reach:
        """In a report even a sentence without a figure is a finding, and keeps all its parts."""
        return self._replace(drops_details=False, takes_new_words=False)


BOLD = Controls(85, 60, 85, 0)
LEVELS: dict[Level, Reach] = {
    "light": Reach(Controls(100, 80, 90, 0), 25),
    "plain": Reach(BOLD, 14, drops_statistics=True, drops_details=True),
    "easy": Reach(BOLD, 10, drops_statistics=True, drops_details=True, takes_new_words=True),
}
