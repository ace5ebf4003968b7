"""Tables that a Markdown file gives in HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from reteller.language.spans import Span

TAG = re.compile(r"<(/?)(table|caption|tr|t[dh])\b([^<>]*)>", re.I)
ONLY_TAGS = re.compile(r"\s*(?:<[^<>]*>\s*)*")
MOST_COLUMNS = 63  # that one cell spans, as in Word


class HtmlRow(NamedTuple):
    line: Span
    cells: list[Span]  # a cell that another one covers is empty
    is_header: bool
    is_merged: bool  # with a row above or below


class HtmlTable(NamedTuple):
    lines: Span  # that it has to itself
    caption: Span | None
    rows: list[HtmlRow]


def html_tables(source: str) -> Iterator[HtmlTable | None]:
    """None for one that can't be read: it holds another, lacks a closing tag or shares a line."""
    tags, depth = list[re.Match[str]](), 0
    for tag in TAG.finditer(source):
        if tag[2].lower() == "table":
            depth = max(0, depth + (-1 if tag[1] else 1))
        if depth or tags:
            tags.append(tag)
        if tags and not depth:
            yield _table(source, tags)
            tags = []
    yield from [None] * bool(tags)


def _table(source: str, tags: list[re.Match[str]]) -> HtmlTable | None:
    start, end = tags[0].start(), tags[-1].end()
    lines = Span(source.rfind("\n", 0, start) + 1, (source + "\n").index("\n", end))
    outline = "".join(f"<{tag[1]}{tag[2]}>" for tag in tags[1:-1]).lower()
    is_whole = re.fullmatch(r"(<caption></caption>)?(<tr>(<(t[dh])></\4>)+</tr>)+", outline)
    if not is_whole or not ONLY_TAGS.fullmatch(
        source[lines.start : start] + source[end : lines.end]
    ):
        return None
    caption = _content(source, tags[1], tags[2]) if is_whole[1] else None
    bounds = [place for place, tag in enumerate(tags) if tag[2].lower() == "tr"]
    covered: dict[int, int] = {}  # for each column, how many rows a cell above still reaches over
    rows = [
        _row(source, tags[first : last + 1], covered)
        for first, last in zip(bounds[::2], bounds[1::2], strict=True)
    ]
    return HtmlTable(lines, caption, rows)


def _row(source: str, tags: list[re.Match[str]], covered: dict[int, int]) -> HtmlRow:
    cells, is_merged = list[Span](), any(covered.values())
    for opening, closing in zip(tags[1:-1:2], tags[2:-1:2], strict=True):
        while covered.get(len(cells)):
            cells.append(Span(opening.start(), opening.start()))
        width, height = (_span_of(opening[3], name) for name in ("colspan", "rowspan"))
        covered |= dict.fromkeys(range(len(cells), len(cells) + width), height)
        cells.append(content := _content(source, opening, closing))
        cells += [Span(content.end, content.end)] * (width - 1)
    covered |= {column: max(0, rows - 1) for column, rows in covered.items()}
    is_header = tags[-2][2].lower() == "th"
    line = Span(tags[0].start(), tags[-1].end())
    return HtmlRow(line, cells, is_header, is_merged or any(covered.values()))


def _span_of(attributes: str, name: str) -> int:
    found = re.search(rf"""\b{name}\s*=\s*["']?([1-9]\d?)""", attributes, re.I)
    return min(int(found[1]), MOST_COLUMNS) if found else 1


def _content(source: str, opening: re.Match[str], closing: re.Match[str]) -> Span:
    text = source[opening.end() : closing.start()]
    start = opening.end() + len(text) - len(text.lstrip())
    return Span(start, start + len(text.strip()))
