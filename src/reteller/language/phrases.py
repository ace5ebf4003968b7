"""The last step of parsing: brackets, and the prepositional phrases that trail a clause."""

from __future__ import annotations

from itertools import pairwise

from reteller.language.clauses import Clause, Kind, Sentence
from reteller.language.segments import brackets
from reteller.language.tokens import NUMBER, TIME

# These tie their phrase too tightly to the word before for it to be cut.
BINDING = frozenset(["of", "than", "per", "that", "about", "around", "like", "out", "if"])
HOSTS = (Kind.PREDICATE, Kind.ITEM, Kind.ADDITION, Kind.COMPARISON)


def add_asides(sentence: Sentence) -> None:
    for pair in brackets(sentence.tokens):
        host = sentence.root.innermost(pair[0])
        inside = all(sentence.root.innermost(place) is host for place in pair)
        if len(pair) < 3 or not inside or pair[0] <= host.start:
            continue
        aside = host.add(Kind.ASIDE, pair[0], pair[1], pair[-1], closed=True)
        commas = [place for place in pair if sentence.word(place) in (",", ";")]
        members = list(pairwise([pair[0], *commas, pair[-1]]))
        if commas and all(sentence.tag(lead + 1) == NUMBER for lead, _ in members):
            for lead, end in members:
                aside.add(Kind.ITEM, max(lead, pair[1]), lead + 1, end)


def add_phrases(sentence: Sentence) -> None:
    for clause in [clause for clause in sentence.root.walk() if clause.kind in HOSTS]:
        starts = _phrase_starts(sentence, clause)
        if not starts:
            continue
        parts = [c.lead for c in clause.children if c.kind is not Kind.ASIDE and c.lead > starts[0]]
        end = min(parts, default=clause.end)
        starts = [start for start in starts if start < end]
        host = clause
        if clause.parent and _tail_is_shared(sentence, clause) and end == clause.end:
            host, clause.end = clause.parent, starts[0]
        asides = [child for child in clause.children if starts[0] <= child.lead < end]
        clause.children = [child for child in clause.children if child not in asides]
        _chain(sentence, host, [*starts, end])
        for aside in asides:
            aside.parent = host.innermost(aside.lead)
            aside.parent.children.append(aside)


def _phrase_starts(sentence: Sentence, clause: Clause) -> list[int]:
    starts, awaits_to = [], False
    for place in clause.own_places:
        word, before = sentence.word(place), sentence.tag(place - 1)
        ends_object = (
            before.startswith(("NN", NUMBER, "-RRB-")) or sentence.word(place - 1) == "shooting"
        )
        opens = sentence.tag(place) in ("IN", "TO") and word not in BINDING
        joins_figures = before == NUMBER == sentence.tag(place + 1) and word == "for"
        if place > clause.start and opens and ends_object and not awaits_to and not joins_figures:
            starts.append(place)
        # "from $3 in 2023 to $4" is one piece.
        later = sentence.words[place : clause.end]
        awaits_to = (awaits_to and word != "to") or (word == "from" and "to" in later)
    return starts


def _tail_is_shared(sentence: Sentence, clause: Clause) -> bool:
    """In "5 points and 2 assists in 30 minutes" the minutes belong to the list, not the assists."""
    if clause.kind is not Kind.ITEM or not clause.parent:
        return False
    *others, last = clause.parent.series(Kind.ITEM)
    return clause is last and not any(other.series(Kind.PHRASE) for other in others)


def _chain(sentence: Sentence, host: Clause, bounds: list[int]) -> None:
    """A phrase with a figure or a time stands by itself; any other may lean on the one before."""
    previous = host
    for start, end in pairwise(bounds):
        stands = any(sentence.tag(place) in (NUMBER, TIME) for place in range(start, end))
        infinitive = sentence.tag(previous.start + 1) == "VB" and previous is not host
        leans = not stands or infinitive
        previous = (previous if leans else host).add(Kind.PHRASE, start, start, end)
