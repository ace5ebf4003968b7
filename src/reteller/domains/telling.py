"""One sentence as it is told of a game, and the facts that it gives."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from copy import copy
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from reteller.domains.game import Entity, Player
from reteller.domains.game_queries import GameCast, Statistic, Who
from reteller.domains.mentions import MentionForm, Style
from reteller.language.clauses import Clause
from reteller.language.numbers import SMALL
from reteller.language.spans import Span
from reteller.language.tokens import Token
from reteller.query.conditions import Provided
from reteller.query.measures import Size
from reteller.query.queries import Together
from reteller.statements.claims import Claim, Fault, Passage, Reading, Wording
from reteller.statements.figure_form import FigureForm
from reteller.writing.draft import Draft, Piece
from reteller.writing.realising import Given, Realiser
from reteller.writing.report import LeftOut, Unsupported

Fact = tuple[Entity, str]  # whose, and which statistic
UNFIT = "the new figure doesn't suit these words"
REPEATED = "the report has already said this"


class Place(Enum):
    """Of a sentence on the page."""

    BODY = auto()
    HEADLINE = auto()  # the body may say its facts again, and names its people in full
    LABEL = auto()  # a dateline, a section head, or a page's header


@dataclass(frozen=True)
class Voice:
    """The example's habits, which borrowed sentences follow."""

    is_tokenised: bool = False
    spells_small: bool = True  # "five assists"
    percent: str = " percent"
    verbs: tuple[str, ...] = ("finished with", "had")  # that suit any figures
    pronoun: str = ""  # none is used where neither the league nor the example tells


def voice_of(prose: str, tokens: Sequence[Token], verbs: Set[str] = frozenset()) -> Voice:
    words = Counter(token.word for token in tokens)
    counts = [a.word for a, b in pairwise(tokens) if b.tag == "NNS"]
    in_digits = sum(len(word) == 1 and word.isdigit() for word in counts)
    women, men = words["she"] + words["her"], words["he"] + words["his"] + words["him"]
    percent = re.search(r"(?<=\d)(?: ?%| per ?cent)", prose)
    return Voice(
        2 * (prose.count(" .") + prose.count(" ,")) > prose.count(".") + prose.count(","),
        sum(word in SMALL[2:10] for word in counts) >= in_digits,
        percent[0] if percent else Voice.percent,
        tuple(
            dict.fromkeys([*(token.word for token in tokens if token.word in verbs), *Voice.verbs])
        ),
        "she" if women > men else "he" if men else "",
    )


@dataclass(eq=False)
class Telling:
    passage: Passage
    prose: str
    cast: GameCast
    draft: Draft | None  # none if nothing is left of it
    left_out: list[LeftOut] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    place: Place = Place.BODY
    leads: bool = False  # a borrowed sentence goes with the next, rather than with the last

    @property
    def pieces(self) -> list[Piece]:
        return sorted(self.draft.pieces, key=lambda piece: piece.span) if self.draft else []

    @property
    def is_in_body(self) -> bool:
        return bool(self.draft) and self.place is Place.BODY

    def twin(self) -> Telling:
        """One whose words can be changed, with no change to these."""
        twin = copy(self)
        twin.draft = self.draft and Draft(self.draft.sentence, list(map(copy, self.draft.pieces)))
        return twin

    def printed(self) -> tuple[str, list[tuple[Span, Piece]]]:
        """Its text, and where each piece lies in that."""
        text, parts, (at, end) = "", [], self.passage.sentence.span
        for piece in self.pieces:
            text += self.prose[at : piece.span.start]
            inner = [(Span(0, len(piece.text)), piece), *piece.parts]
            parts += [(Span(len(text) + a, len(text) + b), own) for (a, b), own in inner]
            text, at = text + piece.text, max(at, piece.span.end)
        return text + self.prose[at:end] if self.draft else "", parts

    @cached_property
    def facts(self) -> set[Fact]:
        claims = (piece.claim for piece in self.pieces if piece.claim and piece.text)
        return {fact for claim in claims for fact in facts_of(claim, self.cast)}

    @property
    def mentions(self) -> Iterator[tuple[Piece, Entity, Style]]:
        for piece in self.pieces:
            claim = piece.claim
            if claim and isinstance(claim.form, MentionForm) and piece.text:
                entity = claim.query.content(self.cast)
                yield from [(piece, entity, claim.form.style)] if entity else ()

    @property
    def players(self) -> list[Player]:
        return [entity for _, entity, _ in self.mentions if isinstance(entity, Player)]


def facts_of(claim: Claim, cast: GameCast) -> list[Fact]:
    """The statistics that a claim tells. A sum over several players tells none of theirs."""
    facts = []
    for node in claim.figure.queries if isinstance(claim.figure, Together) else [claim.figure]:
        while isinstance(node, Provided | Size):
            node = node.measure
        if isinstance(node, Statistic) and (entity := cast.entity(node.owner)):
            facts.append((entity, node.formula))
    return facts


def facts_in(tellings: Iterable[Telling]) -> set[Fact]:
    return {fact for telling in tellings if telling.is_in_body for fact in telling.facts}


def is_a_mention(claim: Claim) -> bool:
    return isinstance(claim.query, Who)


class GameRealiser(Realiser):
    """Says no player's figure twice. `told` are the facts that the report has already given."""

    cast: GameCast

    def __init__(
        self,
        reading: Reading,
        cast: GameCast,
        told: Set[Fact] = frozenset(),
        given: Given | None = None,
        unsupported: Unsupported = "drop",
    ) -> None:
        super().__init__(reading, cast, given or Given(), unsupported)
        self.told = told

    def tell(self, passage: Passage, place: Place = Place.BODY) -> Telling:
        draft = self.draft(passage)
        return Telling(passage, self.prose, self.cast, draft, self.left_out, self.warnings, place)

    def _word(self, claim: Claim, content: object) -> Wording | None:
        """ "a steal" and "a pair of blocks" stay while they are true."""
        form = claim.form
        if isinstance(form, FigureForm) and not form.hedge and form.figure.value == content:
            return Wording(claim.span.of(self.prose))
        return form.print(content)

    def _stand_alone(self, passage: Passage, draft: Draft, main: Clause) -> list[Fault]:
        """A pronoun that was read gets its name back once the order of the sentences is known."""
        piece = draft.piece_at(main.start)
        return [] if piece and piece.claim else super()._stand_alone(passage, draft, main)

    def mend(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        told, repeats = set(self.told), []
        for piece in sorted(draft.pieces, key=lambda piece: piece.span):
            if piece.claim and (facts := facts_of(piece.claim, self.cast)):
                if told.issuperset(facts) and not self.may_repeat(facts[0]):
                    repeats.append(Fault(piece.span, piece.claim.clause, REPEATED))
                told.update(facts)
        return [*(self._explained(passage, fault) for fault in faults), *repeats]

    def _explained(self, passage: Passage, fault: Fault) -> Fault:
        """A figure that the table has, but that can't be told in these words."""
        queries = (claim.query for claim in passage.claims if claim.span == fault.span)
        if any(isinstance(q, Provided) and q.measure.evaluate(self.cast) for q in queries):
            return fault._replace(reason=UNFIT)
        return fault

    def may_repeat(self, fact: Fact) -> bool:
        """A recap comes back to the score and the records, and a sentence to its own figures."""
        owner, name = fact
        is_a_refrain = name in (self.cast.game.score, "WINS", "LOSSES")
        return not isinstance(owner, Player) and (is_a_refrain or fact not in self.told)
