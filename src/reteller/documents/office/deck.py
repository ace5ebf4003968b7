"""A PowerPoint deck: each slide's titles, text boxes, groups, tables, charts and notes."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

import pptx
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.parts.chart import ChartPart
from pptx.parts.embeddedpackage import EmbeddedXlsxPart

from reteller.documents.document import Part
from reteller.documents.office.drawing_markup import DRAWING, Theme, fill_of, fragments_of
from reteller.documents.office.layout import Layout, TableCell, TableRow, text_of
from reteller.documents.office.package import AUTHOR, PICTURES, OfficeFile, drop_relationships
from reteller.documents.office.xml import Element, first, local_name, remove, select, tag
from reteller.files import File
from reteller.language.dates import find_periods
from reteller.language.spans import Span

PLACEHOLDER = "*/p:nvPr/p:ph"
TITLES, MARGINS = ("title", "ctrTitle"), ("ftr", "hdr", "dt", "sldNum")
NO_BULLET = "a:pPr/a:buNone"
BULLET = "a:pPr/*[self::a:buChar or self::a:buAutoNum or self::a:buBlip]"
REMARK = f"[{AUTHOR}] "  # opens a line of ours in a slide's notes
# A few words without a figure or a full stop name something, and more may tell of an event.
LABEL = re.compile(r"(?:[^\s\d]+\s+){0,3}[^\s\d]*[^\s\d.!?:]")
LONE_FIGURE = re.compile(r"\W{0,3}\d[\d,.]*\s?\w{0,2}%?")
LONGEST_TILE = 3  # lines: a figure, its caption and its change


class Deck(OfficeFile):
    def __init__(self, file: File) -> None:
        self.package = pptx.Presentation(io.BytesIO(file.data))
        self.layout, self._slides = Layout(DRAWING), list(self.package.slides)
        templates: dict[Any, Any] = {}
        for slide in self._slides:
            self.layout.slide()
            master = slide.slide_layout.slide_master
            self._part, self._theme = slide.part, _theme_of(master)
            self._shapes(first(slide.element, "p:cSld/p:spTree"))
            for paragraph in _notes(slide):
                self._note(paragraph)
            for template in (slide.slide_layout, master):
                if templates.setdefault(template.part, slide) is slide:
                    self._template(template)
        self.document = self.layout.document(file)

    def _shapes(self, group: Element) -> None:
        """The title first, and the rest in the order in which a screen reader gives them."""
        start = len(self.layout.blocks)
        for shape in sorted(_members(group), key=lambda own: _role(own) not in TITLES):
            if shape.tag == tag("p:grpSp"):
                self._shapes(shape)
            elif (table := first(shape, "a:graphic/a:graphicData/a:tbl")) is not None:
                self.layout.table(map(self._row, select(table, "a:tr")))
            else:
                self._text_box(shape)
                self._picture(shape)
        if group.tag == tag("p:grpSp"):
            self._caption_figures(start)

    def _text_box(self, shape: Element) -> None:
        role, start = _role(shape), len(self.layout.blocks)
        for paragraph in select(shape, "p:txBody/a:p"):
            fragments = fragments_of(paragraph, self._theme)
            if role in (*TITLES, "subTitle"):
                self.layout.paragraph(paragraph, fragments, Part.HEADING, "## " * (role in TITLES))
                self.layout.keep_heading()
            elif role in MARGINS:
                self.layout.paragraph(paragraph, fragments, Part.MARGIN)
            else:
                is_item = select(paragraph, BULLET) or (role and not select(paragraph, NO_BULLET))
                is_a_label = LABEL.fullmatch(text_of(fragments).strip())
                part = Part.HEADING if is_a_label else Part.PARAGRAPH
                self.layout.paragraph(paragraph, fragments, part, "- " * bool(is_item))
        self._caption_figures(start)

    def _caption_figures(self, start: int) -> None:
        """In a tile such as "39,685" over "Visits", the words label the figures as a cell's do."""
        blocks = self.layout.blocks
        texts = [self.layout.prose_of(own.span) for own in blocks[start:]]
        captions = tuple(own.span for own in blocks[start:] if own.part is Part.HEADING)
        if len(texts) <= LONGEST_TILE and any(map(LONE_FIGURE.fullmatch, texts)):
            blocks[start:] = [
                replace(own, labels=own.labels or captions) if own.part is Part.PARAGRAPH else own
                for own in blocks[start:]
            ]

    def _row(self, row: Element) -> TableRow:
        cells = []
        for cell in select(row, "a:tc"):
            is_covered = {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}
            paragraphs = [] if is_covered else select(cell, "a:txBody/a:p")
            texts = [fragments_of(paragraph, self._theme) for paragraph in paragraphs]
            cells.append(TableCell(cell, texts, fill_of(cell.find(tag("a:tcPr")), self._theme)))
        return TableRow(row, cells, bool(select(row, "a:tc[@rowSpan or @vMerge]")))

    def _picture(self, shape: Element) -> None:
        element = next((own for own in shape.iter() if local_name(own) in PICTURES), None)
        if element is None:
            return
        is_a_chart = element.tag == tag("c:chart")
        part = self._part.related_part(element.get(tag("r:id"))) if is_a_chart else None
        if isinstance(part, ChartPart):
            self.layout.chart(part.chart.element, part, shape)
        else:
            self.layout.picture(PICTURES[local_name(element)], first(shape, "*/p:cNvPr/@descr", ""))

    def _note(self, paragraph: Element) -> None:
        if not _is_a_remark(paragraph):
            self.layout.paragraph(paragraph, fragments_of(paragraph, {}), Part.PARAGRAPH, "> ")

    def _template(self, template: Any) -> None:
        """Its dated words, which show on its slides. Its placeholders prompt, but for footers."""
        shapes = select(template.element, "p:cSld/p:spTree//p:sp")
        for shape in (shape for shape in shapes if _role(shape) in ("", "ftr")):
            for paragraph in select(shape, "p:txBody/a:p"):
                fragments = fragments_of(paragraph, {})
                if find_periods(text_of(own for own in fragments if not own.is_opaque)):
                    self.layout.paragraph(paragraph, fragments, Part.MARGIN)

    def replace_rows(self, rows: Mapping[Element, Sequence[Element]]) -> None:
        """A table that grows keeps its height, if its text allows, so as to stay on its slide."""
        heights = {row.getparent(): _height(row.getparent()) for row in rows}
        for row, others in rows.items():
            for other in others:
                row.addprevious(copy := deepcopy(other))
                remove(*select(copy, "a:extLst"))  # its identity
        remove(*rows)
        for table, old in heights.items():
            scale = min(1, old / max(1, _height(table)))
            for row in select(table, "a:tr"):
                row.set("h", str(int(int(row.get("h", 0)) * scale)))
            for extent in select(table, "ancestor::p:graphicFrame/p:xfrm/a:ext"):
                extent.set("cy", str(_height(table)))

    def embed(self, chart_part: Any, workbook: bytes) -> str:
        part = EmbeddedXlsxPart.new(workbook, chart_part.package)
        return str(chart_part.relate_to(part, RELATIONSHIP_TYPE.PACKAGE))

    def forget_review(self) -> None:
        for slide in self._slides:
            drop_relationships(slide.part, "comments")
            remove(*select(slide.element, "p:extLst/p:ext[*[local-name() = 'commentRel']]"))
            for paragraph in filter(_is_a_remark, _notes(slide)):
                remove(*select(paragraph, "a:r"))
                DRAWING.remove_paragraph(paragraph)
        for relationship in list(self.package.part.package._rels.values()):
            if relationship.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
                self.package.part.package.drop_rel(relationship.rId)

    def comment(self, span: Span, runs: Sequence[Element], text: str) -> None:
        """In the slide's notes, which every program that opens a deck can show."""
        slide = self._slides[(self.document.slide_at(span) or 1) - 1]
        words = "" if not runs else f"“{span.of(self.document.prose)}”: "
        if notes := slide.notes_slide.notes_text_frame:
            paragraph = notes.add_paragraph() if notes.text else notes.paragraphs[0]
            paragraph.text = REMARK + words + text


def _members(group: Element) -> Iterator[Element]:
    for child in group:
        if local_name(child) == "AlternateContent":
            yield from select(child, "*[1]/*")
        elif local_name(child) in ("sp", "grpSp", "graphicFrame", "pic"):
            yield child


def _role(shape: Element) -> str:
    """Its type as a placeholder, if it is one."""
    placeholder = first(shape, PLACEHOLDER)
    return "" if placeholder is None else str(placeholder.get("type", "obj"))


def _notes(slide: Any) -> list[Element]:
    shapes = select(slide.notes_slide.element, ".//p:sp") if slide.has_notes_slide else []
    return [p for shape in shapes if _role(shape) == "body" for p in select(shape, "p:txBody/a:p")]


def _is_a_remark(paragraph: Element) -> bool:
    return text_of(fragments_of(paragraph, {})).startswith(REMARK)


def _height(table: Element) -> int:
    return sum(map(int, select(table, "a:tr/@h")))


def _theme_of(master: Any) -> Theme:
    theme = parse_xml(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
    colours = select(theme, "a:themeElements/a:clrScheme/*")
    named = {local_name(own): first(own, "a:srgbClr/@val | a:sysClr/@lastClr") for own in colours}
    aliases = {a: b for own in select(master.element, "p:clrMap") for a, b in own.attrib.items()}
    return named | {alias: named[name] for alias, name in aliases.items() if name in named}
