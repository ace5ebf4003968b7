"""Apply edits to a Word file. Only the text of runs changes, so all formatting survives."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import pairwise
from typing import Any

import docx
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.run import Run

from reteller.documents.word import PARAGRAPH, RUN, TEXT, Atom, WordFile
from reteller.files import File
from reteller.language.spans import Edit, Span

AUTHOR = "reteller"
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")  # which XML can't hold
KEEPS_A_PARAGRAPH = ".//w:drawing | .//w:pict | .//w:object | .//w:sectPr | .//w:br | .//w:fldChar"


def edited(file: File, edits: Sequence[Edit], remarks: Sequence[Edit] = ()) -> File:
    """Each of `remarks` highlights a span of the prose, with its text as the comment."""
    word = WordFile(file)
    document, source = word.document, word.document.source
    pieces, before = document.by_character(edits)
    remarked = {document.locate(span): text for span, text in remarks}
    atoms = _cut_at(word.atoms, {bound for span in remarked for bound in span}, source)
    for span, text in remarked.items():
        _highlight(word, [atom for atom in atoms if span.holds(atom.span)], text)
    starts = {atom.span.start for atom in atoms}
    for (start, end), element in atoms:
        text = "".join(before[place] + pieces[place] for place in range(start, end))
        text += "" if end in starts else before[end]
        if text != source[start:end]:
            _replace(element, text)
    for (start, end), paragraph in word.paragraphs:
        if not "".join([*pieces[start:end], *before[start : end + 1]]).strip():
            _remove(paragraph)
    return _saved(word.package, file.name)


def with_rows(file: File, rows: Mapping[Span, Sequence[Span]]) -> File:
    """Each row, by its line in the source, gives its place to copies of the rows listed for it."""
    word = WordFile(file)
    for line, others in rows.items():
        for other in others:
            word.rows[line].addprevious(deepcopy(word.rows[other]))
    for line in rows:
        word.rows[line].getparent().remove(word.rows[line])
    return _saved(word.package, file.name)


def from_text(paragraphs: Sequence[tuple[str, str | None]]) -> File:
    """A new file, of texts with their styles' names."""
    package = docx.Document()
    for text, style in paragraphs:
        package.add_paragraph(CONTROLS.sub("", text), style)
    return _saved(package, "text.docx")


def _saved(package: Any, name: str) -> File:
    package.save(buffer := io.BytesIO())
    return File(name, buffer.getvalue())


def _cut_at(atoms: Sequence[Atom], bounds: set[int], source: str) -> list[Atom]:
    """So that no run reaches across a bound."""
    cut = []
    for (start, end), element in atoms:
        inside = sorted(bounds.intersection(range(start, end + 1)))
        if inside:
            _isolate(element)
        for span in map(Span._make, pairwise(dict.fromkeys([start, *inside, end]))):
            if span.start > start:
                run = element.getparent()
                run.addnext(copy := deepcopy(run))
                element = copy.find(TEXT)
            if span != (start, end):
                element.text = span.of(source)
                element.set(qn("xml:space"), "preserve")
            cut.append(Atom(span, element))
    return cut


def _isolate(element: Any) -> None:
    """Give each child of its run a run of its own."""
    run = element.getparent()
    for child in reversed([child for child in run if child is not run.rPr][1:]):
        run.addnext(own := run.makeelement(RUN))
        own.extend([*map(deepcopy, run.findall(qn("w:rPr"))), child])


def _highlight(word: WordFile, atoms: Sequence[Atom], comment: str) -> None:
    runs = [Run(atom.element.getparent(), word.package.part) for atom in atoms]
    for run in runs:
        run.font.highlight_color = WD_COLOR_INDEX.YELLOW
    # Word allows no comment in a header, a footer or a text box.
    if runs and runs[0].element.xpath("ancestor::w:body and not(ancestor::w:txbxContent)"):
        word.package.add_comment(runs, CONTROLS.sub("", comment), AUTHOR, "")


def _replace(element: Any, text: str) -> None:
    for piece in filter(None, re.split(r"([\t\n])", CONTROLS.sub("", text))):
        new = OxmlElement({"\t": "w:tab", "\n": "w:br"}.get(piece, "w:t"))
        if new.tag == TEXT:
            new.text = piece
            new.set(qn("xml:space"), "preserve")
        element.addprevious(new)
    element.getparent().remove(element)


def _remove(paragraph: Any) -> None:
    """A cell, a header and a note each have to end in a paragraph."""
    parent = paragraph.getparent()
    is_needed = parent.tag != qn("w:body") and parent.findall(PARAGRAPH)[-1] is paragraph
    if not is_needed and not paragraph.xpath(KEEPS_A_PARAGRAPH):
        parent.remove(paragraph)
