"""Choose each mention's words once the report's sentences are known.

A player is introduced once, in full, with their team where the sentence before was on the other.
A pronoun stays only where it can't be taken for someone else.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from reteller.domains.basketball.expressions import MentionForm, Who, name_of
from reteller.domains.basketball.game import UNNAMED, Entity, Game, Player, Team
from reteller.domains.basketball.roster import Style
from reteller.domains.basketball.telling import Telling
from reteller.language.agreement import possessive_for
from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.statements.name import short_name
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair import repair


def name_everyone(tellings: Sequence[Telling], game: Game, pronoun: str) -> None:
    namer = _Namer(game, pronoun)
    for telling in tellings:
        if telling.draft:
            namer.name(telling, telling.draft)
            repair(telling.draft)


def _mentions(telling: Telling) -> Iterator[tuple[Piece, Entity, Style | None]]:
    for piece in telling.pieces:
        claim = piece.claim
        if claim and isinstance(claim.query, Who) and isinstance(claim.form, MentionForm):
            value = claim.query.evaluate(telling.cast)
            if value and piece.text:
                piece.expected, piece.cells = value.content.name, value.cells
                yield piece, value.content, claim.form.style


class _Namer:
    def __init__(self, game: Game, pronoun: str) -> None:
        self.game, self.pronoun = game, pronoun
        self.surnames = Counter(short_name(player.name) for player in game.players)
        self.introduced: set[Entity] = set()
        self.before: list[Entity] = []  # those named in the last sentence
        self.here: list[Entity] = []

    def name(self, telling: Telling, draft: Draft) -> None:
        mentions = list(_mentions(telling))
        for piece, entity, style in mentions:
            if isinstance(entity, Player):
                if entity not in self.introduced and not self.here:
                    _drop_also(draft, piece)
                    if not any(isinstance(other, Team) for _, other, _ in mentions):
                        self._turn_to(telling, draft, piece, entity)
                self._name_player(telling, piece, entity, style)
            elif isinstance(entity, Team):
                self._name_team(telling, piece, entity, style)
            self.introduced.add(entity)
            self.here.append(entity)
        self.before, self.here = self.here, []

    def _name_player(
        self, telling: Telling, piece: Piece, player: Player, style: Style | None
    ) -> None:
        here, before = (
            [e for e in named if isinstance(e, Player)] for named in (self.here, self.before)
        )
        is_evident = here[-1] is player if here else set(before) == {player}
        is_known = player in self.introduced and self.surnames[short_name(player.name)] == 1
        if style and is_evident and (here or not is_known) and _is_a_subject(telling, piece):
            piece.text = self.pronoun
        elif style or not is_evident:
            _rename(telling, piece, name_of(player, Style.SURNAME if is_known else Style.FULL))

    def _name_team(self, telling: Telling, piece: Piece, team: Team, style: Style | None) -> None:
        has_own_city = team.city not in ("", self.game.opponent(team).city)
        if not style and team not in self.here:
            is_singular = piece.text.lower().startswith("the ")
            _rename(
                telling,
                piece,
                team.city if is_singular and has_own_city else team.article + team.name,
            )
        elif style is Style.CITY and not has_own_city:
            piece.text = team.article + team.name
        if style and not team.article and telling.draft:
            _drop_article(telling.draft, piece)

    def _turn_to(self, telling: Telling, draft: Draft, name: Piece, player: Player) -> None:
        teams = {e.team if isinstance(e, Player) else e for e in self.before}
        sentence = draft.sentence
        clause = telling.line.clauses[sentence.place_of(name.span.start)].around(Kind.CLAUSE)
        others = {
            e
            for piece, e, _ in _mentions(telling)
            if sentence.span_of(clause.places).holds(piece.span)
        }
        last = max((i for i in clause.places if draft.text_at(i) not in ("", ",", ".")), default=0)
        if (
            player.team
            and player.team.name.lower() not in UNNAMED
            and teams
            and teams != {player.team}
            and others == {player}
        ):
            piece = draft.piece_at(last)
            end = max(sentence.tokens[last].span.end, piece.span.end if piece else 0)
            draft.pieces.append(
                Piece(Span(end, end), f" for {player.team.article}{player.team.name}")
            )


def _is_a_subject(telling: Telling, piece: Piece) -> bool:
    sentence = telling.line.sentence
    place = sentence.place_of(piece.span.start)
    return place == telling.line.clauses[place].start and sentence.tag(place + 1).startswith(
        ("VB", "RB")
    )


def _rename(telling: Telling, piece: Piece, name: str) -> None:
    sentence = telling.line.sentence
    is_possessive = (
        piece.text.lower() in ("his", "her", "their")
        and sentence.tag(sentence.place_of(piece.span.start)) == "PRP$"
    )
    gap = " " * telling.line.text.is_tokenised
    piece.text = name + (gap + possessive_for(name, "'")) * is_possessive


def _drop_article(draft: Draft, name: Piece) -> None:
    """ "the visiting Herons" becomes "visiting Real Norte"."""
    sentence = draft.sentence
    start = sentence.place_of(name.span.start)
    is_described = sentence.tag(start - 1).startswith(("JJ", "NN", "VBG"))
    place = start - 1 - (is_described and sentence.word(start - 1) != "the")
    if place >= 0 and draft.text_at(place).lower() == "the":
        draft.overwrite(
            Piece(
                Span(sentence.tokens[place].span.start, sentence.tokens[place + 1].span.start), ""
            )
        )


def _drop_also(draft: Draft, name: Piece) -> None:
    """ "Voss also had 8 rebounds" needs a first thing said of her."""
    sentence = draft.sentence
    place = sentence.place_of(name.span.end - 1) + 1
    if sentence.word(place) == "also" and not draft.piece_at(place):
        draft.add(Piece(sentence.gap(range(place, place + 1)), ""))
