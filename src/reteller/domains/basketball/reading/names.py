"""Find the names in a recap by their shape and their place, before anyone is known by them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from reteller.domains.basketball.reading.roster import key_of, name_words
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import CUES, REPORTING, WEEKDAYS
from reteller.domains.mentions import Style
from reteller.language.numbers import SPELLED
from reteller.language.words import Phrases
from reteller.statements.name import NAME_SUFFIXES

SURELY_NO_NAME = 0.9  # the tagger's belief that a word is part of no name


class Found(NamedTuple):
    """A name by its shape alone. A team's has a city, a nickname or both."""

    words: range
    parts: dict[str, tuple[str, ...]]

    @property
    def is_team(self) -> bool:
        return "PLAYER" not in self.parts

    @property
    def style(self) -> Style:
        if self.is_team:
            return (
                Style.FULL
                if len(self.parts) == 2
                else Style.CITY
                if "CITY" in self.parts
                else Style.NICKNAME
            )
        return Style.FULL if len(self.parts["PLAYER"]) > 1 else Style.SURNAME


def find_names(text: TaggedText) -> list[Found]:
    found: list[Found] = []
    starts = {text.numbers[tokens[0].span.start] for _, tokens in text.sentences}
    for number, word in enumerate(text.words):
        position, _, kind = _name_label(text, number).partition("-")
        is_parted = text.words[number - 1 : number] == [","] and key_of(word) in NAME_SUFFIXES
        last = found[-1] if found and found[-1].words.stop == number - is_parted else None
        is_common = word.islower() and text.tokens[number].tag[:2] in ("VB", "NN") and len(word) > 3
        last = None if number in starts or word in "–—" or is_common else last
        is_inside = last and (
            kind in last.parts
            if position == "I" or (kind == "PLAYER" and len(last.words) == 1)
            else (list(last.parts), kind) == (["CITY"], "TEAM")
        )
        if last and not last.is_team and key_of(word) in NAME_SUFFIXES and word[0].isupper():
            found[-1] = last._replace(words=range(last.words.start, number + 1))
        elif last and is_inside:
            parts = last.parts | {kind: (*last.parts.get(kind, ()), *name_words(word))}
            found[-1] = Found(range(last.words.start, number + 1), parts)
        elif (kind and word[0].isalnum() and not word.islower()) or (kind and word[0].isdigit()):
            found.append(Found(range(number, number + 1), {kind: name_words(word)}))
    found = _with_namesakes(text, list(_without_initials(text.words, found)))
    return [_with_initials(text.words, name) for name in found]


def _with_namesakes(text: TaggedText, found: list[Found]) -> list[Found]:
    """A name that was found once is a name wherever else it stands."""
    parts = Phrases(
        (key, kind)
        for name in found
        for kind, words in name.parts.items()
        for key in ([words, words[-1:]] if kind == "PLAYER" else [words])
        if key
    )
    taken = {
        number
        for own in (*(name.words for name in found), *text.venues, text.labels)
        for number in own
    }
    keys = [key_of(word) if not word.islower() else "" for word in text.words]
    others = [
        Found(range(start, end), {kind: tuple(keys[start:end])})
        for start, end, kind in parts.find(
            ["" if i in taken else key for i, key in enumerate(keys)]
        )
    ]
    return sorted([*found, *others], key=lambda name: name.words.start)


def _name_label(text: TaggedText, number: int) -> str:
    """A proper noun gets the benefit of the doubt, but "Six" and "Led by" only open a sentence."""
    opening = [token.word for token in text.tokens[number : number + 2]]
    is_a_note = text.words[number - 1 : number] == [":"] and CUES["will_face"].at(opening, 0)
    if opening[0] in SPELLED or CUES["led_by"].at(opening, 0) or is_a_note:  # "Owls: Host Mesa"
        return "O"
    is_a_function_word = text.tokens[number].tag in ("IN", "DT", "CC", "TO", "PRP", "PRP$") or (
        opening[0] in REPORTING and opening[0].endswith("ing")
    )
    if (
        number in text.labels
        or opening[0] in WEEKDAYS
        or (is_a_function_word and len(opening[0]) > 2)
    ):
        return "O"
    if any(number in venue for venue in text.venues) or text.is_a_title(number):
        return "O"
    label = text.label("name", number)
    if label != "O" or text.tokens[number].tag != "NNP":
        return label
    beliefs = text.belief("name", number)
    return (
        max((name for name in beliefs if name != "O"), key=beliefs.__getitem__)
        if beliefs["O"] < SURELY_NO_NAME
        else label
    )


def _without_initials(words: list[str], found: list[Found]) -> Iterator[Found]:
    return (name for name in found if len(words[name.words[-1]]) > 1 or len(name.words) > 3)


def _with_initials(words: list[str], name: Found) -> Found:
    """Tokenised text sets the stops apart: "J . J . Voss", "Voss Jr . scored"."""
    start, stop = name.words.start, name.words.stop
    stop -= stop - start > 1 and not words[stop - 1][0].isalnum()
    while (
        not name.is_team
        and start > 1
        and re.fullmatch(r"[A-Z]\.", "".join(words[start - 2 : start]))
    ):
        start -= 2
    stop += (
        words[stop - 1] == "Jr"
        and words[stop : stop + 1] == ["."]
        and stop + 1 < len(words)
        and not words[stop + 1].istitle()
    )
    return name._replace(words=range(start, stop))
