"""Whether a listed word is used in its predicate's sense, by the words around it."""

from __future__ import annotations

from itertools import takewhile

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import (
    CUES,
    RULES,
    STRETCHES,
)
from reteller.domains.predicates import Predicate
from reteller.language.verbs import Inflection


def passive_senses(line: Line, verb: int) -> list[Predicate]:
    """The senses of "were out-rebounded", where an adverb stands between its words."""
    sentence, before = line.sentence, verb - 1
    while sentence.tag(before) == "RB":
        before -= 1
    is_parted = before < verb - 1 and sentence.word(before) in ("was", "were", "being")
    words = [sentence.word(before), *sentence.words[verb:]]
    found = RULES.predicates.at(words, 0) if is_parted else None
    return found[1] if found else []


def stands_as_a_noun(line: Line, places: range) -> bool:
    is_determined = line.sentence.word(places.start - 1) in ("a", "an")
    return is_determined and line.sentence.tag(places.stop)[:2] not in ("NN", "JJ", "CD", "VB")


def is_in_its_sense(line: Line, places: range, predicate: Predicate) -> bool:
    sentence, tag = line.sentence, line.sentence.tag(places.start)
    if sentence.word(places.start) == "only" and sentence.word(places.start - 1) == "the":
        return predicate.of != "owner"  # "the only starter to hit a three" has no small figure
    if predicate.before and sentence.word(places.stop) != predicate.before:
        return False
    if predicate.unqualified and _is_qualified(line, places):
        return False
    if predicate.judges and predicate.inflection is None and _describes_a_team(line, places):
        return False  # "the red-hot Owls" are so over other games
    if predicate.otherwise and predicate.needs and sentence.tag(places.stop) not in ("DT", "IN"):
        return False  # "dominated the glass" may become "won the glass", but "dominated" not "won"
    if predicate.judges and sentence.words[places.stop : places.stop + 2] == ["to", "see"]:
        return False
    if predicate.judges and sentence.tag(places.stop + 1) == "VBG":
        return sentence.word(places.stop) not in ("at", "in")  # "excelled at drawing fouls"
    if predicate.inflection is None:
        is_a_verb = (
            len(places) == 1
            and tag in ("VB", "VBP", "VBZ")
            and sentence.word(places[0] - 1) in ("to", "will")
        )
        return not is_a_verb
    is_determined = sentence.tag(places.start - 1) in ("DT", "PRP$", "JJ", "CD")
    if predicate.inflection in (Inflection.INFINITIVE, Inflection.THIRD_PERSON):
        follows_a_name = places.start - 1 in line.names and sentence.words[-1] != "."
        is_a_verb = (
            tag.startswith("VB")
            or follows_a_name
            or (predicate.ahead and not is_determined)
            or sentence.words[places.start - 2 : places.start] == ["able", "to"]
        )
    else:
        is_a_verb = sentence.word(places.start - 1) not in ("a", "an", "the")
    return is_a_verb and not (predicate.against and _has_a_thing_for_object(line, places))


def _is_qualified(line: Line, places: range) -> bool:
    """ "unbeaten at home", "previously unbeaten", "was held scoreless in the first half"."""
    scope = line.scope(places.start)
    return line.has("qualifying", scope) or bool(line.find(STRETCHES, scope))


def _describes_a_team(line: Line, places: range) -> bool:
    mention = line.names.get(places.stop)
    return bool(mention and mention.persona.is_team and line.sentence.tag(places[-1]) == "JJ")


def _has_a_thing_for_object(line: Line, verb: range) -> bool:
    sentence = line.sentence
    after = range(verb.stop, line.clauses[verb.start].end)
    phrase = takewhile(lambda i: sentence.tag(i) not in ("IN", "TO", ",", "CC", "POS"), after)
    is_split = sentence.word(verb.stop + 1) in ("out", "off")  # "edged them out"
    return is_split or not any(
        i in line.people or CUES["rivals"].at(sentence.words, i) for i in phrase
    )
