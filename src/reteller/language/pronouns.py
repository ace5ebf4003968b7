"""The pronouns, and each of one person as it is said of a man or of a woman."""

from __future__ import annotations

from reteller.language.words import same_case

PERSONAL = ("he", "she", "his", "her", "him")
OBJECT_FORMS = {"he": "him", "she": "her", "it": "it", "they": "them", "we": "us"}
THIRD_PERSON = frozenset(["it", "they", "he", "she"])
POSSESSIVES = frozenset(["its", "their", "his", "her"])
DEMONSTRATIVES = frozenset(["this", "that", "these", "those"])
_OTHERS = {
    "he": {"she": "he", "her": "him", "herself": "himself"},
    "she": {"he": "she", "him": "her", "his": "her", "himself": "herself"},
}


def pronoun_for(word: str, person: str, *, is_possessive: bool) -> str:
    """`person` is "he" or "she". Any other word, or any other person, changes nothing."""
    other = _OTHERS.get(person, {}).get(word.lower())
    return same_case("his" if is_possessive and other == "him" else other, word) if other else word
