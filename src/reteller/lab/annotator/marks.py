"""Read marked reports, whose format `benchmarks/marks/README.md` gives."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reteller.errors import InputError
from reteller.files import read_text
from reteller.inference.annotator import MOVING, NEUTRAL, ORDERING, PART, PARTS, ROLE, ROLES
from reteller.inference.pieces import figure_word
from reteller.language.spans import Span
from reteller.language.tokens import tokenise

MARK = re.compile(
    r"\[(?P<words>[^][{}|]+)\|(?P<role>[A-Z/]+)\]"
    r"|\{(?P<figure>[^{}|]+)\|(?P<part>[a-z/]*)\|(?P<labels>[^{}]*)\}"
)
STANDING, NEWS, UNREAD = "= ", "! ", "? "  # the roles of the last two are not marked

Choice = Sequence[str]  # the labels of which one is right; none, where that isn't known


@dataclass
class MarkedSentence:
    """What is known of a sentence. What isn't known teaches nothing."""

    words: Sequence[str]
    choices: dict[str, Sequence[Choice]] = field(default_factory=dict)  # for each head and word
    governors: Sequence[int] = ()
    is_standing: bool | None = None
    labels: Sequence[str] = ()  # of its table
    links: Mapping[int, Sequence[str]] = field(default_factory=dict)  # a figure's place -> labels


def read_marked(path: Path) -> Iterator[list[MarkedSentence]]:
    """Each report's sentences."""
    for report in re.split(r"\n\s*\n", read_text(path).strip()):
        lines = report.split("\n")
        header = lines.pop(0)[2:] if report.startswith("# ") else ""
        labels = [label.strip() for label in header.split("|") if label.strip()]
        try:
            yield [parse_marked(line, labels) for line in lines]
        except ValueError as error:
            raise InputError(f"{path}: {error}") from error


def parse_marked(line: str, labels: Sequence[str]) -> MarkedSentence:
    prefix = line[:2] if line.startswith((STANDING, NEWS, UNREAD)) else ""
    text, marks = _unmarked(line.removeprefix(prefix))
    tokens = tokenise(text)
    words = [token.text for token in tokens]
    roles: list[Choice] = [() if prefix in (NEWS, UNREAD) else (NEUTRAL,)] * len(tokens)
    parts: list[Choice] = [()] * len(tokens)
    links = {}
    for span, mark in marks:
        places = [place for place, token in enumerate(tokens) if token.span.overlaps(span)]
        if not places:
            raise ValueError(f"{mark[0]} marks no word")
        if mark["role"]:
            roles[places[0] : places[-1] + 1] = [_choice(mark["role"], ROLES)] * len(places)
            continue
        place = figure_word(words, places)
        parts[place] = _choice(mark["part"], PARTS)
        if named := [label for label in labels if _is_named(label, mark["labels"])]:
            links[place] = named
    is_standing = None if prefix == UNREAD else prefix == STANDING
    if len({tuple(named) for named in links.values()}) == 1:  # so its directions are of them too
        telling = (place for place, role in enumerate(roles) if set(role) & {*MOVING, *ORDERING})
        links |= dict.fromkeys(telling, next(iter(links.values())))
    return MarkedSentence(words, {ROLE: roles, PART: parts}, (), is_standing, labels, links)


def _unmarked(line: str) -> tuple[str, list[tuple[Span, re.Match[str]]]]:
    text, marks, done = "", [], 0
    for mark in MARK.finditer(line):
        text += line[done : mark.start()]
        words, done = mark["words"] or mark["figure"], mark.end()
        marks.append((Span(len(text), len(text) + len(words)), mark))
        text += words
    return text + line[done:], marks


def _choice(written: str, known: Sequence[str]) -> Choice:
    choice = written.split("/") if written else []
    if not set(choice) <= set(known):
        raise ValueError(f"{written} is not one of: {', '.join(known)}")
    return choice


def _is_named(label: str, named: str) -> bool:
    return bool(re.search(rf"(^|[|+])\s*{re.escape(label)}\s*($|[|+])", named))
