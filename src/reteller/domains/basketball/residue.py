"""What is left of an example's sentence once its claims are read: plain words, or faults."""

from __future__ import annotations

from reteller.domains.basketball.lexicon import CONTRASTS, CUES, IDIOMS, PLAIN
from reteller.domains.basketball.line import Line
from reteller.language.clauses import Clause, Kind

EVENT = "the box score doesn't tell of this"
NEEDS_A_CLAIM = (Kind.PREDICATE, Kind.DEPENDENT, Kind.PARTICIPLE, Kind.COMPARISON, Kind.ITEM)


def find_residue(line: Line) -> None:
    sentence, passage = line.sentence, line.passage
    line.read.update(i for start, end, _ in IDIOMS.find(sentence.words) for i in range(start, end))
    for place, token in enumerate(sentence.tokens):
        if (
            (token.is_word or token.tag == "POS")
            and place not in line.read
            and not _is_plain(line, place)
        ):
            passage.fault(token.span, EVENT)
    for clause in sentence.root.walk():
        if _is_occasional(line, clause):
            passage.fault(sentence.span_of(clause.places), EVENT, clause)


def _is_plain(line: Line, place: int) -> bool:
    sentence, word = line.sentence, line.sentence.word(place)
    if CUES["times_of_day"].at(sentence.words, place) and sentence.word(place - 1).endswith("day"):
        return False
    if word in ("just", "only"):  # they judge the figure
        return False
    if word in ("'s", "'"):  # not the "'s" of "he's played", nor a stray one before a verb
        return (
            place - 1 in line.names
            and not sentence.tokens[min(place + 1, len(line.clauses) - 1)].is_finite
        )
    if word == "one":  # "in this one", but not "up by one"
        return sentence.word(place - 1) in ("this", "that")
    if word == "it":  # "it was Voss who" can't do without its second half
        return not (sentence.word(place + 1) == "was" and place + 2 in line.names)
    if word == "both" and place - 1 in line.people:
        return len(set(line.subject(place))) > 1
    if word.startswith("combin"):  # where one player is left, no one is combined with
        return len(set(line.subject(place))) > 1 or any(
            told.owner.is_team for told in line.figures.values()
        )
    return word in PLAIN or (word in CONTRASTS and place < line.clauses[place].start)


def _is_occasional(line: Line, clause: Clause) -> bool:
    passage, parent = line.passage, clause.parent
    if clause.kind is Kind.CAUSE or (not parent and not passage.is_backed(clause)):
        return True
    if passage.is_backed(clause) or clause.kind not in NEEDS_A_CLAIM:
        return False
    is_in_subject = clause.kind is Kind.ITEM and parent is not None and parent.kind is Kind.CLAUSE
    return not is_in_subject
