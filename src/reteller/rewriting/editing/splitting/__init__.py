"""Split a sentence in two, and give the second part a subject and a verb."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from reteller.language.pronouns import PERSONAL, opening_pointer
from reteller.language.spans import Edit, Span
from reteller.language.words import capitalised
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change
from reteller.rewriting.editing.splitting.absolutes import open_absolute
from reteller.rewriting.editing.splitting.clauses import open_clause, open_predicate
from reteller.rewriting.editing.splitting.joints import Opening, can_end_at, main_verbs
from reteller.rewriting.editing.splitting.openers import after_an_aside, after_an_opening_clause
from reteller.rewriting.editing.splitting.participles import open_participle
from reteller.rewriting.editing.splitting.reasons import open_reason
from reteller.rewriting.editing.splitting.relatives import (
    open_description,
    open_part,
    open_relative,
)
from reteller.rewriting.editing.splitting.remarks import (
    open_inclusion,
    open_remark,
    open_yardstick,
)

OPENINGS: tuple[Callable[[Line, int], Opening | None], ...] = (
    open_clause,
    open_predicate,
    open_description,
    open_part,
    open_relative,
    open_participle,
    open_reason,
    open_yardstick,
    open_inclusion,
    open_remark,
    open_absolute,
)


def splits(line: Line, following: str = "") -> Iterator[Change]:
    """They are alternatives, each for the sentence as it stands. The most even comes first.

    A "This" in the next sentence would come to stand for the second part alone, so it bars them.
    `following` is the sentence after the line's text, if its paragraph has one.
    """
    sentence = line.sentence
    count = len(sentence.tokens)
    if sentence.word(count - 1) != "." or not main_verbs(sentence, count):
        return
    if _points_back(line.prose[line.span.end :].strip() or following):
        return
    points_back = _points_back(line.span.of(line.prose))
    for edits, joint, (resumes, words) in _options(line):
        if not (points_back and _points_back(words)):
            yield (*edits, _stop(line, joint, resumes, words))


def _points_back(text: str) -> bool:
    """ "He" and "she" are the same people after a split as before it."""
    return opening_pointer(text) not in ("", *PERSONAL)


def _options(line: Line) -> Iterator[tuple[Change, int, Opening]]:
    for edit, joint, opening in (*after_an_opening_clause(line), *after_an_aside(line)):
        yield (edit,), joint, opening
    count = len(line.sentence.tokens)
    for joint in sorted(range(1, count - 1), key=lambda place: abs(2 * place - count)):
        openings = (open_at(line, joint) for open_at in OPENINGS)
        if can_end_at(line.sentence, joint) and (found := next(filter(None, openings), None)):
            yield (), joint, found


def _stop(line: Line, joint: int, resumes: int, words: str) -> Edit:
    tokens = line.sentence.tokens
    span = Span(tokens[joint - 1].span.end, tokens[resumes].span.end)
    stop = "" if tokens[joint - 1].text.endswith(".") else "."
    gap = " " if words and tokens[resumes - 1].span.end < tokens[resumes].span.start else ""
    return Edit(span, f"{stop} {capitalised(words + gap + tokens[resumes].text)}")
