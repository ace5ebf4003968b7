"""A text's content words, each in its place."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from reteller.language.tenses import Tense, tense_of
from reteller.language.tokens import NUMBER, TIME, Token
from reteller.language.verbs import root_of
from reteller.language.words import FUNCTION_WORDS, fold
from reteller.reading.line import Line

CONTENT_TAGS = ("NN", "VB", "JJ", "RB")
# A rewording may trade these freely.
SAME_TIME = {Tense.PERFECT: Tense.PAST, Tense.FUTURE: Tense.OPEN}


class Word(NamedTuple):
    line: Line
    place: int

    @property
    def token(self) -> Token:
        return self.line.sentence.tokens[self.place]

    @property
    def root(self) -> str:
        return root_of(fold(self.token.text))

    @property
    def is_a_name(self) -> bool:
        """A capital that opens a sentence says nothing; the tag does."""
        token = self.token
        is_inside = self.place and self.line.sentence.tokens[self.place - 1].is_word
        is_proper = token.tag in ("NNP", "NNPS") or (bool(is_inside) and token.tag != TIME)
        return token.text[0].isupper() and is_proper

    @property
    def time(self) -> Tense:
        """Of a verb: past, present or open."""
        tense = tense_of(self.line.sentence, self.place)
        return SAME_TIME.get(tense, tense)


def phrase_of(head: Word) -> list[Word]:
    places = head.line.sentence.subtree(head.place)
    return [word for word in terms_of(head.line) if word.place in places]


@lru_cache(maxsize=256)
def terms_of(line: Line) -> list[Word]:
    """Its content words, without its figures and periods."""
    return [
        Word(line, place)
        for place, token in enumerate(line.sentence.tokens)
        if token.is_word
        and token.tag not in (TIME, NUMBER)
        and token.word not in FUNCTION_WORDS
        and (token.tag.startswith(CONTENT_TAGS) or (token.text.istitle() and place))
    ]
