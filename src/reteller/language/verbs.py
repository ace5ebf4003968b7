"""The forms of a verb, from its infinitive and back."""

from __future__ import annotations

import re
from enum import Enum, auto

from reteller.language.words import ENGLISH, stem

IRREGULAR = {forms[0]: forms[1:] for forms in map(str.split, ENGLISH["irregular"].split(","))}
PARTICIPLES = dict(map(str.split, ENGLISH["participles"].split(",")))
_INFINITIVES = {forms[0]: verb for verb, forms in IRREGULAR.items()} | {
    participle: verb for verb, participle in PARTICIPLES.items()
}


class Inflection(Enum):
    PAST = auto()  # first, so that "beat" and "put" are taken for it
    GERUND = auto()
    INFINITIVE = auto()
    THIRD_PERSON = auto()


BY_TAG = {
    "VB": Inflection.INFINITIVE,
    "VBP": Inflection.INFINITIVE,
    "VBZ": Inflection.THIRD_PERSON,
    "VBG": Inflection.GERUND,
    "VBD": Inflection.PAST,
    "VBN": Inflection.PAST,
}


def inflected(phrase: str, inflection: Inflection) -> str:
    """Of a phrase that starts with an infinitive: "take down" gives "took down"."""
    found = re.match(r"(out-?(?=\w{3}))?(\w+(?:-\w+)?)", phrase)
    if not found or inflection is Inflection.INFINITIVE:
        return phrase
    return (found[1] or "") + _inflected(found[2], inflection) + phrase[found.end() :]


def tagged(phrase: str, tag: str) -> str:
    """The form that a Penn tag names, of any verb but "be"."""
    verb, space, rest = phrase.partition(" ")
    if tag == "VBN" and verb in PARTICIPLES:
        return PARTICIPLES[verb] + space + rest
    return inflected(phrase, BY_TAG[tag])


def root_of(word: str) -> str:
    """The same string for "rose", "risen" and "rises"."""
    return stem(_INFINITIVES.get(word, word))


def past_of(participle: str) -> str | None:
    """ "gave" for "given". None for a form that is neither listed nor regular."""
    if verb := _INFINITIVES.get(participle):
        return tagged(verb, "VBD")
    return participle if participle.endswith("ed") else None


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
