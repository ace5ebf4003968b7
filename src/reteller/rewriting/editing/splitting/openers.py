"""Splits of what stands before the main verb: an opening clause, or an aside on the subject."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.language.dependencies import SUBJECTS
from reteller.language.referents import may_be_a_person
from reteller.language.spans import Edit
from reteller.language.tenses import Tense, conjugated, finite_of, tense_of
from reteller.language.words import capitalised, phrases
from reteller.reading.line import Line
from reteller.rewriting.editing.splitting.joints import (
    FEWEST_WORDS,
    Opening,
    is_before_a_figure,
    is_between_figures,
    is_scoped,
    looks_ahead,
    main_subject,
    main_verbs,
)
from reteller.rewriting.editing.splitting.subjects import is_one_referent, subject_again

CONJUNCTIONS = phrases("although, though, even though, whereas, while, whilst, because")

# An edit to the first part, the joint, and how the second part opens.
EarlySplit = tuple[Edit, int, Opening]


def after_an_opening_clause(line: Line) -> Iterator[EarlySplit]:
    """ "Although A, B" becomes "A. But B", and "Because A, B" becomes "A. So B"."""
    sentence = line.sentence
    start, link = CONJUNCTIONS.at(sentence.words, 0) or (0, "")
    verb = sentence.governor(start - 1) if start else None
    if verb is None or sentence.governor(verb) not in main_verbs(sentence, len(sentence.tokens)):
        return
    joint = sentence.subtree(verb).stop
    joint -= sentence.word(joint - 1) == ","
    subjects = sentence.tree.dependents(verb, *SUBJECTS)
    if not sentence.has_a_tense(verb) or not subjects or sentence.word(joint) != ",":
        return
    # A pronoun may look forward from a subordinate clause, but not from a sentence.
    points_ahead = any(
        sentence.tag(at) in ("PRP", "PRP$") and sentence.word(at) not in ("we", "our", "i")
        for at in sentence.subtree(subjects[0])
    )
    has_two = is_between_figures(line, joint)
    is_conceded = "still" in sentence.words[joint:] or (
        sentence.tag(verb) in ("VBZ", "VBP") and sentence.word(verb) not in ("is", "are")
    )
    is_lasting = sentence.word(finite_of(sentence, verb)) in ("was", "were", "is", "are")
    tells_when = link in ("while", "whilst") and not (is_conceded or (has_two and not is_lasting))
    is_reported = link == "because" and is_scoped(sentence, range(len(sentence.tokens)))
    if not (points_ahead or tells_when or is_reported or sentence.word(start) == "of"):
        opening = Edit(sentence.span_of(range(start + 1)), capitalised(sentence.tokens[start].text))
        yield opening, joint, (joint + 1, "So" if link == "because" else "But")


def after_an_aside(line: Line) -> Iterator[EarlySplit]:
    """ "The list, which peaked in May, has fallen" becomes "The list peaked in May. It has…"."""
    sentence = line.sentence
    head, main = main_subject(sentence), main_verbs(sentence, len(sentence.tokens))[0]
    finite = finite_of(sentence, main)
    joint = finite - 1 - (sentence.tag(finite - 1) == "RB")
    pauses = [at for at in range(joint) if sentence.word(at) == ","]
    if len(pauses) != 1 or sentence.word(joint) != "," or sentence.subtree(head).start:
        return
    opens = pauses[0]
    if opens < head or not is_one_referent(sentence, head) or is_scoped(sentence, range(joint)):
        return
    # In "the sale of the mill, which…" the aside may be on either noun.
    if opens != head + 1 or joint - opens < FEWEST_WORDS or "according" in sentence.words:
        return
    if told := _aside_as_a_predicate(line, opens, joint):
        end, verb, subject = told
        if subject := subject or subject_again(sentence, head, joint) or "":
            yield Edit(sentence.gap(range(opens, end)), verb), joint, (joint + 1, subject)


def _aside_as_a_predicate(line: Line, opens: int, joint: int) -> tuple[int, str, str] | None:
    """The place up to which a verb replaces its words, that verb, and any subject it calls for."""
    sentence, start = line.sentence, opens + 1
    head, main = main_subject(sentence), main_verbs(sentence, len(sentence.tokens))[0]
    tense, plural = tense_of(sentence, main), sentence.is_plural(head)
    word, verbs = sentence.word(start), sentence.tree.dependents(head, "relcl")
    if word in ("which", "who"):
        is_its_subject = bool(verbs) and sentence.relation(start) in SUBJECTS
        # "Had" tells of a time before the main clause's, which would now come too late.
        is_earlier = sentence.word(start + 1) == "had" and sentence.tag(start + 2) != "DT"
        return (start + 1, "", "") if is_its_subject and not is_earlier else None
    if any(token.is_finite for token in sentence.tokens[start:joint]):
        return None
    if word == "at" and is_before_a_figure(line, start):
        is_compared = sentence.word(main) in ("is", "are", "was", "were")
        has_a_measure = not sentence.tree.dependents(main, "conj") and not plural
        return (
            (start + 1, f" {sentence.word(main)}", "That")
            if is_compared and has_a_measure
            else None
        )
    is_dated = any(at in line.periods for at in range(start, joint))
    if sentence.tag(start) == "VBN" and is_dated and sentence.word(start + 1) in ("in", "on", "by"):
        is_ahead = looks_ahead(word)
        return None if is_ahead else (start, f" {conjugated('be', Tense.PAST, plural=plural)}", "")
    kinds = sentence.tree.dependents(head, "appos")
    if word in ("a", "an") and kinds and tense is not Tense.PAST and not plural:
        is_a_thing = sentence.tag(kinds[0]) == "NN" and not may_be_a_person(sentence.word(kinds[0]))
        is_lasting = "since" in sentence.words[start:joint]
        return (start, " is", "It") if is_a_thing and not is_lasting else None
    return None
