"""The ways in which a text may name a game's teams and players."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reteller.domains.basketball.rules import ALIASES
from reteller.domains.game import Entity, Game, Player, Team
from reteller.domains.mentions import Style
from reteller.language.tokens import tokenise
from reteller.language.words import Phrases, fold
from reteller.statements.name import NAME_SUFFIXES, short_name


class Naming(NamedTuple):
    entity: Entity
    style: Style


def key_of(word: str) -> str:
    """ "J.J." and "JJ" are one name."""
    return fold(word).replace(".", "").replace("'", "")


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    return tuple(key for token in tokenise(name) if (key := key_of(token.text)))


class Roster:
    def __init__(self, game: Game) -> None:
        namings: dict[tuple[str, ...], list[Naming]] = defaultdict(list)
        for entity in game.entities.values():
            for name, style in spellings(entity):
                if (words := name_words(name)) and Naming(entity, style) not in namings[words]:
                    namings[words].append(Naming(entity, style))
        self._phrases = Phrases((words, _likeliest(found)) for words, found in namings.items())

    def find(self, words: Sequence[str]) -> Iterator[tuple[range, list[Naming]]]:
        """Each name among a text's words, with all who go by it."""
        keys = [key_of(word) for word in words]
        place = 0
        while place < len(words):
            found = self._phrases.at(keys, place) if not words[place][0].islower() else None
            end = found[0] if found else place + 1
            if found:
                end += end < len(words) and keys[end] in NAME_SUFFIXES and words[end][0].isupper()
                yield range(place, end), found[1]
            place = end


def _likeliest(namings: list[Naming]) -> list[Naming]:
    """ "James" is a surname before it is a given name."""
    return [naming for naming in namings if naming.style is not Style.GIVEN] or namings


def spellings(entity: Entity) -> Iterator[tuple[str, Style]]:
    name = entity.name
    if isinstance(entity, Team):
        cities = [entity.city, *ALIASES.get(entity.city, [])] if entity.city else []
        nicknames = [name, *ALIASES.get(name, [])]
        yield from ((f"{city} {nickname}", Style.FULL) for city in cities for nickname in nicknames)
        yield from ((nickname, Style.NICKNAME) for nickname in nicknames)
        if entity.article and name.endswith("s"):  # "the only other Hawk"
            yield name[:-1], Style.NICKNAME
        yield from ((city, Style.CITY) for city in cities)
    elif isinstance(entity, Player):
        words = [
            word.rstrip(",") for word in name.split() if word.lower() not in NAME_SUFFIXES
        ] or [name]
        yield from ((name, Style.FULL), (" ".join(words), Style.FULL))
        if len(words) > 1:
            yield from ((short_name(name), Style.SURNAME), (words[-1], Style.SURNAME))
            yield words[0], Style.GIVEN
