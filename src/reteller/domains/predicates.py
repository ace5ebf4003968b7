"""Words that hold while a test holds: "routed", "led the bench", "at home"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from reteller.domains.game_queries import Statistic
from reteller.language.margins import MARGIN_VERBS
from reteller.language.tokens import tokenise
from reteller.language.verbs import Inflection, inflected
from reteller.language.words import Phrases, same_case
from reteller.query.cast import Cast, Role
from reteller.query.conditions import Provided
from reteller.query.measures import ZERO, Test, all_of
from reteller.query.queries import Measure, Query, Value
from reteller.statements.claims import Form, Wording

Option = tuple[str, str]  # words, and their test


@dataclass(frozen=True, kw_only=True)
class Predicate:
    """basketball/predicates.toml explains the fields."""

    of: str
    test: str
    never: str = ""
    otherwise: tuple[Option, ...] = ()
    default: str = ""
    needs: str = ""
    before: str = ""
    judges: bool = False
    against: bool = False
    remark: bool = False
    adverse: bool = False
    ahead: bool = False
    unqualified: bool = False
    margin: str = ""  # "wide" or "narrow": its verbs are the core's for such a win
    inflection: Inflection | None = None  # of a verb, as it was found


def listed(text: str) -> Iterator[tuple[str, ...]]:
    """The words of each phrase of a list with commas."""
    phrases = (phrase for phrase in text.split(",") if phrase.strip())
    return (tuple(token.word for token in tokenise(phrase)) for phrase in phrases)


def read_predicates(entries: Iterable[Mapping[str, Any]]) -> Phrases[list[Predicate]]:
    """One phrase may have several senses: a player "led", and so did a team."""
    senses: dict[tuple[str, ...], list[Predicate]] = defaultdict(list)
    for entry in entries:
        fields = {name: value for name, value in entry.items() if name not in ("words", "verbs")}
        otherwise = tuple((words, test) for words, test in fields.pop("otherwise", ()))
        predicate = Predicate(**fields, otherwise=otherwise)
        for words in listed(entry.get("words", "")):
            senses[words].append(predicate)
        verbs = [verb.strip() for verb in entry.get("verbs", "").split(",")]
        verbs += MARGIN_VERBS[predicate.margin] if predicate.margin else []
        for form in Inflection:
            others = tuple((inflected(words, form), test) for words, test in otherwise)
            for words in listed(",".join(inflected(verb, form) for verb in verbs)):
                senses[words].append(replace(predicate, otherwise=others, inflection=form))
    return Phrases(senses.items())


def claim_of(
    predicate: Predicate,
    said: str,
    roles: Sequence[Role],
    filled: Callable[[str], str] = str,
    spell: Callable[[str], str] = str,
    *,
    is_checked: bool,
) -> tuple[FirstTrue, PredicateForm]:
    """`filled` completes a test's fields, and `spell` writes other words as the text would."""
    own = _of_all(roles, filled(predicate.test))
    others = [_of_all(roles, filled(test)) for _, test in predicate.otherwise]
    if is_checked:
        own = Arguable(own, _of_all(roles, filled(predicate.never))) if predicate.never else own
        others = [Provided(other, Test(own, "==", ZERO)) for other in others]
    wordings = (said, *(spell(words) for words, _ in predicate.otherwise))
    return FirstTrue((own, *others)), PredicateForm(wordings, is_adverse=predicate.adverse)


def _of_all(roles: Sequence[Role], test: str) -> Measure:
    return all_of(Statistic(role, test) for role in roles)


@dataclass(frozen=True)
class FirstTrue(Query[int]):
    """The index of the first test that holds, or -1 if none does."""

    tests: tuple[Measure, ...]

    def evaluate(self, cast: Cast) -> Value[int] | None:
        for index, test in enumerate(self.tests):
            if (value := test.evaluate(cast)) and value.content:
                return Value(index, value.cells)
        own = self.tests[0].evaluate(cast)
        return Value(-1, own.cells) if own else None


@dataclass(frozen=True)
class Arguable(Measure):
    """A judgement, as a checker sees it: it holds unless `never` does."""

    test: Measure
    never: Measure

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        if (refuted := self.never.evaluate(cast)) and refuted.content:
            return Value(Decimal(0), refuted.cells)
        value = self.test.evaluate(cast)
        return Value(Decimal(1), value.cells) if value else None


@dataclass(frozen=True)
class PredicateForm(Form[int]):
    """One wording for each test of a `FirstTrue`. The first is the text's own."""

    wordings: tuple[str, ...]
    instead: str | None = None  # what to tell the author when none holds
    is_adverse: bool = False

    def holds(self, content: int) -> bool:
        return content == 0

    def print(self, content: int) -> Wording | None:
        if content < 0:
            return None
        return Wording(same_case(self.wordings[content], self.wordings[0][:1]))

    def expected(self, content: int) -> str | None:
        return self.wordings[content] if content >= 0 else self.instead
