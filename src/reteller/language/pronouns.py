"""The pronouns, and each of one person as it is said of a man or of a woman."""

from __future__ import annotations

import re

from reteller.language.words import ENGLISH, same_case

PERSONAL = ("he", "she", "his", "her", "him")
OBJECT_FORMS = {"i": "me", "he": "him", "she": "her", "it": "it", "they": "them", "we": "us"}
THIRD_PERSON = frozenset(["it", "they", "he", "she"])
POSSESSIVES = frozenset(["its", "their", "his", "her"])
DEMONSTRATIVES = frozenset(["this", "that", "these", "those"])
_OTHERS = {
    "he": {"she": "he", "her": "him", "herself": "himself"},
    "she": {"he": "she", "him": "her", "his": "her", "himself": "herself"},
}
_THIS = rf"(?:this|these)(?!\s(?:{'|'.join(ENGLISH['at_hand'].split())})\b)"
_POINTER = re.compile(
    rf"""\W* (?:(?:but|so)\s)? (?:
        ({"|".join(sorted(THIRD_PERSON | POSSESSIVES))}|that|those)
        | of\s(those|them|that)
        | (?:\w+\s){{0,3}}? ({_THIS})
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def opening_pointer(sentence: str) -> str:
    """The word by which it opens on something said before: "It", "Of those", "Despite this"."""
    found = _POINTER.match(sentence)
    return "".join(found.groups("")).lower() if found else ""


def pronoun_for(word: str, person: str, *, is_possessive: bool) -> str:
    """`person` is "he" or "she". Any other word, or any other person, changes nothing."""
    other = _OTHERS.get(person, {}).get(word.lower())
    return same_case("his" if is_possessive and other == "him" else other, word) if other else word
