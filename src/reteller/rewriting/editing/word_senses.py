"""Where a noun, a modifier or a phrase must stand, for each section of the plain words."""

from __future__ import annotations

from collections.abc import Callable

from reteller.inference.annotator import MOVING
from reteller.language.clauses import Sentence
from reteller.language.referents import is_an_agent, may_act
from reteller.language.tokens import NUMBER
from reteller.language.words import BE, ORDINAL
from reteller.reading.line import Line
from reteller.rewriting.editing.lexicon import LEXICON
from reteller.rewriting.editing.verb_senses import is_before_a_figure

COUNTING = ("a", "an", "each", "every", "this", "these", "those", "many", "several", "much")
HAVE = ("has", "have", "had", "having")
QUANTIFYING = frozenset(LEXICON["quantifying"].split(", "))
OWNERS = frozenset(LEXICON["owners"].split())
GRADING = ("more", "most", "less", "least")


def _is_a_noun(line: Line, places: range, plain: str) -> bool:
    """And one that the sentence doesn't hold against its plain twin: "employees and workers"."""
    sentence = line.sentence
    is_a_twin = plain in sentence.words and plain not in sentence.words[places.start : places.stop]
    is_tagged = sentence.tokens[places[-1]].is_noun or sentence.word(places[-1]) == "of"
    return is_tagged and not is_a_twin


def _is_of_people(line: Line, places: range, plain: str) -> bool:
    is_bound = line.sentence.word(places.stop) in ("in", "'", "of")
    return _is_a_noun(line, places, plain) and not is_bound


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
    return _is_a_noun(line, places, plain) and not is_counted


def _is_a_plural(line: Line, places: range, plain: str) -> bool:
    is_an_owner = line.sentence.tag(places.stop) == "POS" or line.sentence.word(places.stop) == "'"
    return _is_a_head(line, places, plain) and not is_an_owner


def _is_numbered(line: Line, places: range, plain: str) -> bool:
    before = line.figures.get(places.start - 1)
    return bool(before and before.is_count)


def _is_in_a_run(line: Line, places: range, plain: str) -> bool:
    is_ranked = bool(ORDINAL.fullmatch(line.sentence.word(places.start - 1)))
    return is_ranked or _is_numbered(line, places, plain)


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
    if sentence.word(noun - 1) in ("his", "her"):  # "her decline" is not "her fall"
        return False
    is_head = sentence.tokens[noun].is_noun and sentence.relation(noun) != "compound"
    return is_head and (is_sized or is_plain or (sentence.word(noun + 1) == "in" and not is_bare))


def _is_an_adjective(line: Line, places: range, plain: str) -> bool:
    """ "more rapid" can't become "more fast", nor "identical to" keep its "to"."""
    sentence = line.sentence
    is_graded = sentence.word(places.start - 1) in GRADING
    is_completed = sentence.word(places.stop) in ("of", "with", "from", "by", "than")
    is_tagged = sentence.tag(places[-1]) == "JJ" or sentence.relation(places[-1]) == "amod"
    is_a_twin = plain in sentence.words
    return is_tagged and not (is_graded or is_completed or is_a_twin)


def _is_attributive(line: Line, places: range, plain: str) -> bool:
    return line.sentence.tag(places.stop) != NUMBER and _modifies_a_noun(line, places, plain)


def _modifies_a_noun(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    is_owned = plain in QUANTIFYING and (
        sentence.tag(places.start - 1) in ("RB", "JJ", "DT")
        or sentence.word(places.start - 1) == "of"
    )
    is_before_a_noun = sentence.relation(places[-1]) == "amod" and sentence.word(
        places.stop
    ) not in ("to", "for")
    return is_before_a_noun and not is_owned and _is_an_adjective(line, places, plain)


def _is_an_adverb(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    is_graded = sentence.word(places.start - 1) in (*GRADING, "very", "as", "not")
    return sentence.tag(places[-1]) == "RB" and plain not in sentence.words and not is_graded


def _is_outer(line: Line, places: range, plain: str) -> bool:
    is_inside = places.start and line.sentence.tag(places.stop).startswith(("VB", "JJ", "RB"))
    return not is_inside and _is_an_adverb(line, places, plain)


def _approximates(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    is_a_quantity = (
        sentence.tag(places.stop) in (NUMBER, "DT", "PDT") or sentence.word(places.stop) == "half"
    )
    return is_a_quantity and sentence.tag(places[-1]) == "RB" and plain not in sentence.words


def _closes(line: Line, places: range, plain: str) -> bool:
    return line.sentence.word(places.stop) in (".", ",") and _is_an_adverb(line, places, plain)


def _times(line: Line, places: range, plain: str) -> bool:
    return line.sentence.tag(places.start - 1) != "DT" and _is_an_adverb(line, places, plain)


def _is_inner(line: Line, places: range, plain: str) -> bool:
    return places.start > 0 and _times(line, places, plain)


def _is_bygone(line: Line, places: range, plain: str) -> bool:
    return line.sentence.word(places.start - 1) not in HAVE and _is_inner(line, places, plain)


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


def _leads_a_phrase(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    tag, before = sentence.tag(places.start), places.start - 1
    is_led = sentence.tag(before) in ("DT", "PRP$", "JJ") and tag != "IN"
    is_a_verb = sentence.word(places.start) == "following" and (
        sentence.relation(places.start) != "prep" or sentence.tag(before) in ("IN", "TO")
    )
    if tag == "JJ" and plain.endswith("ing"):  # no "is including"
        is_led = is_led or sentence.word(before) not in (",", "(")
    is_doubled = plain in (sentence.word(places.stop), sentence.word(before))
    return not (is_led or is_a_verb or is_doubled)


def _is_a_preposition(line: Line, places: range, plain: str) -> bool:
    has_object = line.sentence.tag(places.stop)[:2] in ("DT", "NN", "JJ", "CD", "PR", "VB", "PD")
    return has_object and _leads_a_phrase(line, places, plain)


def _is_a_part(line: Line, places: range, plain: str) -> bool:
    has_object = line.sentence.tag(places.stop) in ("DT", "PRP$", "PRP", "WDT", "WP")
    is_a_margin = line.sentence.word(places.start - 1) in ("by", "with", "won")
    return has_object and not is_a_margin and _leads_a_phrase(line, places, plain)


def _is_an_amount(line: Line, places: range, plain: str) -> bool:
    has_object = line.sentence.tag(places.stop) in ("NNS", "JJ", "NN")
    return has_object and _leads_a_phrase(line, places, plain)


def _is_a_topic(line: Line, places: range, plain: str) -> bool:
    sentence = line.sentence
    is_an_adjective = len(places) == 1 and (
        sentence.is_a_modifier(places.start) or sentence.word(places.start - 1) in BE
    )
    return places.start > 0 and not is_an_adjective and _is_a_preposition(line, places, plain)


def _is_a_purpose(line: Line, places: range, plain: str) -> bool:
    return line.sentence.tag(places.start - 1) != "JJ" and _is_a_preposition(line, places, plain)


def _has_a_second_predicate(sentence: Sentence, start: int) -> bool:
    """ "is able to swim and willing to dive" needs its "is" for both."""
    return any(
        sentence.tag(at) == "CC"
        and sentence.tag(at + 1) in ("JJ", "VBN")
        and sentence.tag(at + 2) in ("IN", "TO", ".")
        for at in range(start, len(sentence.tokens))
    )


def _is_a_phrase(line: Line, places: range, plain: str) -> bool:
    loses_its_be = line.sentence.word(places.start) in BE and BE.isdisjoint(plain.split())
    return not (loses_its_be and _has_a_second_predicate(line.sentence, places.stop))


def _is_a_condition(line: Line, places: range, _: str) -> bool:
    has_a_subject = line.sentence.tree.dependents(places.start, "nsubj")
    return line.sentence.tag(places.start) != "VBD" and not has_a_subject


def _suffices(line: Line, places: range, _: str) -> bool:
    return line.sentence.tag(places.start - 1) not in ("DT", "RB", "RBR")


def _is_present(line: Line, places: range, _: str) -> bool:
    return places.start > 0 and line.sentence.tag(places.stop)[:2] not in ("NN", "JJ")


def _is_a_duty(line: Line, places: range, plain: str) -> bool:
    subject = line.sentence.agrees_with(places.start)
    has_a_doer = subject is not None and may_act(line.sentence, subject)
    return has_a_doer and _is_a_phrase(line, places, plain)


def _is_a_cause(line: Line, places: range, _: str) -> bool:
    sentence = line.sentence
    return not any(
        is_an_agent(sentence, at) or sentence.word(at).removesuffix("s") in OWNERS
        for at in sentence.tree.dependents(places[-1], "pobj")
    )


WORDS: dict[str, Callable[[Line, range, str], bool]] = {
    "counted": _is_a_head,
    "fixed": _is_uncounted,
    "people": _is_of_people,
    "plural": _is_a_plural,
    "numbered": _is_numbered,
    "running": _is_in_a_run,
    "renumbered": _is_unagreed,
    "moves": _is_a_move,
    "attributive": _is_attributive,
    "adding": _modifies_a_noun,
    "adjectives": _is_an_adjective,
    "adverbs": _is_an_adverb,
    "outer": _is_outer,
    "approximating": _approximates,
    "closing": _closes,
    "timing": _times,
    "inner": _is_inner,
    "bygone": _is_bygone,
    "repeating": _repeats,
    "limiting": lambda line, places, _: line.sentence.tag(places.stop) in ("IN", "TO", "WRB"),
    "hedges": _hedges,
    "openers": _opens,
    "prepositions": _is_a_preposition,
    "parts": _is_a_part,
    "amounts": _is_an_amount,
    "topics": _is_a_topic,
    "purposes": _is_a_purpose,
    "phrases": _is_a_phrase,
    "conditions": _is_a_condition,
    "sufficing": _suffices,
    "present": _is_present,
    "excepting": lambda line, places, _: line.sentence.word(places.start - 1) == ",",
    "duties": _is_a_duty,
    "needs": lambda line, places, _: line.sentence.word(places.stop) != "to",
    "causes": _is_a_cause,
}
