"""Whether the words that begin at a place can go, and as what kind of part."""

from __future__ import annotations

from reteller.language.clauses import Clause, Kind
from reteller.language.dependencies import OBJECTS, SUBJECTS
from reteller.language.parsing.ends import end_of_part, ends_range
from reteller.language.parsing.outline import BINDING, DEGREE, TIMING, Outline
from reteller.language.tokens import NUMBER, TIME
from reteller.language.words import BE, ENGLISH

INCOMPLETE = BE | frozenset(ENGLISH["incomplete"].split())


def is_awaited(outline: Outline, host: Clause, place: int) -> bool:
    """Whatever follows "was", "came" or "of" completes it, as a note does its label."""
    sentence, before = outline.sentence, place - 1
    while sentence.word(before) in DEGREE or sentence.word(before) in ("not", "also"):
        before -= 1
    return (
        (sentence.word(before) in INCOMPLETE and sentence.tag(before) != "POS")
        or (outline.is_a_preposition(before) and place not in outline.pauses)
        or outline.is_a_joint(place - 1)
        or (not sentence.subject(host) and ":" in sentence.words[place : host.end])
    )


def is_a_link(outline: Outline, place: int) -> bool:
    return outline.sentence.tag(place).startswith(("IN", "W"))


def kind_of(outline: Outline, host: Clause, lead: int) -> Kind | None:
    sentence, first = outline.sentence, outline.after_joint(lead)
    head, is_paused = outline.head_at(first), lead in outline.pauses
    relation, governor = sentence.relation(head), sentence.governor(head)
    if governor is None or governor > head:  # it may belong to the words that follow
        sides = (range(host.start, lead), range(first, end_of_part(outline, host, first)))
        are_notes = not sentence.subject(host) and all(outline.has(side, NUMBER) for side in sides)
        return Kind.ADDITION if is_paused and (are_notes or sentence.word(lead) == ";") else None
    if relation == "conj" or outline.is_a_conjunction(first - 1):
        return _kind_of_conjunct(outline, host, lead) if lead < first else None
    is_an_object = relation in OBJECTS and (not is_paused or governor + 1 in outline.pauses)
    if relation in SUBJECTS or is_an_object or outline.extent(head).start < first:
        return None
    if kind := _kind_of_clause(outline, first, is_paused=is_paused):
        return kind
    if is_paused:
        ends_a_date = len(outline.extent(head)) == 1 and sentence.tag(head) == TIME
        return None if ends_a_date else Kind.ADDITION
    is_a_purpose = relation == "advcl" and sentence.tag(first) == "TO"
    is_loose = (is_a_purpose or relation == "prep") and not _is_bound(outline, host, head, governor)
    return Kind.PHRASE if is_loose and _follows_enough(outline, head, governor) else None


def _kind_of_conjunct(outline: Outline, host: Clause, lead: int) -> Kind | None:
    """One that can go, though it couldn't take the place of the first."""
    sentence, first = outline.sentence, outline.after_joint(lead)
    head, conjunction = outline.head_at(first), sentence.word(first - 1)
    if sentence.has_a_tense(head) and outline.subject_of(head) is not None:
        return Kind.DEPENDENT
    is_a_pair = not {"between", "both", "either"}.isdisjoint(sentence.words[host.start : lead])
    if lead not in outline.pauses and (is_a_pair or conjunction in ("or", "nor")):
        return None
    has_own_verb = outline.is_a_verb(head) and lead - 1 != sentence.governor(head)
    is_a_remark = host.kind is Kind.ADDITION and sentence.tag(first) in ("DT", "PRP$", "RB", "IN")
    is_free = conjunction in ("so", "but") or (conjunction == "and" and has_own_verb) or is_a_remark
    end = max(outline.extent(head).stop, end_of_part(outline, host, first))
    return Kind.ADDITION if is_free or outline.has(range(first, end), NUMBER) else None


def _kind_of_clause(outline: Outline, first: int, *, is_paused: bool) -> Kind | None:
    sentence, tree, head = outline.sentence, outline.tree, outline.head_at(first)
    relation, is_timed = sentence.relation(head), sentence.word(first) in TIMING
    if relation in ("relcl", "advcl") and sentence.has_a_tense(head):
        noun = sentence.governor(head) or 0
        # "the shop that grew" is no shop in particular without its clause.
        pointers = {sentence.word(i) for i in (noun, *tree.dependents(noun, "det"))}
        is_needed = sentence.word(first) in BINDING or not pointers.isdisjoint(("the", "those"))
        is_free = is_paused or (is_a_link(outline, first) and not is_needed)
        return Kind.DEPENDENT if is_free else None
    verbs = tree.dependents(head, "pcomp") if is_timed and relation == "prep" else [head]
    if any(sentence.tag(verb) == "VBG" and outline.subject_of(verb) is None for verb in verbs):
        return Kind.PARTICIPLE if is_paused or is_timed or relation == "advcl" else None
    return Kind.DEPENDENT if is_timed and relation in ("prep", "advcl") else None


def _is_bound(outline: Outline, host: Clause, head: int, governor: int) -> bool:
    """Whether a phrase is needed by the words before it."""
    sentence, word = outline.sentence, outline.sentence.word(head)
    objects = outline.tree.dependents(governor, "dobj") if word in ("to", "into", "as") else []
    above = (place for place in outline.tree.lineage(head) if place >= host.start)
    return (
        word in BINDING
        or ends_range(outline, host.start, head)
        or sentence.word(head - 1) == sentence.word(head + 1)  # "year on year"
        or (word == "for" and sentence.tag(head - 1) == sentence.tag(head + 1) == NUMBER)
        or (host.kind is Kind.ADDITION and head == host.start + 1)  # ", $5 over budget"
        or any(not outline.has(outline.extent(i), NUMBER) for i in objects)  # "took the sum to 4"
        or any(sentence.relation(place) in SUBJECTS for place in above)
    )


def _follows_enough(outline: Outline, head: int, governor: int) -> bool:
    """After a whole noun phrase any phrase can go. After "fell" or "second", only some can."""
    sentence, before = outline.sentence, outline.extent(head).start - 1
    word, is_of_a_time = sentence.word(head), sentence.tag(head + 1) == TIME
    is_when = word in ("during", "throughout") or (word in ("in", "over") and is_of_a_time)
    is_how_much = word in ("at", "with") and before in outline.tree.dependents(governor, *OBJECTS)
    return (
        sentence.tag(before).startswith(("NN", NUMBER, "-RRB-"))
        or sentence.relation(before) == "pobj"
        or (outline.is_a_verb(governor) and (is_when or is_how_much))
    )
