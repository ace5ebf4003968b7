"""Read Markdown, of which plain text is the simplest kind."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt

from reteller.documents.document import (
    OPAQUE,
    Block,
    Document,
    Part,
    Row,
    cell_blocks,
    check_length,
)
from reteller.documents.escaping import Landing
from reteller.documents.front_matter import Value, changing_values, front_matter_end
from reteller.documents.html_tables import HtmlTable, html_tables
from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.tables.values import is_number

# markdown-it finds the blocks, but gives no offsets within them. Indented text is prose, not code.
BLOCKS = MarkdownIt("commonmark").enable("table").disable(["code", "inline", "html_block"])
LINE_MARKER = re.compile(
    r"(?:\s*(?:>|[-*+•](?=\s)|\d{1,2}[.)](?=\s)|#{1,6}(?=\s)|\[[ x]\](?=\s)))*\s*"
)
LINE_END = re.compile(r"(?<![ \t])[ \t]*(?:\r\n?|\n)[ \t>]*")
CELL = re.compile(r"(?=.)((?:\\.|[^|])*)(?:\||$)")
COLOURED = re.compile(r"<[^<>]{0,500}(?:color|background)\s*[:=]", re.I)
IMAGE_TAG = re.compile(r"""<img\b[^>]*?\bsrc=["']?([^"'\s>]{1,200})""", re.I)
INLINE = re.compile(
    r"""
      (?P<opaque> (?P<ticks>`+)[^`]{1,500}(?P=ticks) | !\[[^\]]{0,500}\]\([^)]{0,2000}\)
        | <https?://[^>\s]+> | \b(?:https?://|www\.)[^\s<>()]*[^\s<>().,;:*_]
        | (?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]*\w )
    | (?P<hidden> <!--.{0,2000}?--> | </?[a-zA-Z][^<>]{0,500}> | \[\^\w+\] )
    | (?P<entity> &(?:[a-z]{2,8}|\#\d{2,5}); | \\[^a-zA-Z\d\s] )
    | \[ (?P<link>[^\[\]]{1,500}) \] (?:\([^)]{0,2000}\)|\[[^\]]{0,100}\])
    | (?<![\w*]) (?P<mark>\*{1,3}|_{1,3}|~~) (?=[^\s*_]|[*_]\w)
        (?P<stressed>.{1,2000}?) (?<=\S) (?P=mark) (?![\w*])
    """,
    re.VERBOSE | re.DOTALL,
)


def read_markdown(source: str) -> Document:
    check_length(len(source))
    if not source.strip():
        raise InputError("the text is empty")
    reader = _Reader(source)
    reader.read()
    prose = "".join(reader.characters)
    return Document(
        source,
        prose,
        reader.origins,
        reader.blocks,
        reader.wrappers,
        reader.tables,
        reader.pictures,
        front_matter=reader.values,
    )


def _blanked(text: str, spans: Sequence[Span]) -> str:
    """With spaces in those places, and the same lines."""
    characters = list(text)
    for span in spans:
        characters[slice(*span)] = re.sub(r"[^\r\n]", " ", span.of(text))
    return "".join(characters)


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", source)
        self.line_starts = [0, *accumulate(map(len, lines))]
        self.characters: list[str] = []
        self.origins: list[Span] = []
        self.blocks: list[Block] = []
        self.wrappers: list[tuple[Span, Span]] = []
        self.tables: list[list[Row]] = []
        self.pictures: list[str] = []
        self.values: list[Value] = []

    def read(self) -> None:
        text = re.sub(r"\r(?!\n)", "\n", self.source)
        head = Span(0, front_matter_end(text))
        self.values += changing_values(text, head.end)
        for value, landing in self.values:
            span = self._prose(value)
            self.blocks.append(Block(Part.MARGIN, span, is_field=True, landing=landing))
        rest = _blanked(text, [head])
        in_html = list(self._html_tables(rest))
        for token, inline in pairwise(BLOCKS.parse(_blanked(rest, [t.lines for t in in_html]))):
            while in_html and token.map and in_html[0].lines.start < self.line_starts[token.map[0]]:
                self._html_table(in_html.pop(0))
            if token.type == "table_open":
                self.tables.append([])
            elif token.type == "tr_open" and token.map:
                self._row(self._line(token.map[0]), self.tables[-1])
            elif token.type == "heading_open" and token.map and inline.map:
                self._block(Part.HEADING, range(*inline.map), range(*token.map))
            elif token.type == "paragraph_open" and token.map:
                for lines in self._paragraphs(range(*token.map)):
                    self._block(Part.PARAGRAPH, lines, lines)
        for table in in_html:
            self._html_table(table)
        rows = (row for table in self.tables for row in table[1:])
        if any(COLOURED.search(self.source, *row.line) for row in rows):
            self.pictures.append("the colours of a table")

    def _html_tables(self, text: str) -> Iterator[HtmlTable]:
        if "<table" not in text.lower():
            return
        fences = (token.map for token in BLOCKS.parse(text) if token.type == "fence" and token.map)
        text = _blanked(text, [Span(*(self.line_starts[n] for n in lines)) for lines in fences])
        code = (
            found for found in INLINE.finditer(text) if found["ticks"] or found[0][:4] == "<!--"
        )
        for table in html_tables(_blanked(text, [Span(*found.span()) for found in code])):
            if table:
                yield table
            else:
                self.pictures.append("an HTML table that can't be read")

    def _html_table(self, table: HtmlTable) -> None:
        if table.caption and table.caption.end > table.caption.start:
            self.blocks.append(Block(Part.MARGIN, self._prose(table.caption), landing=Landing.HTML))
        self.tables.append(rows := list[Row]())
        first = table.rows[0]
        has_header = first.is_header or not any(is_number(c.of(self.source)) for c in first.cells)
        for row in table.rows:
            cells = list(map(self._prose, row.cells))
            self.blocks += cell_blocks(cells, rows, Landing.HTML, has_header=has_header)
            rows.append(Row(cells, row.line, row.is_merged))

    def _line(self, number: int) -> Span:
        """Without its indent, bullet and line end."""
        start, end = self.line_starts[number : number + 2]
        marker = LINE_MARKER.match(self.source, start, end)
        start = marker.end() if marker else start
        return Span(start, start + len(self.source[start:end].rstrip()))

    def _paragraphs(self, lines: range) -> Iterator[range]:
        """People also part paragraphs with a single line end, which Markdown takes for wrapping."""
        texts = {number: self._line(number).of(self.source) for number in lines}
        width, start = max(map(len, texts.values())), lines.start
        for above, below in pairwise(lines):
            opens = not texts[below].lstrip("*_")[:1].islower()
            last = texts[above].rsplit(" ", 1)[-1]
            unfinished = last.endswith(",") or (
                last.islower() and last.isalpha() and len(last) <= 4
            )
            short = len(texts[above]) + len(texts[below].split(" ")[0]) < 0.8 * max(width, 60)
            is_an_item = self.source.startswith("•", self.line_starts[below])
            if is_an_item or (opens and short and not unfinished):
                yield range(start, below)
                start = below
        yield range(start, lines.stop)

    def _block(self, part: Part, lines: range, whole: range) -> None:
        content = self._line(lines[0]).through(self._line(lines[-1]))
        span = self._prose(content)
        text = "".join(self.characters[span.start : span.end])
        if not text.strip():
            return
        if len(lines) == 1 and len(text) < 80 and not re.search(r"[.!?:]\W*$|\d", text):
            part = Part.HEADING
        extent = Span(self.line_starts[whole.start], self.line_starts[whole.stop])
        self.blocks.append(Block(part, span, extent))

    def _row(self, line: Span, table: list[Row]) -> None:
        bounded = line.start + (self.source[line.start] == "|")
        cells = []
        for found in CELL.finditer(self.source, bounded, line.end):
            start = found.start(1) + len(found[1]) - len(found[1].lstrip())
            cells.append(self._prose(Span(start, start + len(found[1].strip()))))
        cells = cells or [self._prose(Span(line.end, line.end))]
        self.blocks += cell_blocks(cells, table)
        table.append(Row(cells, line))

    def _prose(self, content: Span) -> Span:
        start = len(self.characters)
        self._inline(content)
        span = Span(start, len(self.characters))
        self._emit("\n", Span(content.end, content.end))
        return span

    def _inline(self, content: Span) -> None:
        at = content.start
        for found in INLINE.finditer(self.source, *content):
            self._copy(at, found.start())
            at = found.end()
            if found["opaque"] or found["entity"]:
                shown = html.unescape(found[0])[-1] if found["entity"] else OPAQUE
                self._emit(shown, Span(*found.span()))
                if found[0].startswith("!["):
                    self.pictures.append(f"the image {found[0].rpartition('(')[2][:-1]}")
            elif found["hidden"]:
                self.pictures += (f"the image {name}" for name in IMAGE_TAG.findall(found[0]))
            else:
                inner = Span(*found.span("link" if found["link"] else "stressed"))
                self.wrappers.append((Span(found.start(), inner.start), Span(inner.end, at)))
                self._inline(inner)
        self._copy(at, content.end)

    def _copy(self, start: int, end: int) -> None:
        """A line end, with the next line's indent or quote mark, reads as one space."""
        for found in LINE_END.finditer(self.source, start, end):
            self._copy_plain(start, found.start())
            self._emit(" ", Span(*found.span()))
            start = found.end()
        self._copy_plain(start, end)

    def _copy_plain(self, start: int, end: int) -> None:
        self.characters += self.source[start:end]
        self.origins += map(Span, range(start, end), range(start + 1, end + 1))

    def _emit(self, character: str, origin: Span) -> None:
        self.characters.append(character)
        self.origins.append(origin)
