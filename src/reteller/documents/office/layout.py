"""Lay an Office file's text out as Markdown and as prose, noting the XML behind each character."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from reteller.documents.charts import Chart
from reteller.documents.colours import Colour, Paint
from reteller.documents.document import (
    OPAQUE,
    Block,
    Document,
    Echo,
    Part,
    Row,
    cell_blocks,
    check_length,
)
from reteller.documents.office.chart_reading import (
    AXIS_TITLES,
    TITLE,
    has_like_series,
    read_chart,
    title_paragraphs,
)
from reteller.documents.office.drawing_markup import DRAWING, fragments_of
from reteller.documents.office.markup import Fragment, Markup
from reteller.documents.office.xml import Element, first, select
from reteller.files import File
from reteller.language.dates import find_periods
from reteller.language.spans import Span

LONGEST_NAME = 60  # characters of a picture's description that a warning quotes
ENTRY = re.compile(r"(?:\w{0,8}[\d.)]+\t)?(?P<title>.*?) ?(?:\t(?:\d+|[ivx]+))?", re.S)


class Atom(NamedTuple):
    span: Span  # of a fragment, in the source
    element: Element
    markup: Markup


class TableCell(NamedTuple):
    element: Element
    paragraphs: Sequence[Sequence[Fragment]] = ()  # none, if another cell covers it
    fill: Colour | None = None


class TableRow(NamedTuple):
    element: Element
    cells: Sequence[TableCell]
    is_merged: bool


class ChartPart(NamedTuple):
    space: Element  # the root of its XML
    part: Any  # of the package
    frame: Element  # that shows it
    extent: Span  # in the source, with its titles


class Layout:
    def __init__(self, markup: Markup) -> None:
        self.markup = markup
        self.atoms: list[Atom] = []
        self.paragraphs: list[Atom] = []  # outside tables of figures
        self.rows: dict[Span, Element] = {}  # by their lines in the source
        self.cells: dict[Span, Element] = {}  # by their spans in the prose
        self.chart_parts: list[ChartPart] = []
        self.blocks: list[Block] = []
        self._source: list[str] = []
        self._prose: list[str] = []
        self._origins: list[Span] = []
        self._links: list[tuple[Span, Span]] = []
        self._tables: list[list[Row]] = []
        self._charts: list[Chart] = []
        self._pictures: Counter[tuple[str, str]] = Counter()  # by kind, and what tells them apart
        self._paints: list[Paint] = []
        self._slides: list[int] = []
        self._entries: list[tuple[Span, Span]] = []  # of contents: the prose, and the source's line
        self._place = ""
        self._heading: int | None = None  # the last one's number among the blocks

    def document(self, file: File) -> Document:
        source, prose = "".join(self._source).rstrip("\n") + "\n", "".join(self._prose)
        pictures = [
            f"the {kind}{rest}" if count == 1 else f"the {count} {kind}s{rest}"
            for (kind, rest), count in self._pictures.items()
        ]
        echoes, fields = self._contents(source)
        blocks = sorted([*self.blocks, *fields], key=lambda block: block.span)
        return Document(
            *(source, prose, self._origins, blocks, self._links, self._tables, pictures, file),
            charts=self._charts,
            paints=self._paints,
            echoes=echoes,
            slides=self._slides,
        )

    def slide(self) -> None:
        self._source += "---\n\n" * bool(self._source)
        self._slides.append(len(self._prose))
        self._place, self._heading = f" on slide {len(self._slides)}", None

    def paragraph(
        self, element: Element, fragments: Sequence[Fragment], part: Part, marker: str = ""
    ) -> None:
        """`marker` opens its line in Markdown."""
        if text_of(fragments).strip():
            span, lines = self._line(element, fragments, marker, self.markup)
            self._heading = len(self.blocks) if marker.startswith("#") else self._heading
            self.blocks.append(Block(part, span, lines))

    def prose_of(self, span: Span) -> str:
        return "".join(self._prose[span.start : span.end])

    def keep_heading(self) -> None:
        """The last heading stays, whatever becomes of the words under it."""
        if self._heading is not None:
            self.blocks[self._heading] = replace(self.blocks[self._heading], heads_more=True)

    def contents_entry(self, element: Element, fragments: Sequence[Fragment]) -> None:
        self._entries.append(self._line(element, fragments, "", self.markup))

    def table(self, table: Iterable[TableRow]) -> None:
        rows: list[Row] = []
        for row in (row for row in table if row.cells):
            start, cells = len(self._source), []
            for cell in row.cells:
                self._source += "| "
                cells.append(span := self._content(cell.paragraphs, self.markup))
                self._source += " "
                if cell.paragraphs:
                    self.cells[span] = cell.element
                    self._paints += [Paint(span, "fill", cell.fill)] * bool(cell.fill)
            line = Span(start, len(self._source) + 1)
            self._source += "|\n" if rows else f"|\n{'| --- ' * len(cells)}|\n"
            self.blocks += cell_blocks(cells, rows)
            rows.append(Row(cells, line, row.is_merged))
            self.rows[line] = row.element
        self._tables += [rows] * bool(rows)
        self._source += "\n"

    def picture(self, kind: str, description: str = "") -> None:
        self._pictures[kind, _quoted(description) + self._place] += 1
        self.keep_heading()

    def chart(self, space: Element, part: Any, frame: Element) -> None:
        """One whose data can't be read is a picture, titles and all."""
        if any(own.part is part for own in self.chart_parts):
            return
        title = "".join(select(space, f"{TITLE}//*[self::a:t or self::c:v]/text()"))
        if not (data := read_chart(space)):
            self.picture("chart", title)
            return
        if first(space, "c:userShapes") is not None:
            self.picture("drawing in the chart", title)
        self.keep_heading()
        start, opening = len(self._source), len(self._prose)
        self._chart_titles(space)
        titles = Span(opening, len(self._prose))
        self._emit(data.listing().text, OPAQUE)
        name = f"the chart{_quoted(title)}" if title else f"chart {len(self._charts) + 1}"
        span = Span(titles.end, titles.end + 1)
        self._charts.append(Chart(name + self._place, span, titles, data, has_like_series(space)))
        self.chart_parts.append(ChartPart(space, part, frame, Span(start, len(self._source))))
        self._end_prose()
        self._source += "\n\n"

    def _chart_titles(self, space: Element) -> None:
        """An axis's title names a unit, such as "£000", and only a date in it can change."""
        for path in (TITLE, AXIS_TITLES):
            for paragraph in title_paragraphs(space, path):
                fragments, is_field = fragments_of(paragraph, {}), path == AXIS_TITLES
                text = text_of(fragments)
                if find_periods(text) if is_field else text.strip():
                    span, lines = self._line(paragraph, fragments, "", DRAWING)
                    block = Block(Part.HEADING, span, lines, is_field=is_field, heads_more=True)
                    self.blocks.append(block)

    def _line(
        self, element: Element, fragments: Sequence[Fragment], marker: str, markup: Markup
    ) -> tuple[Span, Span]:
        start = len(self._source)
        self._source += marker
        span = self._content([fragments], markup)
        self.paragraphs.append(Atom(Span(start + len(marker), len(self._source)), element, markup))
        self._source += "\n\n"
        return span, Span(start, len(self._source) - 1)

    def _content(self, paragraphs: Sequence[Sequence[Fragment]], markup: Markup) -> Span:
        start = len(self._prose)
        for fragments in paragraphs:
            self._emit(" " * (len(self._prose) > start))
            for fragment in fragments:
                self._fragment(fragment, markup)
        written = "".join(self._prose[start:])
        self._end_prose()
        start += len(written) - len(written.lstrip())
        return Span(start, start + len(written.strip()))

    def _fragment(self, fragment: Fragment, markup: Markup) -> None:
        start, opening = len(self._source), len(self._prose)
        self._emit(fragment.text, OPAQUE if fragment.is_opaque else "")
        self.atoms.append(Atom(Span(start, end := len(self._source)), fragment.element, markup))
        if fragment.is_linked:
            self._links.append((Span(start, start), Span(end, end)))
        if fragment.ink:
            last = self._paints[-1] if self._paints else None
            if last and (last.span.end, last.layer, last.colour) == (opening, "ink", fragment.ink):
                opening = self._paints.pop().span.start
            self._paints.append(Paint(Span(opening, len(self._prose)), "ink", fragment.ink))

    def _emit(self, text: str, stand_in: str = "") -> None:
        start, end = len(self._source), len(self._source) + len(text)
        check_length(end)
        self._source += text
        self._prose += stand_in or re.sub(r"[\t\n]", " ", text)
        self._origins += (
            [Span(start, end)] if stand_in else [Span(at, at + 1) for at in range(start, end)]
        )

    def _end_prose(self) -> None:
        self._prose.append("\n")
        self._origins.append(Span(len(self._source), len(self._source)))

    def _contents(self, source: str) -> tuple[list[Echo], list[Block]]:
        """An entry's title echoes its heading. If it has none, it is a field of its own."""
        headings: dict[str, list[Span]] = {}
        for block in self.blocks if self._entries else ():
            if block.part is Part.HEADING:
                title = _title(self._in_source(block.span), source)
                headings.setdefault(title.of(source), []).append(title)
        echoes, fields = [], []
        for span, line in self._entries:
            title = _title(self._in_source(span), source)
            if namesakes := headings.get(title.of(source)):
                echoes.append(Echo(title, namesakes.pop(0), line))
            elif own := [at for at in range(*span) if title.holds(self._origins[at])]:
                fields.append(Block(Part.MARGIN, Span(own[0], own[-1] + 1), is_field=True))
        return echoes, fields

    def _in_source(self, span: Span) -> Span:
        return self._origins[span.start].through(self._origins[span.end - 1])


def text_of(fragments: Iterable[Fragment]) -> str:
    return "".join(fragment.text for fragment in fragments)


def _title(line: Span, source: str) -> Span:
    """Without the number before it, or the page's after it."""
    found = ENTRY.fullmatch(source, *line)
    return Span(*found.span("title")) if found else line


def _quoted(description: str) -> str:
    words = description.strip().partition("\n")[0]
    cut = words if len(words) <= LONGEST_NAME else f"{words[:LONGEST_NAME]}…"
    return f" “{cut}”" if words else ""
