"""Results as JSON."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Any

from reteller.reading.findings import Check, Finding
from reteller.rewriting.result import Rewrite
from reteller.writing.report import LeftOut, Report

Result = Report | Check | Rewrite


def as_json(result: Result) -> str:
    return json.dumps(as_data(result), ensure_ascii=False, indent=2) + "\n"


def as_data(result: Result) -> dict[str, Any]:
    data: dict[str, Any] = {"text": result.text, "findings": [_finding(f) for f in result.findings]}
    data["warnings"] = result.warnings
    if isinstance(result, Report):
        data |= {
            "left_out": list(map(_left_out, result.left_out)),
            "choices": [asdict(choice) for choice in result.choices],
            "questions": [
                _fields(question, "text", "sentence")
                | {"answers": list(map(asdict, question.answers))}
                for question in result.questions
            ],
        }
    if isinstance(result, Rewrite):
        data["links"] = [asdict(link) for link in result.links]
    return data


def _finding(finding: Finding) -> dict[str, Any]:
    cells = [_fields(c, "sheet", "row", "column", "text", "reference") for c in finding.cells]
    said = "start", "end", "text", "verdict", "expected", "reason", "working", "formula"
    return _fields(finding, *said, "slide") | {"cells": cells}


def _left_out(part: LeftOut) -> dict[str, Any]:
    return _fields(part, "text", "reason", "slot") | ({"slide": part.slide} if part.slide else {})


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
