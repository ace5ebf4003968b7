"""Tell one sentence of an example with one cast."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from reteller.claims.claim import Fault, Passage
from reteller.claims.roles import Cast
from reteller.domains.basketball.expressions import Condition, Statistic, Who, entity_in
from reteller.domains.basketball.game import Entity, Player
from reteller.domains.basketball.lexicon import CONTRASTS, NOUNS
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.reader import Recap
from reteller.domains.basketball.shortening import shorten
from reteller.domains.basketball.sparing import spare_places
from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.writing.draft import Draft, Piece
from reteller.writing.pruning import clauses_to_cut
from reteller.writing.realising import Given, Realiser
from reteller.writing.report import LeftOut, Unsupported

Fact = tuple[Entity, str]  # whose, and which statistic
UNCLEAR = "what is left wouldn't say whose figure it is"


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

    @cached_property
    def length(self) -> int:
        draft, places = self.draft, range(len(self.line.sentence.tokens))
        return sum(len(draft.text_at(place).split()) for place in places) if draft else 0

    @cached_property
    def facts(self) -> set[Fact]:
        return {fact for piece in self.pieces for fact in facts_of(piece, self.line, self.cast)}

    @property
    def worth(self) -> int:
        return sum(bool(piece.claim and piece.claim.is_substantive) for piece in self.pieces)


def facts_of(piece: Piece, line: Line, cast: Cast) -> list[Fact]:
    nodes = list(piece.claim.expression.walk()) if piece.claim else []
    parts = [
        (node.owner, node.name.removesuffix("_MARGIN"))
        for node in nodes
        if isinstance(node, Statistic)
    ]
    parts += [
        (n.owner, "DOUBLES")
        for n in nodes[:2]
        if isinstance(n, Condition) and n.test.startswith("DOUBLES")
    ]
    found = ((entity_in(line.game, cast, role), name) for role, name in parts)
    return [(entity, name) for entity, name in found if entity]


def tell(
    recap: Recap, line: Line, cast: Cast, told: Set[Fact], given: Given, unsupported: Unsupported
) -> Telling:
    """`told` are the facts that the report has already given."""
    unclear: list[Fault] = []
    while True:
        realiser = _LineRealiser(recap, line, cast, told, given, unsupported)
        draft = realiser.draft(replace(line.passage, faults=[*line.passage.faults, *unclear]))
        telling = Telling(line, cast, draft, realiser.left_out, realiser.warnings)
        places = _unclear_figures(telling) if unsupported == "drop" else []
        if not places:
            if draft:
                _close_lists(line, draft)
            return telling
        # The second time round, there is no saving the sentence.
        clause = line.sentence.root if unclear else line.clauses[places[0]]
        unclear.append(Fault(line.sentence.span_of(clause.places), clause, UNCLEAR))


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
        self.replaced: list[Span] = []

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
                self.replaced.append(span)
                self.leave_out(span, inside[0].reason if inside else "")
                faults = [fault for fault in faults if fault not in inside]
        for place, word in enumerate(passage.sentence.words):
            is_a_connective = place < self.line.clauses[place].start and not draft.piece_at(place)
            if is_a_connective and word in CONTRASTS:  # the contrast was the old game's
                draft.reword(place, "and")
        return self._with_dependants(passage, draft, [*faults, *_spoilt(self.line, draft, faults)])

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
        is_described = (
            places.start - 3 in self.line.figures and sentence.word(places.start - 2) == "-"
        )
        is_the_noun = sentence.tag(places.start - 1) == "NN" and not sentence.tag(
            places.stop
        ).startswith("NN")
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
            gone += [*self.replaced, *(fault.span for fault in faults if fault.spare)]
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


def _unclear_figures(telling: Telling) -> list[int]:
    """After the cuts, a player's figure has to follow that player's name, or lead up to it."""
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
    unclear: list[int] = []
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
        unclear += [] if is_clear else [place]
    return unclear


def _spoilt(line: Line, draft: Draft, faults: list[Fault]) -> Iterator[Fault]:
    """Parts that can't be trusted to read well once a word of theirs is gone, or that never did."""
    sentence = line.sentence
    for fault in faults:
        predicate, parent = fault.clause.around(Kind.PREDICATE), fault.clause.parent
        has_figures = any(
            place in line.figures and draft.piece_at(place) for place in predicate.places
        )
        if fault.clause.kind is Kind.ITEM and parent and parent.kind is Kind.CLAUSE:
            yield fault._replace(clause=parent, spare=None)  # one of several subjects
        elif (
            predicate.kind is Kind.PREDICATE
            and not has_figures
            and not _is_a_time_or_place(line, fault)
        ):
            yield fault._replace(clause=predicate, spare=None)
    for place, told in line.figures.items():
        lacks_possessive = place - 1 in line.names and line.clauses[place].kind is Kind.CLAUSE
        if lacks_possessive and not told.owner.is_team:
            yield Fault(
                sentence.tokens[place].span, line.clauses[place], "the example has a slip here"
            )


def _is_a_time_or_place(line: Line, fault: Fault) -> bool:
    first = line.sentence.place_of(fault.span.start)
    return bool(fault.spare) and (
        line.sentence.word(first) == "at" or line.sentence.word(first - 1).endswith("day")
    )


def _close_lists(line: Line, draft: Draft) -> None:
    """ "13 points, nine rebounds" gets its "and"."""
    sentence = line.sentence
    nouns = {
        i: NOUNS.at(sentence.words, i + 1 + (sentence.word(i + 1) == "of"))
        for i in sorted(line.figures)
    }
    ends = {i: noun[0] for i, noun in nouns.items() if noun and draft.text_at(noun[0] - 1)}
    gaps = [[i for i in range(ends[a], b) if draft.text_at(i)] for a, b in pairwise(ends)]
    for gap, following in zip(gaps, [*gaps[1:], None], strict=False):
        goes_on = following is not None and {draft.text_at(i).strip(" ,") for i in following} <= {
            "",
            "and",
            "a",
        }
        if (
            [draft.text_at(i) for i in gap] == [","]
            and not goes_on
            and "(" not in sentence.words[gap[0] - 9 : gap[0]]
        ):
            draft.overwrite(Piece(sentence.gap(range(gap[0], gap[0] + 1)), " and"))
