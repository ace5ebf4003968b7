"""Write the docs' pages and plots from the results in benchmarks/comparisons/.

    python benchmarks/comparisons.py [RESULTS.json ...]

Any RESULTS, which `reteller compare` wrote, are first copied there.
"""

from __future__ import annotations

import sys
from pathlib import Path

from reteller.lab.comparisons.pages import write_page
from reteller.lab.comparisons.results import Results

KEPT = Path(__file__).with_suffix("")
PAGES = Path(__file__).parents[1] / "docs" / "comparisons"


def main(*new: Path) -> None:
    for path in new:
        Results.read(path).write(KEPT / path.name)
    for path in KEPT.glob("*.json"):
        write_page(Results.read(path), PAGES / f"{path.stem}.md")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
