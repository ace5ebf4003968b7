"""What is left of an example's sentence once its claims are read: plain words, or faults."""

from __future__ import annotations

from reteller.documents.document import Part
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import (
    ASSERTING,
    CUES,
    IDIOMS,
    PLAIN,
    PLAIN_WORDS,
    REPORTING,
    RULES,
    TOPICS,
)
from reteller.domains.game import WINNER
from reteller.domains.telling import Place
from reteller.inference.annotator import NEUTRAL
from reteller.language.clauses import Clause, Kind
from reteller.reading.annotation import Marks
from reteller.writing.repair.grammar import CONTRASTS, REASONS

EVENT = "the box score doesn't tell of this"
NEEDS_A_CLAIM = (Kind.PREDICATE, Kind.DEPENDENT, Kind.PARTICIPLE, Kind.COMPARISON, Kind.ITEM)
TAKE_A_PARTICLE = ("knock", "pull", "bring", "haul", "snatch", "take", "swat", "throw")
SURELY_NEUTRAL = 0.8  # the annotator's chance that a verb asserts nothing


def account_for(line: Line) -> None:
    sentence, passage = line.sentence, line.passage
    line.read.update(i for start, end, _ in IDIOMS.find(sentence.words) for i in range(start, end))
    if line.place is not Place.BODY and _is_a_head(line):
        return
    if line.gives_the_result:
        _read_its_links(line)
    untested = [m[:2] for m in RULES.predicates.find(sentence.words) if m[1] > m[0] + 1]
    for start, end in [*untested, *(found[:2] for found in ASSERTING.find(sentence.words))]:
        is_unread = line.read.isdisjoint(range(start, end))
        if is_unread and not (end in line.figures and sentence.word(start) in REPORTING):
            line.fault(range(start, end), EVENT)
    for place, token in enumerate(sentence.tokens):
        is_a_word = token.is_word or token.tag == "POS" or token.text in '"“”'
        if is_a_word and place not in line.read and not _is_plain(line, place):
            passage.fault(token.span, EVENT)
    for clause in sentence.root.walk():
        if _is_occasional(line, clause):
            passage.fault(sentence.span_of(clause.places), EVENT, clause)


def _read_its_links(line: Line) -> None:
    """Words that only say who won hold of any game, since the winner takes the winner's part."""
    for team in line.among(sorted(line.names), is_team=True)[:1]:
        cue = CUES["of_a_win" if team.side == WINNER else "of_a_loss"]
        line.read.update(i for own, _ in line.find(cue, range(len(line.clauses))) for i in own)


def _is_a_head(line: Line) -> bool:
    """One that would stand over any game: "How it happened", or a page's header."""
    words = line.sentence.words
    if line.people or line.passage.claims or any(c.isdigit() for word in words for c in word):
        return False
    if line.passage.block.part is Part.MARGIN or line.has("heads", range(len(words))):
        return True
    named = {i for places, _ in line.find(TOPICS, range(len(words))) for i in places}
    is_neutral = all(i in named or w in PLAIN or not w.isalpha() for i, w in enumerate(words))
    is_shouted = line.said(range(len(words))).isupper() and line.place is Place.LABEL
    return is_neutral or (is_shouted and not any(RULES.predicates.find(words)))


def _is_plain(line: Line, place: int) -> bool:
    sentence, word = line.sentence, line.sentence.word(place)
    if CUES["times_of_day"].at(sentence.words, place) and sentence.word(place - 1).endswith("day"):
        return False
    if word in ("'s", "'"):  # not the "'s" of "he's played", nor a stray one before a verb
        is_owned = place - 1 in line.read or sentence.word(place - 1) == "team"
        return is_owned and sentence.tag(place + 1) not in ("VBD", "VBZ", "VBN", "VBG")
    if word in ("down", "away"):  # "pulled down", but not "went down"
        return REPORTING.get(sentence.word(place - 1)) in TAKE_A_PARTICLE
    if word in ("after", "did", "mark"):
        return _only_leads_to_a_figure(line, place)
    if word == "one":  # "in this one", but not "up by one"
        return sentence.word(place - 1) in ("this", "that")
    if word == "it":  # "it was Voss who" can't do without its second half
        return not (sentence.word(place + 1) == "was" and place + 2 in line.names)
    if word in ("both", "each") or CUES["groups"].at(sentence.words, place):
        return _is_of_several(line, place)
    if word in REASONS:  # it will be "and", which needs a clause on each side
        clause = line.clauses[place]
        is_second = any(token.is_finite for token in sentence.tokens[:place])
        has_a_verb = any(token.is_finite for token in sentence.tokens[place : clause.end])
        return place < clause.start and is_second and has_a_verb
    if word in (*CONTRASTS, "whereas"):
        return place < line.clauses[place].start
    if word in REPORTING and word == REPORTING[word] and word not in PLAIN_WORDS:
        return sentence.tag(place).startswith("VB")  # and not "a force"
    return word in PLAIN or _reports_a_figure(line, place)


def _only_leads_to_a_figure(line: Line, place: int) -> bool:
    """ "led the way after scoring 20", "did add two assists", "a 3-for-5 mark"."""
    sentence = line.sentence
    if sentence.word(place) == "mark":
        return sentence.word(place - 1) in ("percent", "%") or place - 1 in line.figures
    is_reported = sentence.word(place + 1) in REPORTING and sentence.tag(place + 1) in ("VB", "VBG")
    return is_reported and not line.figures.keys().isdisjoint((place + 2, place + 3))


def _is_of_several(line: Line, place: int) -> bool:
    named = line.among(line.reach(place), is_team=False)
    return len(named) == (3 if line.sentence.word(place) == "trio" else 2)


def _reports_a_figure(line: Line, verb: int) -> bool:
    """A verb that no list has stays if it only leads to a player's count: "splashed 12 points"."""
    sentence = line.sentence
    told = line.figures.get(verb + 1 + (sentence.tag(verb + 1) == "RP"))
    if not told or told.owner.is_team or sentence.tag(verb) not in ("VBD", "VBG"):
        return False
    if any(line.has(cue, [verb]) for cue in ("conceding", "elsewhere", "wanting")):
        return False
    marks = Marks(line.text.document.prose, sentence)
    return marks.chance(range(verb, verb + 1), (NEUTRAL,)) > SURELY_NEUTRAL


def _is_occasional(line: Line, clause: Clause) -> bool:
    passage, parent = line.passage, clause.parent
    if clause.kind is Kind.CAUSE:
        return not passage.is_claimed(line.sentence.span_of(range(clause.lead, clause.start + 1)))
    if not parent:
        return not passage.is_backed(clause)
    if passage.is_backed(clause) or clause.kind not in NEEDS_A_CLAIM:
        return False
    words = [i for i in clause.places if line.sentence.tokens[i].is_word]
    has_a_verb = any(line.sentence.tag(i)[:2] == "VB" for i in words)
    is_a_bare_item = clause.kind is Kind.ITEM and len(words) == 1  # "20 points and defense"
    if line.read.issuperset(words) and not has_a_verb and not is_a_bare_item:
        return False  # "after one quarter"
    is_an_opponent = clause.kind is Kind.COMPARISON and line.gives_the_result
    return not ((clause.kind is Kind.ITEM or is_an_opponent) and line.among(clause.places))
