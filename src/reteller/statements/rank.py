"""Rank: "grew fastest", "furthest from target", "came sixth"."""

from __future__ import annotations

from dataclasses import dataclass, replace

from reteller.errors import InputError
from reteller.language.clauses import Kind
from reteller.language.numbers import ordinal, read_ordinal
from reteller.language.spans import Edit, Span
from reteller.language.words import join_words, same_case
from reteller.query.cast import Role
from reteller.query.rankings import Place, Position, Ranked, Ranking
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement
from reteller.statements.vocabulary import RANKS

MOST_TIES_NAMED = 3  # rows; more are only counted


@dataclass(frozen=True)
class Rank(Statement):
    """Where `row` is a ranked role the words stay true, and its name and figures change instead."""

    row: Role
    ranking: Ranking | None = None  # a ranked role's own, by default
    place: int = 0  # likewise; or, of a named row, whichever an ordinal word is to tell
    none: str = ""  # its clause, said plainly, for when the ranking has no row

    def tell(self, setting: Setting) -> None:
        own = self.row if isinstance(self.row, Ranked) else None
        ranking, place = self.ranking or (own and own.ranking), self.place or (own and own.place)
        if not ranking:
            raise InputError(f"“{setting.text(self.words)}” needs a ranking, or a ranked row")
        query, said = Place(self.row, ranking), setting.text(self.words)
        if not place:
            setting.claim(self.words, query, PlaceForm(said))
            return
        sentence, places = setting.sentence, setting.places(self.words)
        clause = sentence.clause_at(self.words)
        main = clause.around(Kind.CLAUSE)
        instead = Edit(sentence.span_of(range(main.start, main.end)), self.none)
        is_a_sequel = bool(RANKS["next"].at(sentence.words, places[0]))
        form = RankForm(said, place, self._end(setting), "tied with" * is_a_sequel)
        spare = _remark(setting, places) if not own else None
        setting.claim(
            self.words, query, form, clause, spare=spare, instead=instead if self.none else None
        )

    def _end(self, setting: Setting) -> int | None:
        """Where to tell of a tie, unless the sentence goes on to the next place itself."""
        if not isinstance(self.row, Ranked) or any(RANKS["ties"].find(setting.sentence.words)):
            return None
        roles = {role for other in setting.statements for role in other.find(Ranked)}
        if any(role.ranking == self.row.ranking and role != self.row for role in roles):
            return None
        holder = setting.sentence.clause_at(self.words).around(Kind.PREDICATE, Kind.CLAUSE)
        return setting.sentence.tokens[holder.end - 1].span.end


def _remark(setting: Setting, places: range) -> Span | None:
    """ "a team-high 30" reads as well without its remark."""
    sentence = setting.sentence
    start = places.start - 2 * (sentence.word(places.start - 1) == "-")
    is_remark = sentence.word(start - 1) == "a" and sentence.tag(places.stop) == "CD"
    return sentence.gap(range(start - 1, places.stop)) if is_remark else None


@dataclass(frozen=True)
class RankForm(Form[Position]):
    """A superlative. A tie is told at `end`, or by `if_tied` in place of the word."""

    said: str
    position: int
    end: int | None = None
    if_tied: str = ""

    def holds(self, content: Position) -> bool:
        return content.position <= self.position <= content.position + len(content.tied_with)

    def print(self, content: Position) -> Wording | None:
        if not self.holds(content):
            return None
        if self.if_tied and content.position < self.position:
            return Wording(self.if_tied)
        if not (others := content.tied_with) or self.end is None:
            return Wording(self.said)
        named = join_words(others) if len(others) <= MOST_TIES_NAMED else f"{len(others)} others"
        return Wording(self.said, (Edit(Span(self.end, self.end), f", tied with {named}"),))

    def expected(self, content: Position) -> str:
        return f"{ordinal(content.position)} of {content.out_of}"

    def read_back(self, text: str) -> RankForm:
        return self


@dataclass(frozen=True)
class PlaceForm(Form[Position]):
    """The "sixth" of "ranked sixth"."""

    said: str

    def holds(self, content: Position) -> bool:
        return read_ordinal(self.said.lower().split()[-1]) == content.position

    def print(self, content: Position) -> Wording:
        place = ordinal(content.position, in_words=self.said.isalpha())
        return Wording(same_case(f"joint {place}" if content.tied_with else place, self.said))

    def read_back(self, text: str) -> PlaceForm:
        return replace(self, said=text)
