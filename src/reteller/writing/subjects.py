"""Names and dates that change with a table's subject: another company, client or town."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from difflib import SequenceMatcher

from reteller.documents.document import Document, Part
from reteller.documents.sentences import sentences_of
from reteller.language.clauses import Kind
from reteller.language.dates import PeriodMention, find_periods
from reteller.language.spans import Edit, Span
from reteller.language.words import ENGLISH, split_words, stem
from reteller.statements.claims import Reading
from reteller.statements.date import PeriodForm
from reteller.tables.matches.details import DATE, DAY, WEEKDAY, details_of
from reteller.tables.matches.reshaping import MatchTable
from reteller.tables.table import Table
from reteller.tables.turning import MEASURES
from reteller.writing.alignment import SheetPair
from reteller.writing.supplied import Supplied

CLOCK = re.compile(r"(\d\d?:\d\d) ?([AP]M)", re.I)
NAME = re.compile(r"[A-Z][^\s\d]+(?: (?:[A-Z][^\s\d]+|and|of|on|upon|&))*")
CODE = re.compile("[A-Z]{2,4}")
MOST_COMPARED = 3  # rows, of a subject and its benchmarks
KINDS = (*ENGLISH["club_suffixes"].split(), "Inc.", "Corp.", "Ltd", "Group", "Trust", "Hospital")
PRONOUN = re.compile(
    r"\b(?:s?he|him|(?P<own>his|her(?= (?!to |a |the |for |in |on )\w))|her)\b", re.I
)
STANDING_APART = (Kind.CLAUSE, Kind.ASIDE, Kind.DEPENDENT, Kind.ADDITION)
HONORIFIC = r"(?:Mrs?|Ms|Miss|Dr)\.? "
CREDIT = re.compile(r"\b(?:by|from|author|contact)\W*$", re.I)  # before whoever made the report
TRADE = "|".join(ENGLISH["trades"].split())
DESCRIPTION = re.compile(rf"\b[Tt]he ((?:[a-z-]+ (?:and )?){{1,4}}?(?:{TRADE}))(?= \w+ed\b| said)")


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
    """The one that differs, if the text has it as a name: "Leeds" beside "England"."""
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
    """Those that the text has, in some form. The user's titles come before the tables' own."""
    changes = {} if isinstance(old, MatchTable) or old is new else _changed_details(old, new, prose)
    changes |= supplied.renames or _changed_names(supplied.like_title, supplied.title)
    told = {a: b for a, b in changes.items() if any(_forms(prose, a, b, set()))}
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
            for edit in sorted(_forms(prose, name, name, set()), reverse=True)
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


def subject_edits(prose: str, changes: Mapping[str, str], new: Table, subject: str) -> list[Edit]:
    """The longest first, since the first edit of a place stands."""
    labels = {word for s in new.sheets for h in (*s.rows, *s.columns) for word in h.label.split()}
    labels -= {word for old in changes for word in old.split() if old in _row_labels(new)}
    edits = [edit for old, now in changes.items() for edit in _forms(prose, old, now, labels)]
    edits.sort(key=lambda edit: edit.span.start - edit.span.end)
    if not subject:
        return edits
    # Another company is not "the power tool maker".
    trades = (Edit(Span(*found.span(1)), "company") for found in DESCRIPTION.finditer(prose))
    return [*edits, *trades, *_pronouns(prose, subject, changes[subject])]


def _row_labels(table: Table) -> set[str]:
    return {row.label for sheet in table.sheets for row in sheet.rows}


def _forms(prose: str, old: str, new: str, labels: Set[str]) -> Iterator[Edit]:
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
        f"(?<=[Tt]he ){last}" if words[-1] in KINDS else last,
        fresh[-1] if words[-1] in KINDS else new,
    )


def _opening(old: Sequence[str], new: Sequence[str], count: int) -> str:
    """The part of the new name that answers to the first words of the old, or else all of it."""
    kept = new[:count] if len(old) == len(new) else new[:-1] if new[-1] in KINDS else new
    return " ".join(kept if kept and not _is_generic(kept) else new)


def _pronouns(prose: str, old: str, new: str) -> Iterator[Edit]:
    """Of a person whom the text calls by one of their two names. No table gives the new one's."""
    names = old.split()
    if len(names) != 2 or names[1] in KINDS:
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


def local_colour(reading: Reading, renames: Sequence[Edit], new: Table) -> Iterator[Span]:
    """Names that stand among the facts and tell none, such as the old town's main employer.

    One that the new table has too, as its title may have its source, is not the old subject's.
    """
    prose, shared = reading.document.prose, [cell.text for cell in details_of(new.grids).values()]
    news = {own.block for own in reading.passages if own.is_backed(own.sentence.root)}
    for passage in (own for own in reading.passages if own.block in news):
        # A sentence that gives the table's span of years holds of the new one too.
        if any(isinstance(claim.form, PeriodForm) for claim in passage.claims):
            continue
        for span in passage.strangers:
            clause = passage.sentence.clause_at(span).around(*STANDING_APART)
            is_renamed = any(span.overlaps(edit.span) for edit in renames)
            is_a_credit = prose[span.start - 1] == "(" or any(
                span.of(prose) in own for own in shared
            )
            if not (passage.is_backed(clause) or is_renamed or is_a_credit):
                yield span


def departed(reading: Reading, old: Table, new: Table) -> Iterator[Span]:
    """Names that only the old table has, in a form that no claim was found for."""
    gone, prose = _vocabulary(old) - _vocabulary(new), reading.document.prose
    gone -= set(re.findall(r"\b[a-z]+", prose))
    for passage in reading.passages:
        for token in passage.sentence.tokens:
            is_a_name = token.tag.startswith("NNP") and token.word in gone
            if is_a_name and not (passage.is_claimed(token.span) or find_periods(token.text)):
                yield token.span


def names_in_the_news(reading: Reading, table: Table) -> list[Span]:
    """Those that the table lacks and that a heading or a past event has, wherever they stand."""
    prose, known = reading.document.prose, _vocabulary(table)
    dates = [date.span for date in find_periods(prose)]
    names = {
        token.text
        for own in reading.passages
        if own.block.part is Part.HEADING or any(t.tag == "VBD" for t in own.sentence.tokens)
        for token in own.sentence.tokens
        if token.tag.startswith("NNP") or any(map(token.span.overlaps, own.strangers))
        if not own.is_claimed(token.span) and not any(map(token.span.overlaps, dates))
    }
    words = {word for name in names for word in name.split() if word.lower() not in known}
    tokens = (token for own in reading.passages for token in own.sentence.tokens)
    return [t.span for t in tokens if t.text[0].isupper() and not words.isdisjoint(t.text.split())]


def _vocabulary(table: Table) -> set[str]:
    labels = (h.label for sheet in table.sheets for h in (*sheet.rows, *sheet.columns))
    texts = (cell.text for sheet in table.sheets for cell in sheet.texts.values())
    notes = (sheet.notes for sheet in table.sheets)
    return set(re.findall(r"\w+", " ".join({*labels, *texts, *notes}).lower()))


def _is_generic(words: Sequence[str]) -> bool:
    return words[-1].lower() in (*ENGLISH["town_openings"].split(), "the", "united", "and", "of")


def moved_dates(mentions: Sequence[PeriodMention], old: Table, new: Table) -> dict[Span, str]:
    """For dates that only a title or a list of fields has."""
    before, after = (details_of(own.grids if mentions else ()) for own in (old, new))
    found: dict[Span, str] = {}
    for label in (label for label in before if label in after):
        then, now = (find_periods(own[label].text, label=True) for own in (before, after))
        for mention in mentions:
            if mention.is_weekday:
                is_it = (
                    label == WEEKDAY
                    and DAY.fullmatch(mention.text)
                    and mention.text == before[label].text
                )
                found |= {mention.span: after[label].text} if is_it else {}
            elif len(then) == len(now) == 1 and mention.print(then[0].period()) == mention.text:
                is_alike = mention.period().length == then[0].period().length
                found |= {mention.span: mention.print(now[0].period())} if is_alike else {}
    return found


def moved_days(prose: str, pairs: Iterable[SheetPair]) -> dict[Span, str]:
    """For a day in a sheet's title or corner, "52 weeks to 28 March", which no period gives."""
    found: dict[Span, str] = {}
    for pair in pairs:
        then, now = (_days(sheet.notes) for sheet in (pair.old, pair.new))
        if len(then) == len(now) == 1 and then[0].text != now[0].text:
            told = (own for own in _days(prose) if own.print(then[0].period()) == own.text)
            found |= {own.span: own.print(now[0].period()) for own in told}
    return found


def _days(text: str) -> list[PeriodMention]:
    return [own for own in find_periods(text) if {"day", "month"} <= set(own.fields)]
