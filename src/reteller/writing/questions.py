"""Ask about a reading only where its rivals would print something else."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reteller.query.cast import Cast
from reteller.query.nodes import Naming, formula_of
from reteller.query.queries import Query
from reteller.reading.scene import Doubt
from reteller.statements.figure_form import FigureForm, figure_form
from reteller.writing.report import Answer, Question, Report
from reteller.writing.script import Script

WORTH_ASKING = 0.2  # the probability of another result that makes a doubt worth a user's time
MOST_ANSWERS = 3


def questions_for(script: Script, cast: Cast, report: Report) -> Iterator[Question]:
    """Of the words that the report prints."""
    prose, naming = script.example.prose, Naming(len(script.table.sheets) > 1)
    printed = [
        finding.origin
        for finding in report.findings
        if finding.origin and finding.verdict == "true"
    ]
    for doubt in (doubt for doubt in script.doubts if any(map(doubt.words.overlaps, printed))):
        results: dict[str, tuple[Query[Any], float]] = {}
        for query, probability in doubt.readings:
            if result := _result(doubt, query, script, cast):
                first, sum_so_far = results.get(result, (query, 0))
                results[result] = first, sum_so_far + probability
        likely = [
            (r, q) for n, (r, (q, p)) in enumerate(results.items()) if not n or p >= WORTH_ASKING
        ]
        if len(likely) > 1:
            sentence = next(span for span in script.statements if span.holds(doubt.words))
            answers = [
                Answer(q.gloss(), formula_of(q, naming), r) for r, q in likely[:MOST_ANSWERS]
            ]
            yield Question(doubt.words.of(prose), sentence.of(prose), answers, doubt.words)


def _result(doubt: Doubt, query: Query[Any], script: Script, cast: Cast) -> str:
    content = query.content(cast)
    if content is None or isinstance(content, str):
        return content or ""
    form: FigureForm | None = figure_form(doubt.words.of(script.example.prose))
    old = query.content(script.before)
    is_unsigned = form is not None and old is not None and old * form.figure.value < 0
    return replace(form, unsigned=is_unsigned).fitted_to(old).text_for(content) if form else ""
