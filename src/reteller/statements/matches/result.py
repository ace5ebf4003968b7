"""Result: the plain sentence that tells who won, where the example's own words for it are cut."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from reteller.language.periods import Period
from reteller.language.words import capitalised
from reteller.query.cast import Cast
from reteller.query.labels import Words
from reteller.query.queries import Measure, Query, Together, Value
from reteller.statements.claims import Claim, Form, Wording
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Result(Statement):
    """Without scores, `side` is a winner and `rival` is what was won."""

    side: Query[str]
    rival: Query[str] | None = None
    score: Measure | None = None
    rival_score: Measure | None = None
    venue: Query[str] | None = None
    day: Query[Period] | None = None
    tells_score: bool = True

    def tell(self, setting: Setting) -> None:
        sentence = setting.sentence
        scores = (self.score, self.rival_score) if self.score and self.rival_score else ()
        query = WithExtras(
            Together((self.side, self.rival or Words(""), *scores)), self.venue, self.day
        )
        form = ResultForm("." * (sentence.words[-1] in ".!"), self.tells_score)
        setting.passage.last_resort = Claim(self.words, query, form, sentence.root)


@dataclass(frozen=True)
class WithExtras(Query[tuple[Any, ...]]):
    """The venue and the day, which may be missing, and then the values that have to be there."""

    needed: Together
    venue: Query[str] | None
    day: Query[Period] | None

    def evaluate(self, cast: Cast) -> Value[tuple[Any, ...]] | None:
        value = self.needed.evaluate(cast)
        extras = (own.content(cast) if own else None for own in (self.venue, self.day))
        return Value((*extras, *value.content), value.cells) if value else None


@dataclass(frozen=True)
class ResultForm(Form[tuple[Any, ...]]):
    stop: str  # a heading has none
    tells_score: bool

    def holds(self, content: tuple[Any, ...]) -> bool:
        return False

    def print(self, content: tuple[Any, ...]) -> Wording:
        venue, day, side, rival, *scores = content
        verb = "won" if self.stop else "wins"
        if scores:
            verbs = ["lost to", "drew with"] if self.stop else ["lose to", "draw with"]
            verb = [*verbs, "beat"][int((scores[0] - scores[1]).compare(0)) + 1]
        score = f" {max(scores):f}-{min(scores):f}" if scores and self.tells_score else ""
        extras = (f" at {venue}" if venue else "") + (f" on {day.end:%A}" if day else "")
        return Wording(capitalised(f"{side} {verb} {rival}".rstrip() + score + extras + self.stop))
