"""How claims that are not figures are printed: names, dates, directions and ranks."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from reteller.language.dates import PeriodMention
from reteller.language.numbers import ordinal, read_ordinal
from reteller.language.periods import Period
from reteller.language.spans import Edit, Span
from reteller.language.words import join_words, same_case
from reteller.query.aggregates import Standing
from reteller.statements.claim import Form, Wording
from reteller.statements.vocabulary import Polar, Sort

NAME_SUFFIXES = ("jr", "jr.", "sr", "sr.", "ii", "iii", "iv")


def short_name(name: str) -> str:
    """A surname, or the like: "Nance" for "Larry Nance Jr."."""
    words = [word for word in name.split() if word.lower() not in NAME_SUFFIXES] or [name]
    return " ".join(words[1:]).rstrip(",") or words[0]


@dataclass(frozen=True)
class NameForm(Form[str]):
    said: str
    is_short: bool = False
    in_lower_case: bool = False  # "apples" for the row "Apples"

    def holds(self, content: str) -> bool:
        return True  # the name is how the row was found

    def print(self, content: str) -> Wording:
        name = short_name(content) if self.is_short else content
        name = name if "(" in self.said else name.partition(" (")[0]
        return Wording(name.lower() if self.in_lower_case and not name.isupper() else name)


@dataclass(frozen=True)
class Reference(Form[str]):
    """ "she", "her" or a first name. Another person gets their name: no table gives pronouns."""

    is_possessive: bool = False
    is_first_name: bool = False

    def holds(self, content: str) -> bool:
        return True

    def print(self, content: str) -> Wording:
        return Wording(
            (content.split()[0] if self.is_first_name else content) + "'s" * self.is_possessive
        )


@dataclass(frozen=True)
class PeriodForm(Form[Period]):
    mention: PeriodMention

    def holds(self, content: Period) -> bool:
        return self.mention.print(content) == self.mention.text

    def print(self, content: Period) -> Wording:
        return Wording(self.mention.print(content))


@dataclass(frozen=True)
class SignForm(Form[Decimal]):
    """A direction, a comparison or "profit". `if_level` is the wording for no difference."""

    said: str
    word: Polar
    if_level: Wording | None = None
    if_moved: tuple[Edit, ...] = ()  # such as the removal of "sharply"

    def holds(self, content: Decimal) -> bool:
        is_vague = not self.word.sign and self.word.sort is Sort.VIVID
        return is_vague or content.compare(0) == self.word.sign

    def print(self, content: Decimal) -> Wording | None:
        if not content:
            return Wording(self.said) if self.holds(content) else self.if_level
        stays = self.holds(content) and self.word.sort is not Sort.VIVID
        text = self.said if stays else same_case(self.word.word_for(content), self.said)
        return Wording(text, self.if_moved)

    def expected(self, content: Decimal) -> str:
        return self.word.word_for(content) if content else "unchanged"


@dataclass(frozen=True)
class Denial(Form[Decimal]):
    """The "rise" of "did not rise"."""

    sign: SignForm

    def holds(self, content: Decimal) -> bool:
        return not self.sign.holds(content)

    def print(self, content: Decimal) -> Wording | None:
        return Wording(self.sign.said) if self.holds(content) else None


@dataclass(frozen=True)
class WhileTrue(Form[Decimal]):
    """Words that stay for as long as a test gives 1."""

    said: str
    otherwise: str | None = None  # what the table says instead

    def expected(self, content: Decimal) -> str | None:
        return self.said if content else self.otherwise

    def holds(self, content: Decimal) -> bool:
        return bool(content)

    def print(self, content: Decimal) -> Wording | None:
        return Wording(self.said) if content else None


@dataclass(frozen=True)
class RankForm(Form[Standing]):
    """A superlative. A tie is told at `end`, or by `if_tied` in place of the word."""

    said: str
    position: int
    end: int | None = None
    if_tied: str = ""

    def holds(self, content: Standing) -> bool:
        return content.position <= self.position <= content.position + len(content.tied_with)

    def print(self, content: Standing) -> Wording | None:
        if not self.holds(content):
            return None
        if self.if_tied and content.position < self.position:
            return Wording(self.if_tied)
        if not content.tied_with or self.end is None:
            return Wording(self.said)
        others = content.tied_with
        tie = f", tied with {join_words(others) if len(others) <= 3 else f'{len(others)} others'}"
        return Wording(self.said, (Edit(Span(self.end, self.end), tie),))

    def expected(self, content: Standing) -> str:
        return f"{ordinal(content.position)} of {content.out_of}"


@dataclass(frozen=True)
class PlaceForm(Form[Standing]):
    """The "sixth" of "ranked sixth"."""

    said: str

    def holds(self, content: Standing) -> bool:
        return read_ordinal(self.said.lower()) == content.position

    def print(self, content: Standing) -> Wording:
        place = ordinal(content.position, in_words=self.said.isalpha())
        return Wording(same_case(f"joint {place}" if content.tied_with else place, self.said))
