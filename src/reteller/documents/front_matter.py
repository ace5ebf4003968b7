"""The YAML or TOML at the head of a Markdown file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from reteller.documents.escaping import Landing, escaped
from reteller.language.dates import find_periods
from reteller.language.spans import Span

FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n(?=(?:#.*\n|[ \t\r]*\n)*[\w.-]+ ?[:=])"
    r"(?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?=\r?\n|$)"
)
KEY = re.compile(
    r"""(?P<indent>[ \t]*)(?P<item>(?:-[ ]+)*)
        (?P<key>(?:[\w.-]+(?:[ ][\w.-]+)*|"[^"\n]*"|'[^'\n]*'):(?=\s)|[\w.-]+[ ]*=)?
        [ \t]*(?:[&!]\S+[ \t]+)*""",
    re.VERBOSE,
)
LINE = re.compile(r"[^\r\n]*")
BLOCK_OPENER = re.compile(r"[|>][-+\d]*[ \t]*(?:#.*)?")
QUOTED = {
    Landing.DOUBLE_QUOTES: re.compile(r'(?:"""|")(?P<value>(?:\\.|[^"\\])*)"+', re.S),
    Landing.SINGLE_QUOTES: re.compile(r"'(?P<value>(?:''|[^'])*)'"),
}
UNQUOTED = re.compile(r"(?:(?![ \t\r\n]+#)[ \t\r\n]*\S)*")  # up to a comment
MISREAD = re.compile(r"""^(?:[-?](?!\S)|[][{},#&*!|>'"%@`])|:(?!\S)|\s#""")
DATE = re.compile(r"\d{4}(?:-\d\d){1,2}(?=T|$| \d\d:)|[A-Z]\w+$|(?:19|20)\d\d$")


class Value(NamedTuple):
    span: Span  # in the source, without its quotes
    landing: Landing


def front_matter_end(source: str) -> int:
    found = FRONT_MATTER.match(source)
    return found.end() if found else 0


def changing_values(source: str, end: int) -> Iterator[Value]:
    """Dates, and phrases with a date or a figure. A version, a path or a slug is neither."""
    for span, landing in _values(source, end):
        value = span.of(source)
        if (date := DATE.match(value)) and find_periods(date[0]):
            is_whole = date.end() == len(value)
            yield Value(
                Span(span.start, span.start + date.end()), landing if is_whole else Landing.PLAIN
            )
        elif " " in value and (find_periods(value) or any(map(str.isdigit, value))):
            yield Value(span, landing)


def _values(source: str, end: int) -> Iterator[Value]:
    is_toml, at = source.startswith("+++"), 0
    while (at := source.find("\n", at, end) + 1) and (key := KEY.match(source, at, end)):
        at = key.end()
        line = LINE.search(source, at, end)
        rest = line[0] if line else ""
        # A value goes on over the lines that are indented further than its key.
        depth = len(key["indent"]) + (len(key["item"]) if key["key"] else 0)
        deeper = re.compile(rf"(?:[\r\n]+[ ]{{{depth + 1},}}[^\r\n]*)*")
        more = deeper.match(source, at + len(rest), end) if key["key"] or key["item"] else None
        last = more.end() if more and not is_toml else at + len(rest)
        quoted = ((own.match(source, at, end), landing) for landing, own in QUOTED.items())
        found, landing = next((pair for pair in quoted if pair[0]), (None, Landing.PLAIN))
        if found:
            is_literal = is_toml and landing is Landing.SINGLE_QUOTES
            yield Value(Span(*found.span("value")), Landing.LITERAL if is_literal else landing)
            at = found.end()
        elif BLOCK_OPENER.fullmatch(rest):
            lines = re.compile(r"\S(?:.*\S)?").finditer(source, at + len(rest), last)
            yield from (Value(Span(*own.span()), Landing.PLAIN) for own in lines)
            at = last
        elif rest[:1] not in "#[{" and (found := UNQUOTED.match(source, at, last)):
            yield Value(Span(*found.span()), Landing.PLAIN if is_toml else Landing.UNQUOTED)
            at = last


def requote(value: Value, source: str, pieces: list[str], before: list[str]) -> None:
    """Put an edited value in double quotes, if it would no longer be read as one string.

    For each character of the source, `pieces` has its replacement and `before` what is inserted.
    """
    (start, end), is_literal = value.span, value.landing is Landing.LITERAL
    text = "".join(before[at] + pieces[at] for at in range(start, end)) + before[end]
    is_misread = (
        "'" in text if is_literal else value.landing is Landing.UNQUOTED and MISREAD.search(text)
    )
    if text == value.span.of(source) or not is_misread:
        return
    for own, stop in ((pieces, end), (before, end + 1)):
        own[start:stop] = ("".join(escaped(p, Landing.DOUBLE_QUOTES)) for p in own[start:stop])
    if is_literal:
        pieces[start - 1] = pieces[end] = '"'
    else:
        pieces[start - 1], pieces[end] = pieces[start - 1] + '"', '"' + pieces[end]
