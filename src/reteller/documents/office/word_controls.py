"""Word's content controls. One that is bound to a property shows that, whatever text it holds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from docx.opc.constants import CONTENT_TYPE

from reteller.documents.office.xml import Element, first, local_name, remove, select, tag
from reteller.language.dates import date_orders, find_periods

BINDINGS = "w:sdtPr/*[local-name() = 'dataBinding']"
STORES = (
    CONTENT_TYPE.OFC_EXTENDED_PROPERTIES,
    CONTENT_TYPE.OFC_CUSTOM_XML_PROPERTIES,
    CONTENT_TYPE.XML,
)
BUILT_IN = {
    CONTENT_TYPE.OPC_CORE_PROPERTIES: "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}",
    CONTENT_TYPE.OFC_EXTENDED_PROPERTIES: "{6668398D-A668-4E3E-A5EB-62B293D839F1}",
}
STEP = re.compile(r"/(?:[\w.-]+:)?([\w.-]+)(?:\[(\d{1,4})\])?")


def children(parent: Element, name: str) -> list[Element]:
    """With those that stand in a content control."""
    found = []
    for child in parent:
        if child.tag == tag(name):
            found.append(child)
        elif local_name(child) in ("sdt", "sdtContent", "customXml"):
            found += children(child, name)
    return found


class BoundControls:
    def __init__(self, parts: Sequence[Any], stories: Sequence[Element]) -> None:
        self._parts = parts
        controls = (own for story in stories for own in select(story, f".//w:sdt[{BINDINGS}]"))
        self._texts = {control: _text(control) for control in controls}

    def store(self) -> None:
        """Give each property the new text of its control or, failing that, unbind the control."""
        stores, stored = self._stores(), dict[Element, str]()
        for control in (own for own, old in self._texts.items() if _text(own) != old):
            binding, value = first(control, BINDINGS), _value(control)
            store = stores.get(binding.get(tag("w:storeItemID"), "").upper())
            node = None if store is None else _node(store, binding.get(tag("w:xpath"), ""))
            if value and node is not None and stored.setdefault(node, value) == value:
                node.text = value
            else:
                remove(binding)

    def _stores(self) -> dict[str, Element]:
        stores = {}
        for part in self._parts:
            if part.content_type in BUILT_IN:
                stores[BUILT_IN[part.content_type]] = part.element
            for own in part.related_parts.values() if part.content_type == CONTENT_TYPE.XML else ():
                if own.content_type == CONTENT_TYPE.OFC_CUSTOM_XML_PROPERTIES:
                    name = first(own.element, "@*[local-name() = 'itemID']", "")
                    stores[name.upper()] = part.element
        return stores


def _text(control: Element) -> str:
    return "".join(select(control, "w:sdtContent//w:t/text()"))


def _value(control: Element) -> str:
    """Empty unless the control is of plain text or of a date."""
    if (picker := first(control, "w:sdtPr/w:date")) is None:
        return _text(control) if select(control, "w:sdtPr/w:text") else ""
    dates = find_periods(text := _text(control), label=True)
    if len(dates) != 1 or not dates[0].has_year or len(date_orders(text)) > 1:
        picker.attrib.pop(tag("w:fullDate"), None)
        return ""
    picker.set(tag("w:fullDate"), value := f"{dates[0].period().start}T00:00:00Z")
    return value


def _node(store: Element, path: str) -> Element | None:
    """Word writes paths of names and numbers only, and no other is followed."""
    steps = STEP.findall(path)
    if STEP.sub("", path) or not steps:
        return None
    node = store
    for name, number in steps[1:]:
        namesakes = dict(enumerate((own for own in node if local_name(own) == name), 1))
        if (node := namesakes.get(int(number or 1))) is None:
            return None
    return node
