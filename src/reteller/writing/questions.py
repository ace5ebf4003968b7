"""Ask about a reading only where the doubt would show in the report."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from reteller.language.spans import Span
from reteller.language.words import join_words
from reteller.query.cast import Cast
from reteller.query.labels import Label
from reteller.query.nodes import Naming, formula_of
from reteller.query.queries import Query
from reteller.query.rankings import Ranked
from reteller.statements.figure_form import FigureForm, figure_form
from reteller.writing.report import Answer, Question, Report
from reteller.writing.script import Script

if TYPE_CHECKING:
    from reteller.reading.scene import Doubt

WORTH_ASKING = 0.15  # the probability of another outcome that makes a doubt worth a user's time
TO_PRINT = 0.5  # the probability that what is printed has to exceed
MOST_ANSWERS = 4
NO_CELL = Answer("nothing that the table holds", "", "left out")


def too_doubtful(script: Script, cast: Cast) -> Iterator[Span]:
    """Words whose likely readings disagree so much on the new table that none is printed."""
    for doubt in (doubt for doubt in script.doubts if doubt.is_taken):
        results = [(_result(doubt, own, script, cast), chance) for own, chance in doubt.readings]
        same = sum(chance for result, chance in results if result == results[0][0])
        if same <= TO_PRINT * (sum(chance for _, chance in results) + doubt.unbound):
            yield doubt.words
            yield from _resting_on(doubt, script)


def _resting_on(doubt: Doubt, script: Script) -> Iterator[Span]:
    """What its sentence concludes from a figure, and all that is said of a row for its rank."""
    query = doubt.readings[0][0]
    unsure = {query, *query.find(Ranked)}
    for passage in script.reading.passages:
        if isinstance(query, Label) or passage.sentence.span.holds(doubt.words):
            yield from (c.span for c in passage.claims if not unsure.isdisjoint(c.query.walk()))


def questions_for(
    script: Script, cast: Cast, report: Report, withheld: Sequence[Span]
) -> Iterator[Question]:
    """Questions on doubtful words that the report prints, and on those that it withholds."""
    printed = [own.origin for own in report.findings if own.origin and own.verdict == "true"]
    for doubt in script.doubts:
        shows = doubt.is_taken == any(map(doubt.words.overlaps, [*printed, *withheld]))
        if shows and len(answers := _answers(doubt, script, cast)) > 1:
            yield question_on(doubt.words, answers[:MOST_ANSWERS], script)


def question_on(words: Span, answers: list[Answer], script: Script) -> Question:
    sentence, prose = (
        next(span for span in script.statements if span.overlaps(words)),
        script.example.prose,
    )
    return Question(words.of(prose), sentence.of(prose), answers, words)


def _answers(doubt: Doubt, script: Script, cast: Cast) -> list[Answer]:
    """Empty unless the doubt is worth asking. Readings that print the same are one answer."""
    naming, answers = Naming(len(script.table.sheets) > 1), dict[str, Answer]()
    chances: dict[str, float] = {}
    for query, probability in doubt.readings:
        if result := _result(doubt, query, script, cast):
            answers.setdefault(result, Answer(query.gloss(), formula_of(query, naming), result))
            chances[result] = chances.get(result, 0) + probability
    if not doubt.is_taken:
        return [NO_CELL, *answers.values()] if sum(chances.values()) >= WORTH_ASKING else []
    others = sum([*chances.values()][1:]) + doubt.unbound
    rest = [NO_CELL] if doubt.unbound >= WORTH_ASKING or len(answers) < 2 else []
    return [*answers.values(), *rest] if others >= WORTH_ASKING else []


def _result(doubt: Doubt, query: Query[Any], script: Script, cast: Cast) -> str:
    content = query.content(cast)
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, tuple):
        return join_words([row.label for row in content]) if content else "none"
    form: FigureForm | None = figure_form(doubt.words.of(script.example.prose))
    old = query.content(script.before)
    is_unsigned = form is not None and old is not None and old * form.figure.value < 0
    return replace(form, unsigned=is_unsigned).fitted_to(old).text_for(content) if form else ""
