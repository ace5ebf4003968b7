"""Apply changes to an Office file. Words change within their runs, so formatting survives."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import pairwise

from reteller.documents.colours import Paint
from reteller.documents.document import Changes
from reteller.documents.office.chart_writing import redraw
from reteller.documents.office.descriptions import describe_again, move_property_dates
from reteller.documents.office.layout import Atom
from reteller.documents.office.opening import open_office, refusing_damage
from reteller.documents.office.package import OfficeFile
from reteller.documents.office.xml import CONTROLS, Element
from reteller.files import File
from reteller.language.spans import Edit, Span


def edited(file: File, changes: Changes) -> File:
    office = open_office(file)
    document = office.document
    remarked = {remark: document.locate(remark.span) for remark in changes.remarks}
    bounds = {bound for span in remarked.values() for bound in span}
    atoms = _cut_at(office.layout.atoms, bounds, document.source)
    runs = {remark: _highlighted(atoms, span) for remark, span in remarked.items()}
    for paint in changes.paints:
        _paint(office, atoms, paint)
    _rewrite(office, atoms, changes.edits)
    with refusing_damage(file):
        for number, redrawn in changes.charts.items():
            redraw(office, chart := office.layout.chart_parts[number], redrawn)
            describe_again(chart, document.charts[number].data, redrawn.data)
        move_property_dates(office.package, document.prose, changes.edits)
    if changes.is_new:
        office.forget_review()
    for (span, text), own in runs.items():
        office.comment(span, own, CONTROLS.sub("", text))
    return office.saved(file.name)


def relisted(file: File, rows: Mapping[Span, Sequence[Span]]) -> File:
    """Each row, by its line in the source, gives its place to copies of the rows listed for it."""
    office = open_office(file)
    elements = office.layout.rows
    with refusing_damage(file):
        office.replace_rows(
            {elements[line]: [elements[o] for o in own] for line, own in rows.items()}
        )
    return office.saved(file.name)


def _cut_at(atoms: Sequence[Atom], bounds: set[int], source: str) -> list[Atom]:
    """So that no run reaches across a bound."""
    cut = []
    for (start, end), element, markup in atoms:
        inside = sorted(bounds.intersection(range(start, end + 1)))
        if inside:
            markup.isolate(element)
        for span in map(Span._make, pairwise(dict.fromkeys([start, *inside, end]))):
            if span.start > start:
                run = element.getparent()
                run.addnext(copy := deepcopy(run))
                element = copy.find(element.tag)
            if span != (start, end):
                markup.set_text(element, span.of(source))
            cut.append(Atom(span, element, markup))
    return cut


def _touching(atoms: Sequence[Atom], span: Span) -> Sequence[Atom]:
    start = bisect_right(atoms, span.start, key=lambda atom: atom.span.end)
    return atoms[start : bisect_left(atoms, span.end, key=lambda atom: atom.span.start)]


def _highlighted(atoms: Sequence[Atom], span: Span) -> list[Element]:
    """Gives the runs."""
    inside = _touching(atoms, span)
    for atom in inside:
        atom.markup.highlight(atom.element)
    return [atom.element.getparent() for atom in inside]


def _paint(office: OfficeFile, atoms: Sequence[Atom], paint: Paint) -> None:
    if paint.layer == "ink":
        for atom in _touching(atoms, office.document.locate(paint.span)):
            atom.markup.ink(atom.element, paint.colour)
    elif paint.span in office.layout.cells:  # unless another cell covers it
        office.layout.markup.fill(office.layout.cells[paint.span], paint.colour)


def _rewrite(office: OfficeFile, atoms: Sequence[Atom], edits: Sequence[Edit]) -> None:
    source = office.document.source
    # In XML, a table's words need no escaping of ours.
    pieces, before = office.document.by_character([Edit(*edit) for edit in edits])
    starts = {atom.span.start for atom in atoms}
    for (start, end), element, markup in atoms:
        text = "".join(before[place] + pieces[place] for place in range(start, end))
        text += "" if end in starts else before[end]
        if text != source[start:end]:
            markup.replace(element, text)
    for (start, end), paragraph, markup in office.layout.paragraphs:
        if not "".join([*pieces[start:end], *before[start : end + 1]]).strip():
            markup.remove_paragraph(paragraph)
