"""The parts of the docs that say what a style can state, as a model needs them."""

from __future__ import annotations

from reteller.api.examples import EXAMPLES

DOCS = EXAMPLES.parent / "docs"  # a wheel holds the two pages beside its examples
NOTE = "Statements are shown here as TOML. Give them to propose as JSON, with the same keys."


def manual() -> str:
    styles, formulas = ((DOCS / name).read_text("utf-8") for name in ("styles.md", "formulas.md"))
    statements = next(part for part in styles.split("\n## ") if part.startswith("Statements\n"))
    return f"{NOTE}\n\n# {statements}\n{formulas}"
