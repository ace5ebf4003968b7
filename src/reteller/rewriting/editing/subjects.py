"""Say a subject again: as a pronoun if that could be no one else's, and else in full."""

from __future__ import annotations

from reteller.language.tokens import NUMBER, TIME
from reteller.reading.line import Line
from reteller.rewriting.editing.joints import PEOPLE, QUANTIFIERS, TIMES

LONGEST_SUBJECT = 5  # tokens; a longer one is tiresome to read twice


def subject_again(line: Line, head: int, joint: int) -> str | None:
    """A pronoun only if nothing else could be taken for it, and else the words themselves."""
    sentence = line.sentence
    places = sentence.subtree(head)
    if sentence.tag(head) == "PRP":
        return "I" if sentence.word(head) == "i" else sentence.word(head)
    is_counted = any(
        sentence.tag(at) == NUMBER or sentence.word(at) in QUANTIFIERS for at in places
    )
    if is_counted or not sentence.tokens[head].is_noun or sentence.tree.dependents(head, "conj"):
        return None
    if pronoun := clear_pronoun(line, head, joint):
        return pronoun
    if len(places) > LONGEST_SUBJECT or not all(
        sentence.tokens[at].is_word for at in (places[0], places[-1])
    ):
        return None
    text, first = line.text(places), sentence.tokens[places.start]
    if first.word in ("a", "an"):
        return "the" + text[len(first.text) :]
    is_common = first.tag not in ("NNP", "NNPS", TIME) and first.text[1:].islower()
    if (
        is_common and sentence.is_plural(head) and first.tag not in ("DT", "PRP$")
    ):  # bare, it would mean any
        return f"the {text[0].lower()}{text[1:]}"
    return text[0].lower() + text[1:] if is_common else text


def clear_pronoun(line: Line, head: int, joint: int) -> str | None:
    sentence = line.sentence
    is_plural = sentence.is_plural(head)
    nouns = (at for at in range(joint) if at != head and is_a_referent(line, at))
    if sentence.tag(head).startswith("NNP") or any(
        sentence.is_plural(at) == is_plural for at in nouns
    ):
        return None
    is_a_person = sentence.word(head) in PEOPLE or sentence.word(head).endswith(
        ("er", "or", "ist", "ian", "ee", "ant")
    )
    return "they" if is_plural else None if is_a_person or "who" in sentence.words else "it"


def is_a_referent(line: Line, place: int) -> bool:
    """A noun that a pronoun after it could stand for."""
    sentence = line.sentence
    is_a_head = sentence.relation(place) not in ("compound", "nmod", "npadvmod", "amod", "attr")
    is_a_unit = any(sentence.tag(at) == NUMBER for at in sentence.tree.dependents(place, "nummod"))
    is_a_noun = sentence.tokens[place].is_noun and sentence.tag(place) != TIME
    is_a_time = sentence.word(place).removesuffix("s") in TIMES
    return (
        is_a_noun
        and is_a_head
        and not is_a_time
        and not (is_a_unit and sentence.tag(place) == "NN")
    )


def name_before(line: Line, joint: int, noun: int | None) -> str | None:
    sentence, start = line.sentence, joint
    while sentence.tag(start - 1) in ("NNP", "NNPS"):
        start -= 1
    # In "the son of Lee, who…" it may be either.
    is_clear = (
        sentence.word(start - 1) not in ("of", "and", "the", "-", ".", "'s") and noun == joint - 1
    )
    return line.text(range(start, joint)) if start < joint and is_clear else None
