"""Words that lean on what came before ("also", "added", "In fact,") go where nothing did."""

from __future__ import annotations

from collections.abc import Sequence

from reteller.domains.game import Entity, Player
from reteller.domains.telling import Telling
from reteller.language.clauses import Kind
from reteller.language.cutting import with_its_commas
from reteller.language.spans import Span
from reteller.language.words import Phrases, same_case
from reteller.writing.draft import Draft, Piece


def drop_sequels(telling: Telling, sequels: Phrases[str], before: Sequence[Entity]) -> None:
    """Each of `sequels` has what to say in its place. `before` were in the last sentence."""
    draft, mentions = telling.draft, list(telling.mentions)
    assert draft
    sentence = draft.sentence
    for start, end, plain in sequels.find(sentence.words):
        span = sentence.span_of(range(start, end))
        named = [entity for piece, entity, _ in mentions if piece.span < span]
        players = [entity for entity in named if isinstance(entity, Player)]
        subject = next(iter(players[-1:] or named[-1:] or [e for _, e, _ in mentions]), None)
        clause = sentence.clause_at(span).around(Kind.PREDICATE)
        own_start = (
            min(span.start, sentence.tokens[clause.start].span.start)
            if clause.parent
            else span.start
        )
        follows_own = any(
            piece.claim.figure and piece.claim.is_substantive and piece.span.end <= own_start
            for piece in telling.pieces
            if piece.claim and piece.text
        )
        is_a_link = sentence.word(end) in ("to", "as")  # "in addition to", "as well as"
        if _stands(draft, span) and not (is_a_link or follows_own or _follows(subject, before)):
            _replace(draft, range(start, end), same_case(plain, span.of(telling.prose)))


def _replace(draft: Draft, places: range, text: str) -> None:
    sentence = draft.sentence
    span = sentence.span_of(places) if text else sentence.gap(with_its_commas(sentence, places))
    draft.overwrite(Piece(span, text))


def _follows(subject: Entity | None, before: Sequence[Entity]) -> bool:
    if isinstance(subject, Player):
        players = [entity for entity in before if isinstance(entity, Player)]
        return any(other.team is subject.team for other in players[-1:])
    return bool(before) and (subject is None or subject is before[0])


def _stands(draft: Draft, span: Span) -> bool:
    places = draft.sentence.places_of(span)
    now = "".join(map(draft.text_at, places)).replace(" ", "").lower()
    return now == "".join(draft.sentence.words[places.start : places.stop])
