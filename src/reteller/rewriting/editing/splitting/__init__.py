"""Split a sentence in two, and give the second part a subject and a verb."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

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
POINTS_BACK = re.compile(
    r"\s*(?:But |So )?(?:[Tt]his|[Tt]hat|[Tt]hese|Of (?:this|these)|[Ii]t|[Tt]hey|Their)\b"
    r"(?! (?:week|month|quarter|year|term|season))"
)


def splits(line: Line) -> Iterator[Change]:
    """They are alternatives, each for the sentence as it stands. The most even comes first.

    A "This" in the next sentence would come to stand for the second part alone, so it bars them.
    """
    sentence = line.sentence
    count = len(sentence.tokens)
    if sentence.word(count - 1) != "." or not main_verbs(sentence, count):
        return
    if POINTS_BACK.match(line.prose, line.span.end):
        return
    points_back = POINTS_BACK.match(line.prose, line.span.start)
    for edits, joint, (resumes, words) in _options(line):
        if not (points_back and POINTS_BACK.match(words)):
            yield (*edits, _stop(line, joint, resumes, words))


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
