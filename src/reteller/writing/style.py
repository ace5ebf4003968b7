"""A style: an example, its table, and what each of its figures stands for."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from reteller.documents.document import Document, Part
from reteller.errors import InputError
from reteller.files import write_atomically
from reteller.language.spans import Span
from reteller.reading.occasions import CAUSE
from reteller.tables.table import Table
from reteller.writing.corrections import Binding
from reteller.writing.report import Report


@dataclass(frozen=True)
class Style:
    example: Document
    table: Table | None = None
    title: str | None = None
    bindings: Sequence[Binding] = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        from reteller.writing.style_file import SUFFIX, style_text  # which imports this module

        if Path(path).suffix.lower() != SUFFIX:
            raise InputError(f"a style's name has to end in {SUFFIX}, and {path} doesn't")
        write_atomically(Path(path), style_text(self).encode())

    def corrected(self, corrections: Iterable[Binding]) -> Style:
        """Each correction takes the place of what it overlaps."""
        bindings = list(self.bindings)
        for new in corrections:
            bindings = [*(b for b in bindings if not _gives_way(b, new)), new]
        return replace(self, bindings=sorted(bindings, key=lambda binding: binding.span))


def _gives_way(old: Binding, new: Binding) -> bool:
    """A slot may hold figures with formulas, which count for as long as it isn't filled."""
    return old.span.overlaps(new.span) and not (new.slot and old.formula)


def with_slots(report: Report, style: Style) -> Report:
    """Each passage that was left out, with the name of the slot that would bring it back."""

    def slot_at(origin: Span | None) -> str:
        slots = (b.slot for b in style.bindings if b.slot and origin and b.span.holds(origin))
        return next(slots, "")

    left_out = [replace(passage, slot=slot_at(passage.origin)) for passage in report.left_out]
    return replace(report, left_out=left_out, example=style.example.source)


def bindings_of(report: Report, example: Document) -> Iterator[Binding]:
    """`report` is the example, written from its own table. A table's cells go by their labels."""
    cells = [block.span for block in example.blocks if block.part is Part.CELL]
    for finding in report.findings:
        origin = finding.origin
        if origin and finding.formula and not any(cell.holds(origin) for cell in cells):
            yield Binding(origin, formula=finding.formula)
    counts: Counter[str] = Counter()
    for passage in report.left_out:
        if passage.origin and not any(cell.holds(passage.origin) for cell in cells):
            counts[kind := "cause" if passage.reason == CAUSE else "passage"] += 1
            yield Binding(passage.origin, slot=f"{kind}-{counts[kind]}")
