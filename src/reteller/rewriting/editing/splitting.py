"""Split a sentence in two at a clause, and give the second its subject."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from reteller.language.dependencies import SUBJECTS
from reteller.language.spans import Edit, Span
from reteller.language.tokens import NUMBER
from reteller.language.words import capitalised
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change
from reteller.rewriting.editing.clauses import (
    open_clause,
    open_description,
    open_predicate,
    open_relative,
)
from reteller.rewriting.editing.joints import (
    QUANTIFIERS,
    SCOPING,
    Opening,
    can_end_at,
    main_verbs,
)
from reteller.rewriting.editing.remarks import open_absolute, open_participle, open_remark
from reteller.rewriting.editing.subjects import LONGEST_SUBJECT, clear_pronoun


def splits(line: Line) -> Iterator[Change]:
    """They are alternatives, each for the sentence as it stands. The most even comes first."""
    sentence = line.sentence
    count = len(sentence.tokens)
    if sentence.word(count - 1) != "." or not main_verbs(sentence, count):
        return
    yield from _conceded(line)
    yield from _described_subject(line)
    for joint in sorted(range(1, count - 1), key=lambda place: abs(2 * place - count)):
        if can_end_at(sentence, joint):
            found = (opening for open_at in OPENINGS if (opening := open_at(line, joint)))
            if opening := next(found, None):
                yield (_stop(line, joint, *opening),)


def _stop(line: Line, joint: int, resumes: int, words: str) -> Edit:
    tokens = line.sentence.tokens
    span = Span(tokens[joint - 1].span.end, tokens[resumes].span.end)
    stop = "" if tokens[joint - 1].text.endswith(".") else "."
    gap = " " if words and tokens[resumes - 1].span.end < tokens[resumes].span.start else ""
    return Edit(span, f"{stop} {capitalised(words + gap + tokens[resumes].text)}")


OPENINGS: tuple[Callable[[Line, int], Opening | None], ...] = (
    open_clause,
    open_predicate,
    open_description,
    open_relative,
    open_participle,
    open_absolute,
    open_remark,
)


def _conceded(line: Line) -> Iterator[Change]:
    """ "Although A, B" becomes "A. But B"."""
    sentence = line.sentence
    verb = sentence.governor(0)
    if sentence.word(0) not in ("although", "though", "whereas") or verb is None:
        return
    joint = sentence.subtree(verb).stop
    joint -= sentence.word(joint - 1) == ","
    is_whole = sentence.has_a_tense(verb) and sentence.tree.dependents(verb, *SUBJECTS)
    # A pronoun may look forward from a subordinate clause, but not from a sentence.
    looks_ahead = sentence.tag(1) in ("PRP", "PRP$") and sentence.word(1) not in ("we", "our", "i")
    is_main = sentence.governor(verb) in main_verbs(sentence, len(sentence.tokens))
    if is_whole and is_main and not looks_ahead and sentence.word(joint) == ",":
        opening = Edit(sentence.span_of(range(2)), capitalised(sentence.tokens[1].text))
        yield opening, _stop(line, joint, joint + 1, "But")


def _described_subject(line: Line) -> Iterator[Change]:
    """ "The list, which peaked in May, has fallen" becomes two sentences about the list."""
    sentence = line.sentence
    main = main_verbs(sentence, len(sentence.tokens))[0]
    head = sentence.tree.dependents(main, *SUBJECTS)[0]
    verbs = sentence.tree.dependents(head, "relcl")
    if not verbs or sentence.subtree(head).start or not SCOPING.isdisjoint(sentence.words):
        return
    clause = sentence.subtree(verbs[0])
    opens = clause.start - (sentence.word(clause.start) != ",")
    joint = clause.stop - (sentence.word(clause.stop - 1) == ",")
    is_set_off = sentence.word(opens) == sentence.word(joint) == ","
    is_its_subject = (
        sentence.word(opens + 1) in ("which", "who") and sentence.relation(opens + 1) in SUBJECTS
    )
    is_next = sentence.tokens[min(joint + 1, len(sentence.tokens) - 1)].is_finite
    is_counted = any(
        sentence.tag(at) == NUMBER or sentence.word(at) in QUANTIFIERS for at in range(opens)
    )
    if (
        is_set_off
        and is_its_subject
        and is_next
        and opens == head + 1 <= LONGEST_SUBJECT
        and not is_counted
    ):
        subject = line.text(range(opens))
        if pronoun := clear_pronoun(line, head, joint):
            subject = pronoun
        elif sentence.word(0) in ("a", "an"):
            subject = "The" + subject[len(sentence.word(0)) :]
        relative = Edit(sentence.gap(range(opens, opens + 2)), "")
        yield relative, _stop(line, joint, joint + 1, subject)
