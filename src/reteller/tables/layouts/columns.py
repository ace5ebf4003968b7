"""A grid's columns, each with its distinct values, so that a value is looked at only once."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count, filterfalse

import numpy as np

from reteller.errors import TableError
from reteller.language.words import fold
from reteller.tables.cells import Grid
from reteller.tables.records import Codes
from reteller.tables.values import is_gap, is_number, is_withheld

SAMPLE = 2000  # about so many cells, evenly spread, stand for a long column
# Values of one shape, such as 47.25 and 13.99, differ only in their digits and are read alike.
SHAPE = str.maketrans("23456789", "11111111")
CODE_HEADER = re.compile(r"(?:.*[ _])?(?:id|no\.?|#|code|sku|ref\.?|reference)")
CODE = re.compile(r"(?=.*\d)[A-Z\d#][A-Z\d/_.-]*|[a-z]+[-_]?\d{3,}|(?=.*\d)[\da-f-]{8,}")


class Column:
    def __init__(self, header: str, cells: Sequence[str]) -> None:
        self.header, self.cells = header, cells
        places: dict[str, int] = defaultdict(count().__next__)
        self.codes: Codes = np.fromiter(map(places.__getitem__, cells), np.int32, len(cells))
        self.values = list(places)  # what `codes` point to, in the order of first appearance

    @cached_property
    def filled(self) -> list[str]:
        """The values that are no gaps."""
        if not any(map(is_gap, set(translated(self.values, SHAPE)))):
            return self.values
        return list(filterfalse(is_gap, self.values))

    @cached_property
    def is_numeric(self) -> bool:
        cells = filterfalse(is_withheld, filterfalse(is_gap, _spread(self.cells)))
        sample = list(cells) or _spread(self.filled)
        numbers = set(filter(is_number, set(sample)))
        return 2 * sum(map(numbers.__contains__, sample)) >= len(sample)

    @cached_property
    def holds_codes(self) -> bool:
        """Such as FX-101, as against names."""
        if is_code_header(self.header):
            return True
        sample = _spread(self.filled)
        return not self.is_numeric and 2 * sum(bool(CODE.fullmatch(v)) for v in sample) > len(
            sample
        )


def columns_of(grid: Grid) -> list[Column]:
    cells, width = list(chain.from_iterable(grid.body)), len(grid.header)
    if len(cells) != width * len(grid.body):
        raise TableError(f"{grid.name} has rows that are not as wide as its header")
    return [Column(header, cells[i::width]) for i, header in enumerate(grid.header)]


def is_code_header(header: str) -> bool:
    return bool(CODE_HEADER.fullmatch(fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))))


def translated(texts: Sequence[str], table: dict[int, int] | dict[int, int | None]) -> list[str]:
    """All in one call, which is many times quicker than one for each."""
    joined = "\0".join(texts).translate(table).split("\0")
    return joined if len(joined) == len(texts) else [text.translate(table) for text in texts]


def _spread(cells: Sequence[str]) -> Sequence[str]:
    return cells[:: len(cells) // SAMPLE or 1]
