"""The namespaces of Office's XML, and a few steps that every part of it needs."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache
from typing import Any

from lxml import etree

from reteller.documents.colours import Colour

Element = Any
OPEN_XML = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "a": f"{OPEN_XML}/drawingml/2006/main",
    "c": f"{OPEN_XML}/drawingml/2006/chart",
    "p": f"{OPEN_XML}/presentationml/2006/main",
    "r": f"{OPEN_XML}/officeDocument/2006/relationships",
    "w": f"{OPEN_XML}/wordprocessingml/2006/main",
    "wp": f"{OPEN_XML}/drawingml/2006/wordprocessingDrawing",
    "xml": "http://www.w3.org/XML/1998/namespace",
}
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")  # which XML can't hold


@cache
def tag(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


@cache
def _compiled(path: str) -> Any:
    return etree.XPath(path, namespaces=NAMESPACES)


def select(element: Element, path: str) -> list[Any]:
    return list(_compiled(path)(element))


def first(element: Element, path: str, default: Any = None) -> Any:
    return next(iter(select(element, path)), default)


def add(parent: Element, name: str, text: str = "", **attributes: str) -> Element:
    child = etree.SubElement(parent, tag(name), attributes)
    if text:
        child.text = CONTROLS.sub("", text)
    return child


def put(parent: Element, child: Element, after: Collection[str] = ()) -> None:
    """The schema fixes the order of children: `after` are the local names that come first."""
    parent.insert(sum(local_name(own) in after for own in parent if own is not child), child)


def remove(*elements: Element) -> None:
    for element in elements:
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def colour_of(element: Element, digits: str | None) -> Colour | None:
    is_given = digits and re.fullmatch("[0-9a-fA-F]{6}", digits)
    return Colour(tuple(bytes.fromhex(is_given[0])), etree.tostring(element)) if is_given else None
