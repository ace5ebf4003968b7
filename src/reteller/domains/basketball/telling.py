"""Tell one sentence of an example with one cast."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass

from reteller.claims.claim import Fault, Passage
from reteller.claims.roles import Cast
from reteller.domains.basketball.expressions import Statistic, Who, entity_in
from reteller.domains.basketball.game import Entity, Player
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.mending import shorten, spare_places
from reteller.domains.basketball.reader import Recap
from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.writing.draft import Draft, Piece
from reteller.writing.pruning import clauses_to_cut
from reteller.writing.realising import Given, Realiser
from reteller.writing.report import LeftOut, Unsupported

Fact = tuple[Entity, str]  # whose, and which statistic


@dataclass(eq=False)
class Telling:
    line: Line
    cast: Cast
    draft: Draft | None
    left_out: list[LeftOut]
    warnings: list[str]

    @property
    def pieces(self) -> list[Piece]:
        return sorted(self.draft.pieces, key=lambda piece: piece.span) if self.draft else []

    @property
    def facts(self) -> set[Fact]:
        return {fact for piece in self.pieces for fact in facts_of(piece, self.line, self.cast)}

    @property
    def worth(self) -> int:
        return sum(bool(piece.claim and piece.claim.is_substantive) for piece in self.pieces)


def facts_of(piece: Piece, line: Line, cast: Cast) -> list[Fact]:
    nodes = piece.claim.expression.walk() if piece.claim else ()
    found = (
        (entity_in(line.game, cast, n.owner), n.name) for n in nodes if isinstance(n, Statistic)
    )
    return [(entity, name.removesuffix("_MARGIN")) for entity, name in found if entity]


def tell(
    recap: Recap, line: Line, cast: Cast, told: Set[Fact], given: Given, unsupported: Unsupported
) -> Telling:
    """`told` are the facts that the report has already given."""
    realiser = _LineRealiser(recap, line, cast, told, given, unsupported)
    draft = realiser.draft(line.passage)
    telling = Telling(line, cast, draft, realiser.left_out, realiser.warnings)
    if draft and unsupported == "drop" and not _owners_are_clear(telling):
        whole = " ".join(line.sentence.span.of(realiser.prose).split())
        return Telling(
            line,
            cast,
            None,
            [LeftOut(whole, "what can be kept wouldn't say whose figures they are")],
            [],
        )
    return telling


class _LineRealiser(Realiser):
    def __init__(
        self,
        recap: Recap,
        line: Line,
        cast: Cast,
        told: Set[Fact],
        given: Given,
        unsupported: Unsupported,
    ) -> None:
        super().__init__(recap.reading, cast, given, unsupported)
        self.line, self.told = line, told

    def mend(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        faults = [self._with_spare(draft, fault) for fault in [*faults, *self._repeats(draft)]]
        if self.unsupported != "drop":
            return faults
        faults = [fault for fault in faults if not self._is_renamed(draft, fault)]
        for clause in passage.sentence.root.walk():
            is_doomed = any(fault.clause is clause and not fault.spare for fault in faults)
            if (
                is_doomed
                and clause.kind in (Kind.CLAUSE, Kind.PREDICATE)
                and (span := shorten(self.line, draft, clause, faults))
            ):
                inside = [
                    fault
                    for fault in faults
                    if span.holds(fault.span)
                    or (fault.span.overlaps(span) and fault.span.end <= span.end)
                ]
                self.leave_out(span, inside[0].reason if inside else "")
                faults = [fault for fault in faults if fault not in inside]
        for place, word in enumerate(passage.sentence.words):
            if word in ("but", "although", "though", "whereas"):  # the contrast was the old game's
                draft.reword(place, "and")
        return self._with_dependants(passage, draft, faults)

    def _repeats(self, draft: Draft) -> list[Fault]:
        faults, told = [], set(self.told)
        for piece in sorted(draft.pieces, key=lambda piece: piece.span):
            facts = facts_of(piece, self.line, self.cast)[:1]
            if piece.claim and facts and told.issuperset(facts) and isinstance(facts[0][0], Player):
                faults.append(
                    Fault(piece.span, piece.claim.clause, "the report has already said this")
                )
            told.update(facts)
        return faults

    def _with_spare(self, draft: Draft, fault: Fault) -> Fault:
        sentence, places = self.line.sentence, spare_places(self.line, fault)
        if not places:
            return fault
        touched = [
            c.span for c in self.line.passage.claims if c.span.overlaps(sentence.span_of(places))
        ]
        if not all(map(sentence.span_of(places).holds, touched)):
            return fault
        clause = self.line.clauses[places[0]]
        if places.start <= clause.start and places.stop >= clause.end:
            return fault._replace(clause=clause)
        return fault._replace(span=sentence.span_of(places), spare=sentence.gap(places))

    def _is_renamed(self, draft: Draft, fault: Fault) -> bool:
        """ "a 9-point, 11-rebound double-double" is still a performance."""
        sentence, places = self.line.sentence, self.line.sentence.places_of(fault.span)
        is_described = places.start - 3 in self.line.figures and sentence.word(places.start - 2) == "-"
        is_the_noun = sentence.tag(places.start - 1) == "NN" and not sentence.tag(places.stop).startswith("NN")
        is_renamed = is_described and is_the_noun and not fault.spare and len(places) <= 3
        if is_renamed and sentence.tag(places[-1]) in ("NN", "JJ"):
            draft.overwrite(Piece(fault.span, "performance"))
            return True
        return False

    def _with_dependants(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        """A figure goes when the words that say what it counts do: "from deep", "at halftime"."""
        while True:
            made = [piece.claim for piece in draft.pieces if piece.claim]
            cuts = clauses_to_cut(passage, [fault for fault in faults if not fault.spare], made)
            gone: list[Span] = [passage.sentence.span_of(cut.places) for cut in cuts]
            gone += [fault.span for fault in faults if fault.spare]
            lost = [
                Fault(claim.span, claim.clause, "the words that explain it were left out")
                for claim, words in self.line.needs
                if claim in made
                and any(map(words.overlaps, gone))
                and not any(map(claim.span.overlaps, gone))
            ]
            if not lost:
                return faults
            faults = [*faults, *(self._with_spare(draft, fault) for fault in lost)]


def _owners_are_clear(telling: Telling) -> bool:
    """After the cuts, a player's figure has to follow that player's name, or come just before it."""
    line, pieces = telling.line, [piece for piece in telling.pieces if piece.claim and piece.text]
    named = [
        (p.span, p.claim.expression.role)
        for p in pieces
        if p.claim and isinstance(p.claim.expression, Who)
    ]
    players = [
        (span, role)
        for span, role in named
        if isinstance(entity_in(line.game, telling.cast, role), Player)
    ]
    is_listed = not {"respectively", "combined"}.isdisjoint(line.sentence.words)
    for place, told in line.figures.items():
        span = line.sentence.tokens[place].span
        if not any(piece.span.holds(span) for piece in pieces):
            continue
        before = [role for at, role in players if at < span]
        after = [role for at, role in players if at > span]
        if told.owner.is_team:
            is_clear = (
                any(role is told.owner.role for _, role in named)
                or place + 2 in line.figures
                or place - 2 in line.figures
            )
            is_forced = told.statistic == "TOV" and line.sentence.word(place - 1).startswith("forc")
            is_clear = (is_clear or is_forced) and len(named) > len(players)
        else:
            is_clear = told.owner.role in (before if is_listed else before[-1:] or after[:1])
        if not is_clear:
            return False
    return True
