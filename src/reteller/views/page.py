"""The review page: a result's text beside its table, each fact tied to its cells."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reteller.language.spans import Span
from reteller.reading.findings import Finding
from reteller.rewriting.result import Rewrite
from reteller.views.data import Result
from reteller.views.marking import Tagged, differences, marked
from reteller.views.sheets import Layout
from reteller.writing.report import Report

TEMPLATES = Environment(
    loader=PackageLoader("reteller.views"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def as_html(result: Result) -> str:
    """One self-contained file."""
    return TEMPLATES.get_template("result.html").render(_review(result), editable=False)


def as_fragment(result: Result) -> str:
    """The same review, for the page that `serve` shows."""
    return TEMPLATES.get_template("review.html").render(_review(result), editable=True)


def _review(result: Result) -> dict[str, Any]:
    layout = Layout(result.table, (cell for finding in result.findings for cell in finding.cells))
    verdicts = [finding.verdict for finding in result.findings]
    earlier = result.example if isinstance(result, Report) else getattr(result, "source", "")
    return {
        "kind": type(result).__name__,
        "text": marked(result.text, _tagged(result, layout)),
        "counts": {v: verdicts.count(v) for v in ("true", "false", "unsupported") if v in verdicts},
        "doubts": [finding for finding in result.findings if finding.verdict != "true"],
        "sheets": layout.sheets,
        "changes": list(differences(earlier, result.text)) if earlier else [],
        "left_out": getattr(result, "left_out", []),
        "warnings": [*map(str, getattr(result, "questions", [])), *getattr(result, "warnings", [])],
    }


def _tagged(result: Result, layout: Layout) -> Iterator[Tagged]:
    for finding in result.findings:
        data = {
            "cells": " ".join(map(str, layout.numbers(finding.cells))),
            "note": _note(finding),
            "formula": finding.formula,
            "origin": ",".join(map(str, finding.origin or ())) if finding.formula else "",
        }
        yield Span(finding.start, finding.end), _mark(finding.verdict, data), Markup("</mark>")
    if isinstance(result, Rewrite) and not result.findings:
        for link in result.links:
            sources = " ".join(f"“{span.of(result.source)}”" for span in link.sources)
            note = (
                f"The source's own sentence: {link.fallback}"
                if link.fallback
                else f"From {sources}"
            )
            yield Span(link.start, link.end), _mark("link", {"note": note}), Markup("</mark>")


def _note(finding: Finding) -> str:
    is_copied = any(finding.working == cell.text for cell in finding.cells[:1])
    said = " ".join(filter(None, ["" if is_copied else finding.working, finding.explanation]))
    return f"{finding.verdict.capitalize()}{'' if said.startswith('(') else ':'} {said}"


def _mark(kind: str, data: dict[str, str]) -> Markup:
    attributes = Markup("").join(
        Markup(' data-{}="{}"').format(*pair) for pair in data.items() if pair[1]
    )
    return Markup('<mark class="{}" tabindex="0" aria-describedby="note"{}>').format(
        kind, attributes
    )
