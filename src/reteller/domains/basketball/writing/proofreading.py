"""Read a sentence back after its cuts: does it still tell of a game, and of whom?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import IDIOMS, OF_A_GAME, OUTCOMES, REPORTING
from reteller.domains.game import Entity, Player
from reteller.domains.game_queries import NextDay, NextOpponent
from reteller.domains.telling import Place, Telling, is_a_mention
from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.writing.draft import Draft
from reteller.writing.repair.fragments import incomplete_places

SLIGHT_CUT = 3  # words


def unclear_places(line: Line, telling: Telling, replaced: Sequence[Span]) -> list[int]:
    """`replaced` were reworded, and a later cut may have brought their old words back."""
    draft, sentence = telling.draft, line.sentence
    assert draft
    undone = [i for span in replaced for i in sentence.places_of(span) if not draft.piece_at(i)]
    return [
        *undone,
        *incomplete_places(draft, replaced, REPORTING),
        *_ownerless(line, telling, draft),
        *_remnant(line, telling),
        *_half_idioms(draft),
        *_too_few(line, telling, draft),
        *_against_themselves(line, telling),
        *_bare_names(line, telling),
        *_half_previews(line, telling, draft),
    ]


def _remnant(line: Line, telling: Telling) -> list[int]:
    """ "The Gulls pulled away" says too little without the figures that followed."""
    claims = [piece.claim for piece in telling.pieces if piece.claim and piece.text]
    is_telling = line.stories or any(claim.figure and claim.is_substantive for claim in claims)
    lost = sum(len(passage.text.split()) for passage in telling.left_out)
    is_cut = line.place is Place.BODY and lost > SLIGHT_CUT
    if line.place is Place.HEADLINE and lost:  # half of a score, or of a sentence, is no headline
        return [len(line.clauses) - 1]
    return [len(line.clauses) - 1] if is_cut and not is_telling else []


def _half_idioms(draft: Draft) -> Iterator[int]:
    """ "on their way" is nothing without its "to"."""
    for start, end, _ in IDIOMS.find(draft.sentence.words):
        if not draft.is_changed(start) and draft.is_cut(end - 1):
            yield start


def _too_few(line: Line, telling: Telling, draft: Draft) -> Iterator[int]:
    """ "each" needs two players, "a double-double of" two figures, "over" a win, "used" a "to"."""
    sentence = line.sentence
    counts = [p for p in telling.pieces if p.claim and p.claim.counts and p.text]
    for place, word in enumerate(sentence.words):
        later = range(place + 1, line.clauses[place].end)
        is_a_feat = word == "double" and [*map(draft.text_at, later[:1])] == ["of"]
        if draft.is_cut(place):
            continue
        if (
            (word in ("each", "apiece", "respectively") and len(set(telling.players)) == 1)
            or (is_a_feat and len(counts) < 2)
            or (word == "over" and sentence.word(place - 1) in OUTCOMES and draft.is_cut(place - 1))
            or (word == "used" and "to" not in map(draft.text_at, later))
        ):
            yield place


def _against_themselves(line: Line, telling: Telling) -> Iterator[int]:
    """Two names of the example were taken for one team: "big for Mesa, holding the Owls"."""
    teams = [(p, e) for p, e, _ in telling.mentions if not isinstance(e, Player)]
    for (_, first), (piece, second) in pairwise(teams):
        place = line.sentence.place_of(piece.span.start)
        if first is second and any(line.follows(cue, place) for cue in ("holding", "conceding")):
            yield place


def _bare_names(line: Line, telling: Telling) -> Iterator[int]:
    """Players of whom nothing is said any more."""
    claims = (piece.claim for piece in telling.pieces if piece.claim and piece.text)
    spoken_of = {
        role for claim in claims if not is_a_mention(claim) for role in claim.query.roles()
    }
    for piece, entity, _ in telling.mentions:
        if (
            isinstance(entity, Player)
            and piece.claim
            and spoken_of.isdisjoint(piece.claim.query.roles())
        ):
            yield line.sentence.place_of(piece.span.start)


def _half_previews(line: Line, telling: Telling, draft: Draft) -> Iterator[int]:
    """A clause on the next game needs its opponent, and any day that it gave."""
    made = [piece.claim for piece in telling.pieces if piece.claim and piece.text]
    for clause in line.sentence.root.series(Kind.CLAUSE) if line.place is Place.BODY else ():
        span = line.sentence.span_of(line.reach(clause.start))
        is_kept = any(map(draft.text_at, clause.places))
        for kind in (NextOpponent, NextDay) if is_kept and line.is_ahead(clause.start) else ():
            own = [
                c for c in line.passage.claims if isinstance(c.query, kind) and span.holds(c.span)
            ]
            if kind is NextOpponent and not own:  # "will be back on Monday, as they host Mesa"
                teams = {r for c in made if span.holds(c.span) for r in c.query.roles()}
                own = [c for c in made if isinstance(c.query, kind) and c.query.role in teams]
            if (own or kind is NextOpponent) and not any(claim in made for claim in own):
                yield clause.start


def _ownerless(line: Line, telling: Telling, draft: Draft) -> Iterator[int]:
    """A player's figure has to follow that player's name, or lead up to it."""
    named = [(piece.span, entity) for piece, entity, _ in telling.mentions]
    is_listed = not {"respectively", "combined", "combining", "each", "apiece", "both"}.isdisjoint(
        line.sentence.words
    )
    for place, told in line.figures.items():
        piece, owner = draft.piece_at(place), telling.cast.entity(told.owner.role)
        if not piece or not piece.claim:
            continue
        if told.owner.is_team:
            is_clear = _is_in_view(line, place, telling, named)
        else:
            before = [e for at, e in named if isinstance(e, Player) and at < piece.span]
            after = [e for at, e in named if isinstance(e, Player) and at > piece.span]
            is_shared = is_listed or len(line.subject(place)) > 1
            is_clear = owner in (before if is_shared and before else before[-1:] or after[:1])
            is_clear |= line.sentence.word(place + 1) == "from" and after[:1] == [owner]
            is_clear &= not _has_lost_its_who(line, draft, place)
        if not is_clear:
            yield place


def _has_lost_its_who(line: Line, draft: Draft, figure: int) -> bool:
    """ "Mesa was led by Voss, [who starred] and scored 20"."""
    is_cut = any(line.sentence.word(i) == "who" and not draft.text_at(i) for i in range(figure))
    return is_cut and any(persona.is_team for persona in line.subject(figure))


def _is_in_view(line: Line, place: int, telling: Telling, named: list[tuple[Span, Entity]]) -> bool:
    """A team is the subject or the last one named, unless the figure is half of a score."""
    told, span = line.figures[place], line.sentence.tokens[place].span
    teams = [(at, entity) for at, entity in named if not isinstance(entity, Player)]
    is_a_score = any(
        line.sentence.word(place + step) in ("-", "–", "to") and place + 2 * step in line.figures
        for step in (-1, 1)
    )
    is_of_both = told.statistic in (*OF_A_GAME, "PTS_MARGIN")
    if is_of_both or (is_a_score and told.statistic == "PTS"):
        return True
    if is_a_score or line.has("conceding", line.scope(place)):
        return bool(teams)
    present = [entity for _, entity in teams]
    subject = [e for p in line.subject(place) if (e := telling.cast.entity(p.role)) in present]
    before = [entity for at, entity in teams if at < span]
    after = [
        entity for at, entity in teams if at > span and line.sentence.place_of(at.start) - place < 5
    ]
    return telling.cast.entity(told.owner.role) in ([*subject, *before[-1:], *after[:1]] or present)
