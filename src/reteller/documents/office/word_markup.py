"""The text of a Word file, which is WordprocessingML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import deepcopy

from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import OxmlElement, parse_xml

from reteller.documents.colours import Colour
from reteller.documents.office.markup import Fragment, Markup
from reteller.documents.office.xml import (
    CONTROLS,
    Element,
    colour_of,
    first,
    put,
    remove,
    select,
    tag,
)

RUN, TEXT = tag("w:r"), tag("w:t")
DELETED = (tag("w:del"), tag("w:moveFrom"))
SYMBOLS = {tag("w:tab"): "\t", tag("w:br"): "\n", tag("w:cr"): "\n", tag("w:noBreakHyphen"): "-"}
COUNTER = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF|NOTEREF|SEQ)\b")  # Word's own count
CONTENTS = re.compile(r"\s*TOC\b")
PROMPT = "ancestor::w:sdt[1]/w:sdtPr/w:showingPlcHdr"  # "Click here to enter text"
KEEPS_A_PARAGRAPH = ".//w:drawing | .//w:pict | .//w:object | .//w:sectPr | .//w:br"
BEFORE_SHADING = ("cnfStyle", "tcW", "gridSpan", "hMerge", "vMerge", "tcBorders")


class FieldReader:
    """Reads paragraphs in order, since a field may reach over many."""

    def __init__(self) -> None:
        self._open: list[str] = []  # their instructions
        self.is_in_contents = False  # whether the last paragraph's text was

    def fragments_of(self, paragraph: Element) -> list[Fragment]:
        found, self.is_in_contents = [], False
        for element in _own(paragraph):
            self._follow(element)
            if text := _text(element):
                holder = element.getparent().getparent()
                fields = [*self._open, holder.get(tag("w:instr"), "")]
                self.is_in_contents |= any(map(CONTENTS.match, fields))
                is_opaque = any(map(COUNTER.match, fields)) or bool(select(element, PROMPT))
                ink = first(element, "../w:rPr/w:color")
                colour = None if ink is None else colour_of(ink, ink.get(tag("w:val")))
                is_linked = holder.tag == tag("w:hyperlink")
                found.append(Fragment(element, text, colour, is_opaque, is_linked))
        return found

    def _follow(self, element: Element) -> None:
        stage = element.get(tag("w:fldCharType"))
        if stage == "begin":
            self._open.append("")
        elif self._open and stage == "end":
            self._open.pop()
        elif self._open and element.tag == tag("w:instrText"):
            self._open[-1] += element.text or ""


def _own(paragraph: Element) -> Iterator[Element]:
    """The children of its runs, without those of text boxes or of tracked deletions."""
    for child in paragraph:
        if child.tag == RUN:
            yield from child
        elif child.tag not in (*DELETED, tag("w:pPr")):
            yield from _own(child)


def _text(element: Element) -> str:
    if element.tag == TEXT:
        return str(element.text or "")
    return "" if element.get(tag("w:type")) in ("page", "column") else SYMBOLS.get(element.tag, "")


def fill_of(cell: Element) -> Colour | None:
    shading = first(cell, "w:tcPr/w:shd")
    return None if shading is None else colour_of(shading, shading.get(tag("w:fill")))


class WordMarkup(Markup):
    def isolate(self, element: Element) -> None:
        run = element.getparent()
        for child in reversed([child for child in run if child is not run.rPr][1:]):
            run.addnext(own := run.makeelement(RUN))
            own.extend([*map(deepcopy, run.findall(tag("w:rPr"))), child])

    def set_text(self, element: Element, text: str) -> None:
        element.text = text
        element.set(tag("xml:space"), "preserve")

    def replace(self, element: Element, text: str) -> None:
        for piece in filter(None, re.split(r"([\t\n])", CONTROLS.sub("", text))):
            new = OxmlElement({"\t": "w:tab", "\n": "w:br"}.get(piece, "w:t"))
            if new.tag == TEXT:
                self.set_text(new, piece)
            element.addprevious(new)
        remove(element)

    def highlight(self, element: Element) -> None:
        element.getparent().get_or_add_rPr().highlight_val = WD_COLOR_INDEX.YELLOW

    def ink(self, element: Element, colour: Colour | None) -> None:
        old = element.getparent().get_or_add_rPr().get_or_add_color()
        if colour:
            old.addnext(parse_xml(colour.markup))
        remove(old)

    def fill(self, cell: Element, colour: Colour | None) -> None:
        remove(*select(cell, "w:tcPr/w:shd"))
        if colour:
            put(cell.get_or_add_tcPr(), parse_xml(colour.markup), BEFORE_SHADING)

    def remove_paragraph(self, paragraph: Element) -> None:
        """A cell, a header and a note each have to end in a paragraph."""
        is_needed = not select(paragraph, "parent::w:body | following-sibling::w:p[1]")
        stages = select(paragraph, ".//w:fldChar/@w:fldCharType")
        bounds_a_field = stages.count("begin") != stages.count("end")
        if not (is_needed or bounds_a_field or select(paragraph, KEEPS_A_PARAGRAPH)):
            remove(paragraph)


WORDPROCESSING = WordMarkup()
