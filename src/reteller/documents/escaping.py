"""Keep a table's words from being taken for markup, in whatever part of Markdown they land."""

from __future__ import annotations

import html
import re
from enum import Enum, auto

# Only what would be misread is escaped, since Markdown is also read as it stands.
MARKUP = (
    r"<(?=[a-zA-Z/!?])|`|\*(?=\S)|(?<![^\W_])_(?=\S)|~(?=~)|\[(?=\^|[^\]]*\][(\[])"
    r"|&(?=#?\w+;)|\\(?=[^a-zA-Z\d\s]|$)"
)
BLOCK_MARKER = r"^(?:#(?=#*(?!\S))|[-+*](?!\S)|>|\[(?=[ x]\]))|(?:(?<=^\d)|(?<=^\d\d))[.)](?!\S)"


class Landing(Enum):
    LINE = auto()
    LINE_START = auto()
    CELL = auto()
    HTML = auto()
    DOUBLE_QUOTES = auto()  # in front matter, like the next three
    SINGLE_QUOTES = auto()
    UNQUOTED = auto()  # a value of YAML's, which has no escapes: it gets quotes if it needs them
    LITERAL = auto()  # likewise, TOML's single quotes
    PLAIN = auto()


QUOTED = (Landing.DOUBLE_QUOTES, Landing.SINGLE_QUOTES)
BACKSLASHED = {
    Landing.LINE: re.compile(MARKUP),
    Landing.LINE_START: re.compile(f"{MARKUP}|{BLOCK_MARKER}"),
    Landing.CELL: re.compile(rf"{MARKUP}|\|"),
    Landing.DOUBLE_QUOTES: re.compile(r'["\\]'),
}


def escaped(text: str, landing: Landing) -> list[str]:
    """What to write for each character."""
    if landing is Landing.HTML:
        return [html.escape(character, quote=False) for character in text]
    if landing is Landing.SINGLE_QUOTES:
        return [character.replace("'", "''") for character in text]
    pattern = BACKSLASHED.get(landing)
    marked = {found.start() for found in pattern.finditer(text)} if pattern else ()
    return ["\\" * (place in marked) + character for place, character in enumerate(text)]
