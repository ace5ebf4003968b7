"""Check any recap against its game.

A claim is called false only where the reading is sure. Journalists tell of other games, of parts
of this one and of what didn't happen in the same words, and those claims are merely unsupported.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from reteller.documents.document import Document
from reteller.domains.basketball.reading.account import EVENT
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.misnaming import flag_wrong_teams
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.reading.reader import read_recap
from reteller.domains.basketball.reading.references import NO_OTHER_GAME
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import CUES, RECORD, RULES, STRETCHES
from reteller.domains.game import Game, Player
from reteller.domains.game_queries import Day, GameCast, Statistic
from reteller.domains.predicates import FirstTrue, PredicateForm
from reteller.domains.telling import Place
from reteller.language.numbers import read_ordinal
from reteller.reading.findings import Check, judge
from reteller.statements.claims import Claim

NO_TEAMMATE = "this reads as a teammate of the player before, who was on the other side"
SURE = 0.6  # the reader's belief in a statistic
IN_DOUBT = "the box score doesn't bear this out, though it may be about something else"


def check_recap(document: Document, game: Game) -> Check:
    recap = read_recap(TaggedText(document), game, is_checked=True)
    days = [c.span.of(document.prose) for c in recap.reading.claims if isinstance(c.query, Day)]
    cast = GameCast(game)
    for line in recap.lines:
        _flag_absent_players(line, cast)
        _soften(line, cast, days[0] if days else "")
        flag_wrong_teams(line, cast)
        _flag_other_games(line)
        _flag_named_twice(line)
        _flag_playing_themselves(line)
    _flag_false_teammates(recap.lines)
    return judge(recap.reading, cast)


def _flag_absent_players(line: Line, cast: GameCast) -> None:
    """Figures for one who didn't play are one mistake, at the name."""
    passage = line.passage
    for place, (_, persona, _) in line.names.items():
        player = cast.entity(persona.role)
        has_figures = any(told.owner is persona for told in line.figures.values())
        if has_figures and not (player and (not isinstance(player, Player) or player.has_played)):
            passage.claims = [c for c in passage.claims if persona.role not in c.query.roles()]
            if player:
                played = FirstTrue((Statistic(persona.role, "known(PTS >= 0, 0)"),))
                form = PredicateForm((player.name,), instead="did not play")
                line.claim(range(place, place + 1), played, form)


def _flag_playing_themselves(line: Line) -> None:
    """ "The Owls held the Owls to 29 percent"."""
    for place, (_, team, _) in line.names.items():
        is_an_object = line.sentence.relation(place) == "dobj" and line.subject(place) == [team]
        if is_an_object and team.is_team and team.side is not None and not line.is_ahead(place):
            line.fault(range(place, place + 1), "a team is named as its own opponent")


def _flag_named_twice(line: Line) -> None:
    """ "Voss and Voss"."""
    for (first, one), (second, other) in pairwise(sorted(line.names.items())):
        between = line.sentence.words[first + 1 : second]
        is_listed = between == ["and"] or (between[:1], between[-2:]) == (["("], [")", "and"])
        if is_listed and one.persona is other.persona:
            line.fault(range(second, second + 1), "one player or team is named as two")


def _flag_false_teammates(lines: list[Line]) -> None:
    """ "Voss added 12" reads as if Voss played with whoever was told of last."""
    last, seen = None, set[Persona]()
    for line in lines:
        for place, (_, player, _) in line.names.items():
            reach, is_known = line.reach(place), player.side is not None
            if player.is_team or not is_known:
                last = None if is_known and last and last.side != player.side else last
                continue
            is_a_sequel = line.has("teammates", reach) and not line.among(reach, is_team=True)
            if last and last.side != player.side and is_a_sequel and player not in seen:
                line.fault(range(place, place + 1), NO_TEAMMATE)
                last = None
            else:
                last = player
            seen.add(player)


def _soften(line: Line, cast: GameCast, day: str) -> None:
    passage, kept = line.passage, []
    for claim in passage.claims:
        place, value = line.sentence.places_of(claim.span)[-1], claim.query.evaluate(cast)
        if value and not claim.form.holds(value.content) and _is_in_doubt(line, claim, place, day):
            passage.fault(claim.span, IN_DOUBT)
        else:  # a team's record backs no clause of an example, but it is a claim to be checked
            kept.append(replace(claim, is_substantive=True) if place in line.figures else claim)
    passage.claims = kept


def _is_in_doubt(line: Line, claim: Claim, place: int, day: str) -> bool:
    if isinstance(claim.query, Day):
        return claim.span.of(line.text.document.prose) != day
    reach, told = line.reach(place), line.figures.get(place)
    if line.stories and (place in line.settled or line.is_ahead(place)):
        return False
    if any("SERIES" in own.formula for own in claim.query.find(Statistic)):
        return False
    if told and told.statistic in RECORD:
        first = place - 2 * (told.statistic == RECORD[1])
        return line.sentence.word(first - 1) != "(" and not line.follows("record", first)
    words = line.sentence.words[reach.start : reach.stop]
    has_stranger = any(m.persona.side is None for i, m in line.names.items() if i in reach)
    if (line.has("elsewhere", reach) and "high" not in words) or has_stranger:
        return True
    if not told:
        return (
            not line.figures
            and line.sentence.tokens[0] is not line.text.tokens[0]
            and len(words) > 14
        )
    is_of_a_part = not told.owner.is_team and any(
        name.startswith(("PTS_", "HALF")) for *_, name in STRETCHES.find(words)
    )
    is_unsure = max(line.text.belief("statistic", line.number(place)).values()) < SURE
    is_named = any(own is claim for own, _ in line.needs) or line.follows("scoring", place)
    return is_of_a_part or (not is_named and is_unsure) or line.has("partial", line.scope(place))


def _flag_other_games(line: Line) -> None:
    """A streak or an injury is flagged once: at its figure or, for want of one, at its name."""
    sentence, passage = line.sentence, line.passage
    # The "seven" of "five of their last seven games" only says how far back the five goes.
    spans = {
        sentence.tokens[i].span
        for i, word in enumerate(sentence.words)
        if sentence.word(i - 1) in ("last", "past")
    }
    passage.faults = [f for f in passage.faults if f.span not in spans] or passage.faults
    for place, mention in line.names.items():
        is_faced = (
            mention.persona.is_team and line.is_ahead(place) and line.follows("facing", place)
        )
        if is_faced and not line.stories:
            passage.fault(sentence.tokens[place].span, NO_OTHER_GAME)
    cues = [
        start for cue in ("elsewhere", "ahead") for start, _, _ in CUES[cue].find(sentence.words)
    ]
    cues = [place for place in cues if not passage.is_claimed(sentence.tokens[place].span)]
    cues = [] if any(told.statistic == "SERIES" for told in line.figures.values()) else cues
    if not cues or line.stories or line.place is not Place.BODY:
        return
    ordinals = [
        i for i, word in enumerate(sentence.words) if read_ordinal(word) and i not in line.read
    ]
    runs = [
        i for i in ordinals if line.has("running", range(i, i + 6)) or line.has("ranked", [i + 1])
    ]
    lasts = [i for i, word in enumerate(sentence.words) if word == "last"]
    names = [] if passage.is_backed(sentence.root) else list(line.names)
    for place in runs if passage.faults else [*runs, *ordinals, *lasts, *names, *cues][:1]:
        feat = RULES.predicates.at(sentence.words, place + 1) if place in runs else None
        passage.fault(sentence.span_of(range(place, feat[0] if feat else place + 1)), EVENT)
