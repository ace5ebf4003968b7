"""A Word file: its body, notes, page headers and charts."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part as PackagePart
from docx.opc.part import PartFactory, XmlPart
from docx.text.run import Run

from reteller.documents.document import Part
from reteller.documents.office.layout import Layout, TableCell, TableRow, text_of
from reteller.documents.office.package import AUTHOR, PICTURES, OfficeFile, drop_relationships
from reteller.documents.office.word_controls import BINDINGS, STORES, BoundControls, children
from reteller.documents.office.word_markup import DELETED, WORDPROCESSING, FieldReader, fill_of
from reteller.documents.office.word_review import REVIEW_PARTS, accept_changes, remove_comments
from reteller.documents.office.xml import (
    CONTROLS,
    Element,
    first,
    local_name,
    remove,
    select,
    tag,
)
from reteller.files import File
from reteller.language.spans import Span

NOTES = (CONTENT_TYPE.WML_FOOTNOTES, CONTENT_TYPE.WML_ENDNOTES)
MARGINS = (CONTENT_TYPE.WML_HEADER, CONTENT_TYPE.WML_FOOTER)
MOST_COLUMNS = 63  # Word's own limit
# What has to be unique in a document, and so can't be copied with its row.
IDENTITIES = ".//w:bookmarkStart | .//w:bookmarkEnd | .//w:sdtPr/w:id"

PartFactory.part_type_for |= dict.fromkeys((*NOTES, *STORES, CONTENT_TYPE.DML_CHART), XmlPart)


class WordFile(OfficeFile):
    def __init__(self, file: File) -> None:
        self.package = docx.Document(io.BytesIO(file.data))
        self.layout, self._fields = Layout(WORDPROCESSING), FieldReader()
        self._styles = {style.style_id: style.name or "" for style in self.package.styles}
        parts = list(self.package.part.package.iter_parts())
        self._stories = [self.package.part]
        self._stories += [p for kinds in (NOTES, MARGINS) for p in parts if p.content_type in kinds]
        for story in self._stories:
            self._read(story.element, story)
        self._bound = BoundControls(parts, [story.element for story in self._stories])
        self.document = self.layout.document(file)

    def _read(self, container: Element, story: Any) -> None:
        for child in list(container):
            if child.tag == tag("w:p"):
                self._paragraph(child, story)
                self._read(child, story)  # for its text boxes and pictures
            elif child.tag == tag("w:tbl") and _holds_figures(child):
                self._table(child, story)
            elif local_name(child) == "Fallback":
                if "".join(child.itertext()).strip():
                    remove(child)  # a text box's copy for Word 2007, with the old figures
            elif local_name(child) in PICTURES:
                self._picture(child, story)
            elif child.tag not in DELETED:
                self._read(child, story)

    def _paragraph(self, paragraph: Element, story: Any) -> None:
        fragments = self._fields.fragments_of(paragraph)
        text, style = text_of(fragments).strip(), self._styles.get(paragraph.style, "")
        if text and self._fields.is_in_contents:
            self.layout.contents_entry(paragraph, fragments)
            return
        heading = re.fullmatch(r"(?i)title|subtitle|heading (\d)", style)
        is_item = style.startswith("List") or bool(select(paragraph, "w:pPr/w:numPr"))
        marker = "#" * min(int(heading[1] or 1), 6) + " " if heading else "- " * is_item
        is_title = heading or style == "Caption" or not re.search(r"[.!?:]\W*$|\d|.{80}", text)
        part = Part.HEADING if is_title else Part.PARAGRAPH
        is_margin = story.content_type in MARGINS
        self.layout.paragraph(paragraph, fragments, Part.MARGIN if is_margin else part, marker)

    def _table(self, table: Element, story: Any) -> None:
        self.layout.table(
            TableRow(row, list(self._cells(row)), bool(select(row, ".//w:vMerge")))
            for row in _rows(table)
        )
        for cell in (cell for row in _rows(table) for cell in children(row, "w:tc")):
            for paragraph in children(cell, "w:p"):
                self._read(paragraph, story)

    def _cells(self, row: Element) -> Iterator[TableCell]:
        for cell in children(row, "w:tc"):
            paragraphs = [self._fields.fragments_of(own) for own in children(cell, "w:p")]
            yield TableCell(cell, paragraphs, fill_of(cell))
            yield from [TableCell(cell)] * (min(cell.grid_span, MOST_COLUMNS) - 1)

    def _picture(self, element: Element, story: Any) -> None:
        """An image in a page's header is a logo."""
        part = story.related_parts.get(element.get(tag("r:id")))
        if element.tag == tag("c:chart") and isinstance(part, XmlPart):
            self.layout.chart(part.element, part, first(element, "ancestor::w:r[1]"))
        elif story.content_type not in MARGINS:
            description = first(element, "ancestor::*[wp:docPr][1]/wp:docPr/@descr", "")
            self.layout.picture(PICTURES[local_name(element)], description)

    def replace_rows(self, rows: Mapping[Element, Sequence[Element]]) -> None:
        for row in rows:  # Word would fill each copy with the same stored values
            remove(*select(row, f"ancestor::w:tbl[1]//{BINDINGS}"))
        seen = set()
        for row, others in rows.items():
            for other in others:
                _with_its_controls(row).addprevious(copy := deepcopy(_with_its_controls(other)))
                if other in seen:
                    _forget_identities(copy)
                seen.add(other)
        remove(*[_with_its_controls(row) for row in rows])

    def embed(self, chart_part: Any, workbook: bytes) -> str:
        package = chart_part.package
        name = package.next_partname("/word/embeddings/Microsoft_Excel_Sheet%d.xlsx")
        part = PackagePart(name, CONTENT_TYPE.SML_SHEET, workbook, package)
        return str(chart_part.relate_to(part, RELATIONSHIP_TYPE.PACKAGE))

    def saved(self, name: str) -> File:
        self._bound.store()
        return super().saved(name)

    def forget_review(self) -> None:
        for story in self._stories:
            remove_comments(story.element)
            accept_changes(story.element)
        drop_relationships(self.package.part, *REVIEW_PARTS)
        drop_relationships(self.package.part.package, "thumbnail")

    def comment(self, span: Span, runs: Sequence[Element], text: str) -> None:
        place = self.document.locate(span)
        runs = [own.frame for own in self.layout.chart_parts if own.extent.holds(place)] or runs
        # Word allows no comment in a header, a footer or a text box.
        if runs and select(runs[0], "self::*[ancestor::w:body and not(ancestor::w:txbxContent)]"):
            self.package.add_comment([Run(r, self.package.part) for r in runs], text, AUTHOR, "")


def from_text(paragraphs: Sequence[tuple[str, str | None]]) -> File:
    """A new file, of texts with their styles' names."""
    package = docx.Document()
    for text, style in paragraphs:
        package.add_paragraph(CONTROLS.sub("", text), style)
    package.save(buffer := io.BytesIO())
    return File("text.docx", buffer.getvalue())


def _rows(table: Element) -> list[Element]:
    return [row for row in children(table, "w:tr") if not select(row, "w:trPr/w:del")]


def _holds_figures(table: Element) -> bool:
    """Tables also lay a page out, and then their cells hold ordinary paragraphs."""
    rows = _rows(table)
    cells = [cell for row in rows for cell in children(row, "w:tc")]
    is_plain = all(len(children(c, "w:p")) <= 2 and not children(c, "w:tbl") for c in cells)
    return is_plain and 1 < len(rows) < len(cells)


def _with_its_controls(row: Element) -> Element:
    """The row, or a content control that holds nothing else, such as a repeating section's item."""
    own = "parent::w:sdtContent[count(*) = 1]/parent::w:sdt"
    return first(row, own, row)


def _forget_identities(copy: Element) -> None:
    remove(*select(copy, IDENTITIES))
    for element in copy.iter(tag("w:tr"), tag("w:p")):
        for name in [name for name in element.attrib if name.endswith(("}paraId", "}textId"))]:
            del element.attrib[name]
