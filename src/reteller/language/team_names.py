"""A team's city and nickname, from its name as a sheet holds it."""

from __future__ import annotations

import re

TWO_WORD_NICKNAME = re.compile(
    r" ((?:Trail|Golden|Blue|Red|White|Black|Maple|Fighting|Lady|Yellow) \w+[sx])$"
)
# A plural, but no possessive such as "Mary's"; or one of the few nicknames that are singular.
NICKNAME = re.compile(
    r"\w[^su'’]s$|\b(?:Heat|Magic|Jazz|Thunder|Dream|Storm|Sky|Sun|Fever|Liberty|Mercury|Lynx"
    r"|Lightning|Avalanche|Wild|Kraken)$"
)
SHOUTED = re.compile(r"[^\W\d]{2,}")


def team_names(text: str, city: str = "") -> tuple[str, str]:
    """A club or a school, such as "Real Norte" or "St. Mary's", has no city, and only a name."""
    text, city = unshouted(text) if len(text) > 4 else text, unshouted(city)
    text = re.sub(r"(?<=\w{3})\.", "", text)  # "Dep. Norte" would seem to end a sentence
    if city:
        return city, text.removeprefix(f"{city} ")
    if found := TWO_WORD_NICKNAME.search(text):
        return text[: found.start()], found[1]
    city, _, nickname = text.rpartition(" ")
    is_a_saint = city.lower() in ("st", "st.", "saint", "all")  # "St. James", "All Saints"
    return (city, nickname) if NICKNAME.search(nickname) and not is_a_saint else ("", text)


def takes_an_article(city: str, name: str) -> bool:
    return bool(city or (" " not in name and NICKNAME.search(name)))


def unshouted(name: str) -> str:
    """Initials such as CJ and CD stay in capitals."""

    def word(found: re.Match[str]) -> str:
        is_initials = len(found[0]) < 3 or not re.search("[AEIOUY]", found[0]) or found[0] == "III"
        return found[0] if is_initials or not found[0].isupper() else found[0].capitalize()

    cased = name.title() if name.islower() else SHOUTED.sub(word, name)
    return re.sub(r"(?<=\w['’])S\b", "s", cased)
