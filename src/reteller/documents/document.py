"""A document as prose without its markup, and the way back from edits to the source."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from reteller.documents.charts import Chart, Redrawn
from reteller.documents.colours import Paint
from reteller.documents.escaping import QUOTED, Landing, escaped
from reteller.documents.front_matter import Value, requote
from reteller.errors import LimitError
from reteller.files import File
from reteller.language.spans import Edit, Span

WORD, DECK = ".docx", ".pptx"
ITEM_NUMBER = re.compile(r"(\d{1,2})[.)]\s")
MAX_CHARACTERS = 500_000
OPAQUE = "\ufffc"  # stands in the prose for code, a chart or an address, which are never read


class Part(Enum):
    PARAGRAPH = auto()
    HEADING = auto()
    CELL = auto()  # of a table in the document
    MARGIN = auto()  # a page's header or footer


@dataclass(frozen=True)
class Block:
    part: Part
    span: Span  # in the prose
    lines: Span | None = None  # in the source: what goes if nothing is left of the block
    labels: tuple[Span, ...] = ()  # in the prose: a cell's row and column headers
    is_field: bool = False  # a value in front matter, say, which may change but is never cut
    heads_more: bool = False  # than words: a slide or a picture, so that it stays without them
    landing: Landing = Landing.LINE  # of words that are written into it


class Row(NamedTuple):
    """Of a table in the document."""

    cells: Sequence[Span]  # in the prose
    line: Span  # in the source, without its line end
    is_merged: bool = False  # with a row above or below, so that it can't be moved


class Echo(NamedTuple):
    """Words that repeat others, as a table of contents does its headings. All in the source."""

    copy: Span
    original: Span
    line: Span  # which goes when the original does


class Verbatim(Edit):
    """An edit whose text is a table's, so that nothing in it is markup."""


@dataclass(frozen=True)
class Document:
    source: str  # of an Office file, its text laid out as Markdown
    prose: str
    origins: Sequence[Span]  # for each character of the prose, what it stands for in the source
    blocks: Sequence[Block]
    wrappers: Sequence[tuple[Span, Span]] = ()  # markup in pairs, such as ** and **
    tables: Sequence[Sequence[Row]] = ()
    pictures: Sequence[str] = ()  # whatever can't be refreshed, as a user would point to it
    file: File | None = None  # of Word or PowerPoint
    charts: Sequence[Chart] = ()
    paints: Sequence[Paint] = ()
    echoes: Sequence[Echo] = ()
    slides: Sequence[int] = ()  # where each starts in the prose
    is_plain: bool = False  # its users read it as it stands, so nothing is escaped
    front_matter: Sequence[Value] = ()  # its values that may change

    def slide_at(self, span: Span) -> int | None:
        return bisect_right(self.slides, span.start) or None

    def locate(self, span: Span) -> Span:
        """A span of the prose, in the source."""
        if span.start == span.end:
            at = self.origins[span.start].start
            return Span(at, at)
        return self.origins[span.start].through(self.origins[span.end - 1])

    def said(self, span: Span) -> str:
        """A span of the prose, with its code and addresses written out."""
        return "".join(
            self.origins[at].of(self.source) if self.prose[at] == OPAQUE else self.prose[at]
            for at in range(*span)
        )

    def apply(self, edits: Sequence[Edit]) -> tuple[str, list[Span]]:
        """The edited source, and where each edit's text lies in it. Markup is left standing."""
        pieces, before = self.by_character(edits)
        self._clear_emptied(pieces, before)
        for value in () if self.is_plain else self.front_matter:
            requote(value, self.source, pieces, before)
        written = [a + b for a, b in zip(before, [*pieces, ""], strict=True)]
        starts = [0, *accumulate(map(len, written))]
        spans, inserted = [], Counter[int]()  # several insertions may share a place
        for edit in edits:
            start, end = self.locate(edit.span)
            if end > start:
                spans.append(Span(starts[start] + len(before[start]), starts[end]))
            else:
                at = starts[start] + inserted[start]
                spans.append(Span(at, at + len(edit.text)))
                inserted[start] += len(edit.text)
        return "".join(written), spans

    def by_character(self, edits: Sequence[Edit]) -> tuple[list[str], list[str]]:
        """For each character of the source, its replacement and what is inserted ahead of it."""
        pieces, before = list(self.source), [""] * (len(self.source) + 1)
        for edit in edits:
            self._write(edit, pieces, before)
        for copy, original, line in self.echoes:
            pieces[slice(*copy)] = own = pieces[slice(*original)]
            before[copy.start : copy.end + 1] = before[original.start : original.end + 1]
            if not any(own):
                pieces[slice(*line)] = [""] * (line.end - line.start)
        return pieces, before

    def written(self, edit: Edit) -> Sequence[str]:
        """What the source gets for each character of an edit's text."""
        if self.is_plain or edit.text.isalnum() or not self.blocks:
            return edit.text
        number = bisect_right(self.blocks, edit.span.start, key=lambda block: block.span.start) - 1
        block = self.blocks[number]
        # A user's own words may be Markdown, but must not end the quotes that they stand in.
        if not isinstance(edit, Verbatim) and block.landing not in QUOTED:
            return edit.text
        opens_a_line = block.landing is Landing.LINE and edit.span.start == block.span.start
        return escaped(edit.text, Landing.LINE_START if opens_a_line else block.landing)

    def _write(self, edit: Edit, pieces: list[str], before: list[str]) -> None:
        old, new = edit.span.of(self.prose), edit.text
        written = self.written(edit) if old != new else ""
        if not old:
            before[self.origins[edit.span.start].start] += "".join(written)
        if old == new or not old:
            return
        # Only what differs is touched, so "**5** million" keeps its emphasis where it was.
        head = min(_shared_start(old, new), len(old) - 1)
        tail = _shared_start(old[head + 1 :][::-1], new[head:][::-1])
        changed = self.origins[edit.span.start + head : edit.span.end - tail]
        for start, end in changed:
            pieces[start:end] = [""] * (end - start)
        pieces[changed[0].start] = "".join(written[head : len(new) - tail])

    def _clear_emptied(self, pieces: list[str], before: list[str]) -> None:
        def is_empty(start: int, end: int) -> bool:
            return not any(pieces[start:end]) and not any(before[start:end])

        for opener, closer in sorted(self.wrappers, key=lambda pair: pair[1].start - pair[0].end):
            if is_empty(opener.end, closer.start):
                pieces[opener.start : closer.end] = [""] * (closer.end - opener.start)
            else:  # emphasis may not open on a space
                first = next(i for i in range(opener.end, closer.start) if pieces[i] or before[i])
                if first > opener.end and pieces[first] == " ":
                    pieces[first], pieces[opener.start] = "", " " + pieces[opener.start]
        gone = [
            block.lines
            for block in self.blocks
            if block.lines and all(is_empty(*origin) for origin in self.origins[slice(*block.span)])
        ]
        self._renumber(gone, pieces)
        for lines in gone:
            self._remove_lines(lines, pieces)

    def _renumber(self, gone: Sequence[Span], pieces: list[str]) -> None:
        """The items of a numbered list close up over those that go."""
        last, missing = 0, 0
        for lines in (block.lines for block in self.blocks if block.lines and gone):
            if found := ITEM_NUMBER.match(self.source, *lines):
                missing *= int(found[1]) == last + 1
                last, (start, end) = int(found[1]), found.span(1)
                pieces[start:end] = [str(last - missing), *[""] * (end - start - 1)]
                missing += lines in gone

    def _remove_lines(self, lines: Span, pieces: list[str]) -> None:
        """Leave one gap between the neighbours, and none at either end."""
        pieces[lines.start : lines.end] = [""] * (lines.end - lines.start)
        start, end = lines
        while start and not pieces[start - 1].strip():
            start -= 1
        while end < len(pieces) and not self.source[end].strip():
            end += 1
        above, below = "".join(pieces[start : lines.start]), self.source[lines.end : end]
        if end == len(pieces):
            last = self.source[len(self.source.rstrip()) :]
            pieces[start:] = [last if start else "", *[""] * (end - start - 1)]
        elif "\n" in below and (not start or above.count("\n") > 1):
            gap = below.rindex("\n") + 1
            pieces[lines.end : lines.end + gap] = [""] * gap


@dataclass(frozen=True)
class Changes:
    """All that is to be done to a document."""

    document: Document
    edits: Sequence[Edit] = ()
    remarks: Sequence[Edit] = ()  # spans to highlight, each with its comment
    charts: Mapping[int, Redrawn] = field(default_factory=dict)  # by their places in the document
    paints: Sequence[Paint] = ()
    is_new: bool = False  # a report of its own, which the example's comments are not about


def cell_blocks(
    cells: Sequence[Span],
    above: Sequence[Row],
    landing: Landing = Landing.CELL,
    *,
    has_header: bool = True,
) -> Iterator[Block]:
    """Of a table's next row."""
    header = [row.cells for row in above[:2]] if has_header else []
    # Under merged cells, a row with no label of its own is a second row of the header.
    is_merged = bool(header) and any(map(_is_empty, header[0][1:]))
    if is_merged and len(header) == 1 and _is_empty(cells[0]):
        header = []
    elif not (is_merged and header[1:] and _is_empty(header[1][0])):
        header = header[:1]
    for column, cell in enumerate(cells):
        side = cells[: min(column, 2)]  # the first may only count the rows
        over = [own for row in header[:-1] for own in row[1 : column + 1] if not _is_empty(own)]
        heads = [*over[-1:], *(own for row in header[-1:] for own in row[column : column + 1])]
        heads = [own for own in heads if not _is_empty(own)] or heads
        is_labelled = column and (header or not has_header)
        if not _is_empty(cell):
            labels = (*side, *heads) if is_labelled else ()
            yield Block(Part.CELL, cell, labels=labels, landing=landing)


def _is_empty(span: Span) -> bool:
    return span.start == span.end


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise LimitError(f"the text is over the limit of {MAX_CHARACTERS:,} characters")


def _shared_start(a: str, b: str) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((place for place, (x, y) in pairs if x != y), min(len(a), len(b)))
