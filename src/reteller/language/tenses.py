"""When a clause's event is, as its verbs tell."""

from __future__ import annotations

from enum import Enum, auto

from reteller.language.clauses import Sentence
from reteller.language.dependencies import AUXILIARIES
from reteller.language.verbs import tagged


class Tense(Enum):
    PAST = auto()
    PERFECT = auto()
    PRESENT = auto()
    FUTURE = auto()
    OPEN = auto()  # "may open", "plans to open"


def finite_of(sentence: Sentence, verb: int) -> int:
    """The verb itself, or its first auxiliary."""
    return [*sentence.tree.dependents(verb, *AUXILIARIES), verb][0]


def tense_of(sentence: Sentence, verb: int) -> Tense:
    finite = finite_of(sentence, verb)
    if sentence.tag(finite) == "VBD":
        return Tense.PAST
    if finite != verb and sentence.word(finite) in ("has", "have"):
        return Tense.PERFECT
    if sentence.tag(finite) == "MD" and sentence.word(finite) not in ("can", "could"):
        return Tense.FUTURE if sentence.word(finite) == "will" else Tense.OPEN
    is_ahead = any(sentence.word(at - 1) == "to" for at in sentence.tree.dependents(verb, "xcomp"))
    return Tense.OPEN if is_ahead else Tense.PRESENT


def conjugated(verb: str, tense: Tense, *, plural: bool = False) -> str:
    """An infinitive, "be" too, in the third person."""
    if tense is Tense.PERFECT:
        return f"{'have' if plural else 'has'} {'been' if verb == 'be' else tagged(verb, 'VBN')}"
    if tense is Tense.PAST:
        return ("were" if plural else "was") if verb == "be" else tagged(verb, "VBD")
    if tense is Tense.PRESENT:
        return (
            ("are" if plural else "is") if verb == "be" else verb if plural else tagged(verb, "VBZ")
        )
    return f"will {verb}"
