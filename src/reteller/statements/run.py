"""Run: "a third straight rise", "for four months in a row", "the first fall in five months"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reteller.errors import InputError
from reteller.language.clauses import Kind
from reteller.language.dates import PeriodMention, find_periods
from reteller.language.numbers import SPELLED, find_figures, ordinal, read_ordinal
from reteller.language.spans import Span
from reteller.language.tokens import TIME
from reteller.language.words import same_case
from reteller.query.history import Streak, StreakOf
from reteller.query.queries import Measure
from reteller.statements.calendar_words import count_words, date_words, length_words, period_noun
from reteller.statements.claims import Form, Wording
from reteller.statements.comparison import Comparison
from reteller.statements.statement import Setting, Statement

UNIT = r"(?:day|week|month|quarter|year)"
COUNT = re.compile(r"\b(?:\d+(?:st|nd|rd|th)?|[a-z]+(?:-[a-z]+)?)\b", re.I)


@dataclass(frozen=True)
class Run(Statement):
    """`words` are the whole phrase, and `formula` the difference whose sign has lasted.

    `up` and `down` are its noun, if it has one. If not, a comparison beside it tells the sign.
    """

    formula: Measure
    up: str = ""
    down: str = ""

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        return ((found.span, TIME) for found in find_periods(prose, self.words))

    def tell(self, setting: Setting) -> None:
        said, query = setting.text(self.words), StreakOf(self.formula)
        if not any(map(_count, COUNT.findall(said))):
            raise InputError(f"“{said}” is no run: it has no count, such as third or four")
        turns = self.up or any(c.formula == self.formula for c in setting.of_kind(Comparison))
        old = None if turns else setting.old(query)
        form = RunForm(said, self.up, self.down, only_sign=old.sign if old else 0)
        sentence, places = setting.sentence, setting.places(self.words)
        clause = sentence.clause_at(self.words)
        if turns and not self.up:
            setting.claim(self.words, query, form, clause, spare=sentence.gap(places))
        else:
            holder = clause if self.up else clause.around(Kind.PREDICATE)
            setting.claim(self.words, query, form, holder)


def _count(word: str) -> int | None:
    word = word.lower()
    return int(word) if word.isdigit() else read_ordinal(word) or SPELLED.get(word)


@dataclass(frozen=True)
class RunForm(Form[Streak]):
    said: str
    up: str
    down: str
    only_sign: int = 0  # where no word of the sentence can be turned

    @property
    def _counted(self) -> re.Match[str]:
        return next(found for found in COUNT.finditer(self.said) if _count(found[0]))

    @property
    def _is_a_first(self) -> bool:
        return self._counted[0].lower() == "first"

    @property
    def _since(self) -> PeriodMention | None:
        return next(iter(find_periods(self.said)), None)

    def _noun(self, sign: int) -> str:
        return self.up if sign > 0 else self.down

    def _has_word(self, word: str) -> bool:
        return bool(re.search(rf"\b{re.escape(word)}\b", self.said, re.I))

    def holds(self, content: Streak) -> bool:
        if not content.sign or (self.up and not self._has_word(self._noun(content.sign))):
            return False
        if not self._is_a_first:
            return content.run.length == _count(self._counted[0])
        length, since = content.absence
        if self._since:
            return length > 1 and (not since or self._since.print(since) == self._since.text)
        told = [figure.value for figure in find_figures(self.said)]
        # Authors count the period in hand, or don't.
        return length > 1 and all(n - length in (-1, 0) or (not since and n > length) for n in told)

    def print(self, content: Streak) -> Wording | None:
        if not content.sign or self.only_sign not in (0, content.sign):
            return None
        if content.run.length == 1 and content.absence.length == 1:
            return None  # the table has no earlier period to say
        if content.run.length > 1 and not self._is_a_first:
            return Wording(self._continued(content))
        return Wording(same_case(self._plainly(content), self.said[:1]))

    def _continued(self, content: Streak) -> str:
        old, length = self._counted, content.run.length
        if read_ordinal(old[0].lower()):
            new = ordinal(length, in_words=old[0].isalpha())
        else:
            new = count_words(length) if old[0].isalpha() else str(length)
        text = self.said[: old.start()] + same_case(new, old[0]) + self.said[old.end() :]
        return self._turned(text, content.sign)

    def _turned(self, text: str, sign: int) -> str:
        other = self._noun(-sign)
        return re.sub(rf"\b{re.escape(other)}\b", self._noun(sign), text) if other else text

    def _plainly(self, content: Streak) -> str:
        named = re.search(rf"\b({UNIT})(?:s|ly)?\b", self.said)
        stretch = content.run if content.run.length > 1 else content.absence
        unit = named[1] if named else period_noun(content.now, stretch.since, stretch.length)
        lead = self.said[: self._counted.start()].strip().lower()
        article = lead if lead and lead not in ("a", "an") else "the"
        often = "".join(re.findall(r"\b(?:daily|\w+ly|annual) ", self.said)[:1])
        noun = often + self._noun(content.sign)
        if content.run.length > 1:
            nth = ordinal(content.run.length, in_words=True)
            return (
                f"{article} {nth} straight {noun}" if self.up else f"for the {nth} {unit} in a row"
            )
        when = length_words(stretch, content.now, unit)
        if self._since and stretch.since:
            when = f"since {date_words(stretch.since, content.now, self._since)}"
        return f"{article} first {noun} {when}" if self.up else f"for the first time {when}"

    def expected(self, content: Streak) -> str | None:
        wording = RunForm(self.said, self.up, self.down).print(content)
        return wording.text if wording else "unchanged"

    def read_back(self, text: str) -> RunForm:
        return RunForm(text, self.up, self.down)
