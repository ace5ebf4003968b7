"""The names, periods and figures of a sentence, found before it is parsed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from reteller.inference.grammar import parse_sentence, tag_tokens
from reteller.language.clauses import Sentence
from reteller.language.dates import PeriodMention, find_periods
from reteller.language.numbers import Figure, NumberStyle, find_figures
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER, TIME, Token
from reteller.language.words import FUNCTION_WORDS, stem
from reteller.reading.index import Name, TableIndex, name_key
from reteller.statements.vocabulary import CUE_STEMS, CUES, FRACTIONS, HEDGES

LONGEST_NAME = 16  # tokens
# Telephone numbers, codes and the like: digits that measure nothing.
CODE = re.compile(r"\+?\(?\d{2,5}\)?[ .-]\d{3,4}[ .-]\d{3,4}\b|\b[A-Z]{2,}-\d+\b|\b\d+-[A-Z]\b")


@dataclass
class Mentions:
    """Each is one token of `sentence`, and is listed under its place."""

    sentence: Sentence
    names: dict[int, list[Name]] = field(default_factory=dict)
    periods: dict[int, PeriodMention] = field(default_factory=dict)
    figures: dict[int, Figure] = field(default_factory=dict)


def find_mentions(text: str, span: Span, index: TableIndex) -> Mentions:
    tokens = tag_tokens(text, span)
    atoms: dict[Span, str] = {}

    def is_free(place: Span) -> bool:
        return not any(map(place.overlaps, atoms))

    found_periods = [m for m in find_periods(text, span) if _is_a_time(m, tokens)]
    names = {}
    for run, named in _names(tokens, index):
        place = run[0].span.through(run[-1].span)
        if not any(m.span.holds(place) and m.span != place for m in found_periods):
            names[place] = named
            atoms[place] = run[-1].tag if run[-1].is_noun else "NNP"
    periods = {m.span: m for m in found_periods if is_free(m.span)}
    atoms |= dict.fromkeys(periods, TIME)
    codes = [Span(*code.span()) for code in CODE.finditer(text, *span)]
    figures: dict[Span, Figure] = {}
    for figure in find_figures(text, span):
        if is_free(figure.span):
            is_code = any(code.overlaps(figure.span) for code in codes)
            is_constant = is_code or _is_constant(figure, tokens, index)
            atoms[figure.span] = "JJ" if is_constant else NUMBER
            figures |= {} if is_constant else {figure.span: figure}
    figures |= {one.span: one for one in _articles_that_count(tokens, list(figures), index)}
    sentence = parse_sentence(text, tokens, atoms)
    places = {token.span: place for place, token in enumerate(sentence.tokens)}
    return Mentions(
        sentence,
        {places[at]: named for at, named in names.items()},
        {places[at]: mention for at, mention in periods.items()},
        {places[at]: figure for at, figure in figures.items()},
    )


def _names(
    tokens: Sequence[Token], index: TableIndex
) -> Iterator[tuple[Sequence[Token], list[Name]]]:
    keys = [() if token.word == "'s" else name_key(token.text) for token in tokens]
    start = 0
    while start < len(tokens):
        opens = keys[start] and keys[start][0] in index.first_words
        ends = range(min(len(tokens), start + LONGEST_NAME), start, -1) if opens else range(0)
        for end in ends:
            key = tuple(word for part in keys[start:end] for word in part)
            named = index.names.get(key) if keys[end - 1] else None
            if named and (fitting := _fitting(tokens, range(start, end), named)):
                closes = end < len(tokens) and tokens[end].text == ")"
                end += closes and any(token.text == "(" for token in tokens[start:end])
                yield tokens[start:end], fitting
                start = end - 1
                break
        start += 1


def _fitting(tokens: Sequence[Token], places: range, named: list[Name]) -> list[Name]:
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
    whole = [name for name in named if not name.is_short]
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
        is_month and mention.text in ("May", "April", "June") and following in ("NNP", "PRP")
    )


def _is_constant(figure: Figure, tokens: Sequence[Token], index: TableIndex) -> bool:
    before, after = _neighbours(figure.span, tokens)
    earlier, later = [token.word for token in before], [token.word for token in after]
    if earlier[-1:] == ["per"]:
        return True
    if not figure.is_count:
        return False
    if figure.text.lower() == "one" and not _counts_something(after):
        return True
    naming = CUES["naming"].ending_at(earlier, len(earlier))
    if naming and (not after or after[0].tag != "NNS" or naming[1] in ("top", "aged")):
        return True
    following = [word for word in later[:2] if word != "-"][:1]
    if following and following[0].removesuffix("s") in FRACTIONS and figure.text.isalpha():
        return True
    hedged = HEDGES.ending_at(earlier, len(earlier))
    is_window = earlier[-1:] in (["past"], ["last"], ["first"], ["next"], ["trailing"], ["within"])
    is_duration = bool(following) and stem(following[0]) in CUE_STEMS["durations"]
    if is_duration and (is_window or (hedged and not index.knows(stem(following[0])))):
        return True
    digits = figure.text.replace(",", "")
    left, right = (
        next((stem(word) for word in words[:2] if word.isalnum() and word != "to"), "")
        for words in (earlier[::-1], later)
    )
    return (left, digits) in index.label_pairs or (digits, right) in index.label_pairs


def _articles_that_count(
    tokens: Sequence[Token], figures: Sequence[Span], index: TableIndex
) -> Iterator[Figure]:
    """The "a" of "3 sales, 2 refunds and a complaint", and the "no" of "no refunds"."""
    for token, noun in pairwise(tokens):
        if token.word == "no" and noun.tag == "NNS" and index.knows(stem(noun.word)):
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
        return any(token.tag == NUMBER for token in after[1:3])
    return bool(after) and (after[0].is_noun or after[0].tag in ("JJ", "JJR"))
