"""The particulars that a rewrite has to get exactly right: numbers, names, dates and negations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from reteller.inference.grammar import tag_tokens
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.language.tokens import tokenise
from reteller.language.words import FUNCTION_WORDS, fold, load_lexicon, phrases, stem

LEXICON = load_lexicon(__package__, "particulars.toml")
UNITS = {word: line for line in LEXICON["units"].splitlines() for word in line.split()}
DAYS = frozenset(LEXICON["days"].split())
BOUNDS = {side: phrases(listed) for side, listed in LEXICON["bounds"].items()}
KINDS = {kind: frozenset(listed.split()) for kind, listed in LEXICON["kinds"].items()}
DIGITS = re.compile(r"\d+(?:[.,:]\d+)*")
# An age is given with its years or without them.
NEXT_WORD = re.compile(r"[\s-]*(?!years?[\s-]+old)(°|[ap]\.m|[^\W\d]+)")


class Quantity(NamedTuple):
    value: Decimal
    unit: str
    bound: str


class Particulars:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = [token.word for token in tokenise(text)]
        self.digits = {digits.replace(",", "") for digits in DIGITS.findall(text)}
        self.kinds = {kind for kind, words in KINDS.items() if not words.isdisjoint(self.words)}
        if re.search(r"\bmay\b", text):  # in lower case, unlike the month
            self.kinds.add("doubt")

    @cached_property
    def stems(self) -> set[str]:
        return {stem(part) for word in self.words for part in re.findall(r"\w+", word)}

    @cached_property
    def names(self) -> list[str]:
        """With months and days. A capital that opens a sentence says nothing; the tag does."""
        tokens = tag_tokens(self.text, Span(0, len(self.text))) if self.words else []
        return [
            token.text
            for before, token in zip([None, *tokens], tokens, strict=False)
            if token.word in DAYS
            or (
                token.text[0].isupper()
                and token.word not in FUNCTION_WORDS
                and (token.tag.startswith("NNP") or (before and before.is_word))
            )
        ]

    @cached_property
    def quantities(self) -> dict[Quantity, str]:
        """Each as it was written. A bare "one" is more often a pronoun than a count."""
        found = {}
        for figure in find_figures(self.text):
            after = NEXT_WORD.match(self.text, figure.span.end)
            measure = UNITS.get(fold(after[1]), "") if after else ""
            unit = "%" if figure.style.percent else figure.style.currency.strip() or measure
            before = self.text[: figure.span.start].lower().split()[-4:]
            sides = (side for side, words in BOUNDS.items() if words.ending_at(before, len(before)))
            if unit or figure.text.lower() != "one":
                written = figure.text + (after[0] if after and measure else "")
                found[Quantity(figure.value, unit, next(sides, ""))] = written
        return found


def additions(rewrite: Particulars, source: Particulars) -> Iterator[str]:
    """Why the source doesn't back the rewrite's numbers and names, if it doesn't."""
    yield from new_digits(rewrite, source)
    known = {(value, unit) for value, unit, _ in source.quantities}
    for (value, unit, _), written in rewrite.quantities.items():
        # The source may have it where no figure is read: in a date, a score or a code.
        is_unread = all(v != value for v, _ in known) and _squeezed(written) in _squeezed(
            source.text
        )
        if (value, unit) not in known and not is_unread:
            yield f"the source doesn't say “{written}”"
    for name in rewrite.names:
        if not source.stems.issuperset(map(stem, re.findall(r"\w+", name))):
            yield f"the source doesn't name {name}"


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def new_digits(rewrite: Particulars, source: Particulars) -> Iterator[str]:
    """The one check that needs no English."""
    for digits in sorted(rewrite.digits - source.digits):
        yield f"the source has no {digits}"


def shifts(rewrite: Particulars, source: Particulars) -> Iterator[str]:
    """What a rewrite of a whole sentence may not lose or gain."""
    for kind in sorted(rewrite.kinds ^ source.kinds):
        yield f"it {'adds' if kind in rewrite.kinds else 'loses'} a {kind}"
    for quantity, written in rewrite.quantities.items():
        is_known = any(quantity[:2] == other[:2] for other in source.quantities)
        if is_known and quantity not in source.quantities:
            yield f"it changes the bound on {written}"
