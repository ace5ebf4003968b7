"""The page's own routes, by which a style is taught. They are no part of the API."""

from __future__ import annotations

from typing import Any, Literal

from anyio import CapacityLimiter
from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from reteller.api.inputs import grids_of
from reteller.api.teaching import Asked, Trial, teach
from reteller.documents.formats import read_document
from reteller.language.spans import Span
from reteller.views import drafts
from reteller.views.facts import Facts
from reteller.views.quotes import Sentences
from reteller.views.sheets import Layout
from reteller.web import requests
from reteller.web.verbs import style_of, trial_of
from reteller.web.workers import route
from reteller.writing.editing.edits import Action, StyleEdit
from reteller.writing.editing.inspecting import inspect
from reteller.writing.editing.options import Option, option_for
from reteller.writing.editing.picking import Pick
from reteller.writing.editing.targets import value_of
from reteller.writing.styles.style_file import style_text

router = APIRouter(prefix="/page", include_in_schema=False)
WITH_A_GAP = "some of your words are left out with a gap beside them: see the finished report"
IN_TURN = CapacityLimiter(1)  # so that they are all served by a worker that has its models loaded


class Files(requests.Strict):
    texts: tuple[requests.Upload, ...] = ()
    tables: tuple[requests.Upload, ...] = ()


class Draft(requests.Write):
    view: Literal["draft", "finished", "example", "changes"] = "draft"


class Inspect(requests.Write):
    at: Span
    suggest: bool = False
    cells: tuple[str, ...] = ()  # keys of the cells that the user has picked
    are_the_examples: bool = False
    limit: str = ""


class Edit(requests.Write):
    action: Action
    at: Span
    value: str = ""
    insist: bool = False


@route(router, "/accept", IN_TURN)
def accept(asked: Files) -> Response:
    """Refuses a file that can't be read, before it takes the place of one that can."""
    for text in asked.texts:
        read_document(text.file())
    for table in asked.tables:
        grids_of(table.file())
    return JSONResponse({})


@route(router, "/learn", IN_TURN)
def learn(asked: requests.Learn) -> Response:
    style = style_of(asked)
    suffix = style.example.file.suffix if style.example.file else ""
    return JSONResponse(
        {"text": style_text(style), "hasTable": bool(style.table), "suffix": suffix}
    )


@route(router, "/draft", IN_TURN)
def draft(asked: Draft) -> Response:
    """The report in the view that is asked for, and what is left to do."""
    trial = _with_gaps(asked)
    finished = trial.write_again(unsupported="drop")
    style, gapped = trial.style, Facts(trial.report)
    facts = Facts(finished) if asked.view == "finished" else gapped
    if asked.view == "example":
        text = drafts.example_html(style)
    elif asked.view == "changes":
        text = drafts.changes_html(finished)
    else:
        text = drafts.report_html(
            finished if asked.view == "finished" else trial.report, facts, style.example
        )
    gaps = [own.finding.origin for own in gapped.all if own.kind == "gap" and own.finding.origin]
    drawn = finished.revision.charts if finished.revision else {}
    words = [question.words for question in trial.questions]
    warnings = [str(own) for own in finished.questions if own.origin not in words]
    warnings += [WITH_A_GAP] * (len(finished.supplied) < len(trial.report.supplied))
    return JSONResponse(
        {
            "text": text,
            "workings": drafts.workings_html(facts),
            "table": drafts.table_html(facts.layout),
            "exampleTable": drafts.table_html(Layout(trial.source)) if style.script else "",
            "questions": [_question(own, trial, gapped.layout) for own in trial.questions],
            "gaps": gaps,
            "false": [own.finding.text for own in gapped.all if own.kind == "false"],
            "oldCharts": [own.name for n, own in enumerate(style.example.charts) if n not in drawn],
            "facts": gapped.counts.get("true", 0),
            "leftOut": [
                {"text": own.text, "reason": own.reason, "at": own.origin, "slide": own.slide}
                for own in finished.left_out
                if not (own.origin and any(map(own.origin.overlaps, gaps)))
            ],
            "warnings": [*warnings, *finished.warnings, *style.differences],
        }
    )


@route(router, "/inspect", IN_TURN)
def inspect_words(asked: Inspect) -> Response:
    """What the style does with some words, and what else they could stand for."""
    trial = _with_gaps(asked)
    found, layout = inspect(trial.style, asked.at), Layout(trial.table)
    example, topic, script = trial.style.example, found.topic, trial.style.script
    if script and asked.are_the_examples:
        picks = [Pick(*Layout(script.table).address(key), script.before) for key in asked.cells]
    else:
        picks = [Pick(*layout.address(key), trial.cast) for key in asked.cells]
    is_wanted = (
        asked.suggest or picks or (found.state == "gap" and topic and topic.kind == "figure")
    )
    limit = value_of(asked.limit) if asked.limit.strip() else None
    options = trial.options_for(found, picks, limit) if is_wanted else None
    bound = topic.words if topic else found.words
    current = option_for(topic, topic.current, trial.cast) if topic and topic.current else None
    left_out = (
        own for own in trial.report.left_out if own.origin and own.origin.holds(found.words)
    )
    return JSONResponse(
        {
            "at": found.words,
            "bound": bound,
            "words": example.said(found.words),
            "sentence": found.sentences,
            "pieces": drafts.pieces_of(example, found.sentences, found.words),
            "state": found.state,
            "reason": next((own.reason for own in left_out), ""),
            "kind": found.kind,
            "actions": found.actions,
            "isOneSentence": found.is_one_sentence,
            "current": current and _option(current, layout),
            "options": options and [_option(own, layout) for own in options],
            "loose": [{"at": span, "text": span.of(example.prose)} for span in found.loose],
        }
    )


@route(router, "/edit", IN_TURN)
def edit(asked: Edit) -> Response:
    """The edited style. It has to write the report too, or the edit is refused."""
    change = StyleEdit(asked.action, asked.at, asked.value)
    style, notice = teach(asked.styles()[0], change, insist=asked.insist)
    trial_of(asked, style)
    return JSONResponse({"text": style_text(style), "notice": notice})


def _with_gaps(asked: requests.Write) -> Trial:
    return trial_of(asked.model_copy(update={"unsupported": "gap"}))


def _question(question: Asked, trial: Trial, layout: Layout) -> dict[str, Any]:
    example = trial.style.example
    sentence, _ = Sentences(example).around(question.words)
    return {
        "at": question.words,
        "words": example.said(question.words),
        "pieces": drafts.pieces_of(example, sentence, question.words),
        "answers": [
            _option(option, layout) | {"action": own.action} for option, own in question.answers
        ],
    }


def _option(option: Option, layout: Layout) -> dict[str, Any]:
    return vars(option) | {"cells": layout.keys(option.cells)}
