"""Results as JSON."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Any

from reteller.claims.findings import Check, Finding
from reteller.rewriting.result import Rewrite
from reteller.writing.report import Report

Result = Report | Check | Rewrite


def as_json(result: Result) -> str:
    data: dict[str, Any] = {"text": result.text, "findings": [_finding(f) for f in result.findings]}
    if isinstance(result, Report):
        data |= {
            "left_out": [asdict(part) for part in result.left_out],
            "warnings": result.warnings,
            "choices": [asdict(choice) for choice in result.choices],
        }
    if isinstance(result, Rewrite):
        data |= {"links": [asdict(link) for link in result.links], "warnings": result.warnings}
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _finding(finding: Finding) -> dict[str, Any]:
    cells = [
        {"sheet": c.sheet, "row": c.row, "column": c.column, "text": c.text} for c in finding.cells
    ]
    return vars(finding) | {"cells": cells}
