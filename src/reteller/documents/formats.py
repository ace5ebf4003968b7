"""One way to open, revise and save a document, whether it is Markdown, Word or PowerPoint.

The Office modules are imported only for such files: they take longer than a report does.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from reteller.documents.document import DECK, WORD, Changes, Document, Part
from reteller.documents.markdown import read_markdown
from reteller.errors import InputError
from reteller.files import File, read_file, write_atomically
from reteller.language.spans import Edit, Span

Text = str | os.PathLike[str] | File
PLAIN = ".txt"
OFFICE = (WORD, DECK)
LINE_BREAK = re.compile(r"\r?\n[\s>]*")  # with the next line's indent or quote mark
# Formats that a text is neither read from nor saved in, each with the nearest that it is.
FOREIGN = {
    f".{suffix}": nearest
    for nearest, suffixes in {
        WORD: "doc docm dot dotx dotm odt ott rtf pdf pages epub",
        DECK: "ppt pptm pot potx potm pps ppsx ppsm odp otp key",
        "": "xls xlsx xlsm xlsb xltx xltm ods numbers parquet png jpg jpeg gif",
    }.items()
    for suffix in suffixes.split()
}


def check_format(name: str | os.PathLike[str], only: str = "") -> None:
    """A name must not promise a format that its file won't have. `only` is the one that it will."""
    suffix = Path(name).suffix.lower()
    if suffix in FOREIGN or (only and suffix in OFFICE):
        instead = only or f"{FOREIGN[suffix] or WORD}, .md or .txt"
        raise InputError(f"can't write {suffix} files: save as {instead}, and convert that")


def read_document(text: Text) -> Document:
    if isinstance(text, str):
        return read_markdown(text)
    if not isinstance(text, os.PathLike | File):
        raise InputError(f"can't read {type(text).__name__} as a text: give a string or a Path")
    file = text if isinstance(text, File) else read_file(Path(text))
    if nearest := FOREIGN.get(file.suffix):
        raise InputError(f"can't read {file.name}: save it as {nearest} or as text")
    if file.suffix not in OFFICE:
        return replace(read_markdown(file.text()), is_plain=file.suffix == PLAIN)
    from reteller.documents.office.opening import open_office

    return open_office(file).document


@dataclass(frozen=True)
class Revision(Changes):
    """How a result comes from its document, so that an Office file can be edited alike."""

    def reread(self) -> Document:
        document = self.document
        if document.file:
            return read_document(self.as_office(document.file.suffix))
        return replace(read_markdown(document.apply(self.edits)[0]), is_plain=document.is_plain)

    def as_office(self, suffix: str) -> File:
        """In the document's own format, or else as a new Word file."""
        document = self.document
        if document.file and document.file.suffix == suffix:
            from reteller.documents.office.editing import edited

            return edited(document.file, self)
        if suffix != WORD:
            raise InputError(f"this result has no slides, so it can't be saved as {suffix}")
        from reteller.documents.office.word import from_text

        edits = [*self.edits, *(Edit(Span(e, e), f" [{why}]") for (_, e), why in self.remarks)]
        result = Revision(replace(document, is_plain=False), edits, charts=self.charts).reread()
        return from_text(list(_paragraphs(result)))


@dataclass(frozen=True)
class Saveable:
    text: str
    revision: Revision | None = field(default=None, compare=False, repr=False, kw_only=True)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As Word or PowerPoint if the name ends in .docx or .pptx, and otherwise as the text."""
        write_atomically(Path(path), self.as_file(str(path)).data)

    def as_file(self, name: str) -> File:
        check_format(name)
        file = File(name, self.text.encode())
        if file.suffix not in OFFICE:
            return file
        if not self.text.strip():
            raise InputError(f"there is no text to save as {name}")
        revision = self.revision or Revision(read_markdown(self.text))
        return File(name, revision.as_office(file.suffix).data)


def with_rows(document: Document, rows: Mapping[Span, Sequence[Span]]) -> Document:
    """Each row of a table, by its line, gives its place to copies of the rows listed for it."""
    if document.file:
        from reteller.documents.office.editing import relisted

        return read_document(relisted(document.file, rows))
    source = document.source
    for line, others in sorted(rows.items(), reverse=True):
        above = source[: line.start]
        last = LINE_BREAK.search(above, len(above.rstrip(" \t\r\n>")))
        indent = last[0] if last else ""
        copies = "".join(indent + other.of(document.source) for other in others)
        source = above.removesuffix(indent) + copies + source[line.end :]
    return replace(read_markdown(source), is_plain=document.is_plain)


def _paragraphs(document: Document) -> Iterator[tuple[str, str | None]]:
    """A document's blocks with Word's styles for them. A table's row is one line."""
    found: dict[int, tuple[str, str | None]] = {
        row.cells[0].start: ("\t".join(map(document.said, row.cells)), None)
        for table in document.tables
        for row in table
    }
    for block in document.blocks:
        if block.lines:
            is_item = re.match(r"\s*(?:[-*+•]|\d+[.)])\s", block.lines.of(document.source))
            style = "Heading 1" if block.part is Part.HEADING else None
            found[block.span.start] = document.said(block.span), "List Bullet" if is_item else style
    for chart in document.charts:
        found[chart.span.start] = "\n".join(document.said(chart.span).split("\n")[1:-1]), None
    return (found[start] for start in sorted(found))
