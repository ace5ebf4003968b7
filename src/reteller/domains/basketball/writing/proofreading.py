"""Read a sentence back after its cuts: is it whole, and is it clear whose each figure is?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import IDIOMS, NOUNS, OF_A_GAME, OUTCOMES, REPORTING, past_of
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
        if not draft.is_changed(start) and not _is_kept(draft, end - 1):
            yield start


def _too_few(line: Line, telling: Telling, draft: Draft) -> Iterator[int]:
    """ "each" needs two players, "a double-double of" two figures, "over" a win, "used" a "to"."""
    sentence = line.sentence
    counts = [p for p in telling.pieces if p.claim and p.claim.counts and p.text]
    for place, word in enumerate(sentence.words):
        later = range(place + 1, line.clauses[place].end)
        is_a_feat = word == "double" and [*map(draft.text_at, later[:1])] == ["of"]
        if not _is_kept(draft, place):
            continue
        if (
            (word in ("each", "apiece", "respectively") and len(set(telling.players)) == 1)
            or (is_a_feat and len(counts) < 2)
            or (
                word == "over"
                and sentence.word(place - 1) in OUTCOMES
                and not _is_kept(draft, place - 1)
            )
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
        is_whole = not is_own or not _is_kept(draft, place) or sentence.tag(place) == "NNS"
        for relations in () if is_whole else (SUBJECTS, OBJECTS[:5]):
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
    if draft.text_at(place) in ("a", "an") and later and not _is_kept(draft, later[0]):
        after = draft.next_word(place + 1) or place
        if sentence.tag(after) in ("IN", "TO", "CC") or sentence.word(after) == "thanks":
            return True
    if tag == "JJ" and sentence.word(place - 1) in ("a", "an") and _is_kept(draft, place - 1):
        after = draft.next_word(place + 1) or place  # "had a quiet [evening] with"
        if after != place + 1 and sentence.tag(after)[:2] not in ("NN", "CD", "VB", "JJ"):
            return not _is_kept(draft, place + 1)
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
        elif cut and _is_a_stray_article(line, draft, before, place):
            draft.overwrite(Piece(sentence.gap(range(before, before + 1)), ""))
        elif draft.text_at(before) in ("his", "her") and word.endswith("double") and cut:
            draft.reword(before, "a")  # "his [20th] double-double"
        elif not cut and _is_doubled(draft, before, place):
            draft.overwrite(Piece(sentence.gap(range(place, place + 1)), ""))  # the example's slip
        elif "to" in cut and word == "and" and sentence.tag(place + 1) == "VB":
            draft.reword(place + 1, past_of(sentence.word(place + 1)))  # "to hit 3 and add 9"
        elif "to" in cut and _is_the_only_verb(draft, place):  # "[were able to rally and] carry"
            first_word, space, rest = word.partition(" ")
            draft.reword(place, past_of(first_word) + space + rest)
    first = draft.next_word(0)
    if first is not None and _is_left_dependent(draft, first):
        draft.overwrite(Piece(sentence.gap(range(first, first + 1)), ""))
        repair(draft)
    _close_lists(line, draft)
    _close_last_item(line, draft)
    if "." in sentence.words[-2:] and kept and kept[-1] < len(sentence.tokens) - 2:
        end = sentence.span.end  # the stop went with a stray quotation mark after it
        draft.pieces.append(Piece(Span(end, end), " " * line.text.voice.is_tokenised + "."))


def _is_doubled(draft: Draft, first: int, second: int) -> bool:
    """By the example, and not by a new figure as in "three three-pointers"."""
    word = draft.text_at(second)
    is_same = word.isalpha() and word == draft.text_at(first) != "had"
    return is_same and draft.sentence.tag(first) != "CD"


def _is_the_only_verb(draft: Draft, verb: int) -> bool:
    tags = [draft.sentence.tag(place) for place in range(verb) if draft.text_at(place)]
    is_led = any(tag.startswith(("VB", "MD", "TO")) for tag in tags)
    return draft.sentence.tag(verb) in ("VB", "VBP") and not is_led


def _is_a_stray_article(line: Line, draft: Draft, article: int, figure: int) -> bool:
    """Of "a team-high six rebounds"."""
    is_a_count = figure in line.figures and draft.sentence.tag(figure + 1) == "NNS"
    return is_a_count and draft.text_at(article).lower() in ("a", "an")


def _is_left_dependent(draft: Draft, first: int) -> bool:
    """ "While" opens what is left, and the clause that it leaned on is gone."""
    sentence, word = draft.sentence, draft.text_at(first).lower()
    if first or word not in SUBORDINATING[:4]:
        return word in SUBORDINATING and bool(first or draft.text_at(first).islower())
    kept = [place for place in range(len(sentence.tokens)) if draft.text_at(place)]
    after_a_comma = list(dropwhile(lambda place: draft.text_at(place) != ",", kept))
    return not any(sentence.tokens[place].is_finite for place in after_a_comma)


def _close_last_item(line: Line, draft: Draft) -> None:
    """ "on 4-of-10 shooting, four rebounds in 40 minutes", where "and two assists" was cut."""
    sentence = line.sentence
    pieces = (draft.piece_at(place) for place in sorted(line.figures))
    counts = [(p.span, p.claim.counts) for p in pieces if p and p.claim and p.claim.counts]
    for figure, noun in counts[1:]:
        start, end = sentence.place_of(figure.start), sentence.places_of(noun).stop
        cut = list(takewhile(lambda i: not draft.text_at(i), range(end, len(sentence.tokens))))
        comma = next((i for i in range(start)[::-1] if draft.text_at(i)), 0)
        after = end + len(cut)
        is_followed = any(sentence.place_of(own.start) - after in (1, 2) for own, _ in counts)
        goes_on = is_followed and draft.text_at(after) in (",", "and")
        if "and" in map(sentence.word, cut) and draft.text_at(comma) == "," and not goes_on:
            draft.overwrite(Piece(sentence.gap(range(comma, comma + 1)), " and"))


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
