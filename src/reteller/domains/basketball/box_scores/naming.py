"""Names as a recap prints them, from names as a sheet holds them."""

from __future__ import annotations

import re

from reteller.domains.basketball.box_scores.headers import HEADERS, Record
from reteller.statements.name import NAME_SUFFIXES
from reteller.tables.cells import Placed, reference_of

TWO_WORD_NICKNAME = re.compile(r" ((?:Trail|Golden|Blue|Red|Black|Fighting|Lady|Yellow) \w+s)$")
SHOUTED = re.compile(r"[^\W\d]{2,}")


def player_name(record: Record) -> str:
    parts = [record[part] for part in ("GIVEN", "SURNAME") if part in record]
    name = record.get("NAME", "") if len(parts) < 2 and "NAME" in record else " ".join(parts)
    if parts == [record.get("SURNAME")] and parts[0] not in name:  # "Name" was the given one
        name = f"{name} {parts[0]}"
    surname, comma, given = re.sub(r"^#?\d+\W+|\s*(?:\*|\([Cc]\))$", "", name).partition(", ")
    is_reversed = comma and given.lower() not in NAME_SUFFIXES
    name = f"{given} {surname}" if is_reversed else surname + comma + given
    name = re.sub(
        r"(?<=\w\w) [A-Z]\.(?= )", "", name
    )  # a middle initial would seem to end a sentence
    return Placed(_unshouted(name), reference_of(record.get("NAME", record.get("SURNAME", ""))))


def team_names(text: str, city: str = "") -> tuple[str, str]:
    """Its city and its nickname. A club such as "Real Norte" has only a name."""
    text, city = _unshouted(text) if len(text) > 4 else text, _unshouted(city)
    text = re.sub(r"(?<=\w{3})\.", "", text)  # "Dep. Norte" would seem to end a sentence
    if city:
        return city, text.removeprefix(f"{city} ")
    if found := TWO_WORD_NICKNAME.search(text):
        return text[: found.start()], found[1]
    city, _, nickname = text.rpartition(" ")
    is_nicknamed = re.search("[^su]s$", nickname) or text in HEADERS["nba"].values()
    return (city, nickname) if is_nicknamed else ("", text)


def _unshouted(name: str) -> str:
    """Initials such as CJ and CD stay in capitals."""

    def word(found: re.Match[str]) -> str:
        is_initials = len(found[0]) < 3 or not re.search("[AEIOUY]", found[0]) or found[0] == "III"
        return found[0] if is_initials or not found[0].isupper() else found[0].capitalize()

    return name.title() if name.islower() else SHOUTED.sub(word, name)
