"""The words that make a sentence of a phrase without a finite verb: "That was up 4%"."""

from __future__ import annotations

from reteller.inference.annotator import MOVING
from reteller.language.verbs import tagged
from reteller.language.words import FUNCTION_WORDS
from reteller.reading.line import Line
from reteller.rewriting.editing.joints import (
    DEEDS,
    DEGREES,
    REMARKS,
    RESULTS,
    Opening,
    be_before,
    head_to_the_end,
    is_a_plain_fact,
    is_framed,
    tense_before,
)
from reteller.statements.vocabulary import HEDGES, INTENSIFIERS


def open_participle(line: Line, joint: int) -> Opening | None:
    """ ", leaving £500" becomes "This left £500"."""
    sentence = line.sentence
    verb = joint + 1 + (sentence.word(joint + 1) in ("thus", "thereby"))
    is_a_result = sentence.word(joint) == "," and sentence.word(verb) in RESULTS
    if not is_a_result or head_to_the_end(sentence, joint + 1) != verb:
        return None
    goes_on = any(
        token.tag == "VBG" and sentence.relation(at) == "conj"
        for at, token in enumerate(sentence.tokens)
    )
    is_an_idiom = sentence.tag(verb + 1) in ("RB", "RP") or sentence.word(verb + 1) in (
        "into",
        "account",
    )
    # In "Councils got worse, taking 52 days" it is the councils that take them.
    is_the_subjects = _is_before_a_figure(line, verb) and sentence.word(verb) not in (
        "leaving",
        "representing",
    )
    if (
        goes_on
        or is_an_idiom
        or is_the_subjects
        or sentence.relation(verb) != "advcl"
        or not is_a_plain_fact(sentence, joint)
    ):
        return None
    return verb + 1, f"This {tagged(RESULTS[sentence.word(verb)], tense_before(sentence, joint))}"


def _is_before_a_figure(line: Line, place: int) -> bool:
    return (HEDGES.at(line.sentence.words, place + 1) or (place + 1,))[0] in line.figures


def open_absolute(line: Line, joint: int) -> Opening | None:
    """ ", with fares rising most" becomes "Fares rose most"."""
    sentence, start = line.sentence, joint + 2
    verbs = [at for at in range(start, len(sentence.tokens)) if sentence.tag(at).startswith("VB")]
    if sentence.words[joint:start] != [",", "with"] or len(verbs) != 1 or is_framed(line, joint):
        return None
    verb = verbs[0]
    has_a_subject = any(at >= start for at in sentence.tree.dependents(verb, "nsubj"))
    is_past = tense_before(sentence, joint) == "VBD" and is_a_plain_fact(sentence, joint)
    is_listed = "and" in sentence.words[start:] or "," in sentence.words[start:verb]
    if sentence.word(verb) not in DEEDS or not has_a_subject or not is_past or is_listed:
        return None
    return verb + 1, f"{line.text(range(start, verb))} {tagged(DEEDS[sentence.word(verb)], 'VBD')}"


def open_remark(line: Line, joint: int) -> Opening | None:
    """What lacks only "This was": a cause, a comparison with the figure before, or a rank."""
    sentence, start = line.sentence, joint + 1
    has_a_clause = any(
        token.is_finite
        and (sentence.relation(at) in ("conj", "ROOT", "parataxis") or sentence.word(at - 1) == ",")
        for at, token in enumerate(sentence.tokens[start:], start)
    )
    if sentence.word(joint) != "," or has_a_clause or not is_a_plain_fact(sentence, joint):
        return None
    at = start + (sentence.word(start) in DEGREES)
    be = be_before(sentence, joint)
    if REMARKS["causes"].at(sentence.words, at):
        return start, f"This {be}"
    if not _ends_with_a_figure(line, joint) or head_to_the_end(sentence, start) is None:
        return None
    if compared := REMARKS["comparisons"].at(sentence.words, start):
        return compared[0], "This compares with"
    # In "behind Leeds, the busiest branch" the remark is on Leeds.
    is_on_a_name = sentence.tag(joint - 1) in ("NNP", "NNPS") and sentence.tag(start) in (
        "DT",
        "PRP$",
    )
    is_its_own = _is_a_measure(line, start) and not is_on_a_name and sentence.word(0) != "that"
    return (start, f"That {be}") if is_its_own else None


def _ends_with_a_figure(line: Line, joint: int) -> bool:
    """Whether the last stretch has a level that "That" would be taken for, and no later figure."""
    figures = [place for place in line.figures if place < joint]
    if not figures or "," in line.sentence.words[figures[-1] : joint]:
        return False
    return line.sentence.word(figures[-1] - 1) not in ("from", "with", "against", "than")


def _is_a_measure(line: Line, start: int) -> bool:
    """ "up 4% on May", "a rise of £50", "the highest since 2009", "£300 more than planned"."""
    sentence = line.sentence
    start = (
        HEDGES.at(sentence.words, start) or INTENSIFIERS.at(sentence.words, start) or (start,)
    )[0]
    if REMARKS["measures"].at(sentence.words, start):
        return True
    if sentence.word(start) in ("the", "its", "their", "our"):
        return sentence.tag(start + 1) in ("JJS", "RBS") or line.marks.has(start + 1, ("HISTORY",))
    if sentence.word(start) in ("a", "an"):
        near = range(start + 1, min(start + 3, len(sentence.tokens)))
        return any(sentence.tag(at) == "NN" and line.marks.has(at, MOVING) for at in near)
    after = start + 1
    while (
        sentence.tokens[min(after, len(sentence.tokens) - 1)].is_noun
        and sentence.word(after) not in FUNCTION_WORDS
    ):
        after += 1
    return start in line.figures and bool(REMARKS["measures"].at(sentence.words, after))
