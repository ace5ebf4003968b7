"""One way to open, revise and save a document, whether it is Markdown or Word.

The Word modules are imported only for Word files: they take longer than a report does.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reteller.documents.document import Document, Part
from reteller.documents.markdown import read_markdown
from reteller.errors import InputError
from reteller.files import File, check_format, read_file, write_atomically
from reteller.language.spans import Edit, Span

Text = str | os.PathLike[str] | File
WORD = ".docx"
UNREAD = (".doc", ".odt", ".rtf", ".pdf", ".pages")


def read_document(text: Text) -> Document:
    if isinstance(text, str):
        return read_markdown(text)
    if not isinstance(text, os.PathLike | File):
        raise InputError(f"can't read {type(text).__name__} as a text: give a string or a Path")
    file = text if isinstance(text, File) else read_file(Path(text))
    if file.suffix in UNREAD:
        raise InputError(f"can't read {file.name}: save it as {WORD} or as text")
    if file.suffix != WORD:
        return read_markdown(file.text())
    from reteller.documents.word import WordFile

    return WordFile(file).document


@dataclass(frozen=True)
class Revision:
    """How a result comes from its document, so that a Word file can be edited alike."""

    document: Document
    edits: Sequence[Edit] = ()
    remarks: Sequence[Edit] = ()  # spans to highlight, each with its comment

    def reread(self) -> Document:
        return read_document(
            self.as_word() if self.document.word else self.document.apply(self.edits)[0]
        )

    def as_word(self) -> File:
        from reteller.documents import word_writing

        if self.document.word:
            return word_writing.edited(self.document.word, self.edits, self.remarks)
        edits = [*self.edits, *(Edit(Span(e, e), f" [{why}]") for (_, e), why in self.remarks)]
        return word_writing.from_text(list(_paragraphs(Revision(self.document, edits).reread())))


@dataclass(frozen=True)
class Saveable:
    text: str
    revision: Revision | None = field(default=None, compare=False, repr=False, kw_only=True)

    def save(self, path: str | os.PathLike[str]) -> None:
        """As Word if the name ends in .docx, and otherwise as the text."""
        check_format(Path(path))
        write_atomically(Path(path), self.as_file(str(path)).data)

    def as_file(self, name: str) -> File:
        if not name.lower().endswith(WORD):
            return File(name, self.text.encode())
        if not self.text.strip():
            raise InputError(f"there is no text to save as {name}")
        return File(name, (self.revision or Revision(read_markdown(self.text))).as_word().data)


def with_rows(document: Document, rows: Mapping[Span, Sequence[Span]]) -> Document:
    """Each row of a table, by its line, gives its place to copies of the rows listed for it."""
    if document.word:
        from reteller.documents import word_writing

        return read_document(word_writing.with_rows(document.word, rows))
    source = document.source
    for line, others in sorted(rows.items(), reverse=True):
        above = source[: line.start]
        indent = above[len(above.rstrip(" \t>").removesuffix("\n").removesuffix("\r")) :]
        copies = "".join(indent + other.of(document.source) for other in others)
        source = above.removesuffix(indent) + copies + source[line.end :]
    return read_markdown(source)


def _paragraphs(document: Document) -> Iterator[tuple[str, str | None]]:
    """Markdown's blocks with Word's styles for them. A table's row is one line."""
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
    return (found[start] for start in sorted(found))
