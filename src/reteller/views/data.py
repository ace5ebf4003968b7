"""Results as JSON."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Any

from reteller.claims.findings import Check, Finding
from reteller.writing.report import Report


def as_json(result: Report | Check) -> str:
    data: dict[str, Any] = {"text": result.text, "findings": [_finding(f) for f in result.findings]}
    if isinstance(result, Report):
        data |= {
            "left_out": [asdict(part) for part in result.left_out],
            "warnings": result.warnings,
            "choices": [asdict(choice) for choice in result.choices],
        }
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _finding(finding: Finding) -> dict[str, Any]:
    cells = [
        {"sheet": c.sheet, "row": c.row, "column": c.column, "text": c.text} for c in finding.cells
    ]
    return vars(finding) | {"cells": cells}
