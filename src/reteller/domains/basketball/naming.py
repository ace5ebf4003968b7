"""Choose each mention's words once the report's sentences are known.

A player is introduced once, in full. A pronoun stays only where it can't be taken for another.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from reteller.claims.word_forms import short_name
from reteller.domains.basketball.expressions import MentionForm, Who, name_of
from reteller.domains.basketball.game import Entity, Game, Player, Team
from reteller.domains.basketball.roster import Style
from reteller.domains.basketball.telling import Telling
from reteller.language.agreement import possessive_for
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair import repair

POSSESSIVE = ("his", "her", "their")


def name_everyone(tellings: Sequence[Telling], game: Game) -> None:
    surnames = Counter(short_name(player.name) for player in game.players)
    introduced: set[Entity] = set()
    before: list[Entity] = []
    for telling in tellings:
        if not (draft := telling.draft):
            continue
        here: list[Entity] = []
        for piece in telling.pieces:
            claim = piece.claim
            if (
                not claim
                or not isinstance(claim.expression, Who)
                or not isinstance(claim.form, MentionForm)
            ):
                continue
            if not (value := claim.expression.evaluate(telling.cast)):
                continue
            entity, style = value.content, claim.form.style
            if isinstance(entity, Player) and (style or not _is_evident(entity, here, before)):
                is_known = entity in introduced and surnames[short_name(entity.name)] == 1
                _rename(
                    telling,
                    piece,
                    name_of(entity, Style.SURNAME if is_known else Style.FULL),
                    is_pronoun=not style,
                )
                if entity not in introduced and not here:
                    _drop_also(draft, piece)
            elif isinstance(entity, Team):
                _name_team(telling, piece, entity, style, is_evident=_is_evident(entity, here, []))
            piece.expected, piece.cells = entity.name, value.cells
            introduced.add(entity)
            here.append(entity)
        before = here
        repair(draft)


def _is_evident(entity: Entity, here: list[Entity], before: list[Entity]) -> bool:
    def alike(entities: list[Entity]) -> list[Entity]:
        return [other for other in entities if type(other) is type(entity)]

    if isinstance(entity, Team):
        return entity in here
    return alike(here)[-1] is entity if alike(here) else set(alike(before)) == {entity}


def _name_team(
    telling: Telling, piece: Piece, team: Team, style: Style | None, *, is_evident: bool
) -> None:
    if not style and not is_evident:
        is_singular = piece.text.lower().startswith("the ")
        _rename(
            telling,
            piece,
            team.city if is_singular and team.city else f"the {team.name}",
            is_pronoun=True,
        )
    elif style is Style.CITY and team.city == telling.line.game.opponent(team).city:
        piece.text = f"the {team.name}"


def _rename(telling: Telling, piece: Piece, name: str, *, is_pronoun: bool) -> None:
    sentence = telling.line.sentence
    is_possessive = is_pronoun and sentence.tag(sentence.place_of(piece.span.start)) == "PRP$"
    gap = " " * telling.line.text.is_tokenised
    piece.text = name + (gap + possessive_for(name, "'")) * is_possessive


def _drop_also(draft: Draft, name: Piece) -> None:
    """ "Voss also had 8 rebounds" needs a first thing said of her."""
    sentence = draft.sentence
    place = sentence.place_of(name.span.end - 1) + 1
    if sentence.word(place) == "also" and not draft.piece_at(place):
        draft.add(Piece(sentence.gap(range(place, place + 1)), ""))
