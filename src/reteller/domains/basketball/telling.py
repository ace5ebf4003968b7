"""Tell one sentence of an example with one cast."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from reteller.domains.basketball.expressions import Who, entity_in
from reteller.domains.basketball.facts import Fact, Ledger, facts_of
from reteller.domains.basketball.game import Player
from reteller.domains.basketball.lexicon import NOUNS
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.mending import LineRealiser
from reteller.domains.basketball.reader import Recap
from reteller.domains.basketball.stumps import clear_stumps, is_headless
from reteller.language.spans import Span
from reteller.query.cast import Cast, Role
from reteller.statements.claims import Fault
from reteller.writing.draft import Draft, Piece
from reteller.writing.realising import Given
from reteller.writing.report import LeftOut, Unsupported

UNCLEAR = "what is left of it wouldn't be clear"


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


def tell(
    recap: Recap, line: Line, cast: Cast, told: Ledger, given: Given, unsupported: Unsupported
) -> Telling:
    """`told` are the facts that the report has already given."""
    unclear: list[Fault] = []
    while True:
        realiser = LineRealiser(recap, line, cast, told, given, unsupported)
        draft = realiser.draft(replace(line.passage, faults=[*line.passage.faults, *unclear]))
        telling = Telling(line, cast, draft, realiser.left_out, realiser.warnings)
        if not draft or unsupported != "drop":
            return telling
        clear_stumps(draft)
        places = _unclear_figures(telling) + _unexplained_figures(line, draft)
        if not places and not is_headless(draft) and not _is_undone(draft, realiser.replaced):
            _close_lists(line, draft)
            return telling
        # The second time round, there is no saving the sentence.
        clause = line.clauses[places[0]] if places and not unclear else line.sentence.root
        unclear.append(Fault(line.sentence.span_of(clause.places), clause, UNCLEAR))


def _is_undone(draft: Draft, replaced: list[Span]) -> bool:
    """A later cut may take the place of a rewording, and so bring the old words back."""
    return not all(draft.piece_at(i) for span in replaced for i in draft.sentence.places_of(span))


def _unexplained_figures(line: Line, draft: Draft) -> list[int]:
    """Those whose "in the second half" went with a stump."""
    made = [piece.claim for piece in draft.pieces if piece.text]
    cuts = [piece.span for piece in draft.pieces if not piece.text]
    return [
        line.sentence.place_of(claim.span.start)
        for claim, words in line.needs
        if claim in made and any(map(words.overlaps, cuts))
    ]


def _unclear_figures(telling: Telling) -> list[int]:
    """After the cuts, a player's figure has to follow that player's name, or lead up to it."""
    line, pieces = telling.line, [piece for piece in telling.pieces if piece.claim and piece.text]
    named = [
        (p.span, p.claim.query.role) for p in pieces if p.claim and isinstance(p.claim.query, Who)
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
                told.owner.role in _teams_in_view(line, place, named)
                or place + 2 in line.figures
                or place - 2 in line.figures
            )
            is_forced = told.statistic == "TOV" and line.sentence.word(place - 1).startswith("forc")
            is_clear = (is_clear or is_forced) and len(named) > len(players)
        else:
            is_clear = told.owner.role in (before if is_listed else before[-1:] or after[:1])
        unclear += [] if is_clear else [place]
    return unclear


def _teams_in_view(line: Line, place: int, named: list[tuple[Span, Role]]) -> list[Role]:
    """The subject and the last team before a figure or, failing both, any that is named."""
    span = line.sentence.tokens[place].span
    teams = {persona.role for persona in line.people.values() if persona.is_team}
    present: list[Role] = [role for _, role in named if role in teams]
    before = [role for at, role in named if at < span and role in teams]
    subject: list[Role] = [
        persona.role for persona in line.subject(place) if persona.role in present
    ]
    return [*subject, *before[-1:]] or present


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
