"""Comparison, with a period, a target, a row or a mean: "up 4% on last May", "missed the 78%"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from reteller.language.agreement import article_for
from reteller.language.clauses import Kind, Sentence
from reteller.language.spans import Edit, Span
from reteller.language.words import BE, same_case
from reteller.query.queries import Measure, Together
from reteller.statements.claims import Form, Wording
from reteller.statements.figure_form import FigureForm
from reteller.statements.figures import clause_of, counted_noun, figure_atom, form_at, unit_after
from reteller.statements.statement import Setting, Statement
from reteller.statements.vocabulary import INTENSIFIERS, LEVEL_WORDS

Pair = tuple[Decimal, Decimal]


@dataclass(frozen=True)
class Comparison(Statement):
    """`words` tell the sign of `formula`, and `amount` its size."""

    formula: Measure
    up: str  # the words for a positive value
    down: str
    amount: Span | None = None
    level: str = ""  # the words for zero, if not "unchanged" or the like
    # Words that also tell of a size, such as "soared" or "little changed", stay while this holds.
    holds_while: Measure | None = None
    after: Measure | None = None  # the amount before this one under the same words

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        return figure_atom(self.amount, prose) if self.amount else iter(())

    def tell(self, setting: Setting) -> None:
        if self.amount:
            self._tell_amount(setting, self.amount)
        if self.after:
            return
        said = setting.text(self.words)
        form = SignForm(
            said, self.up, self.down, self._if_level(setting), self._if_moved(setting, said)
        )
        clause = setting.sentence.clause_at(self.words)
        if self.holds_while:
            both = Together((self.formula, self.holds_while))
            setting.claim(self.words, both, WhileSized(form), clause)
        else:
            setting.claim(self.words, self.formula, form, clause)

    def _tell_amount(self, setting: Setting, amount: Span) -> None:
        form = form_at(setting, amount, self.formula, unsigned=True)
        options = {
            "counts": counted_noun(setting, amount, form),
            "spare": self._spare(setting, amount),
            "figure": self.formula,
        }
        if self.after:
            is_noun = setting.sentence.tag(setting.places(self.words)[0]).startswith("NN")
            listed = ListedAmount(form, self.up, self.down, is_noun)
            both = Together((self.formula, self.after))
            setting.claim(amount, both, listed, clause_of(setting, amount), **options)
        else:
            setting.claim(amount, self.formula, form, clause_of(setting, amount), **options)

    def _spare(self, setting: Setting, amount: Span) -> Span | None:
        """ "rose 5% to $40" reads as well without its 5%."""
        sentence, verb, places = (
            setting.sentence,
            setting.places(self.words),
            setting.places(amount),
        )
        after = unit_after(sentence, places[-1]).stop
        is_verb = sentence.tag(verb[0]).startswith("VB") and places[0] - verb.stop in (0, 1)
        has_level = sentence.word(after) == "to"
        return sentence.gap(range(verb.stop, after)) if is_verb and has_level else None

    def _if_moved(self, setting: Setting, said: str) -> tuple[Edit, ...]:
        """ "sharply" was the old move's size, and "flat at 5" becomes "rose to 5"."""
        sentence, own, edits = setting.sentence, setting.places(self.words), []
        for start, end, _ in INTENSIFIERS.find(sentence.words):
            if start and (end == own.start or start == own.stop):
                edits.append(Edit(sentence.gap(range(start, end)), ""))
        was_level = self.holds_while and said.lower() not in (self.up, self.down)
        if was_level and sentence.word(own.stop) == "at" and self.up != "up":
            edits.append(Edit(sentence.tokens[own.stop].span, "to"))
        return tuple(edits)

    def _if_level(self, setting: Setting) -> Wording | None:
        sentence, own = setting.sentence, setting.places(self.words)
        siblings = [c for c in setting.of_kind(Comparison) if c.words == self.words]
        if any(c.after and not _is_restated(setting, c) for c in siblings):
            return Wording(setting.text(self.words))  # "rose 0%, 3% and 8%"
        start, end = _with_amounts(
            sentence, own, [setting.places(c.amount) for c in siblings if c.amount]
        )
        text, edits = self.level, []
        following = sentence.word(end)
        if not text and following and (joined := LEVEL_WORDS.get((self.up, following))):
            text, end = joined, end + 1  # "higher than" → "the same as"
        text = text or LEVEL_WORDS.get((self.up, ""), "")
        if not text:
            if any(at >= end for at in sentence.tree.dependents(own[0], "dobj")):
                return None  # "raised its dividend" is not "was unchanged its dividend"
            is_a_noun = sentence.tag(own[0]).startswith("NN")
            start -= is_a_noun and sentence.word(start - 1) in ("a", "an")
            text = _unchanged(sentence, own[0])
            if sentence.word(end) == "to":
                edits.append(Edit(sentence.tokens[end].span, "at"))
        sides = (range(start, own.start), range(own.stop, end))
        edits += [Edit(sentence.gap(side), "") for side in sides if side]
        return Wording(same_case(text, sentence.tokens[own[0]].text), tuple(edits))


def _is_restated(setting: Setting, comparison: Comparison) -> bool:
    """The 5% of "rose $20, or 5%"."""
    first = setting.places(comparison.amount or comparison.words)[0]
    return setting.sentence.word(first - 1) in ("or", "(")


def _with_amounts(sentence: Sentence, own: range, amounts: list[range]) -> tuple[int, int]:
    """The places of the words with their amounts and their adverb."""
    start = min([own.start, *(places.start for places in amounts)])
    ends = (unit_after(sentence, places[-1]).stop for places in amounts if places[-1] > start)
    end = max([own.stop, *ends])
    end += bool(INTENSIFIERS.at(sentence.words, end))
    closes = sentence.word(end) == ")" and "(" in sentence.words[start:end]
    return start, end + (closes or sentence.words[end : end + 2] == [",", "to"])


def _unchanged(sentence: Sentence, first: int) -> str:
    tag = sentence.tag(first)
    if tag.startswith("NN"):
        is_aside = sentence.root.innermost(first).kind is Kind.ADDITION
        return "unchanged" if is_aside else "no change"
    if tag in ("VBD", "VBZ", "VBP"):
        return f"{to_be(sentence, first, is_past=tag == 'VBD')} unchanged"
    return "been unchanged" if tag == "VBN" and sentence.word(first - 1) not in BE else "unchanged"


def to_be(sentence: Sentence, verb: int, *, is_past: bool) -> str:
    subject = sentence.agrees_with(verb)
    is_plural = subject is not None and sentence.is_plural(subject)
    return (("is", "are"), ("was", "were"))[is_past][is_plural]


@dataclass(frozen=True)
class SignForm(Form[Decimal]):
    """One of a pair of opposites. Words that are neither stand for `up`."""

    said: str
    up: str
    down: str
    if_level: Wording | None = None
    if_moved: tuple[Edit, ...] = ()  # such as the removal of "sharply"

    def holds(self, content: Decimal) -> bool:
        said = " ".join(self.said.lower().split())
        if not content:
            return self.if_level is not None and said == self.if_level.text.lower()
        return said == self.expected(content).lower()

    def print(self, content: Decimal) -> Wording | None:
        if not content:
            return self.if_level
        text = self.said if self.holds(content) else same_case(self.expected(content), self.said)
        return Wording(text, self.if_moved) if text else None

    def expected(self, content: Decimal) -> str:
        return self.up if content > 0 else self.down if content else "unchanged"

    def read_back(self, text: str) -> SignForm:
        return replace(self, said=text)


@dataclass(frozen=True)
class WhileSized(Form[Pair]):
    """Words that stay while their test holds, and otherwise give way to a plain pair."""

    plain: SignForm

    def holds(self, content: Pair) -> bool:
        return bool(content[1])

    def print(self, content: Pair) -> Wording | None:
        return Wording(self.plain.said) if content[1] else self.plain.print(content[0])

    def expected(self, content: Pair) -> str:
        return self.plain.expected(content[0])


@dataclass(frozen=True)
class ListedAmount(Form[Pair]):
    """One of "rose 5%, 3% and 8%", with the one before it. It gets its own verb if they differ."""

    amount: FigureForm
    up: str
    down: str
    is_noun: bool

    def holds(self, content: Pair) -> bool:
        return self.amount.holds(content[0]) and content[0] * content[1] >= 0

    def expected(self, content: Pair) -> str:
        is_alike = content[0] * content[1] >= 0
        return self.amount.expected(content[0]) if is_alike else self.print(content).text

    def print(self, content: Pair) -> Wording:
        value, before = content
        text = self.amount.text_for(value)
        if value * before > 0 or not value:
            return Wording(text)
        word = self.up if value > 0 else self.down
        noun = f"{article_for(word)} {word.removesuffix('s')} of"
        return Wording(f"{noun if self.is_noun else word} {text}")
