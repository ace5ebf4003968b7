"""Words whose form depends on a neighbour: articles, plurals, verbs and possessives."""

from __future__ import annotations

import re

import inflection

from reteller.language.words import ENGLISH, fold, same_case

TAKES_A = tuple(ENGLISH["takes_a"].split())
TAKES_AN = tuple(ENGLISH["takes_an"].split())
INVARIABLE = frozenset(ENGLISH["invariable"].split())
ENDED_IN_F = re.compile(r"(?:kni|wi|^li|hal|cal|el|wol|scar)ves$")
VOWEL_NAMED_LETTERS = "AEFHILMNORSX"


def article_for(following: str) -> str:
    """ "a" or "an", by how `following` sounds."""
    first = re.search(r"-?\d[\d,]*|[^\W\d]+\.?", following)
    word = first[0] if first else ""
    if word[:1].isdigit():
        digits = word.replace(",", "")
        # 11 and 18 lead "eleven thousand" and "eighteen million", but not 110 or 1,100.
        vowel = digits[0] == "8" or (digits[:2] in ("11", "18") and len(digits) % 3 == 2)
    elif word.isupper() and len(word.rstrip(".")) <= 3:
        vowel = word[0] in VOWEL_NAMED_LETTERS
    else:
        word = fold(word)
        plain = word.startswith(tuple("aeiou")) and not word.startswith(TAKES_A)
        vowel = plain or word.startswith(TAKES_AN)
    return "an" if vowel else "a"


def noun_for(noun: str, *, plural: bool) -> str:
    if noun.lower() in INVARIABLE or (noun.isupper() and len(noun) <= 4) or len(noun) <= 2:
        return noun
    singular = noun.lower() if noun.lower().endswith("ss") else inflection.singularize(noun.lower())
    if noun.lower().endswith("ves") and not ENDED_IN_F.search(noun.lower()):
        singular = noun.lower()[:-1]  # "saves" is not the plural of "safe"
    return same_case(inflection.pluralize(singular) if plural else singular, noun)


def verb_for(verb: str, tag: str, *, plural: bool) -> str:
    for forms in ENGLISH["agreement"]:
        if verb.lower() in forms:
            return same_case(forms[plural], verb)
    if tag == "VBZ" and plural:
        return re.sub(r"(?<=[sxh])es$|(?<=[^aeiou]o)es$|s$", "", re.sub(r"ies$", "ys", verb))
    if tag == "VBP" and not plural:
        return re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if verb[-1] in "sxho" else "s")
    return verb


def possessive_for(name: str, mark: str) -> str:
    """`mark` is the old one: an apostrophe, with or without its s."""
    return mark[0] if name.endswith("s") else f"{mark[0]}s"
