"""The invented examples that the demo and the page load."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).parents[1]
# A wheel holds the examples; a checkout keeps them at its root.
EXAMPLES = (
    PACKAGE / "examples" if (PACKAGE / "examples").is_dir() else PACKAGE.parents[1] / "examples"
)


class Demo(NamedTuple):
    table: str
    like: str
    like_table: str | None = None


DEMOS = {
    name: Demo(**files)
    for name, files in tomllib.loads((EXAMPLES / "demos.toml").read_text("utf-8")).items()
}
