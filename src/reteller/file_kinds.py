"""What a file is by its content, whatever its name says."""

from __future__ import annotations

import io
import re
import zipfile
from contextlib import suppress
from enum import StrEnum


class Kind(StrEnum):
    """Each as a message calls it."""

    EXCEL = "an Excel workbook"
    OLD_EXCEL = "an Excel 97-2003 workbook"
    BINARY_EXCEL = "an Excel binary workbook"
    ODS = "an OpenDocument spreadsheet"
    PARQUET = "a Parquet file"
    WORD = "a Word document"
    OLD_WORD = "a Word 97-2003 document"
    POWERPOINT = "a PowerPoint deck"
    OLD_POWERPOINT = "a PowerPoint 97-2003 deck"
    OPENDOCUMENT = "an OpenDocument text or deck"
    IWORK = "a Numbers, Pages or Keynote file"
    ENCRYPTED = "protected by a password"
    PDF = "a PDF"
    RTF = "an RTF document"
    PICTURE = "a picture"
    DATABASE = "an SQLite database"
    ARCHIVE = "a compressed archive"
    WEB_PAGE = "a web page"
    XML = "an XML file"


MARKUP = (Kind.WEB_PAGE, Kind.XML)  # which are text, too
OPENINGS = {
    Kind.PDF: rb"%PDF-",
    Kind.RTF: rb"\{\\rtf",
    Kind.PARQUET: rb"PAR1[\x15\x19]",
    Kind.PICTURE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP",
    Kind.DATABASE: rb"SQLite format 3\0",
    Kind.ARCHIVE: rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
    Kind.WEB_PAGE: rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|meta|table)\b",
    Kind.XML: rb"(?:\xef\xbb\xbf)?<\?xml ",
}
ZIP_MEMBERS = {
    "xl/workbook.bin": Kind.BINARY_EXCEL,
    "xl/": Kind.EXCEL,
    "word/": Kind.WORD,
    "ppt/": Kind.POWERPOINT,
    "Index/Document.iwa": Kind.IWORK,
}
# Office's older container. A document may embed a workbook, so the workbook comes last.
COMPOUND = b"\xd0\xcf\x11\xe0"
COMPOUND_STREAMS = {
    "EncryptedPackage": Kind.ENCRYPTED,
    "WordDocument": Kind.OLD_WORD,
    "PowerPoint Document": Kind.OLD_POWERPOINT,
    "Workbook": Kind.OLD_EXCEL,
    "Book": Kind.OLD_EXCEL,
}


def kind_of(data: bytes) -> Kind | None:
    """None for plain text, and for what is damaged or unknown."""
    if data.startswith(b"PK\x03\x04"):
        return _zipped_kind(data)
    if data.startswith(COMPOUND):
        streams = COMPOUND_STREAMS.items()
        return next((kind for name, kind in streams if name.encode("utf-16-le") in data), None)
    opening = data[:1000]
    return next((kind for kind, sign in OPENINGS.items() if re.match(sign, opening, re.S)), None)


def _zipped_kind(data: bytes) -> Kind | None:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
        if "content.xml" in names:  # its type stands first in the archive, uncompressed
            is_other = re.search(rb"opendocument\.(?!spreadsheet)", data[:200])
            return Kind.OPENDOCUMENT if is_other else Kind.ODS
        members = ZIP_MEMBERS.items()
        kinds = (kind for start, kind in members for name in names if name.startswith(start))
        return next(kinds, Kind.ARCHIVE)
    return None
