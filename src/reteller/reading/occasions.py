"""Find what a sentence tells of one occasion: a cause, an event, a place or an outlook.

A sentence without figures is judged whole, by a fitted model. In one with figures, a clause that
no statement backs is occasional if it tells of the past or the future, explains, or points to now.
"""

from __future__ import annotations

from reteller.documents.document import Part
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Span
from reteller.language.words import BE, stem
from reteller.reading.assertions import PERIOD_NOUNS, unread_words
from reteller.reading.scene import Scene
from reteller.statements.account import CAUSE, EVENT, Fixed
from reteller.statements.claims import Fault, Passage
from reteller.statements.date import Date
from reteller.statements.name import Name
from reteller.statements.proportion import Proportion
from reteller.statements.selection import Count
from reteller.statements.vocabulary import DESCRIBING, OCCASIONS

TRAILING = (Kind.DEPENDENT, Kind.OPENER, Kind.ADDITION, Kind.PHRASE, Kind.ASIDE)
RECURRING = ("straight", "consecutive", "row", "again", "since")
STATES = ("JJ", "RB", "VBN", "IN")  # after "is": how something is, not what it is


def is_kept(scene: Scene) -> bool:
    """Of a sentence that no statement backs. One that speaks to a ranked row goes with that row."""
    line = scene.line
    is_a_label = line.block.part is not Part.PARAGRAPH or (line.is_a_title and not scene.faults)
    is_addressed = any(own.shape == "first name" for own in scene.of_kind(Name))
    is_only_dated = (
        not line.has_a_verb
        and bool(scene.of_kind(Date))
        and not unread_words(scene)
        and len(line.clauses) < 10
    )
    is_a_number = line.opens_its_block and len(line.clauses) == 2 and 0 in line.figures  # "1."
    predicates = [own for own in scene.sentence.root.walk() if own.kind is Kind.PREDICATE]
    # "The chart shows sales from 2014 to 2018" stays, and its dates move.
    is_of_us = scene.sentence.word(0) in ("we", "i")
    describes = not (line.has_a_past_verb or is_of_us or scene.faults) and any(
        _describes(scene, p) for p in predicates[:1]
    )
    return any([line.is_standing, is_a_label, is_addressed, is_only_dated, is_a_number, describes])


def reason_for(scene: Scene) -> str:
    return CAUSE if any(OCCASIONS["explaining"].find(scene.sentence.words)) else EVENT


def find_occasional(scene: Scene, passage: Passage, unread: list[range]) -> None:
    """`unread` are the words that assert something for which no cells were found."""
    sentence = scene.sentence
    for clause in sentence.root.walk():
        if reason := _reason(scene, passage, clause, unread):
            parent = clause.parent
            is_its_all = (
                clause.kind is Kind.PREDICATE and parent and parent.series(clause.kind) == [clause]
            )
            shown = parent if parent and is_its_all else clause
            span = sentence.span_of(range(shown.start, shown.end))
            scene.faults.append(Fault(span, clause, reason))


def _reason(scene: Scene, passage: Passage, clause: Clause, unread: list[range]) -> str | None:
    span = scene.span(range(clause.start, max(clause.end, clause.start + 1)))
    if clause.kind is Kind.CAUSE or (clause.kind is Kind.PREDICATE and _explains(scene, clause)):
        return CAUSE
    told = (own for own in scene.statements if not isinstance(own, Name | Date | Fixed))
    spans = (part for own in told for part in vars(own).values() if isinstance(part, Span))
    if any(map(span.overlaps, spans)) or _is_part_of_a_figure(scene, clause):
        return None
    if clause.kind is Kind.PREDICATE:
        holder = clause.parent or clause
        if holder.kind is Kind.PARTICIPLE:
            return None if _describes(scene, clause) else EVENT
        subject = scene.sentence.subject(clause)
        shares = (own.words for own in scene.statements if isinstance(own, Count | Proportion))
        told_at = [*scene.facts, *(scene.sentence.place_of(words.start) for words in shares)]
        is_carrier = holder.kind is Kind.CLAUSE and any(at in subject for at in told_at)
        return (
            None
            if is_carrier and _only_links(scene, clause)
            else _of_predicate(scene, clause, unread)
        )
    if clause.kind is Kind.PHRASE and _is_a_venue(scene, passage, clause):
        return "the table doesn't give this place"
    if clause.kind is Kind.PHRASE and _is_an_occasion(scene, clause):
        return CAUSE
    return EVENT if clause.kind in TRAILING and _tells_a_story(scene, clause) else None


def _is_an_occasion(scene: Scene, phrase: Clause) -> bool:
    """ "jumped 8% on the spring campaign", but not "on the month" or "on last year"."""
    line, places = scene.line, range(phrase.start, phrase.end)
    nouns = [at for at in places if scene.sentence.tokens[at].is_noun]
    is_known = line.meant(places) or line.hints(places) or not scene.is_free(places)
    is_a_time = any(stem(scene.sentence.word(at)) in PERIOD_NOUNS for at in nouns[-1:])
    has_moved = any(
        not move.word.compares and move.places[0] < phrase.start for move in scene.moves
    )
    return (
        scene.sentence.word(phrase.start) == "on"
        and has_moved
        and len(nouns) > 1
        and not (is_known or is_a_time)
    )


def _is_part_of_a_figure(scene: Scene, clause: Clause) -> bool:
    """A clause that says what is counted: "3.6% hung up before we got to them"."""
    holder = clause.around(Kind.DEPENDENT, Kind.PHRASE)
    is_joined = holder.parent and scene.sentence.word(holder.lead) not in (",", ";", "(")
    opening = scene.sentence.word(holder.start)
    has_pronoun = opening in ("we", "they", "you") or scene.sentence.word(holder.lead) in (
        "whose",
        "that",
        "who",
        "where",
    )
    return bool(is_joined and holder.kind is Kind.DEPENDENT and has_pronoun and scene.facts)


def _tells_a_story(scene: Scene, clause: Clause) -> bool:
    """ "after a slow start", "their third straight", but not "before tax" or "since 2019"."""
    sentence = scene.sentence
    words = set(sentence.words[clause.start : clause.end])
    if any(place in clause.places for place in scene.line.periods) or words & {"tax", "taxes"}:
        return False
    connective = sentence.word(clause.lead + (sentence.word(clause.lead) == ","))
    is_timed = connective in ("after", "before", "when", "while")
    is_of_its_subject = clause.kind is Kind.DEPENDENT and sentence.word(clause.start) in (
        "we",
        "they",
        "it",
        "you",
    )
    return (is_timed and not is_of_its_subject) or not words.isdisjoint(RECURRING)


def _explains(scene: Scene, predicate: Clause) -> bool:
    """ "was mainly due to", "reflects": the verb itself gives a cause."""
    words = [scene.sentence.words[place] for place in predicate.own_places[:5]]
    return any(OCCASIONS["explaining"].find(words))


def _only_links(scene: Scene, predicate: Clause) -> bool:
    """ "300 people came": the figure is in the subject, and the verb adds next to nothing."""
    places = [i for i in predicate.own_places if i not in scene.line.periods]
    return sum(scene.sentence.tokens[i].is_noun and i not in scene.line.names for i in places) <= 4


def _of_predicate(scene: Scene, predicate: Clause, unread: list[range]) -> str | None:
    sentence = scene.sentence
    places = [
        *sentence.subject(predicate),
        *(i for i in predicate.places if scene.line.clauses[i].kind is not Kind.CAUSE),
    ]
    words = [sentence.words[place] for place in places]
    if _describes(scene, predicate):
        return None
    if _is_past(scene, predicate) or any(OCCASIONS["now"].find(words)):
        return EVENT
    own = predicate.own_places
    is_under_way = any(sentence.tag(i) == "VBG" and sentence.word(i - 1) in BE for i in own)
    is_ahead = any(sentence.word(i) in ("will", "'ll") for i in own)
    is_about_a_row = any(place in scene.line.names for place in places)
    is_dated = any(not m.is_weekday for place, m in scene.line.periods.items() if place in places)
    judges = any(OCCASIONS["judging"].find(words)) or any(found[0] in places for found in unread)
    is_state = sentence.word(predicate.start) in BE and sentence.tag(predicate.start + 1) in STATES
    has_subject = bool(sentence.subject(predicate))
    if has_subject and (
        is_under_way or is_ahead or is_dated or (is_about_a_row and (judges or is_state))
    ):
        return EVENT
    return EVENT if judges and is_state else None


def _describes(scene: Scene, predicate: Clause) -> bool:
    """ "shows", "are rounded", "were compiled", but not "showed" or "included"."""
    sentence = scene.sentence
    verbs = [i for i in predicate.own_places[:5] if sentence.tag(i).startswith("VB")]
    return any(stem(sentence.words[i]) in DESCRIBING and sentence.tag(i) != "VBD" for i in verbs)


def _is_past(scene: Scene, clause: Clause) -> bool:
    sentence = scene.sentence
    places = clause.around(Kind.PREDICATE).own_places[:4]
    is_perfect = any(
        sentence.word(i) in ("has", "have", "'ve")
        and "VBN" in (sentence.tag(i + 1), sentence.tag(i + 2))
        for i in places
    )
    return is_perfect or any(sentence.tag(place) == "VBD" for place in places)


def _is_a_venue(scene: Scene, passage: Passage, phrase: Clause) -> bool:
    sentence = scene.sentence
    span = sentence.span_of(range(phrase.start, phrase.end))
    return sentence.word(phrase.start) == "at" and any(map(span.holds, passage.strangers))
