"""Put a new subject's name in the old one's place, in each form that the text has it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence, Set

from reteller.language.spans import Edit, Span
from reteller.language.words import ENGLISH
from reteller.tables.table import Table

NAME_ENDINGS = (
    *ENGLISH["club_suffixes"].split(),
    "Inc.",
    "Corp.",
    "Ltd",
    "Group",
    "Trust",
    "Hospital",
)
PRONOUN = re.compile(
    r"\b(?:s?he|him|(?P<own>his|her(?= (?!to |a |the |for |in |on )\w))|her)\b", re.I
)
HONORIFIC = r"(?:Mrs?|Ms|Miss|Dr)\.? "
TRADE = "|".join(ENGLISH["trades"].split())
DESCRIPTION = re.compile(rf"\b[Tt]he ((?:[a-z-]+ (?:and )?){{1,4}}?(?:{TRADE}))(?= \w+ed\b| said)")


def subject_edits(prose: str, changes: Mapping[str, str], new: Table, subject: str) -> list[Edit]:
    """Edits for all the changed names: the longest first, since a place's first edit stands."""
    labels = {word for s in new.sheets for h in (*s.rows, *s.columns) for word in h.label.split()}
    labels -= {word for old in changes for word in old.split() if old in _row_labels(new)}
    edits = [edit for old, now in changes.items() for edit in name_edits(prose, old, now, labels)]
    edits.sort(key=lambda edit: edit.span.start - edit.span.end)
    if not subject:
        return edits
    # Another company is not "the power tool maker".
    trades = (Edit(Span(*found.span(1)), "company") for found in DESCRIPTION.finditer(prose))
    return [*edits, *trades, *_pronouns(prose, subject, changes[subject])]


def _row_labels(table: Table) -> set[str]:
    return {row.label for sheet in table.sheets for row in sheet.rows}


def name_edits(prose: str, old: str, new: str, labels: Set[str]) -> Iterator[Edit]:
    """For the old name in full and in each short form, unless that form is one of `labels`."""
    for found in re.finditer(rf"(?<![\w:]){re.escape(old)}(?![\w:])", prose):
        yield Edit(Span(*found.span()), new)
    for pattern, now in _shortened(old, new):
        for found in re.finditer(rf"(?<![\w-]){pattern}(?![\w-]| [A-Z][a-z])", prose):
            yield from [Edit(Span(*found.span()), now)] * (found[0] not in labels)


def _shortened(old: str, new: str) -> Iterator[tuple[str, str]]:
    """ "Oakhanger" for Oakhanger Academy, "Margaret" for Margaret Ellison, a dateline's town."""
    words, fresh = old.split(), new.split()
    if not words or not fresh or not old[0].isupper():
        return
    (town, comma, region), (new_town, *rest) = old.partition(","), new.partition(",")
    yield re.escape(town.upper() + comma + region), new_town.upper() + "".join(rest)
    if comma:
        yield from ((re.escape(town), new_town), (re.escape(town.upper()), new_town.upper()))
        return
    for count in range(len(words) - 1, 0, -1):
        if words[count - 1][0].isupper() and not _is_generic(words[:count]):
            yield re.escape(" ".join(words[:count])), _opening(words, fresh, count)
    if len(words) == 1 and len(old) > 4:  # "Kenyan", for which the new name serves
        yield f"{re.escape(old[:-1] if old[-1] in 'aeoy' else old)}(?:i?an|ese|ish)", new
    if len(words) == 1 or not words[-1].isalpha():
        return
    last = re.escape(words[-1])
    # Whether it is now Mr or Ms, no table says.
    yield f"{HONORIFIC}(?:(?:and|&) {HONORIFIC})*{last}", new
    yield (
        f"(?<=[Tt]he ){last}" if words[-1] in NAME_ENDINGS else last,
        fresh[-1] if words[-1] in NAME_ENDINGS else new,
    )


def _opening(old: Sequence[str], new: Sequence[str], count: int) -> str:
    """The part of the new name that answers to the first words of the old, or else all of it."""
    kept = new[:count] if len(old) == len(new) else new[:-1] if new[-1] in NAME_ENDINGS else new
    return " ".join(kept if kept and not _is_generic(kept) else new)


def _pronouns(prose: str, old: str, new: str) -> Iterator[Edit]:
    """No table gives a new person's pronouns, so "she" becomes the name that the text uses."""
    names = old.split()
    if len(names) != 2 or names[1] in NAME_ENDINGS:
        return
    alone = (
        rf"\b{re.escape(names[0])}\b(?! [A-Z])",
        rf"(?<!{re.escape(names[0])} )\b{re.escape(names[1])}\b",
    )
    for pattern, name in zip(alone, (new.split()[0], new.split()[-1]), strict=True):
        if re.search(pattern, prose):
            for found in PRONOUN.finditer(prose):
                yield Edit(Span(*found.span()), name + "'s" * bool(found["own"]))
            return


def _is_generic(words: Sequence[str]) -> bool:
    return words[-1].lower() in (*ENGLISH["town_openings"].split(), "the", "united", "and", "of")
