"""Where a part ends: it takes along the words that would be left stranded without it."""

from __future__ import annotations

from reteller.language.clauses import Clause, Kind
from reteller.language.parsing.outline import BINDING, TIMING, Outline
from reteller.language.tokens import NUMBER, TIME


def end_of_part(outline: Outline, host: Clause, start: int, *, is_a_cause: bool = False) -> int:
    """The first pause or conjunction after which the words don't lean on it."""
    limit = min([host.end, *(child.lead for child in host.children if child.lead >= start)])
    goes_on = _goes_on_with_cause if is_a_cause else _leans
    for place in filter(outline.is_a_joint, range(start + 1, limit - 1)):
        first = min(outline.after_joint(place), limit - 1)
        is_new = place not in outline.bracketed and not outline.is_a_joint(place - 1)
        is_final = outline.sentence.word(place) == ";"
        if is_new and (is_final or not goes_on(outline, range(start, place), first)):
            return place
    return limit


def _leans(outline: Outline, part: range, first: int) -> bool:
    sentence, head = outline.sentence, outline.head_at(first)
    governor = sentence.governor(head)
    is_inside = governor is not None and governor >= part.start - 1
    if part.stop not in outline.pauses:
        return is_inside or part.start - 1 in outline.pauses
    if outline.connective(first) or sentence.relation(head) in ("advcl", "parataxis"):
        return False
    # ", with Quay next, at 40": the 40 is Quay's, wherever the model hangs it.
    has_own_topic = outline.has(part, "NNP", "NNPS") or sentence.word(part.start - 1) == "and"
    is_of_its_topic = has_own_topic and first == part.stop + 1
    is_apposed = is_inside and sentence.relation(head) != "prep"
    return is_apposed or is_of_its_topic or sentence.word(first) in ("which", "who")


def _goes_on_with_cause(outline: Outline, part: range, first: int) -> bool:
    """Its lists are long and often misread, so it ends only where the figures come back."""
    if part.stop not in outline.pauses:
        return True
    if found := outline.connective(first):
        return found[1] is not Kind.COMPARISON
    is_told = outline.has(outline.extent(outline.head_at(first)), NUMBER, TIME)
    return not (is_told and outline.sentence.tag(first) in ("IN", "TO", "RB"))


def end_of_phrase(outline: Outline, host: Clause, start: int) -> int:
    """A later phrase stands by itself only if it has a figure or a time."""
    sentence = outline.sentence
    stop, end = outline.extent(outline.head_at(start)).stop, end_of_part(outline, host, start + 1)
    while stop < end and not outline.is_a_joint(stop):
        following = outline.extent(outline.head_at(stop))
        is_told = opens_phrase(outline, stop) and outline.has(following, NUMBER, TIME)
        is_led = sentence.word(stop) in TIMING or outline.connective(stop)
        stands = is_led or (is_told and not ends_range(outline, start, stop))
        if stands and not outline.is_a_preposition(stop - 1):
            break
        if sentence.tokens[stop].is_finite:  # then the phrase was in a subject
            return start
        stop = max(stop + 1, following.stop)
    # What follows the comma of "won in a wild game, 121-115" is not about the game.
    pause = next((place for place in range(start, stop) if place in outline.pauses), None)
    if pause and not outline.has(range(start, pause), NUMBER, "NNP"):
        relation = sentence.relation(outline.head_at(pause + 1))
        is_about_it = relation == "relcl" and sentence.tag(pause - 1) != TIME
        stop = stop if is_about_it or relation in ("conj", "amod") else pause
    return min(stop, end)


def opens_phrase(outline: Outline, place: int) -> bool:
    sentence = outline.sentence
    return sentence.tag(place) in ("IN", "TO", TIME) and sentence.word(place) not in BINDING


def ends_range(outline: Outline, start: int, place: int) -> bool:
    """ "from $3 in 2023 to $4" is one piece."""
    sentence = outline.sentence
    is_a_goal = sentence.word(place) == "to" and sentence.tag(place + 1) != "VB"
    return is_a_goal and "from" in sentence.words[start:place]
