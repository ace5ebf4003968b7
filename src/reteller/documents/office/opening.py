"""Open a Word file or a deck, with the one library that it needs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from reteller.documents.document import DECK
from reteller.documents.office.descriptions import unmoved_properties
from reteller.documents.office.package import OfficeFile
from reteller.errors import InputError, RetellerError
from reteller.files import File, check_bytes

MAX_XML_BYTES = 20_000_000


def open_office(file: File) -> OfficeFile:
    members = file.archive().infolist()
    markup = (own.file_size for own in members if own.filename.endswith((".xml", ".rels")))
    check_bytes(sum(markup), f"the XML in {file.name}", MAX_XML_BYTES)
    with refusing_damage(file):
        opened = _deck(file) if file.suffix == DECK else _word_file(file)
        document = opened.document
        unmoved = unmoved_properties(opened.package, document.prose)
        opened.document = replace(document, pictures=[*document.pictures, *unmoved])
    if not opened.document.blocks and not opened.document.charts:
        raise InputError(f"{file.name} has no text")
    return opened


@contextmanager
def refusing_damage(file: File) -> Iterator[None]:
    """Neither library has an error type of its own for a malformed file."""
    try:
        yield
    except RetellerError:
        raise
    except Exception as error:
        kind = "a PowerPoint deck" if file.suffix == DECK else "a Word document"
        raise InputError(f"can't read {file.name}: it is damaged, or is not {kind}") from error


def _deck(file: File) -> OfficeFile:
    from reteller.documents.office.deck import Deck

    return Deck(file)


def _word_file(file: File) -> OfficeFile:
    from reteller.documents.office.word import WordFile

    return WordFile(file)
