"""Reading and writing whole files."""

from __future__ import annotations

import io
import os
import shutil
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from reteller.errors import InputError, LimitError

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000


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
        """With its line ends as they are."""
        not_text = InputError(f"{self.name} is not UTF-8 text: save it as text or CSV in UTF-8")
        try:
            text = self.data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise not_text from error
        if "\0" in text:
            raise not_text
        if not text.strip():
            raise InputError(f"{self.name} is empty")
        return text

    def archive(self) -> zipfile.ZipFile:
        """zipfile unpacks no more than a member's stated size, so that can be trusted."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{self.name} is damaged, or protected by a password") from error
        unpacked = sum(member.file_size for member in archive.infolist())
        check_bytes(unpacked, f"{self.name}, unpacked,", MAX_UNPACKED_BYTES)
        return archive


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
    return read_file(path, most_bytes).text()


def write_atomically(path: Path, data: bytes) -> None:
    """Readers of `path` see the old content or the new, never a part."""
    target = path.resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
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
    except OSError as error:
        raise InputError(f"can't write {path}: {error.strerror}") from error


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"can't make the folder {path}: {error.strerror}") from error
    return path
