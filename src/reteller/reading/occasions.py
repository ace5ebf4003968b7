"""Tell standing text, which is true of every period, from text that was true of one occasion.

The test is grammatical where it can be: a clause that no claim backs is occasional if it tells of
the past or the future, explains, judges, or points to "now". In doubt, it is occasional.
"""

from __future__ import annotations

from collections.abc import Iterable

from reteller.documents.document import Part
from reteller.language.clauses import Clause, Kind
from reteller.language.numbers import read_ordinal
from reteller.language.segments import BE
from reteller.language.words import stem
from reteller.reading.move_wording import to_be
from reteller.reading.scene import Scene
from reteller.statements.claim import Fault
from reteller.statements.vocabulary import CONTINUITY, CUE_STEMS, DEFINING, DESCRIBING, OCCASIONS

TRAILING = (Kind.DEPENDENT, Kind.OPENER, Kind.ADDITION, Kind.PHRASE, Kind.ASIDE)
RECURRING = ("straight", "consecutive", "row", "again", "since")
STATES = ("JJ", "RB", "VBN", "IN")  # after "is": how something is, not what it is
CAUSE = "a table doesn't give causes"
OF_OLD_FIGURES = "it was said of the old figures"
EVENT = "the table doesn't tell of this"


def find_occasional(scene: Scene, unread: Iterable[range]) -> None:
    """`unread` are the directions and superlatives for which no cells were found."""
    passage, sentence = scene.passage, scene.sentence
    is_heading = passage.block.part is not Part.PARAGRAPH or not any(
        t.is_finite for t in sentence.tokens
    )
    is_report = passage.is_backed(sentence.root) or bool(passage.faults)
    unread = list(unread)
    if is_heading and not is_report:  # "Growth" and "Top sellers" are titles; "Sales up" is news
        unread = [
            places
            for places in unread
            if places[0] and not sentence.tag(places[0]).startswith("NN")
        ]
    for clause in sentence.root.walk() if is_report or passage.block.part is Part.PARAGRAPH else ():
        if reason := _reason(scene, clause, unread, is_report=is_report):
            shown = (
                clause.parent
                if clause.parent
                and clause.parent.series(clause.kind) == [clause]
                and clause.kind is Kind.PREDICATE
                else clause
            )
            passage.fault(sentence.span_of(range(shown.start, shown.end)), reason, clause)
    for start, end, _ in OCCASIONS["verdicts"].find(sentence.words):
        if sentence.word(start - 1) in (*BE, "in", "remains", "remained", "stayed"):
            passage.fault(sentence.span_of(range(start, end)), EVENT)
    if is_report or is_heading:
        for places in unread:
            passage.fault(sentence.span_of(places), f"no cells bear out “{scene.text(places)}”")
        _find_judgements(scene)
        _find_history(scene)


def is_timeless(scene: Scene) -> bool:
    """A sentence in the present tense that gives no figure of the table."""
    tags = {token.tag for token in scene.sentence.tokens}
    return not scene.facts and "VBD" not in tags and not tags.isdisjoint(("VBZ", "VBP"))


def defines(scene: Scene, place: int) -> bool:
    """Whether a figure is part of a definition: "a large order means one over $500"."""
    if not is_timeless(scene) or scene.mentions.periods:
        return False
    is_in_words = scene.mentions.figures[place].text.isalpha() and not scene.mentions.names
    clause = scene.context.clauses[place]
    predicates = [clause.around(Kind.PREDICATE), *clause.series(Kind.PREDICATE)]
    return is_in_words or any(_describes(scene, predicate, DEFINING) for predicate in predicates)


def _reason(scene: Scene, clause: Clause, unread: list[range], *, is_report: bool) -> str | None:
    sentence = scene.sentence
    if clause.kind is Kind.CAUSE:
        return CAUSE if is_report or _is_past(scene, clause) else None
    if clause.kind is Kind.PREDICATE and _explains(scene, clause):
        return CAUSE
    if scene.passage.is_backed(clause) or not any(
        token.is_finite or is_report for token in sentence.tokens
    ):
        return None
    if clause.kind is Kind.PREDICATE:
        holder = clause.parent or clause
        if holder.kind is Kind.PARTICIPLE:
            return EVENT if is_report and not _describes(scene, clause) else None
        is_carrier = holder.series(Kind.PREDICATE) == [clause] and scene.passage.is_backed(holder)
        return (
            None
            if is_carrier and _only_links(scene, clause)
            else _of_predicate(scene, clause, unread)
        )
    if not is_report:
        return None
    if clause.kind is Kind.PHRASE and _is_a_venue(scene, clause):
        return "the table doesn't give this place"
    return EVENT if clause.kind in TRAILING and _tells_a_story(scene, clause) else None


def _tells_a_story(scene: Scene, clause: Clause) -> bool:
    """ "after a slow start", "their third straight", but not "before tax" or "since 2019"."""
    sentence = scene.sentence
    words = set(sentence.words[clause.start : clause.end])
    if any(place in clause.places for place in scene.mentions.periods) or words & {"tax", "taxes"}:
        return False
    connective = sentence.word(clause.lead + (sentence.word(clause.lead) == ","))
    return connective in ("after", "before", "when", "while") or not words.isdisjoint(RECURRING)


def _explains(scene: Scene, predicate: Clause) -> bool:
    """ "was mainly due to", "reflects": the verb itself gives a cause."""
    words = [scene.sentence.words[place] for place in predicate.own_places[:5]]
    return any(OCCASIONS["explaining"].find(words))


def _only_links(scene: Scene, predicate: Clause) -> bool:
    """ "300 people came": the figure is in the subject, and the verb adds next to nothing."""
    places = [i for i in predicate.own_places if i not in scene.mentions.periods]
    return (
        sum(scene.sentence.tokens[i].is_noun and i not in scene.mentions.names for i in places) <= 4
    )


def _of_predicate(scene: Scene, predicate: Clause, unread: list[range]) -> str | None:
    sentence = scene.sentence
    places = [
        *sentence.subject(predicate),
        *(i for i in predicate.places if scene.context.clauses[i].kind is not Kind.CAUSE),
    ]
    words = [sentence.words[place] for place in places]
    if _describes(scene, predicate):
        return None
    if _is_past(scene, predicate) or any(OCCASIONS["now"].find(words)):
        return EVENT
    own = predicate.own_places
    is_under_way = any(sentence.tag(i) == "VBG" and sentence.word(i - 1) in BE for i in own)
    is_ahead = any(sentence.word(i) in ("will", "'ll") for i in own)
    is_about_a_row = any(place in scene.mentions.names for place in places)
    is_dated = any(
        not m.is_weekday for place, m in scene.mentions.periods.items() if place in places
    )
    judges = any(OCCASIONS["judging"].find(words)) or any(found[0] in places for found in unread)
    is_state = sentence.word(predicate.start) in BE and sentence.tag(predicate.start + 1) in STATES
    has_subject = bool(sentence.subject(predicate))
    if has_subject and (
        is_under_way or is_ahead or is_dated or (is_about_a_row and (judges or is_state))
    ):
        return EVENT
    return EVENT if judges and is_state else None


def _describes(scene: Scene, predicate: Clause, verbs_that_do: frozenset[str] = DESCRIBING) -> bool:
    """ "shows", "are rounded", "were compiled", but not "showed" or "included"."""
    sentence = scene.sentence
    verbs = [i for i in predicate.own_places[:5] if sentence.tag(i).startswith("VB")]
    return any(stem(sentence.words[i]) in verbs_that_do and sentence.tag(i) != "VBD" for i in verbs)


def _is_past(scene: Scene, clause: Clause) -> bool:
    sentence = scene.sentence
    places = clause.around(Kind.PREDICATE).own_places[:4]
    is_perfect = any(
        sentence.word(i) in ("has", "have", "'ve")
        and "VBN" in (sentence.tag(i + 1), sentence.tag(i + 2))
        for i in places
    )
    return is_perfect or any(sentence.tag(place) == "VBD" for place in places)


def _is_a_venue(scene: Scene, phrase: Clause) -> bool:
    sentence = scene.sentence
    span = sentence.span_of(range(phrase.start, phrase.end))
    return sentence.word(phrase.start) == "at" and any(map(span.holds, scene.passage.strangers))


def _find_judgements(scene: Scene) -> None:
    """ "a strong 5% rise" loses its adjective, and "a weak month" its clause."""
    sentence = scene.sentence
    for start, end, word in OCCASIONS["judging"].find(sentence.words):
        places = range(start, end)
        if sentence.tag(start) != "JJ" or scene.index.knows(stem(word)):
            continue
        is_attribute = sentence.tag(end).startswith(("NN", "CD", "JJ"))
        spare = scene.sentence.gap(places) if is_attribute else None
        reason = f"“{word}” judges the old figures"
        scene.passage.faults.append(
            Fault(sentence.span_of(places), scene.context.clauses[start], reason, spare)
        )


def _find_history(scene: Scene) -> None:
    """ "again", "overtook" and "for a third month in a row" were true of the old figures."""
    sentence, clauses = scene.sentence, scene.context.clauses
    for start, end, _ in OCCASIONS["happenings"].find(sentence.words):
        scene.passage.fault(sentence.span_of(range(start, end)), EVENT)
    found = [
        (range(start, end), instead) for start, end, instead in CONTINUITY.find(sentence.words)
    ]
    for place, word in enumerate(sentence.words):
        if word in ("just", "only") and place + 1 in scene.mentions.figures:
            found.append((range(place, place + 1), ""))
        if (
            read_ordinal(word)
            and sentence.word(place - 2) == "for"
            and not scene.is_claimed(range(place, place + 1))
        ):
            found += [(range(place - 2, end), "") for end in _end_of_a_run(sentence.words, place)]
    for places, instead in found:
        if not places[0] and sentence.word(places.stop) == ",":
            places = range(places.stop + 1)
        span = sentence.span_of(places)
        instead = to_be(scene, places[0], is_past=True) if instead == "was" else instead
        if not scene.is_claimed(places):
            spare = span if instead else sentence.gap(places)
            scene.passage.faults.append(
                Fault(span, clauses[places[0]], OF_OLD_FIGURES, spare, instead)
            )


def _end_of_a_run(words: list[str], ordinal: int) -> list[int]:
    """Of "third straight month" or "third month in a row"."""
    ends = [
        i + 1
        for i in range(ordinal + 1, min(ordinal + 3, len(words)))
        if stem(words[i]) in CUE_STEMS["durations"] | {"quarter", "tim"}
    ]
    return [
        end
        + 3 * (words[end : end + 3] == ["in", "a", "row"])
        + (words[end : end + 1] == ["running"])
        for end in ends[:1]
    ]
