"""JSON and data frames: lists of records, mappings of columns, and objects that hold several."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from reteller.errors import LimitError
from reteller.tables.cells import Grid
from reteller.tables.layouts.grid import check_size, split_grids

MAX_NESTING = 8


@runtime_checkable
class DataFrame(Protocol):
    """pandas and Polars both fit."""

    @property
    def columns(self) -> Any: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    def __getitem__(self, column: Any, /) -> Any: ...


def read_frame(name: str, frame: Any) -> Iterator[Grid]:
    check_size(frame.shape[0] * frame.shape[1], name)
    if hasattr(frame, "itertuples"):
        # An unnamed index of whole numbers is only a count of the rows, unless they are years.
        counts = frame.index.name is None and frame.index.dtype.kind == "i"
        indexed = not counts or (
            len(frame) and 1900 <= frame.index.min() <= frame.index.max() < 2100
        )
        header = [*(frame.index.names if indexed else []), *frame.columns]
        rows = (frame.reset_index(allow_duplicates=True) if indexed else frame).itertuples(
            index=False
        )
    else:
        header, rows = frame.columns, frame.iter_rows()
    yield Grid(name, [_text(label) for label in header], [[_text(v) for v in row] for row in rows])


def read_records(name: str, data: Any, depth: int = 0) -> Iterator[Grid]:
    if depth > MAX_NESTING:
        raise LimitError(f"{name} is nested deeper than the limit of {MAX_NESTING} levels")
    if isinstance(data, DataFrame):
        yield from read_frame(name, data)
    elif isinstance(data, Mapping):
        yield from _read_object(name, data, depth)
    elif _is_list(data) and all(isinstance(item, Mapping) for item in data):
        yield _from_records(name, [_flatten(item) for item in data])
    elif _is_list(data) and all(map(_is_list, data)):
        check_size(sum(map(len, data)), name)
        yield from split_grids(name, [[_text(value) for value in row] for row in data])


def _read_object(name: str, data: Mapping[Any, Any], depth: int) -> Iterator[Grid]:
    if _is_list(data.get("columns")) and _is_list(data.get("data")):
        yield from read_records(name, [data["columns"], *data["data"]], depth + 1)
        return
    flat = {key: value for key, value in data.items() if _is_flat(value)}
    lists = {key: value for key, value in flat.items() if _is_list(value)}
    objects = {key: value for key, value in flat.items() if key not in lists}
    if len({len(column) for column in lists.values()}) == 1 and len(lists) == len(data):
        yield _from_records(
            name, [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
        )
    if objects:
        yield _from_objects(name, objects)
    if scalars := {key: value for key, value in data.items() if _is_scalar(value)}:
        yield _from_records(name if not objects else f"{name} details", [scalars])
    for key, value in data.items():
        if key not in flat and key not in scalars:
            yield from read_records(str(key), value, depth + 1)


def _from_objects(name: str, objects: Mapping[Any, Mapping[Any, Any]]) -> Grid:
    """Each object is a row under its key or, if its own keys count the rows, a column."""
    inner = list(dict.fromkeys(key for item in objects.values() for key in item))
    if set(map(str, inner)) == set(map(str, range(len(inner)))):
        rows = sorted(inner, key=int)
        return _from_records(
            name, [{key: item.get(row) for key, item in objects.items()} for row in rows]
        )
    return _from_records(name, [{"": key, **item} for key, item in objects.items()])


def _from_records(name: str, records: Sequence[Mapping[Any, Any]]) -> Grid:
    keys = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(keys) * len(records), name)
    body = [[_text(record.get(key)) for key in keys] for record in records]
    return Grid(name, [_text(key) for key in keys], [row for row in body if any(row)])


def _flatten(record: Mapping[Any, Any]) -> dict[Any, Any]:
    """A record's own fields, and those of the objects in it: "stats points"."""
    flat: dict[Any, Any] = {}
    for key, value in record.items():
        if isinstance(value, Mapping):
            flat |= {f"{key} {inner}": item for inner, item in value.items() if _is_scalar(item)}
        elif _is_scalar(value):
            flat[key] = value
    return flat


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, list | tuple | Mapping) and not hasattr(value, "columns")


def _is_flat(value: Any) -> bool:
    items = value.values() if isinstance(value, Mapping) else value if _is_list(value) else None
    return bool(items) and all(map(_is_scalar, items or ()))


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_text, value)).strip()
    if isinstance(value, float):
        return f"{value:.15g}"  # 0.1 + 0.2 is 0.3, and a year is not 2024.0
    return "" if value is None else " ".join(str(value).split())
