"""The forms of a verb, from its infinitive."""

from __future__ import annotations

import re
from enum import Enum, auto

from reteller.language.words import ENGLISH

IRREGULAR = {forms[0]: forms[1:] for forms in map(str.split, ENGLISH["irregular"].split(","))}


class Inflection(Enum):
    PAST = auto()  # first, so that "beat" and "put" are taken for it
    GERUND = auto()
    INFINITIVE = auto()
    THIRD_PERSON = auto()


def inflected(phrase: str, inflection: Inflection) -> str:
    """Of a phrase that starts with an infinitive: "take down" gives "took down"."""
    found = re.match(r"(out-?(?=\w{3}))?(\w+(?:-\w+)?)", phrase)
    if not found or inflection is Inflection.INFINITIVE:
        return phrase
    return (found[1] or "") + _inflected(found[2], inflection) + phrase[found.end() :]


def _inflected(verb: str, inflection: Inflection) -> str:
    if inflection is Inflection.THIRD_PERSON:
        plain = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
        return (
            "has" if verb == "have" else plain + ("es" if re.search("[sxo]$|[cs]h$", verb) else "s")
        )
    if verb in IRREGULAR:
        return IRREGULAR[verb][inflection is Inflection.GERUND]
    is_doubled = re.fullmatch(r"(?:\w+-)?[^aeiou]*[aeiou][bdgmnprt]", verb)  # chip, top-up
    stem = verb + verb[-1] if is_doubled else re.sub(r"(?<!e)e$", "", verb)
    if inflection is Inflection.GERUND:
        return f"{stem}ing"
    return re.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"
