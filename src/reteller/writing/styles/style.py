"""A style: an example, its table, and what each of its sentences states."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from reteller.documents.document import Document, Part
from reteller.errors import InputError
from reteller.files import File, write_atomically
from reteller.language.spans import Span
from reteller.statements.account import CAUSE
from reteller.writing.corrections import Binding
from reteller.writing.learning import corrected
from reteller.writing.report import LeftOut, Report
from reteller.writing.styles.proof import differences, doubts, unbound
from reteller.writing.styles.stored import Stored
from reteller.writing.styles.style_file import SUFFIX, read_stored, style_text


@dataclass(frozen=True)
class Style(Stored):
    def save(self, path: str | os.PathLike[str]) -> None:
        if Path(path).suffix.lower() != SUFFIX:
            raise InputError(f"a style's name has to end in {SUFFIX}, and {path} doesn't")
        write_atomically(Path(path), style_text(self.settled()).encode())

    def corrected(self, corrections: Iterable[Binding]) -> Style:
        """Each correction takes the place of what it overlaps."""
        bindings = list(self.bindings)
        for new in corrections:
            bindings = [*(b for b in bindings if not _gives_way(b, new)), new]
        return replace(self, bindings=sorted(bindings, key=lambda binding: binding.span))

    def settled(self) -> Style:
        """With its bindings worked into its script."""
        script = self.script
        if not script or script.example is not self.example or script.table is not self.table:
            return replace(self, script=None)  # a script is of one example and one table
        script = corrected(script, self.title or "", self.bindings)
        return (
            self
            if script is self.script
            else replace(self, script=script, bindings=script.bindings)
        )

    @property
    def unbound(self) -> list[LeftOut]:
        """The example's words that no query gives."""
        script = self.settled().script
        return unbound(script) if script else []

    @property
    def doubts(self) -> list[tuple[str, list[str]]]:
        """Words with several likely readings, and those in plain words. The first was taken."""
        return doubts(self.script) if self.script else []

    @property
    def differences(self) -> list[str]:
        """Its proof: where writing from the example's own table doesn't give the example again."""
        script = self.settled().script
        return differences(script) if script else []


def read_style(file: File) -> Style:
    return Style(**vars(read_stored(file)))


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


def slots_of(report: Report, example: Document) -> Iterator[Binding]:
    """For an example that is read anew each time. `report` is written from its own table."""
    cells = [block.span for block in example.blocks if block.part is Part.CELL]
    counts: Counter[str] = Counter()
    for passage in report.left_out:
        if passage.origin and not any(cell.holds(passage.origin) for cell in cells):
            counts[kind := "cause" if passage.reason == CAUSE else "passage"] += 1
            yield Binding(passage.origin, slot=f"{kind}-{counts[kind]}")
