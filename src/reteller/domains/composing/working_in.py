"""Work a story into a sentence that is already there, so that it needs none of its own."""

from __future__ import annotations

from reteller.domains.composing.stories import Story, item_for
from reteller.domains.game import Game, Team
from reteller.domains.mentions import Style
from reteller.domains.telling import Telling, Voice, facts_of
from reteller.language.spans import Span
from reteller.language.tokens import TIME, spaced
from reteller.language.words import same_case
from reteller.writing.draft import Piece

NAMED = (Style.FULL, Style.NICKNAME, Style.CITY)


def in_a_list(story: Story, host: Telling, game: Game, voice: Voice) -> bool:
    """As the next item after the subject's score: "31 points, 12 rebounds and two steals"."""
    sentence, draft = host.passage.sentence, host.draft
    counts = [p.claim for p in host.pieces if p.claim and p.claim.counts and p.text]
    score = next((c for c in counts if (story.about, game.score) in facts_of(c, host.cast)), None)
    if not story.kind.item or not draft or not score or not score.counts:
        return False
    end = sentence.places_of(score.counts)[-1]
    after = [i for i in range(end + 1, len(sentence.tokens)) if draft.text_at(i)]
    listed = [c for c in counts if c.span > score.span and c.clause.parent is score.clause.parent]
    goes_on = any(sentence.place_of(claim.span.start) in after[1:3] for claim in listed[:1])
    is_followed = sentence.word(end + 1) in ("(", "-", "on", "to")
    verbs = [
        draft.text_at(i) for i in range(end) if sentence.tag(i)[:2] == "VB" and draft.text_at(i)
    ]
    is_scored = any(
        not verb.startswith((*voice.verbs, "finish", "add", "led")) for verb in verbs[-1:]
    )
    if not goes_on and (listed or is_followed):
        return False
    link = f"{' ' * voice.is_tokenised}, " if goes_on else " to go with " if is_scored else " and "
    at = sentence.tokens[end].span.end
    earlier = next(
        (p for p in draft.pieces if p.span == (at, at) and p.parts and not goes_on), None
    )
    if earlier:
        link = " and " if is_scored else f"{' ' * voice.is_tokenised}, "
    _put_in(host, at, link, item_for(story, game, voice))
    if earlier and not is_scored:  # it has the "and", and so comes last
        draft.pieces.remove(earlier)
        draft.pieces.append(earlier)
    return True


def after_a_name(story: Story, host: Telling, game: Game, voice: Voice) -> bool:
    """As a team's record is: "the Gulls (14-9)"."""
    sentence = host.passage.sentence
    for piece, entity, style in host.mentions:
        following = sentence.tag(sentence.places_of(piece.span).stop)
        is_free = not following.startswith(("NN", "POS", "-LRB-", "CD")) or following == TIME
        is_free |= following == "CD" and (story.about, game.score) in host.facts
        if entity is story.about and style in NAMED and is_free:
            _put_in(host, piece.span.end, " ", item_for(story, game, voice))
            return True
    return False


def _put_in(host: Telling, at: int, link: str, item: Telling) -> None:
    assert host.draft
    text, parts = item.printed()
    parts = [(Span(len(link) + start, len(link) + end), piece) for (start, end), piece in parts]
    host.draft.pieces.append(Piece(Span(at, at), link + text, parts=parts))
    host.facts.update(item.facts)


def by_a_stronger_word(story: Story, host: Telling) -> bool:
    """ "routed" for "beat", or "a hat-trick" for a player's own "three goals"."""
    draft, swaps = host.draft, story.kind.swaps or {}
    assert draft
    for piece in (piece for piece in host.pieces if piece.claim):
        counted = piece.claim and piece.claim.counts
        noun = draft.sentence.places_of(counted) if counted else range(0)
        said = " ".join([piece.text, *map(draft.text_at, noun)]).lower()
        is_theirs = isinstance(story.about, Team) or any(
            cell.row == story.about.name for cell in piece.cells
        )
        is_adjacent = not noun or noun.start == draft.sentence.places_of(piece.span).stop
        if said in swaps and is_theirs and is_adjacent:
            piece.text = same_case(swaps[said], piece.text)
            for place in noun:
                draft.delete(place)
            return True
    return False


def after_its_figures(story: Story, host: Telling, game: Game, voice: Voice) -> bool:
    """ "won 99-97 in overtime" or, before a noun, "a 99-97 overtime win"."""
    kind, sentence, draft = story.kind, host.passage.sentence, host.draft
    is_a_teams = isinstance(story.about, Team)
    claims = [
        piece.claim
        for piece in host.pieces
        if piece.claim and piece.text
        for owner, name in facts_of(piece.claim, host.cast)
        if (owner in game.teams and name == game.score if is_a_teams else owner is story.about)
    ]
    if not kind.phrase or not draft or not claims:
        return False
    last = next((c for c in reversed(claims) if c.counts), claims[-1])
    end = sentence.places_of(last.counts or last.span)[-1]
    following = next((i for i in range(end + 1, len(sentence.tokens)) if draft.text_at(i)), end)
    is_a_noun = following == end + 1 and sentence.tag(following)[:2] in ("NN", "JJ")
    words = (
        kind.modifier if is_a_noun and not sentence.word(following).endswith("day") else kind.phrase
    )
    if not words or sentence.word(following) in (")", "(", "-", "of"):
        return False
    at = sentence.tokens[end].span.end
    draft.pieces.append(Piece(Span(at, at), f" {spaced(words) if voice.is_tokenised else words}"))
    return True
