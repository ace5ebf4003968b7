"""The review: what needs attention, the text beside its table, and each fact's working."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from reteller.reading.findings import Check
from reteller.views.data import Result
from reteller.views.facts import Facts
from reteller.views.marking import differences, marked
from reteller.views.sheets import shown_text
from reteller.writing.report import Report

TEMPLATES = Environment(
    loader=PackageLoader("reteller.views"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["shown"] = shown_text


def as_html(result: Result, sources: Sequence[str] = ()) -> str:
    """One self-contained file. `sources` name the files that the result was made from."""
    sheets = [sheet.name for sheet in result.table.sheets] if result.table else []
    title = {Report: "Report", Check: "Checked text"}.get(type(result), "Rewritten text")
    template = TEMPLATES.get_template("result.html")
    return template.render(
        _review(result), title=title, sources=sources or sheets, day=date.today()
    )


def as_fragment(result: Result) -> str:
    """The same review, for the page that `serve` shows."""
    return TEMPLATES.get_template("review.html").render(_review(result))


def _review(result: Result) -> dict[str, Any]:
    facts = Facts(result)
    earlier = result.example if isinstance(result, Report) else getattr(result, "source", "")
    return {
        "facts": facts,
        "text": marked(result.text, [*facts.tags(), *facts.cut_tags()], facts.slides),
        "earlier": earlier,
        "changes": list(differences(earlier, result.text)) if earlier else [],
        "warnings": result.warnings,
    }
