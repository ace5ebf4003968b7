"""Reading and writing whole files."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from reteller.errors import InputError, LimitError

MAX_FILE_BYTES = 50_000_000


def read_text(path: Path, most_bytes: int = MAX_FILE_BYTES) -> str:
    """A UTF-8 file's text, with its line ends as they are."""
    try:
        with path.open("rb") as file:
            return decode(file.read(most_bytes + 1), str(path), most_bytes)
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from error


def decode(data: bytes, name: str, most_bytes: int = MAX_FILE_BYTES) -> str:
    if len(data) > most_bytes:
        raise LimitError(f"{name} is over the limit of {most_bytes // 10**6} MB")
    not_text = InputError(f"{name} is not UTF-8 text: save it as text or CSV in UTF-8")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_text from error
    if "\0" in text:
        raise not_text
    if not text.strip():
        raise InputError(f"{name} is empty")
    return text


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
