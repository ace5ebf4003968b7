"""Where a noun, a modifier or a phrase must stand, for each section of the plain words."""

from __future__ import annotations

import re
from collections.abc import Callable

from reteller.inference.annotator import MOVING
from reteller.language.clauses import Sentence
from reteller.language.tokens import NUMBER
from reteller.language.words import BE
from reteller.reading.line import Line
from reteller.rewriting.editing.verb_senses import is_before_a_figure

COUNTING = ("a", "an", "each", "every", "this", "these", "those", "many", "several", "much")
HAVE = ("has", "have", "had", "having")
QUANTIFYING = ("many", "enough", "more", "other", "too few", "too little")
ORDINAL = re.compile(r"second|third|\w+th|\d+(?:st|nd|rd)")


def _is_a_noun(line: Line, places: range, plain: str) -> bool:
    """And one that the sentence doesn't hold against its plain twin: "employees and workers"."""
    sentence = line.sentence
    is_a_twin = plain in sentence.words and plain not in sentence.words[places.start : places.stop]
    is_tagged = sentence.tokens[places[-1]].is_noun or sentence.word(places[-1]) == "of"
    is_bound = plain in ("person", "people") and sentence.word(places.stop) in ("in", "'", "of")
    return is_tagged and not is_a_twin and not is_bound


def _is_a_head(line: Line, places: range, plain: str) -> bool:
    """ "participant numbers" is English, and "person numbers" is not; nor is "after end of"."""
    modifies = line.sentence.relation(places[-1]) in ("compound", "nmod", "amod")
    is_bare = line.sentence.tag(places[-1]) == "NN" and not line.sentence.tree.dependents(
        places[-1], "det", "poss"
    )
    return _is_a_noun(line, places, plain) and not modifies and not is_bare


def _is_uncounted(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    before = sentence.tree.dependents(places[-1], "det", "amod", "nummod")
    is_counted = any(sentence.word(at) in COUNTING or sentence.tag(at) == NUMBER for at in before)
    return _is_a_noun(line, places, plain) and (not is_counted or plain == "people")


def _is_a_plural(line: Line, places: range, plain: str) -> bool:
    is_an_owner = line.sentence.tag(places.stop) == "POS" or line.sentence.word(places.stop) == "'"
    return _is_a_head(line, places, plain) and not is_an_owner


def _is_numbered(line: Line, places: range, plain: str) -> bool:
    before = line.figures.get(places.start - 1)
    is_counted = bool(before and before.is_count)
    return is_counted or bool(ORDINAL.fullmatch(line.sentence.word(places.start - 1)))


def _is_unagreed(line: Line, places: range, plain: str) -> bool:
    sentence, noun = line.sentence, places[-1]
    is_an_object = sentence.relation(noun) in ("pobj", "dobj") and not sentence.verbs_of(noun)
    return is_an_object and _is_uncounted(line, places, plain)


def _is_a_move(line: Line, places: range, _: str) -> bool:
    """Not "the reduction of waste", which someone does, nor the "decline" of "in decline"."""
    sentence, noun = line.sentence, places.start
    is_sized = noun - 1 in line.figures or (
        sentence.word(noun + 1) == "of" and is_before_a_figure(line, range(noun, noun + 2))
    )
    is_bare = not sentence.tree.dependents(noun, "det", "poss") and sentence.tag(noun) == "NN"
    is_plain = sentence.word(noun + 1) != "of" and not is_bare and line.marks.may_be(places, MOVING)
    is_head = sentence.tokens[noun].is_noun and sentence.relation(noun) != "compound"
    return is_head and (is_sized or is_plain or (sentence.word(noun + 1) == "in" and not is_bare))


def _is_an_adjective(line: Line, places: range, plain: str) -> bool:
    """ "more rapid" can't become "more fast", nor "identical to" keep its "to"."""
    sentence = line.sentence
    is_graded = sentence.word(places.start - 1) in ("more", "most", "less", "least")
    is_completed = sentence.word(places.stop) in ("of", "with", "from", "by", "than")
    is_tagged = sentence.tag(places[-1]) == "JJ" or sentence.relation(places[-1]) == "amod"
    is_a_twin = plain in sentence.words
    return is_tagged and not (is_graded or is_completed or is_a_twin)


def _is_attributive(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    # "an additional 50" is "an extra 50", but "an initial 50" is no "a first 50".
    is_counted = sentence.tag(places.stop) == NUMBER and plain not in ("extra", "previous")
    is_owned = plain in QUANTIFYING and (
        sentence.tag(places.start - 1) in ("RB", "JJ", "DT")
        or sentence.word(places.start - 1) == "of"
    )
    is_before_a_noun = sentence.relation(places[-1]) == "amod" and sentence.word(
        places.stop
    ) not in ("to", "for")
    return (
        is_before_a_noun and not (is_counted or is_owned) and _is_an_adjective(line, places, plain)
    )


def _is_an_adverb(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    if sentence.tag(places[-1]) != "RB" or plain in sentence.words:
        return False
    if plain == "about":
        return (
            sentence.tag(places.stop) in (NUMBER, "DT", "PDT")
            or sentence.word(places.stop) == "half"
        )
    is_graded = sentence.word(places.start - 1) in (
        "more",
        "most",
        "less",
        "least",
        "very",
        "as",
        "not",
    )
    # A phrase can open a clause or end one, but is clumsy in its middle.
    is_at_an_end = not places.start or not sentence.tag(places.stop).startswith(("VB", "JJ", "RB"))
    is_in_place = is_at_an_end or (" " not in plain and plain != "worldwide")
    if plain == "before":  # before a word, it would be a preposition
        is_in_place = sentence.word(places.stop) in (".", ",")
    modifies_a_noun = sentence.tag(places.start - 1) == "DT" and plain in ("now", "once", "later")
    if not places.start and plain in ("now", "once"):  # there they are conjunctions
        return False
    if plain == "once" and sentence.word(places.start - 1) in HAVE:  # it would count the times
        return False
    return is_in_place and not is_graded and not modifies_a_noun


def _repeats(line: Line, places: range, _: str) -> bool:
    has_a_rate = any(figure.style.percent for figure in line.figures.values())
    is_at_an_end = not line.sentence.tag(places.stop).startswith(("VB", "JJ", "RB", "DT"))
    return is_at_an_end and not has_a_rate and not line.marks.runs(MOVING)


def _hedges(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    is_a_sum = not plain and sentence.word(places.start - 1) in ("for", "of", "to", ",", "making")
    is_graded = sentence.tag(places.start - 1) == "RB" or sentence.word(places.start - 2) == "up"
    is_doubled = plain.startswith("at ") and sentence.word(places.start - 1) in ("to", "at")
    return places.stop in line.figures and not (is_a_sum or is_graded or is_doubled)


def _opens(line: Line, places: range, _: str) -> bool:
    return not places.start and line.sentence.word(places.stop) == ","


def _is_a_preposition(line: Line, places: range, plain: str) -> bool:
    sentence, after = line.sentence, places.stop
    is_led = (
        sentence.tag(places.start - 1) in ("DT", "PRP$", "JJ")
        and sentence.tag(places.start) != "IN"
    )
    is_a_verb = sentence.word(places.start) == "following" and (
        sentence.relation(places.start) != "prep" or sentence.tag(places.start - 1) in ("IN", "TO")
    )
    has_object = sentence.tag(after)[:2] in ("DT", "NN", "JJ", "CD", "PR", "VB", "PD")
    if plain.endswith("most of"):  # "most of patients" lacks an article
        has_object = sentence.tag(after) in ("DT", "PRP$", "PRP", "WDT", "WP")
        is_led = is_led or sentence.word(places.start - 1) in ("by", "with", "won")
    elif plain in ("many", "some", "a few", "enough", "most"):
        has_object = sentence.tag(after) in ("NNS", "JJ", "NN")
        is_led = is_led or (plain == "most" and not _is_plural_after(sentence, after))
    is_opening = plain == "about" and not places.start  # "About pay, the board said…"
    is_led = is_led or (plain == "for" and sentence.tag(places.start - 1) == "JJ")
    if sentence.tag(places.start) == "JJ" and plain.endswith("ing"):  # no "is including"
        is_led = is_led or sentence.word(places.start - 1) not in (",", "(")
    is_doubled = sentence.word(after) == plain or sentence.word(places.start - 1) == plain
    return has_object and not (is_led or is_a_verb or is_opening or is_doubled)


def _is_plural_after(sentence: Sentence, place: int) -> bool:
    objects = sentence.tree.dependents(place - 1, "pobj")
    return bool(objects) and sentence.tag(objects[0]) == "NNS"


def _has_a_second_predicate(sentence: Sentence, start: int) -> bool:
    """ "is able to swim and willing to dive" needs its "is" for both."""
    return any(
        sentence.tag(at) == "CC"
        and sentence.tag(at + 1) in ("JJ", "VBN")
        and sentence.tag(at + 2) in ("IN", "TO", ".")
        for at in range(start, len(sentence.tokens))
    )


def _is_a_phrase(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    if plain == "as long as":  # not "the contract provided that…"
        return sentence.tag(places.start) != "VBD" and not sentence.tree.dependents(
            places.start, "nsubj"
        )
    loses_its_be = sentence.word(places.start) in BE and BE.isdisjoint(plain.split())
    if loses_its_be and _has_a_second_predicate(sentence, places.stop):
        return False
    is_graded = sentence.tag(places.start - 1) in ("DT", "RB", "RBR") and "enough" in plain
    return not is_graded and not (plain == "now" and not places.start)


WORDS: dict[str, Callable[[Line, range, str], bool]] = {
    "counted": _is_a_head,
    "fixed": _is_uncounted,
    "plural": _is_a_plural,
    "numbered": _is_numbered,
    "renumbered": _is_unagreed,
    "moves": _is_a_move,
    "attributive": _is_attributive,
    "adjectives": _is_an_adjective,
    "adverbs": _is_an_adverb,
    "repeating": _repeats,
    "limiting": lambda line, places, _: line.sentence.tag(places.stop) in ("IN", "TO", "WRB"),
    "hedges": _hedges,
    "openers": _opens,
    "prepositions": _is_a_preposition,
    "phrases": _is_a_phrase,
}
