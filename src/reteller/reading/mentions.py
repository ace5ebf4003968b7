"""The names, periods and figures of a sentence, found before it is parsed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from reteller.inference.grammar import tag_tokens
from reteller.language.clauses import Sentence
from reteller.language.dates import PeriodMention, find_periods
from reteller.language.numbers import SPELLED, Figure, NumberStyle, find_figures
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER, TIME, Token
from reteller.language.words import FUNCTION_WORDS, stem
from reteller.reading.index import Referent, TableIndex, name_key
from reteller.reading.phrases import ODDS, find_reaches, find_runs
from reteller.statements.name import NAME
from reteller.statements.passages import parsed
from reteller.statements.vocabulary import CUE_STEMS, CUES, FRACTIONS
from reteller.tables.timeline import period_in

LONGEST_NAME = 16  # tokens
WINDOWING = ("past", "last", "latest", "next", "trailing", "rolling", "within")
# Telephone numbers, codes and the like: digits that measure nothing.
CODE = re.compile(
    r"\+?\(?\d{2,5}\)?[ .-]\d{3,4}[ .-]\d{3,4}\b|\b[A-Z]{2,}-\d+\b|\b\d+-[A-Z]\b"
    r"|\b(?:19|20)\d\d[-–](?:19|20)\d\d\b"
)
OUT_OF = re.compile(r"% \(\d+/(\d+)\)")  # "15% (21/140)", which is no date


@dataclass
class Mentions:
    """Each is one token of `sentence`, and is listed under its place."""

    sentence: Sentence
    names: dict[int, list[Referent]]
    periods: dict[int, PeriodMention]
    figures: dict[int, Figure]
    labelling: list[Span]  # numbers that name something, or set the length of a window
    runs: list[tuple[Span, Span | None]]
    reaches: list[tuple[Span, Span]]
    odds: list[Span]  # "one in four"


def find_mentions(text: str, span: Span, index: TableIndex) -> Mentions:
    tokens = tag_tokens(text, span)
    runs, reaches = list(find_runs(text, span)), list(find_reaches(text, span))
    odds = [Span(*found.span()) for found in ODDS.finditer(text, *span)]
    reserved = [*(phrase for phrase, _ in runs), *(reach for _, reach in reaches), *odds]
    found_periods = [m for m in _periods(text, span, index) if _is_a_time(m, tokens)]
    names = {}
    for run, named in _names(tokens, index):
        place = run[0].span.through(run[-1].span)
        if not any(m.span.holds(place) and m.span != place for m in found_periods):
            names[place] = named
    atoms = dict.fromkeys(names, NAME)
    atoms |= {m.span: TIME for m in found_periods if not any(map(m.span.overlaps, names))}
    periods = {m.span: m for m in found_periods if atoms.get(m.span) == TIME}
    codes = [Span(*code.span()) for code in CODE.finditer(text, *span)]
    figures: dict[Span, Figure] = {}
    labelling = []
    wholes = (Span(*found.span(1)) for found in OUT_OF.finditer(text, *span))
    for figure in [*find_figures(text, span), *(_whole_number(text, at) for at in wholes)]:
        if any(map(figure.span.overlaps, [*atoms, *reserved])):
            continue
        if any(map(figure.span.overlaps, codes)) or _is_constant(figure, tokens, index):
            labelling.append(figure.span)
        else:
            figures[figure.span] = figure
    articles = _articles_that_count(tokens, list(figures), index)
    figures |= {one.span: one for one in articles if not any(map(one.span.overlaps, atoms))}
    sentence = parsed(text, span, [*atoms.items(), *((at, NUMBER) for at in figures)])
    places = {token.span: place for place, token in enumerate(sentence.tokens)}
    return Mentions(
        sentence,
        {places[at]: named for at, named in names.items()},
        {places[at]: m for at, m in periods.items() if not any(map(at.overlaps, reserved))},
        {places[at]: figure for at, figure in sorted(figures.items())},
        labelling,
        runs,
        reaches,
        odds,
    )


def _whole_number(text: str, span: Span) -> Figure:
    return Figure(span, span.of(text), Decimal(span.of(text)), NumberStyle())


def _periods(text: str, span: Span, index: TableIndex) -> list[PeriodMention]:
    """ "P3" and "the 9th" are periods only beside a table that has such."""
    sheets = index.table.sheets
    labels = (next(iter(sheet.periods.values())).text for sheet in sheets if sheet.periods)
    numbered = any((found := period_in(label)) and found.is_numbered for label in labels)
    days = any(sheet.is_export or (0, 1) in sheet.tracks for sheet in sheets)
    return find_periods(text, span, numbered=numbered, days=days)


def _names(
    tokens: Sequence[Token], index: TableIndex
) -> Iterator[tuple[Sequence[Token], list[Referent]]]:
    keys = [() if token.word == "'s" else name_key(token.text) for token in tokens]
    start = 0
    while start < len(tokens):
        opens = keys[start] and keys[start][0] in index.first_words
        ends = range(min(len(tokens), start + LONGEST_NAME), start, -1) if opens else range(0)
        for end in ends:
            key = tuple(word for part in keys[start:end] for word in part)
            named = index.names.get(key) if keys[end - 1] else None
            is_learned = named and key in index.aliases
            if named and (
                fitting := named if is_learned else _fitting(tokens, range(start, end), named)
            ):
                closes = end < len(tokens) and tokens[end].text == ")"
                end += closes and any(token.text == "(" for token in tokens[start:end])
                is_possessive = end < len(tokens) and tokens[end].word == "'s"
                end += is_possessive and fitting[0].role.label.endswith(("'s", "’s"))  # St Mary's
                yield tokens[start:end], fitting
                start = end - 1
                break
        start += 1


def _fitting(tokens: Sequence[Token], places: range, named: list[Referent]) -> list[Referent]:
    """The row "Sold" isn't named by the verb, nor "Mill Lane" by "a lane"."""
    first = tokens[places[0]]
    if len(places) == 1 and (first.tag.startswith("VB") or first.tag == NUMBER):
        return named if first.text.istitle() and first.tag != NUMBER else []
    if (
        len(places) == 1
        and first.word in FUNCTION_WORDS
        and not (first.text.isupper() and (places[0] or len(first.text) > 1))
    ):
        return []
    whole = [name for name in named if not name.shape]
    follows_a_name = places[0] > 0 and tokens[places[0] - 1].tag == "NNP"
    is_surname = len(named) == 1 and first.text[0].isupper() and first.tag == "NNP"
    return whole or (named if is_surname and not follows_a_name else [])


def _neighbours(span: Span, tokens: Sequence[Token]) -> tuple[list[Token], list[Token]]:
    before = [token for token in tokens if token.span.end <= span.start]
    return before, [token for token in tokens if token.span.start >= span.end]


def _is_a_time(mention: PeriodMention, tokens: Sequence[Token]) -> bool:
    """Not the 2004 of "took 2004 crates", nor the May of "May Chen"."""
    before, after = _neighbours(mention.span, tokens)
    following = after[0].tag if after else ""
    if mention.text.isdigit():
        counts = bool(before) and (before[-1].tag.startswith("VB") or before[-1].word == "with")
        return not (counts and following == "NNS")
    is_month = set(mention.fields) == {"month"}
    return not (
        is_month and mention.text in ("Jan", "May", "April", "June") and following in ("NNP", "PRP")
    )


def _is_constant(figure: Figure, tokens: Sequence[Token], index: TableIndex) -> bool:
    before, after = _neighbours(figure.span, tokens)
    earlier, later = [token.word for token in before], [token.word for token in after]
    is_joined = len(before) > 1 and before[-2].span.end + 1 == figure.span.start  # "Day-7"
    if earlier[-1:] == ["per"] or (is_joined and earlier[-1] == "-" and earlier[-2].isalpha()):
        return earlier[-2:] != ["of", "-"]
    if _numbers_its_paragraph(figure, before, after):
        return True
    if not figure.is_count:
        return False
    if figure.text.isalpha() and _is_in_a_name(figure, after, index):
        return True
    is_the_only = earlier[-1:] == ["the"] and bool(after) and after[0].word not in FUNCTION_WORDS
    if figure.text.lower() == "one" and not _counts_something(after) and not is_the_only:
        return True
    naming = CUES["naming"].ending_at(earlier, len(earlier))
    if naming and (not after or after[0].tag != "NNS" or naming[1] in ("top", "aged", "priority")):
        return True
    following = [word for word in later[:2] if word != "-"][:1]
    if following and following[0].removesuffix("s") in FRACTIONS and figure.text.isalpha():
        return True
    is_window = bool(earlier) and (earlier[-1] in WINDOWING or earlier in (["over"], ["across"]))
    if after and after[0].tag == "JJS" and figure.value < 100:  # "the three largest"
        return True
    is_duration = bool(following) and stem(following[0]) in CUE_STEMS["durations"]
    if is_duration and is_window:
        return True
    digits = str(figure.value)
    left, right = (
        next((stem(word) for word in words[:2] if word.isalnum() and word != "to"), "")
        for words in (earlier[::-1], later)
    )
    return (left, digits) in index.number_pairs or (digits, right) in index.number_pairs


def _is_in_a_name(figure: Figure, after: Sequence[Token], index: TableIndex) -> bool:
    """ "the Two Rivers Pantry", and "five-day members" where a label has them."""
    is_proper = (
        figure.text.istitle()
        and len(after) > 1
        and all(t.text.istitle() and t.tag[:3] == "NNP" for t in after[:2])
    )
    is_joined = bool(after) and after[0].word == "-" and figure.text.lower() in index.words
    return is_proper or is_joined


def _numbers_its_paragraph(figure: Figure, before: Sequence[Token], after: Sequence[Token]) -> bool:
    """ "2.1 The force recorded…", "3. Outcomes", but not "12 Leeds pupils"."""
    is_bare = not before and bool(re.fullmatch(r"\d\d?(\.\d\d?)*", figure.text)) and len(after) > 0
    opens = is_bare and after[0].text[0].isupper() and after[0].word in FUNCTION_WORDS
    return is_bare and (
        opens or after[0].text in ".)" or ("." in figure.text and after[0].text.istitle())
    )


def _articles_that_count(
    tokens: Sequence[Token], figures: Sequence[Span], index: TableIndex
) -> Iterator[Figure]:
    """The "a" of "3 sales, 2 refunds and a complaint", and the "no" of "no refunds"."""
    for token, noun in pairwise(tokens):
        if (token.word == "no" and noun.tag == "NNS" and index.knows(stem(noun.word))) or (
            token.word in ("none", "nil") and (noun.word in "of).;" or noun.tag in ("VBD", "VBN"))
        ):
            yield Figure(token.span, token.text, Decimal(0), NumberStyle(spelled_below=10))
    for place, token in enumerate(tokens[3:-2], start=3):
        is_listed = tokens[place - 1].word in (",", "and") and tokens[place - 3].span in figures
        noun, after = tokens[place + 1], tokens[place + 2]
        is_counted = noun.tag == "NN" and not after.is_noun and after.word != "of"
        if token.word in ("a", "an") and is_listed and is_counted and index.knows(stem(noun.word)):
            yield Figure(token.span, token.text, Decimal(1), NumberStyle(spelled_below=10))


def _counts_something(after: Sequence[Token]) -> bool:
    """ "one delay", but not "one of our shops" or "the one"."""
    if [token.word for token in after[:1]] == ["of"]:
        return any(token.word in SPELLED or token.tag == NUMBER for token in after[1:3])
    return bool(after) and (after[0].is_noun or after[0].tag in ("JJ", "JJR", "VBD", "VBN"))
