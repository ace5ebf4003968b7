"""Read a Word file: its text as a document, and the XML behind each character of that."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import docx
from docx.opc.constants import CONTENT_TYPE
from docx.opc.part import PartFactory, XmlPart
from docx.oxml.ns import qn

from reteller.documents.document import (
    OPAQUE,
    Block,
    Document,
    Part,
    Row,
    cell_blocks,
    check_length,
)
from reteller.errors import InputError
from reteller.files import File, check_bytes
from reteller.language.spans import Span

MAX_XML_BYTES = 20_000_000
NOTES = (CONTENT_TYPE.WML_FOOTNOTES, CONTENT_TYPE.WML_ENDNOTES)
MARGINS = (CONTENT_TYPE.WML_HEADER, CONTENT_TYPE.WML_FOOTER)
PARAGRAPH, TABLE, RUN, TEXT = map(qn, ("w:p", "w:tbl", "w:r", "w:t"))
SYMBOLS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
COUNTER = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF|NOTEREF|SEQ)\b")  # Word's own count
DRAWINGS = {"chart": "chart", "pic": "image", "imagedata": "image", "relIds": "diagram"}

PartFactory.part_type_for |= dict.fromkeys(NOTES, XmlPart)


class Atom(NamedTuple):
    """A run's text, or one of its tabs or breaks."""

    span: Span  # in the source
    element: Any


class WordFile:
    def __init__(self, file: File) -> None:
        markup = (m.file_size for m in file.archive().infolist() if m.filename.endswith(".xml"))
        check_bytes(sum(markup), f"the XML in {file.name}", MAX_XML_BYTES)
        try:
            self.package = docx.Document(io.BytesIO(file.data))
        except Exception as error:  # python-docx has no error type of its own for a malformed file
            raise InputError(f"can't read {file.name} as a Word document: {error}") from error
        texts = self.package.element.iter(TEXT)
        for length in accumulate(len(element.text or "") for element in texts):
            check_length(length)
        self.atoms: list[Atom] = []
        self.paragraphs: list[tuple[Span, Any]] = []  # outside tables of figures
        self.rows: dict[Span, Any] = {}  # by their lines in the source
        self._source: list[str] = []
        self._prose: list[str] = []
        self._origins: list[Span] = []
        self._blocks: list[Block] = []
        self._links: list[tuple[Span, Span]] = []
        self._tables: list[list[Row]] = []
        self._fields: list[str] = []  # the instructions of those that are open
        self._styles = {style.style_id: style.name or "" for style in self.package.styles}
        for story, part in self._stories():
            self._read(story, part)
        if not self._blocks:
            raise InputError(f"{file.name} has no text")
        source, prose = "".join(self._source).rstrip("\n") + "\n", "".join(self._prose)
        pictures = list(_pictures(self.package.element.body))
        self.document = Document(
            source, prose, self._origins, self._blocks, self._links, self._tables, pictures, file
        )

    def _stories(self) -> Iterator[tuple[Any, Part]]:
        yield self.package.element.body, Part.PARAGRAPH
        parts: list[Any] = list(self.package.part.package.iter_parts())
        for types, kind in ((NOTES, Part.PARAGRAPH), (MARGINS, Part.MARGIN)):
            yield from ((part.element, kind) for part in parts if part.content_type in types)

    def _read(self, container: Any, part: Part) -> None:
        for child in list(container):
            if child.tag == PARAGRAPH:
                self._paragraph(child, part)
                self._read(child, part)  # for its text boxes
            elif child.tag == TABLE and _holds_figures(child):
                self._table(child)
            elif str(child.tag).endswith("}Fallback") and "".join(child.itertext()).strip():
                container.remove(child)  # a text box's copy for Word 2007, with the old figures
            else:
                self._read(child, part)

    def _paragraph(self, paragraph: Any, part: Part) -> None:
        if not any(_text(element).strip() for element in _own(paragraph)):
            return
        start, style = len(self._source), self._styles.get(paragraph.style, "")
        if heading := re.fullmatch(r"(?i)title|subtitle|heading (\d)", style):
            self._source += "#" * min(int(heading[1] or 1), 6) + " "
        elif style.startswith("List") or paragraph.xpath("./w:pPr/w:numPr"):
            self._source += "- "
        first, span = len(self._source), self._content([paragraph])
        self.paragraphs.append((Span(first, len(self._source)), paragraph))
        text = "".join(self._prose[span.start : span.end])
        is_title = heading or style == "Caption" or not re.search(r"[.!?:]\W*$|\d|.{80}", text)
        part = Part.HEADING if is_title and part is Part.PARAGRAPH else part
        self._blocks.append(Block(part, span, Span(start, len(self._source) + 1)))
        self._source += "\n\n"

    def _table(self, table: Any) -> None:
        self._tables.append(rows := list[Row]())
        for row in table.tr_lst:
            start, cells = len(self._source), []
            for cell in row.tc_lst:
                for paragraphs in [cell.p_lst, *[list[Any]()] * (min(cell.grid_span, 63) - 1)]:
                    self._source += "| "
                    cells.append(self._content(paragraphs))
                    self._source += " "
            line = Span(start, len(self._source) + 1)
            self._source += "|\n" if rows else f"|\n{'| --- ' * len(cells)}|\n"
            self._blocks += cell_blocks(cells, rows)
            rows.append(Row(cells, line))
            self.rows[line] = row
        self._source += "\n"

    def _content(self, paragraphs: list[Any]) -> Span:
        start = len(self._prose)
        for paragraph in paragraphs:
            self._emit(" " * (len(self._prose) > start))
            for element in _own(paragraph):
                self._follow_fields(element)
                if text := _text(element):
                    self._atom(element, text)
        written = "".join(self._prose[start:])
        self._prose.append("\n")
        self._origins.append(Span(len(self._source), len(self._source)))
        start += len(written) - len(written.lstrip())
        return Span(start, start + len(written.strip()))

    def _atom(self, element: Any, text: str) -> None:
        start, holder = len(self._source), element.getparent().getparent()
        check_length(start + len(text))
        is_counter = any(map(COUNTER.match, [*self._fields, holder.get(qn("w:instr"), "")]))
        self._emit(text, OPAQUE if is_counter else "")
        self.atoms.append(Atom(Span(start, end := len(self._source)), element))
        if holder.tag == qn("w:hyperlink"):
            self._links.append((Span(start, start), Span(end, end)))

    def _emit(self, text: str, stand_in: str = "") -> None:
        start, end = len(self._source), len(self._source) + len(text)
        self._source += text
        self._prose += stand_in or re.sub(r"[\t\n]", " ", text)
        self._origins += (
            [Span(start, end)] if stand_in else [Span(at, at + 1) for at in range(start, end)]
        )

    def _follow_fields(self, element: Any) -> None:
        stage = element.get(qn("w:fldCharType"))
        if stage == "begin":
            self._fields.append("")
        elif self._fields and stage == "end":
            self._fields.pop()
        elif self._fields and element.tag == qn("w:instrText"):
            self._fields[-1] += element.text or ""


def _own(paragraph: Any) -> Iterator[Any]:
    """The children of its runs, without those of text boxes or of tracked deletions."""
    for child in paragraph:
        if child.tag == RUN:
            yield from child
        elif child.tag not in (qn("w:del"), qn("w:moveFrom"), qn("w:pPr")):
            yield from _own(child)


def _text(element: Any) -> str:
    if element.tag == TEXT:
        return str(element.text or "")
    return "" if element.get(qn("w:type")) in ("page", "column") else SYMBOLS.get(element.tag, "")


def _holds_figures(table: Any) -> bool:
    """Tables also lay a page out, and then their cells hold ordinary paragraphs."""
    cells = [cell for row in table.tr_lst for cell in row.tc_lst]
    is_plain = all(len(cell.p_lst) <= 2 and not cell.tbl_lst for cell in cells)
    return is_plain and 1 < len(table.tr_lst) < len(cells)


def _pictures(body: Any) -> Iterator[str]:
    found = [e for e in body.iter() if str(e.tag).rpartition("}")[2] in DRAWINGS]
    kinds = [DRAWINGS[element.tag.rpartition("}")[2]] for element in found]
    for kind in dict.fromkeys(kinds):
        yield f"the {kind}" if kinds.count(kind) == 1 else f"the {kinds.count(kind)} {kind}s"
