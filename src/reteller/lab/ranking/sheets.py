"""A workbook for each judge, with the inputs and their texts in an order of its own."""

from __future__ import annotations

import io
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
from openpyxl.styles import DEFAULT_FONT, Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from reteller.errors import InputError, LimitError
from reteller.files import make_folder, write_atomically
from reteller.lab.ranking.study import QUESTIONS, TABLE, Codes, Key, Question

KEY, CODE = "key.json", "Code"
MOST_CHARACTERS = 32_767  # of a cell
TEXT_WIDTH = 150  # characters
GIVEN = PatternFill("solid", fgColor="EEEEEE")
ALIGNED = Font(name="Courier New", size=10)


def write_study(questions: Mapping[int, Question], key: Key, folder: Path) -> None:
    paths = [folder / f"judge-{judge}.xlsx" for judge in range(1, len(key.judges) + 1)]
    if taken := [path for path in (folder / KEY, *paths) if path.exists()]:
        raise InputError(f"{taken[0]} exists, and may be in use: write to another folder")
    workbooks = [_workbook(questions, codes, key.aspects) for codes in key.judges]
    key.write(make_folder(folder) / KEY)
    for path, workbook in zip(paths, workbooks, strict=True):
        write_atomically(path, workbook)


def _workbook(questions: Mapping[int, Question], codes: Codes, aspects: Sequence[str]) -> bytes:
    workbook, chance = Workbook(), random.Random(str(codes))
    systems = len(next(iter(codes.values())))
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Ranking", "A2"
    sheet.append(["Input", CODE, *aspects, "Text"])
    for cell in sheet[1]:
        cell.font = Font(bold=True)
    columns = sheet.max_column  # it looks at every cell, so ask only once
    sheet.column_dimensions[get_column_letter(columns)].width = TEXT_WIDTH
    hint = f"1 is the best and {systems} the worst. Equals get the same rank."
    ranks = DataValidation("whole", "1", str(systems), allow_blank=True, prompt=hint, error=hint)
    ranks.showInputMessage = ranks.showErrorMessage = True
    sheet.add_data_validation(ranks)
    for number, drawn in enumerate(chance.sample(list(codes), len(codes)), start=1):
        shown, texts = questions[drawn]
        for heading, text in shown.items():
            # A row can be only so tall, and a box score is taller.
            for line in filter(None, text.splitlines()):
                for cell in _append(sheet, columns, number, heading, line):
                    cell.fill = GIVEN
                    cell.font = ALIGNED if heading == TABLE else DEFAULT_FONT
        for system, code in chance.sample(list(codes[drawn].items()), systems):
            for cell in _append(sheet, columns, number, code, texts[system])[2:-1]:
                ranks.add(cell)
    _explain(workbook.create_sheet("Instructions"), aspects, systems)
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _append(sheet: Any, columns: int, number: int, label: str, text: str) -> list[Any]:
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"a text is over a cell's limit of {MOST_CHARACTERS:,} characters")
    cells: list[Any] = [WriteOnlyCell(sheet) for _ in range(columns)]
    cells[0].value, cells[1].value = number, label
    cells[-1].value = ILLEGAL_CHARACTERS_RE.sub("\N{REPLACEMENT CHARACTER}", text)
    cells[-1].data_type, cells[-1].quotePrefix = "s", True  # never a formula
    for cell in cells:
        cell.alignment = Alignment(vertical="top", wrap_text=True)
    sheet.append(cells)
    return cells


def _explain(sheet: Any, aspects: Sequence[str], systems: int) -> None:
    lines = [
        f"Read an input's grey rows, then its {systems} texts.",
        f"For each aspect, rank the texts from 1, the best, to {systems}. Equals may share a rank.",
        *(f"{aspect}: {QUESTIONS[aspect]}" for aspect in aspects),
        "Leave the codes as they are. To skip an input, leave all its ranks empty.",
    ]
    for line in lines:
        sheet.append([line])
