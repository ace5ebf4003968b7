"""Give a list's place to the figure that matters: not "one assist", but "12 rebounds"."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import FLOORS, GENERAL_VERBS, NOTABLE, REPORTING
from reteller.domains.game_queries import GameCast, Statistic
from reteller.domains.predicates import PredicateForm
from reteller.domains.telling import Fact, facts_of
from reteller.language.clauses import Kind
from reteller.statements.claims import Fault
from reteller.writing.draft import Draft, Piece
from reteller.writing.pieces import piece_for

PLAIN_VERB = {"VBD": "recorded", "VBG": "recording"}


def substitute(line: Line, draft: Draft, fault: Fault, cast: GameCast, told: Set[Fact]) -> bool:
    """Only after the player's points, and under a verb that suits any statistic."""
    sentence = line.sentence
    claim = next((own for own in line.passage.claims if own.span == fault.span), None)
    places = sentence.places_of(fault.span)
    figure = line.figures.get(places[-1])
    if not claim or not claim.counts or not figure or figure.statistic not in (*NOTABLE, "FG3M"):
        return False
    player, verb = cast.entity(figure.owner.role), _own_verb(line, fault, places)
    here = {fact for piece in draft.pieces if piece.claim for fact in facts_of(piece.claim, cast)}
    if not player or (player, "PTS") not in {*told, *here} or len(set(claim.query.roles())) > 1:
        return False
    is_qualified = sentence.word(sentence.places_of(claim.counts).stop) in ("on", "from", "of")
    if verb is None or (figure.statistic == "FG3M" and is_qualified):
        return False
    for name in sorted(NOTABLE, key=lambda own: -player.number(own) / NOTABLE[own][0]):
        is_new = name not in figure.owner.told and (player, name) not in {*told, *here}
        query = Statistic(figure.owner.role, name)
        least = FLOORS[name] + (fault.clause.kind is not Kind.ITEM)
        value = query.evaluate(cast) if is_new and player.number(name) >= least else None
        if value and (wording := claim.form.print(value.content)):
            other = replace(claim, query=query, figure=query, counts=None)
            draft.overwrite(piece_for(other, cast, value, wording))
            words = sentence.tokens[places.stop].span
            draft.overwrite(Piece(words.through(claim.counts), NOTABLE[name][1]))
            if verb:
                plain = PLAIN_VERB[sentence.tag(verb.start)]
                draft.overwrite(Piece(sentence.span_of(verb), plain))
            return True
    return False


def _own_verb(line: Line, fault: Fault, figure: range) -> range | None:
    """The "dished out" that has to go with its assists. Empty where the words before can stay."""
    sentence, clause = line.sentence, fault.clause
    earlier = [told.statistic for at, told in line.figures.items() if at < figure.start]
    judged = [words for claim, words in line.needs if isinstance(claim.form, PredicateForm)]
    has_tests = any(isinstance(claim.form, PredicateForm) for claim in line.passage.claims)
    if any(map(fault.span.overlaps, judged)) or (has_tests and "PTS" not in earlier):
        return None  # "a team-high six assists" was tested of the assists
    start = next((i for i in line.scope(figure.start)[::-1] if _leads_to(line, i, figure)), None)
    if start is None or REPORTING.get(sentence.word(start)) in GENERAL_VERBS:
        is_listed = clause.kind is Kind.ITEM or sentence.word(figure.start - 1) == "with"
        return range(0) if is_listed or start == figure.start - 1 else None
    is_direct = all(sentence.tag(i) in ("RP", "IN") for i in range(start + 1, figure.start))
    is_known = sentence.word(start) in REPORTING and sentence.tag(start) in PLAIN_VERB
    return range(start, figure.start) if is_direct and is_known else None


def _leads_to(line: Line, verb: int, figure: range) -> bool:
    """A verb before the figure, with no points between them."""
    between = (told.statistic for at, told in line.figures.items() if verb < at < figure.start)
    return verb < figure.start and line.sentence.tag(verb)[:2] == "VB" and "PTS" not in between
