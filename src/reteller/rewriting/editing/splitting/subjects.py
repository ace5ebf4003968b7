"""Say a subject again: as a pronoun if that could be no one else's, and else briefly."""

from __future__ import annotations

from reteller.language.clauses import Sentence
from reteller.language.pronouns import PERSONAL
from reteller.language.referents import is_a_referent, may_be_a_person
from reteller.language.tokens import NUMBER
from reteller.rewriting.editing.splitting.joints import QUANTIFIERS

OF_PEOPLE = frozenset([*PERSONAL, "himself", "herself", "who"])
DEFINITE = ("the", "our", "its", "their", "his", "her", "your", "this", "these")
GROUPING = ("number", "total", "majority", "minority", "proportion", "range", "series", "average")


def subject_again(sentence: Sentence, head: int, joint: int) -> str | None:
    """None where only all its words or its name would do, since two sentences would open alike."""
    if sentence.tag(head) == "PRP":
        return "I" if sentence.word(head) == "i" else sentence.word(head)
    if pronoun := clear_pronoun(sentence, head, joint):
        return pronoun
    if not is_one_referent(sentence, head) or sentence.tree.dependents(head, "conj"):
        return None
    places = range(sentence.subtree(head).start, head + 1)
    if sentence.tag(head).startswith("NNP"):
        return None
    has_an_article = sentence.word(places.start) in ("a", "an", "the")
    opens_alike = sentence.words[places.start : head] == ["the"]
    is_described = len(places) > 2 or bool(sentence.tree.dependents(head, "prep"))
    is_described = is_described and not opens_alike and not sentence.tree.dependents(head, "poss")
    is_unique = sentence.words.count(sentence.word(head)) == 1
    is_a_word = sentence.word(head - 1) != "-" and sentence.word(head) not in GROUPING
    is_short_for_it = has_an_article and is_described and is_unique and is_a_word
    return f"the {sentence.tokens[head].text}" if is_short_for_it else None


def is_one_referent(sentence: Sentence, head: int) -> bool:
    """Unlike "some shops" or "40 shops", which may be others the second time."""
    before = range(sentence.subtree(head).start, head)
    is_definite = sentence.word(before.start) in DEFINITE
    is_counted = not is_definite and (
        sentence.word(head) in GROUPING or any(sentence.tag(at) == NUMBER for at in before)
    )
    is_quantified = any(sentence.word(at) in QUANTIFIERS for at in (*before, head))
    return sentence.tokens[head].is_noun and not is_counted and not is_quantified


def pronoun_of(sentence: Sentence, head: int) -> str | None:
    """A name or a person's noun doesn't tell which it takes."""
    if not is_one_referent(sentence, head):
        return None
    is_a_name, is_plural = sentence.tag(head).startswith("NNP"), sentence.is_plural(head)
    if not is_plural and sentence.words[head + 1 : head + 3] == [",", "which"]:
        return "it"
    if is_a_name or is_plural:
        return None if is_a_name else "they"
    is_personal = not OF_PEOPLE.isdisjoint(sentence.words)
    return None if is_personal or may_be_a_person(sentence.word(head)) else "it"


def clear_pronoun(sentence: Sentence, head: int, joint: int) -> str | None:
    """If no other noun before the joint could be taken for it."""
    is_plural, own = sentence.is_plural(head), sentence.tree.conjuncts(head)
    others = (at for at in range(joint) if at not in own and is_a_referent(sentence, at))
    has_a_rival = any(sentence.is_plural(at) == is_plural for at in others)
    return None if has_a_rival else pronoun_of(sentence, head)
