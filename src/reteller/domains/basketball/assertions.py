"""A recap's other claims: who is meant by a pronoun, on whose team, on what day, and predicates."""

from __future__ import annotations

from itertools import combinations, takewhile

from reteller.domains.basketball.expressions import (
    Condition,
    Day,
    MentionForm,
    PredicateForm,
    Statistic,
    WhileTrue,
    Who,
)
from reteller.domains.basketball.game import COUNTED
from reteller.domains.basketball.lexicon import CUES, NEGATIONS, PREDICATES, Predicate
from reteller.domains.basketball.line import Line, Told
from reteller.domains.basketball.people import WINNER, Persona
from reteller.domains.basketball.roster import Style
from reteller.language.clauses import Kind
from reteller.language.dates import find_periods
from reteller.language.tokens import spaced
from reteller.query.measures import Test
from reteller.query.queries import Together
from reteller.reading.proposing.names import PERSONAL
from reteller.statements.date import PeriodForm

RANKED = ("PTS", "REB", "AST", "STL", "BLK", "MIN", "FG3M", "TO")
# Writers differ on whether the side with more of these "won" them.
LESS_IS_BETTER = ("TOV", "PF")
CONTESTED = ("won", "winning", "lost", "losing", "advantage", "edge")


def read_pronouns(line: Line, earlier: list[Persona]) -> None:
    """A pronoun stands for the owner of its clause's figures, or else for the last one named."""
    words = line.sentence.words
    found = [
        (range(i, i + 1), False)
        for i, word in enumerate(words)
        if word in PERSONAL and line.sentence.word(i + 1) != "own"
    ]
    found += [(range(start, end), True) for start, end, _ in CUES["teams"].find(words)]
    for places, is_team in sorted(found, key=lambda pair: pair[0].start):
        reach = line.reach(places[0])
        before = [line.people[i] for i in sorted(line.people) if i < places[0]]
        owners = [told.owner for at, told in line.figures.items() if at in reach and at > places[0]]
        named_later = {line.people[i] for i in line.names if i > places[0]}
        free = [owner for owner in owners[:1] if owner not in named_later]
        options = [*before[:1], *before[::-1], *free] if is_team else [*free, *before[::-1]]
        persona = next((p for p in [*options, *earlier[::-1]] if p.is_team == is_team), None)
        if words[places[0]] == "them":  # after a player, it may be "22 points" as well as a team
            subject = next((p for p in line.subject(places[0]) if p.is_team), None)
            persona = subject and line.rival(subject)
        is_an_object = len(places) > 1 and line.clauses[places[0]].kind is not Kind.CLAUSE
        is_adrift = (
            is_team
            and words[places[0]] != "they"
            and len(places) == 1
            and not any(p.is_team for p in before)
        )
        if persona and not is_an_object and not is_adrift:
            line.people[places[0]] = persona
            form = MentionForm(line.said(places), None)
            line.claim(places, Who(line.game, persona.role), form, is_substantive=False)


def read_names(line: Line) -> None:
    for place, (_, persona, style) in line.names.items():
        places = range(place, place + 1)
        if persona.side is None and not persona.role.original:
            line.passage.fault(
                line.sentence.span_of(places), f"the box score doesn't name {line.said(places)}"
            )
            line.read.add(place)
        elif style is Style.CITY and _is_a_venue(line, place):
            line.passage.fault(line.sentence.span_of(places), "the box score gives no venue")
            line.read.add(place)
        else:
            line.claim(
                places,
                Who(line.game, persona.role),
                MentionForm(line.said(places), style),
                is_substantive=False,
            )


def _is_a_venue(line: Line, place: int) -> bool:
    """ "won in Mesa", but not "in Mesa's win"."""
    word = line.sentence.word
    return not line.is_checked and word(place - 1) == "in" and word(place + 1) not in ("'s", "'")


def memberships(line: Line) -> list[tuple[int, Persona, Persona]]:
    """Where a clause about one player names a team as that player's: its place, and the two."""
    found = []
    for place, (_, team, _) in line.names.items():
        reach, words = line.reach(place), line.sentence.words
        players = {p for i, p in line.people.items() if i in reach and not p.is_team}
        teams = {p for i, p in line.people.items() if i in reach and p.is_team}
        has_figures = any(
            t.owner.is_team and t.statistic not in ("WINS", "LOSSES")
            for i, t in line.figures.items()
            if i in reach
        )
        lead = place - (line.sentence.word(place - 1) == "the")
        is_theirs = bool(CUES["belonging"].ending_at(words, lead)) or any(
            CUES["led_by"].find(words[place : place + 12])
        )
        if (
            team.is_team
            and team.side is not None
            and len(teams) == 1
            and not has_figures
            and is_theirs
        ):
            found += [(place, player, team) for player in players if player.told]
    return found


def read_memberships(line: Line) -> None:
    for place, player, team in memberships(line):
        margins = [Statistic(line.game, persona.role, "PTS_MARGIN") for persona in (player, team)]
        if line.is_checked and not line.is_ahead(place):
            places = range(place, place + 1)
            line.claim(
                places,
                Test(margins[0], "==", margins[1]),
                WhileTrue(line.said(places)),
                is_substantive=False,
            )


def read_days(line: Line) -> None:
    for mention in find_periods(line.text.document.prose, line.sentence.span):
        places = line.sentence.places_of(mention.span)
        if line.read.isdisjoint(places) and (mention.is_weekday or "day" in mention.fields):
            strangers = [
                m for m in line.names.values() if m.persona.is_team and m.persona.side is None
            ]
            if line.is_ahead(places[0]) or strangers:
                line.passage.fault(mention.span, "the box score tells of no other game")
                line.read.update(places)
            else:
                line.claim(places, Day(line.game), PeriodForm(mention), is_substantive=False)


def read_predicates(line: Line) -> None:
    words = line.sentence.words
    for start, end, senses in PREDICATES.find(words):
        end -= words[end - 1] == "the"  # which only marks the verb's sense
        places, reach = range(start, end), line.reach(start)
        senses = _passive_senses(line, start) or senses
        is_taken = any(place in line.names or place in line.figures for place in places)
        is_negated = not NEGATIONS.isdisjoint(words[max(reach.start, start - 5) : start])
        is_elsewhere = line.is_ahead(start) or (
            line.is_checked and line.has("elsewhere", reach) and not _figure(line, start)
        )
        is_taken = is_taken or (
            words[start] in ("led", "leading") and line.sentence.word(end) == "to"
        )
        if not is_taken and not is_negated and not is_elsewhere:
            any(
                _read_predicate(line, places, sense)
                for sense in sorted(senses, key=lambda s: s.of != "player")
            )


def _passive_senses(line: Line, verb: int) -> list[Predicate]:
    """Those of "were out-rebounded", where an adverb stands between its words."""
    sentence, before = line.sentence, verb - 1
    while sentence.tag(before) == "RB":
        before -= 1
    is_parted = before < verb - 1 and sentence.word(before) in ("was", "were", "being")
    found = PREDICATES.at([sentence.word(before), *sentence.words[verb:]], 0) if is_parted else None
    return found[1] if found else []


def _read_predicate(line: Line, places: range, predicate: Predicate) -> bool:
    persona = _about(line, places, predicate.of)
    judged = line.figures.get(places.stop)  # "an impressive 8-of-24" isn't of the whole night
    if not persona or (judged and judged.statistic != "PTS" and "GAME_SCORE" in predicate.test):
        return False
    if predicate.against and _has_a_thing_for_object(line, places):
        return False
    told = _figure(line, places[0], is_team=persona.is_team)
    name = told.statistic.removesuffix("_MARGIN") if told else predicate.default
    name = name if persona.is_team or name in RANKED else predicate.default
    tests_play = "{}" in predicate.test
    if tests_play and (not name or (predicate.needs and name not in predicate.needs.split())):
        return False
    if name in LESS_IS_BETTER and line.sentence.word(places[0]) in CONTESTED:
        return False
    if tests_play and not told and persona.is_team:  # "won the third quarter" is not "won"
        return False
    options = [(line.said(places), predicate.test), *predicate.otherwise]
    if predicate.test.startswith("DOUBLES >") and not line.is_checked:
        options = [(words, _as_shown(line, places[0], persona, test)) for words, test in options]
    tests = [Condition(line.game, persona.role, test.replace("{}", name)) for _, test in options]
    wordings = [
        options[0][0],
        *(spaced(w) if line.text.is_tokenised else w for w, _ in options[1:]),
    ]
    if line.is_checked and predicate.never:
        never = Condition(line.game, persona.role, predicate.never.replace("{}", name))
        line.claim(places, Test(never, "<=", tests[0]), WhileTrue(wordings[0]))
    else:
        is_a_remark = (
            predicate.of in ("next", "owner")
            or "HOME" in predicate.test
            or (line.sentence.tag(places[-1]) == "NN" and predicate.of != "player")
        )
        claim = line.claim(
            places,
            Together(tuple(tests)),
            PredicateForm(tuple(wordings)),
            is_substantive=not is_a_remark,
        )
        if tests_play and told:
            at = next(at for at, figure in line.figures.items() if figure is told)
            line.need(claim, range(at, at + 1))
    return True


def _has_a_thing_for_object(line: Line, verb: range) -> bool:
    sentence = line.sentence
    after = range(verb.stop, line.clauses[verb.start].end)
    phrase = takewhile(lambda i: sentence.tag(i) not in ("IN", "TO", ",", "CC", "POS"), after)
    opens_an_object = sentence.word(verb.stop) in ("the", "a", "an")
    return opens_an_object and not any(
        i in line.people or CUES["rivals"].at(sentence.words, i) for i in phrase
    )


def _as_shown(line: Line, place: int, player: Persona, test: str) -> str:
    """ "A double-double of 14 points and 2 boards" would read as false, whatever the assists."""
    reach, needed = line.reach(place), int(test[-1])
    shown = [t.statistic for at, t in line.figures.items() if at in reach and t.owner is player]
    groups = combinations([name for name in COUNTED if name in shown], needed)
    return (
        " or ".join(" and ".join([test, *(f"{name} >= 10" for name in group)]) for group in groups)
        or test
    )


def _figure(line: Line, place: int, *, is_team: bool | None = None) -> Told | None:
    """The nearest figure of the same predicate, or of its subject; later ones first."""
    own = line.clauses[place].around(Kind.PREDICATE, Kind.OPENER, Kind.CLAUSE)
    reach = {*own.places, *(line.sentence.subject(own) if own.kind is Kind.PREDICATE else ())}
    places = [
        at
        for at, told in line.figures.items()
        if at in reach
        and told.statistic not in ("WINS", "LOSSES")
        and is_team in (None, told.owner.is_team)
    ]
    nearest = min(
        places,
        key=lambda at: at - place if at > place else 2 * (place - at) + (not is_team) * 50,
        default=None,
    )
    return None if nearest is None else line.figures[nearest]


def _about(line: Line, places: range, of: str) -> Persona | None:
    start, sentence = places[0], line.sentence
    if of == "game":
        return line.team(WINNER)
    if of == "next":
        following = line.people.get(places.stop)
        return following if following and following.is_team else None
    if of == "owner":
        told = _figure(line, start)
        return told.owner if told else None
    subject = line.subject(start)
    if sentence.word(start - 1) in ("'s", "'") and start - 2 in line.people:
        subject = [line.people[start - 2]]
    if of == "player":
        return _player(line, places, subject)
    return next((p for p in subject if p.side is not None and (p.is_team or of == "subject")), None)


def _player(line: Line, places: range, subject: list[Persona]) -> Persona | None:
    players = list(dict.fromkeys(persona for persona in subject if not persona.is_team))
    reach = line.reach(places[0])
    if line.sentence.word(places[-1]) == "by" or (places.stop in line.names and not players):
        later = [
            p
            for i, p in sorted(line.people.items())
            if i >= places.stop and i in reach and not p.is_team
        ]
        is_a_list = len(set(later)) > 1 and not line.is_checked
        return None if is_a_list else next(iter(later), None)
    if players:
        return players[0] if len(set(players)) == 1 else None
    told = _figure(line, places[0])
    return told.owner if told and not told.owner.is_team else None
