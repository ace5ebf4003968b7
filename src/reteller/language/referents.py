"""What a noun stands for, and so which pronoun could stand for it."""

from __future__ import annotations

import re

from reteller.language.agreement import noun_for
from reteller.language.clauses import Sentence
from reteller.language.tokens import NUMBER, TIME
from reteller.language.words import ENGLISH

PEOPLE, BODIES, TIMES = (frozenset(ENGLISH[name].split()) for name in ("people", "bodies", "times"))
STRETCHES, COUNTING = (frozenset(ENGLISH[name].split()) for name in ("stretches", "counting_times"))
AGENT_ENDING = re.compile(
    r"\w{3}(?:er|or|ist|ian|ee|ant|man|ic|ary|ive|ess|(?<!m)ent)$"
)  # of most nouns for people


def may_be_a_person(noun: str) -> bool:
    """It errs towards yes: "water" may be one."""
    return noun in PEOPLE or (noun not in BODIES and bool(AGENT_ENDING.search(noun)))


def is_an_agent(sentence: Sentence, place: int) -> bool:
    """Surely a person, people or a body."""
    word = sentence.word(place)
    is_listed = not (PEOPLE | BODIES).isdisjoint([word, word.removesuffix("s")])
    return is_listed or sentence.tag(place) == "NNP" or word in ("we", "i", "he", "she")


def may_act(sentence: Sentence, place: int) -> bool:
    """An agent, or what could be one."""
    is_a_person = may_be_a_person(noun_for(sentence.word(place), plural=False))
    return is_a_person or is_an_agent(sentence, place) or sentence.word(place) in ("they", "you")


def is_a_time(sentence: Sentence, place: int) -> bool:
    """ "The end of May" and "the second half" are, but not "a quarter of the members"."""
    noun = sentence.word(place).removesuffix("s")
    if sentence.tag(place) == TIME or noun not in STRETCHES:
        return sentence.tag(place) == TIME or noun in TIMES
    if sentence.word(place + 1) == "of":
        wholes = sentence.tree.dependents(place + 1, "pobj")
        return any(at > place and is_a_time(sentence, at) for at in wholes)
    before = place - 1 - (sentence.word(place - 1) == "-")
    is_dated = sentence.tag(before) == TIME or sentence.word(before) in TIMES | COUNTING
    return noun in TIMES or is_dated


def is_a_referent(sentence: Sentence, place: int) -> bool:
    """A noun that a pronoun after it could stand for."""
    is_a_head = sentence.relation(place) not in ("compound", "nmod", "npadvmod", "amod", "attr")
    is_counted = any(sentence.tag(at) == NUMBER for at in sentence.tree.dependents(place, "nummod"))
    is_a_unit = is_counted and sentence.tag(place) == "NN"
    is_a_thing = sentence.tokens[place].is_noun and not is_a_time(sentence, place)
    return is_a_thing and is_a_head and not is_a_unit
