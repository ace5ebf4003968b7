"""What the network may write next, if it is to be held to the facts.

Names and numbers can only be copied. A figure has to be of whoever is being talked about, and is
given once. A player has to be worth a mention, and isn't gone back to. No long phrase is said
twice, so the decoder can't loop.
"""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from reteller.domains.basketball.network.records import DAY, NAME, NAMES, GameRecords
from reteller.domains.basketball.network.slots import TOKENS
from reteller.domains.basketball.reading.counts import count_of
from reteller.domains.basketball.rules import COUNTED, NOUNS
from reteller.domains.basketball.writing.casting import WORTH_A_MENTION, newsworthiness
from reteller.domains.game import Team
from reteller.inference.sources import END, Numbers, Vocabulary

NOT_FIGURES = ("a", "an", "three")  # "three" only as in "from three": before no noun
LONGEST_REPEAT = 7  # words; "percent from beyond the arc, and" may well come twice


class HeldToFacts:
    def __init__(self, records: GameRecords, vocabulary: Vocabulary) -> None:
        slots, owners = records.slots, list(records.game.entities.values())
        self.owner = np.array([owners.index(slot.owner) for slot in slots])
        self.column = np.array([slot.column for slot in slots])
        self.is_name = np.isin(self.column, NAMES)
        self.is_teams = np.array([isinstance(slot.owner, Team) for slot in slots])
        self.is_repeatable = self.is_name & (self.is_teams | (self.column != NAME))
        texts = np.array([records.text(slot) for slot in slots])
        is_zero = (texts == "0") & np.isin(self.column, (*COUNTED, "MIN", "OREB"))
        minor = [p for p in records.game.players if newsworthiness(p) < WORTH_A_MENTION]
        is_minor = np.array([slot.owner in minor for slot in slots])
        self.is_news = (texts != "") & ~is_zero & ~is_minor

        self.words = vocabulary.entries[: vocabulary.written]
        known = set(self.words)
        self.is_free = np.array([not _needs_a_record(word, known) for word in self.words])
        self.is_noun = np.array([bool(NOUNS.at([word], 0)) for word in self.words])
        self.stop = self.words.index(".") if "." in known else END

    def __call__(self, texts: Numbers) -> NDArray[np.bool_]:
        allowed = np.stack([np.concatenate([self._words(t), self._records(t)]) for t in texts])
        for own, text in zip(allowed, texts, strict=True):
            own[_repeating(text)] = False
        return allowed

    def _words(self, text: Numbers) -> NDArray[np.bool_]:
        allowed = (
            self.is_free & ~self.is_noun if self._last(text) == "three" else self.is_free.copy()
        )
        allowed[END] = self._last(text) == "."
        return allowed

    def _records(self, text: Numbers) -> NDArray[np.bool_]:
        copied = text[text >= len(self.words)] - len(self.words)
        sentence = text[max(np.flatnonzero(text == self.stop), default=0) :]
        here = copied[len(copied) - np.count_nonzero(sentence >= len(self.words)) :]
        named = copied[self.is_name[copied]]
        in_view = [*named[~self.is_teams[named]][-1:], *self._teams(here, named)]
        allowed = self.is_name | (self.column == DAY) | np.isin(self.owner, self.owner[in_view])
        if self._last(text) == "-" and len(here) and self.is_teams[here[-1]]:  # "led 54-50"
            allowed |= self.is_teams & (self.column == self.column[here[-1]])
        allowed[copied[~self.is_repeatable[copied]]] = False
        return np.asarray(allowed & self.is_news & ~np.isin(self.owner, self._finished(text)))

    def _finished(self, text: Numbers) -> Numbers:
        """The players whose figures were given before the last sentence with any player's."""
        is_copied = text >= len(self.words)
        copied, sentences = text[is_copied] - len(self.words), np.cumsum(text == self.stop)
        is_told = ~self.is_name[copied] & ~self.is_teams[copied]
        owners, sentences = self.owner[copied[is_told]], sentences[is_copied][is_told]
        return np.setdiff1d(owners, owners[sentences == sentences.max(initial=0)])

    def _teams(self, here: Numbers, named: Numbers) -> Numbers:
        """Those that the sentence names or, for "they", the last one before it."""
        teams = here[self.is_name[here] & self.is_teams[here]]
        return np.asarray(teams if len(teams) else named[self.is_teams[named]][-1:])

    def _last(self, text: Numbers) -> str:
        return self.words[int(text[-1])] if len(text) and text[-1] < len(self.words) else ""


def _repeating(text: Numbers) -> Numbers:
    """The words that have already followed the text's last few."""
    if len(text) <= LONGEST_REPEAT:
        return text[:0]
    runs = sliding_window_view(text, LONGEST_REPEAT + 1)
    return np.asarray(runs[(runs[:, :-1] == text[-LONGEST_REPEAT:]).all(axis=1), -1])


def _needs_a_record(word: str, known: set[str]) -> bool:
    """A token, a number, or a word that is never written in lower case."""
    is_a_name = word[:1].isupper() and not word.isupper() and word.lower() not in known
    return (
        word in TOKENS
        or is_a_name
        or (count_of(word) is not None and word.lower() not in NOT_FIGURES)
    )
