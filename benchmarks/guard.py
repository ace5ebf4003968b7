"""The faithfulness guard against labelled pairs, as balanced accuracy.

python benchmarks/guard.py              (the frozen rewordings of report sentences)
python benchmarks/guard.py TEXTS        (a folder with cliff, qags_cnndm and simp_factuality)
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from reteller.documents.markdown import read_markdown
from reteller.lab.lines import read_lines, split_path
from reteller.rewriting.guard.rewordings import rewording_objections, strict_objections
from reteller.rewriting.guard.summaries import summary_objections
from reteller.rewriting.relevance import sources_of
from reteller.rewriting.source import Source


def summary_passes(summary: str, article: str) -> bool:
    source = Source(read_markdown(article))
    terms = [sentence.terms for sentence in source.sentences]
    texts = (sentence.text for sentence in Source(read_markdown(summary)).sentences)
    return not any(any(summary_objections(t, source, sources_of(t, terms))) for t in texts)


def show(name: str, passed: Sequence[bool], faithful: Sequence[bool]) -> None:
    pairs = list(zip(passed, faithful, strict=True))
    kept, caught = (mean(p == f for p, f in pairs if f == side) for side in (True, False))
    figures = f"{(kept + caught) / 2:.3f}  (faithful kept {kept:.3f}, others caught {caught:.3f})"
    print(f"{name:<36}{len(pairs):>5}  {figures}", flush=True)


def rewordings() -> None:
    rows = read_lines(Path(__file__).parent / "rewordings" / "test.jsonl")
    faithful = [row["faithful"] for row in rows]
    for name, guard in (("fitted", rewording_objections), ("and structure", strict_objections)):
        passed = [not any(guard(row["rewording"], row["source"])) for row in rows]
        show(f"rewordings, {name}", passed, faithful)
        missed = Counter(
            r["fault"] for r, p in zip(rows, passed, strict=True) if p and not r["faithful"]
        )
        print("  missed:", ", ".join(f"{fault} {count}" for fault, count in missed.most_common()))


def main(folder: Path) -> None:
    for name, split in (("cliff", "valid"), ("cliff", "test"), ("qags_cnndm", "test")):
        rows = read_lines(split_path(folder / name, split))
        passed = [summary_passes(row["targets"][0], row["source"]) for row in rows]
        show(f"{name} {split}", passed, [bool(row["label"]) for row in rows])
    rows = read_lines(split_path(folder / "simp_factuality", "test"))
    passed = [not any(rewording_objections(row["targets"][0], row["source"])) for row in rows]
    for kinds in (["insertion", "substitution"], ["deletion"]):
        faithful = [not any(row["label"][kind] for kind in kinds) for row in rows]
        show(f"simp_factuality, {' or '.join(kinds)}", passed, faithful)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if sys.argv[1:] else rewordings()
