"""The text of slides and of charts, which is DrawingML."""

from __future__ import annotations

import re
from collections.abc import Mapping
from copy import deepcopy

from lxml import etree

from reteller.documents.colours import Colour
from reteller.documents.office.markup import Fragment, Markup
from reteller.documents.office.xml import (
    CONTROLS,
    Element,
    add,
    colour_of,
    first,
    put,
    remove,
    select,
    tag,
)

Theme = Mapping[str, str]  # the digits of each named colour
FILLS = ("noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill")
BORDERS = ("ln", "lnL", "lnR", "lnT", "lnB", "lnTlToBr", "lnBlToTr", "cell3D")
YELLOW = "FFFF00"


def fragments_of(paragraph: Element, theme: Theme) -> list[Fragment]:
    found = []
    for element in select(paragraph, "a:r/a:t | a:fld/a:t | a:br"):
        if element.tag == tag("a:br"):
            found.append(Fragment(element, "\n"))
        elif element.text:
            run = element.getparent()
            ink, is_a_field = fill_of(run.find(tag("a:rPr")), theme), run.tag == tag("a:fld")
            is_linked = bool(select(run, "a:rPr/a:hlinkClick"))
            found.append(Fragment(element, element.text, ink, is_a_field, is_linked))
    return found


def fill_of(properties: Element | None, theme: Theme) -> Colour | None:
    if properties is None or (fill := properties.find(tag("a:solidFill"))) is None:
        return None
    value = first(fill, "*/@val", "")
    return colour_of(fill, theme.get(value, value))


class DrawingMarkup(Markup):
    def isolate(self, element: Element) -> None:
        """A run here holds nothing but its one text."""

    def set_text(self, element: Element, text: str) -> None:
        element.text = CONTROLS.sub("", text)

    def replace(self, element: Element, text: str) -> None:
        run = _run_of(element)
        if text and run.tag == tag("a:fld"):
            self.set_text(element, text)
            return
        for piece in filter(None, re.split("(\n)", text)):
            run.addprevious(new := run.makeelement(tag("a:br" if piece == "\n" else "a:r")))
            new.extend(map(deepcopy, run.findall(tag("a:rPr"))))
            if piece != "\n":
                add(new, "a:t", piece)
        remove(run)

    def highlight(self, element: Element) -> None:
        properties = _run_properties(element)
        remove(*select(properties, "a:highlight"))
        add(highlight := add(properties, "a:highlight"), "a:srgbClr", val=YELLOW)
        put(properties, highlight, (*BORDERS, *FILLS, "effectLst", "effectDag"))

    def ink(self, element: Element, colour: Colour | None) -> None:
        _set_fill(_run_properties(element), colour)

    def fill(self, cell: Element, colour: Colour | None) -> None:
        if (properties := cell.find(tag("a:tcPr"))) is None:
            put(cell, properties := add(cell, "a:tcPr"), ["txBody"])
        _set_fill(properties, colour)

    def remove_paragraph(self, paragraph: Element) -> None:
        if select(paragraph, "../a:p[2]"):
            remove(paragraph)


DRAWING = DrawingMarkup()


def _run_of(element: Element) -> Element:
    return element if element.tag == tag("a:br") else element.getparent()


def _run_properties(element: Element) -> Element:
    run = _run_of(element)
    if (properties := run.find(tag("a:rPr"))) is None:
        put(run, properties := add(run, "a:rPr"))
    return properties


def _set_fill(properties: Element, colour: Colour | None) -> None:
    remove(*(own for name in FILLS for own in properties.findall(tag(f"a:{name}"))))
    if colour:
        put(properties, etree.fromstring(colour.markup), BORDERS)
