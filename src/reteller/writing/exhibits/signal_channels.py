"""The ways in which a cell says that its figure is good or bad: a fill, an ink, or a mark."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from reteller.documents.colours import Colour, Layer, Paint
from reteller.documents.document import Document, Row
from reteller.language.spans import Edit, Span
from reteller.statements.comparison import Comparison
from reteller.writing.exhibits.sign_rules import Figures

Look = TypeVar("Look", Colour, str)
GOOD, BAD = "▲△▴↑⬆↗🔼📈🟢🟩✓✔✅", "▼▽▾↓⬇↘🔽📉🔴🟥✗✘❌"  # in pairs
LEVEL_MARK = "–"
MARK = re.compile(f"[{GOOD}{BAD}►▶→➡🟡🟠🟨]\ufe0f?")


@dataclass
class Signals:
    paints: list[Paint] = field(default_factory=list)
    marks: list[Edit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Channel(ABC, Generic[Look]):
    """One way in which a cell can signal. A look of None is no signal."""

    noun: str

    @abstractmethod
    def look(self, figures: Figures, row: Row, column: int) -> Look | None: ...

    @abstractmethod
    def opposite(self, look: Look) -> Look | None: ...

    @abstractmethod
    def is_good(self, look: Look) -> bool: ...

    @abstractmethod
    def give(self, rows: Sequence[Row], row: Row, column: int, look: Look | None) -> None: ...


class _Palette:
    def __init__(self, document: Document, layer: Layer) -> None:
        self.paints = [paint for paint in document.paints if paint.layer == layer]

    def within(self, cell: Span) -> list[Paint]:
        start = bisect_left(self.paints, cell.start, key=lambda paint: paint.span.end)
        end = bisect_right(self.paints, cell.end, key=lambda paint: paint.span.start)
        return self.paints[start:end]

    def colour(self, cell: Span) -> Colour | None:
        colours = [paint.colour for paint in self.within(cell) if paint.colour]
        return next((own for own in colours if own.signal), next(iter(colours), None))


class Colours(Channel[Colour]):
    noun = "colours"

    def __init__(self, layer: Layer, old: Document, new: Document, signals: Signals) -> None:
        self.layer, self.signals = layer, signals
        self.old, self.new = _Palette(old, layer), _Palette(new, layer)

    def look(self, figures: Figures, row: Row, column: int) -> Colour | None:
        """A green that a whole row has is its design, as of a total or of every other row."""
        palette = self.new if figures.new else self.old
        colour = palette.colour(row.cells[column])
        if not colour or not colour.signal:
            return None
        is_the_rows = all(palette.colour(cell) == colour for cell in row.cells)
        return None if is_the_rows and colour.signal != "red" else colour

    def opposite(self, look: Colour) -> Colour | None:
        wanted = {"red": "green", "green": "red"}.get(look.signal or "")
        colours = (paint.colour for paint in self.old.paints)
        return next((own for own in colours if own and wanted and own.signal == wanted), None)

    def is_good(self, look: Colour) -> bool:
        return look.signal == "green"

    def give(self, rows: Sequence[Row], row: Row, column: int, look: Colour | None) -> None:
        cell = row.cells[column]
        others = (self.new.colour(own.cells[column]) for own in rows)
        plain = Counter(own for own in others if not own or not own.signal).most_common(1)
        colour = look or (plain[0][0] if plain else None)
        painted = [p.span for p in self.new.within(cell) if p.colour and p.colour.signal]
        self.signals.paints += (Paint(span, self.layer, colour) for span in painted or [cell])


class Marks(Channel[str]):
    noun = "arrows"

    def __init__(self, new: Document, signals: Signals) -> None:
        self.prose, self.signals = new.prose, signals

    def look(self, figures: Figures, row: Row, column: int) -> str | None:
        """One that stands with its amount is a comparison's word, and turns as such."""
        cell = row.cells[column]
        is_told = any(isinstance(s, Comparison) and s.amount for s in figures.statements(cell))
        found = MARK.search(figures.text(cell))
        return found[0] if found and not is_told else None

    def opposite(self, look: str) -> str | None:
        turned = look.translate(str.maketrans(GOOD + BAD, BAD + GOOD))
        return turned if turned != look else None

    def is_good(self, look: str) -> bool:
        return look[0] in GOOD

    def give(self, rows: Sequence[Row], row: Row, column: int, look: str | None) -> None:
        cell = row.cells[column]
        if found := MARK.search(self.prose, *cell):
            self.signals.marks.append(Edit(Span(*found.span()), look or LEVEL_MARK))
        elif look and cell.of(self.prose) in ("-", LEVEL_MARK, "="):
            self.signals.marks.append(Edit(cell, look))
