"""Add the parts that a subject or a predicate can do without."""

from __future__ import annotations

from reteller.language.clauses import SERIAL, Clause, Kind
from reteller.language.parsing.ends import end_of_part, end_of_phrase
from reteller.language.parsing.kinds import is_a_link, is_awaited, kind_of
from reteller.language.parsing.lists import add_brackets, add_items
from reteller.language.parsing.outline import Outline
from reteller.language.parsing.predicates import add_predicates

WHOLE = (Kind.SENTENCE, Kind.CAUSE, Kind.OPENER, Kind.ASIDE)  # only brackets come out of these
VERBAL = (Kind.DEPENDENT, Kind.PARTICIPLE)


def add_parts(outline: Outline) -> None:
    """From left to right, so that a part is there before those within it."""
    root, brackets = outline.sentence.root, {pair.start: pair for pair in outline.brackets}
    for place in outline.body:
        host = root.innermost(place)
        if place in brackets:
            add_brackets(outline, host, brackets[place])
        if place in outline.bracketed or host.kind in WHOLE or not host.start <= place < host.end:
            continue
        if host.series(Kind.PREDICATE):
            _add_interruption(outline, host, place)
        elif place > host.start and not is_awaited(outline, host, place):
            _add_part(outline, host, place)
        if (host := root.innermost(place)).start <= place and host.kind not in WHOLE:
            add_items(outline, host, place)
    for host in root.walk():
        _close_children(outline, host)


def _add_interruption(outline: Outline, host: Clause, place: int) -> None:
    """Between a subject and its verb. Without commas, words there narrow the subject."""
    end = host.series(Kind.PREDICATE)[0].start - 1
    is_set_off = host.subject.start < place < end - 1 and {place, end} <= outline.pauses
    is_in_a_label = ":" in outline.sentence.words[place : end + 1]
    if is_set_off and not is_in_a_label and outline.fits(host, range(place, end + 1)):
        host.add(Kind.ASIDE, place, place + 1, end, closed=True)


def _add_part(outline: Outline, host: Clause, lead: int) -> None:
    first = outline.after_joint(lead)
    if first >= host.end:
        return
    start, kind = outline.connective(first) or (first, kind_of(outline, host, lead))
    if kind is None:
        return
    start += kind in VERBAL and is_a_link(outline, first)
    if kind is Kind.PHRASE:
        end = end_of_phrase(outline, host, start)
    else:
        end = end_of_part(outline, host, start, is_a_cause=kind is Kind.CAUSE)
    if start < end and outline.fits(host, range(lead, end)):
        part, head = host.add(kind, lead, start, end), outline.head_at(first)
        heads = (i for i in (head, *outline.tree.dependents(head, "pcomp")) if start <= i < end)
        verb = next(filter(outline.is_a_verb, heads), None)
        if kind in VERBAL and verb is not None:
            add_predicates(outline, part, verb, start)


def _close_children(outline: Outline, host: Clause) -> None:
    """The second comma of ", however," goes with it, unless another part needs that comma."""
    word = outline.sentence.word
    set_off = [part for part in host.children if part.lead in outline.pauses]
    for part in (part for part in set_off if part.kind not in SERIAL and part.end < host.end - 1):
        is_shared = any(part.end == other.lead or part.lead == other.end for other in set_off)
        is_paired = word(part.end) == word(part.lead) and not outline.is_a_conjunction(part.end + 1)
        part.closed |= is_paired and not is_shared
