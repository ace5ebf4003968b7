"""Read a sentence back after its cuts: is it whole, and is it clear whose each figure is?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import NOUNS, OF_A_GAME, REPORTING, past_of
from reteller.domains.game import Entity, Player
from reteller.domains.game_queries import NextDay, NextOpponent
from reteller.domains.telling import Place, Telling, is_a_mention
from reteller.language.clauses import Kind
from reteller.language.dependencies import OBJECTS, SUBJECTS
from reteller.language.spans import Span
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair import repair

SLIGHT_CUT = 3  # words
SUBORDINATING = ("while", "whilst", "although", "though", "and", "as")


def unclear_places(line: Line, telling: Telling, replaced: Sequence[Span]) -> list[int]:
    """`replaced` were reworded, and a later cut may have brought their old words back."""
    draft, sentence = telling.draft, line.sentence
    assert draft
    undone = [i for span in replaced for i in sentence.places_of(span) if not draft.piece_at(i)]
    return [
        *undone,
        *_incomplete(draft, replaced),
        *_ownerless(line, telling, draft),
        *_remnant(line, telling),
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
    for clause in line.sentence.root.series(Kind.CLAUSE):
        span = line.sentence.span_of(line.reach(clause.start))
        is_kept = any(map(draft.text_at, clause.places))
        for kind in (NextOpponent, NextDay) if is_kept and line.is_ahead(clause.start) else ():
            own = [
                c for c in line.passage.claims if isinstance(c.query, kind) and span.holds(c.span)
            ]
            if (own or kind is NextOpponent) and not any(claim in made for claim in own):
                yield clause.start


def _is_kept(draft: Draft, place: int) -> bool:
    piece = draft.piece_at(place)
    return not piece or bool(piece.text)


def _incomplete(draft: Draft, replaced: Sequence[Span]) -> Iterator[int]:
    """Words that have lost their subject or their object."""
    sentence, first = draft.sentence, draft.next_word(0)
    if first and sentence.tokens[first].is_finite and not draft.is_changed(first):
        yield first
    for place in range(len(sentence.tokens)):
        is_own = not (piece := draft.piece_at(place)) or bool(piece.claim)
        for relations in (SUBJECTS, OBJECTS[:5]) if is_own and _is_kept(draft, place) else ():
            parts = [sentence.subtree(i) for i in sentence.tree.dependents(place, *relations)]
            words = [i for part in parts for i in part if sentence.tokens[i].is_word]
            is_reworded = any(own.holds(sentence.tokens[i].span) for own in replaced for i in words)
            if (
                words
                and not any(_is_kept(draft, i) for i in words)
                and not (is_reworded and relations is SUBJECTS)
            ):
                yield place
        if _is_kept(draft, place) and _is_left_open(draft, place):
            yield place


def _is_left_open(draft: Draft, place: int) -> bool:
    """An article without its noun; "to", "playing" or "a 20-point" with only a stop after it."""
    sentence, later = draft.sentence, range(place + 1, len(draft.sentence.tokens))
    tag, noun = sentence.tag(place), sentence.governor(place)
    if sentence.relation(place) == "det" and noun and not draft.piece_at(place):
        after = draft.next_word(place + 1) or place
        has_another = (
            sentence.tag(after)[:2] in ("NN", "JJ", "CD") and sentence.word(after) != "thanks"
        )
        return not _is_kept(draft, noun) and not has_another
    is_a_modifier = (sentence.tag(place - 2), sentence.word(place - 1), tag) == ("CD", "-", "NN")
    is_open = (
        tag in ("TO", "IN", "PRP$")
        or is_a_modifier
        or (sentence.word(place) in REPORTING and tag[:2] == "VB")
    )
    following = next((draft.text_at(i) for i in later if draft.text_at(i)), ".")
    return (
        is_open
        and following in (".", ",")
        and any(not _is_kept(draft, i) and sentence.tokens[i].is_word for i in later[:1])
    )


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
        if not is_clear:
            yield place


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


def close_joints(line: Line, draft: Draft) -> None:
    """The words on the two sides of a cut have to go together."""
    sentence = draft.sentence
    kept = [place for place in range(len(sentence.tokens)) if draft.text_at(place)]
    for before, place in pairwise(kept):
        cut, word = sentence.words[before + 1 : place], draft.text_at(place)
        verb = sentence.tokens[place].is_finite and not any(
            sentence.tag(i).startswith("VB") or sentence.word(i) == "," for i in kept if i < before
        )
        parts_the_verb = verb and (
            before < place - 1 or any(not draft.text_at(i) for i in range(before))
        )
        if draft.text_at(before) == "," and (parts_the_verb or (cut and word in (",", "."))):
            draft.overwrite(Piece(sentence.gap(range(before, before + 1)), ""))
        elif draft.text_at(before) == "," and _is_the_last_verb(draft, place):
            draft.overwrite(Piece(sentence.gap(range(before, before + 1)), " and"))
        elif "to" in cut and word == "and" and sentence.tag(place + 1) == "VB":
            draft.reword(place + 1, past_of(sentence.word(place + 1)))  # "to hit 3 and add 9"
    first = draft.next_word(0)
    if first and draft.text_at(first).lower() in SUBORDINATING:
        draft.overwrite(Piece(sentence.gap(range(first, first + 1)), ""))
        repair(draft)
    _close_lists(line, draft)


def _is_the_last_verb(draft: Draft, verb: int) -> bool:
    """Of a series whose "and" was cut: "scored 17, grabbed eight rebounds"."""
    sentence, later = draft.sentence, range(verb, len(draft.sentence.tokens) - 1)
    verbs = [
        i for i, token in enumerate(sentence.tokens) if token.tag == "VBD" and draft.text_at(i)
    ]
    has_lost = any(sentence.word(i) == "and" and not draft.text_at(i) for i in later)
    is_serial = (
        len(verbs) > 1 and verbs[-1] == verb and {"who", "which"}.isdisjoint(sentence.words[:verb])
    )
    return is_serial and has_lost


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
        texts = {draft.text_at(i).strip(" ,") for i in following or ()}
        goes_on = following is not None and texts <= {"", "and", "a"}
        is_a_comma = [draft.text_at(i) for i in gap] == [","]
        is_a_pair = len(gaps) == 1 < len(nouns) - 1 and [draft.text_at(i) for i in gap] == [
            ",",
            "and",
        ]
        if is_a_pair:
            draft.overwrite(Piece(sentence.gap(range(gap[0], gap[0] + 1)), ""))
        if is_a_comma and not goes_on and "(" not in sentence.words[gap[0] - 9 : gap[0]]:
            draft.overwrite(Piece(sentence.gap(range(gap[0], gap[0] + 1)), " and"))
