"""The shorter names by which a report calls a side."""

from __future__ import annotations

import re
from typing import NamedTuple

from reteller.language.team_names import takes_an_article, team_names
from reteller.language.words import ENGLISH

SUFFIX = re.compile(rf"(?: (?:{'|'.join(ENGLISH['club_suffixes'].split())}))+$")
TOWN_ENDINGS, TOWN_OPENINGS = (ENGLISH[key].split() for key in ("town_endings", "town_openings"))
PREFIX = re.compile(r"^(?:A?FC|SC|CD) ")


class ClubNames(NamedTuple):
    place: str  # "Harwich" of Harwich Town, "Duluth" of the Duluth Freeze
    ending: str  # "Town", "Freeze"
    has_a_nickname: bool  # which can stand alone, and takes "the"


def club_names(name: str, *, among_nicknames: bool = False) -> ClubNames:
    """Where its rival has a nickname, a last word such as "Bison" is one too."""
    if found := SUFFIX.search(name):
        return ClubNames(name[: found.start()], found[0].strip(), has_a_nickname=False)
    city, nickname = team_names(name)
    if among_nicknames and not city and " " in name:
        city, _, nickname = name.rpartition(" ")
    # "Port Ellis" and "Lamar Springs" are towns, for all their last letter.
    is_a_town = nickname.lower() in TOWN_ENDINGS or city.lower() in TOWN_OPENINGS
    if takes_an_article(city, nickname) and not is_a_town:
        return ClubNames(city or nickname, nickname, has_a_nickname=True)
    return ClubNames(PREFIX.sub("", name), "", has_a_nickname=False)
