"""Reading and writing whole files."""

from __future__ import annotations

import io
import os
import shutil
import stat
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from reteller.errors import InputError, LimitError, ReadOnlyError
from reteller.file_kinds import MARKUP, kind_of

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")  # among more, a lone £ may be taken for Ł


@dataclass(frozen=True)
class File:
    """A file in memory, such as an upload. Its name tells its format, and is never opened."""

    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    def text(self) -> str:
        """In UTF-8, UTF-16 or Windows-1252, with its line ends as they are."""
        if (kind := kind_of(self.data)) and kind not in MARKUP:
            raise InputError(f"{self.name} is {kind}, not plain text")
        not_text = InputError(f"{self.name} is not UTF-8, UTF-16 or Windows-1252 text")
        try:
            text = self.data.decode(_encoding_of(self.data))
        except UnicodeDecodeError as error:
            raise not_text from error
        if "\0" in text:
            raise not_text
        return _checked(text, self.name)

    def archive(self) -> zipfile.ZipFile:
        """zipfile unpacks no more than a member's stated size, so that can be trusted."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{self.name} is {kind_of(self.data) or 'damaged'}") from error
        unpacked = sum(member.file_size for member in archive.infolist())
        check_bytes(unpacked, f"{self.name}, unpacked,", MAX_UNPACKED_BYTES)
        return archive


def _encoding_of(data: bytes) -> str:
    if data.isascii():  # loading the detector takes longer than writing a report
        return "ascii"
    from chardet import detect

    return detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"] or "utf-8"


def check_bytes(size: int, name: str, most_bytes: int = MAX_FILE_BYTES) -> None:
    if size > most_bytes:
        raise LimitError(f"{name} is over the limit of {most_bytes // 10**6} MB")


def read_file(path: Path, most_bytes: int = MAX_FILE_BYTES) -> File:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from error
    check_bytes(len(data), str(path), most_bytes)
    return File(str(path), data)


def read_text(path: Path, most_bytes: int = MAX_FILE_BYTES) -> str:
    return utf8_text(read_file(path, most_bytes))


def utf8_text(file: File) -> str:
    """For styles, settings and corpora, whose formats allow no other encoding."""
    try:
        return _checked(file.data.decode("utf-8-sig"), file.name)
    except UnicodeDecodeError as error:
        raise InputError(f"{file.name} is not UTF-8 text") from error


def _checked(text: str, name: str) -> str:
    if not text.strip():
        raise InputError(f"{name} is empty")
    return text


def protect_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse an output that is an input, under whatever link or letter case."""
    identities = set(filter(None, map(_identity, inputs)))
    if clash := next((path for path in outputs if _identity(path) in identities), None):
        raise InputError(f"{clash} is one of the inputs; write somewhere else")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


def _is_read_only(path: Path) -> bool:
    """An administrator may write to any file, so its mode counts as well as the access to it."""
    return path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        if _is_read_only(path):
            raise ReadOnlyError(f"can't write {path}: it is read-only")
        yield
    except OSError as error:
        raise InputError(f"can't write {path}: {error.strerror}") from error


def write_atomically(path: Path, data: bytes) -> None:
    """Readers of `path` see the old content or the new, never a part."""
    target = path.resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    with writing_to(path):
        if path.is_char_device() or path.is_fifo():  # renaming would replace the device itself
            path.write_bytes(data)
            return
        try:
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"can't make the folder {path}: {error.strerror}") from error
    return path
