"""Which names differ between the two tables, and which of them is the report's subject."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from reteller.documents.document import Document, Part
from reteller.documents.sentences import sentences_of
from reteller.language.dates import find_periods
from reteller.language.spans import Span
from reteller.language.words import split_words, stem
from reteller.tables.matches.details import DATE, WEEKDAY, details_of
from reteller.tables.matches.reshaping import MatchTable
from reteller.tables.table import Table
from reteller.tables.turning import MEASURES
from reteller.writing.subjects.renaming import name_edits
from reteller.writing.supplied import Supplied

CLOCK = re.compile(r"(\d\d?:\d\d) ?([AP]M)", re.I)
NAME = re.compile(r"[A-Z][^\s\d]+(?: (?:[A-Z][^\s\d]+|and|of|on|upon|&))*")
CODE = re.compile("[A-Z]{2,4}")
MOST_COMPARED = 3  # rows, of a subject and its benchmarks
CREDIT = re.compile(r"\b(?:by|from|author|contact)\W*$", re.I)  # before whoever made the report


def _changed_details(old: Table, new: Table, prose: str) -> dict[str, str]:
    """The texts that the two tables have in the same place, outside their rows and columns."""
    before, after = details_of(old.grids), details_of(new.grids)
    changes: dict[str, str] = {}
    for label, cell in before.items():
        is_a_text = cell.number is None or CLOCK.fullmatch(cell.text)
        if is_a_text and label in after and label not in (DATE, WEEKDAY) and cell.column != "title":
            changes |= _spellings(cell.text, after[label].text)
            changes |= dict.fromkeys(_spelled_out(cell.text, label, prose), after[label].text)
    for first, second in zip(old.grids, new.grids, strict=False):
        changes |= _changed_names(first.notes, second.notes)
        headers = (list(dict.fromkeys(map(_undated, own.header))) for own in (first, second))
        changes |= _changed_label(next(headers), next(headers), prose)
        if len(first.body) <= MOST_COMPARED and MEASURES.fullmatch(first.header[0]):  # turned
            sides = ([row[0] for row in grid.body] for grid in (first, second))
            changes |= _changed_label(next(sides), next(sides), prose)
    return {said: now for said, now in changes.items() if said != now}


def _undated(header: str) -> str:
    """ "Leeds 2015" and "Leeds 2025" have one name."""
    return (
        " ".join(word for word in _words(header) if word != "|") if find_periods(header) else header
    )


def _changed_label(old: Sequence[str], new: Sequence[str], prose: str) -> dict[str, str]:
    """The one label that differs, if the text has it as a name: "Leeds" beside "England"."""
    differing = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(old) != len(new) or len(differing) != 1 or not all(map(NAME.fullmatch, differing[0])):
        return {}
    before, after = (set(name.split()) for name in differing[0])
    is_dated = any(find_periods(name, label=True) for name in differing[0])
    kind = {differing[0][0].split()[-1]} & {differing[0][1].split()[-1]}  # "County"
    before, after = before - kind, after - kind
    is_named = not before.isdisjoint(re.findall(r"(?<=[a-z,:] )[A-Z]\w+", prose))
    is_other = bool(after) and before.isdisjoint(after)
    return dict(differing) if is_named and is_other and not is_dated else {}


def _spellings(old: str, new: str) -> dict[str, str]:
    clocks = CLOCK.fullmatch(old), CLOCK.fullmatch(new)
    if clocks[0] and clocks[1]:
        return {clocks[0][1]: clocks[1][1]} if clocks[0][2] == clocks[1][2] else {}
    is_a_name = len(old) > 2 and old[0].isupper() and not find_periods(old, label=True)
    return {old: new} if is_a_name else {}


def _spelled_out(code: str, label: str, prose: str) -> list[str]:
    """The one word that a code is short for, in a sentence that has a word of its label."""
    if not CODE.fullmatch(code):
        return []
    named, letters = set(map(stem, split_words(label.lower()))), ".*".join(code.lower())
    sentences = (re.findall(r"\w+", own) for own in re.split(r"[.!?]\s|\n", prose))
    about = (own for own in sentences if any(stem(word.lower()) in named for word in own))
    found = {word for own in about for word in own if re.match(letters, word)}
    return list(found) if len(found) == 1 else []


def _changed_names(old: str, new: str) -> dict[str, str]:
    """A title's runs of capitalised words that differ. One in brackets is a name by itself."""
    before, after = _words(old), _words(new)
    changes: dict[str, str] = {}
    for kind, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        gone, come = " ".join(before[i:j]), " ".join(after[k:m])
        if kind == "replace" and gone[0].isupper() and come[0].isupper():
            changes[gone] = come
    return changes


def _words(title: str) -> list[str]:
    for date in reversed(find_periods(title)):
        title = f"{title[: date.span.start]} | {title[date.span.end :]}"
    return re.findall(r"[()|:]|[^\s()|:]+", re.sub(r",(?=\s*\|)", "", title))


def subject_changes(prose: str, old: Table, new: Table, supplied: Supplied) -> dict[str, str]:
    """The new name for each old one that the text has. The user's titles overrule the tables'."""
    changes = {} if isinstance(old, MatchTable) or old is new else _changed_details(old, new, prose)
    changes |= supplied.renames or _changed_names(supplied.like_title, supplied.title)
    told = {a: b for a, b in changes.items() if any(name_edits(prose, a, b, set()))}
    return told | supplied.renames


def subject_of(
    example: Document, old: Table, changes: Mapping[str, str], supplied: Supplied
) -> str:
    """The one of `changes` that the report is about, or "" if only other names have changed.

    It is the name that the opening, the headings and the sentences with figures have most often,
    of all that the table has outside its rows and columns. An author's is no candidate.
    """
    titled = supplied.renames or _changed_names(supplied.like_title, supplied.title)
    if given := next((name for name in titled if name in changes), ""):
        return given
    changed = [name for name in changes if name[:1].isupper()]
    if not changed:
        return ""
    texts = {label: cell.text for label, cell in details_of(old.grids).items()}
    details = [f"{label}: {text}" for label, text in texts.items()]
    kept = [
        name
        for text in texts.values()
        for name in NAME.findall(text)
        if all(set(name.split()).isdisjoint(own.split()) for own in changed)
    ]
    prose, news = example.prose, list(_news(example))

    def mentions(name: str) -> int:
        if any(name in own and CREDIT.search(own.partition(name)[0]) for own in details):
            return 0
        ends = {
            edit.span.end: edit.span.start
            for edit in sorted(name_edits(prose, name, name, set()), reverse=True)
            if any(span.holds(edit.span) for span in news)
        }
        return sum(
            not CREDIT.search(prose[:start].rpartition("\n")[2]) for start in set(ends.values())
        )

    best = max([*changed, *kept], key=mentions)
    return best if best in changed and mentions(best) else ""


def _news(example: Document) -> Iterator[Span]:
    """The headings, the sentences with a figure, and all that comes before the first of those."""
    is_opening = True
    for block, span in sentences_of(example):
        text = span.of(example.prose)
        dates = [date.span for date in find_periods(text)]
        digits = (Span(*found.span()) for found in re.finditer(r"\d", text))
        has_a_figure = any(not any(date.holds(own) for date in dates) for own in digits)
        if is_opening or has_a_figure or block.part is Part.HEADING:
            yield span
        is_opening &= not has_a_figure
