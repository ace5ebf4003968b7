"""Results as terminal text, JSON and HTML."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from reteller.documents.formats import OFFICE, check_format
from reteller.errors import InputError
from reteller.files import File
from reteller.reading.findings import Check
from reteller.views.data import Result, as_json
from reteller.views.terminal import check_text

Shown = Literal["text", "json", "html"]


def shown_as(shown: Shown, result: Result, name: str = "", sources: Sequence[str] = ()) -> File:
    """As a file of that name. A check that is saved for Office is its text with comments.

    `sources` are the names of the files that it was made from.
    """
    check_format(name)
    is_office = name.lower().endswith(OFFICE)
    if shown != "text" and is_office:
        raise InputError(f"{name} would be an Office file, which can't hold {shown}")
    if shown == "html":
        from reteller.views.page import as_html  # its templates are slow to load

        return File(name, as_html(result, sources).encode())
    if shown == "json":
        return File(name, as_json(result).encode())
    if isinstance(result, Check) and not is_office:
        return File(name, check_text(result).encode())
    return result.as_file(name)
