"""A recap's predicates: whom each speaks of, about which statistic, and so what its test is."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations, takewhile

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.reading.senses import (
    is_in_its_sense,
    passive_senses,
    stands_as_a_noun,
)
from reteller.domains.basketball.rules import (
    COUNTED,
    CUES,
    IDIOMS,
    NEGATIONS,
    RECORD,
    RULES,
    SHOTS,
    TOPICS,
)
from reteller.domains.game import WINNER
from reteller.domains.game_queries import Statistic, Winner
from reteller.domains.predicates import FirstTrue, Predicate, claim_of
from reteller.language.clauses import Kind
from reteller.language.tokens import spaced
from reteller.query.cast import Role
from reteller.query.conditions import Provided
from reteller.query.measures import Test

RANKED = ("PTS", "REB", "AST", "STL", "BLK", "MIN", "FG3M", "TO")
Topic = tuple[range, str]  # the figure or the words that give it, and its statistic


def read_predicates(line: Line) -> None:
    words = line.sentence.words
    idioms = [range(start, end) for start, end, _ in IDIOMS.find(words)]
    idioms += [range(start + 1, end) for start, end, _ in SHOTS.find(words)]  # "from behind"
    for start, end, senses in RULES.predicates.find(words):
        places, reach = range(start, end), line.reach(start)
        is_taken = any(place in line.names or place in line.figures for place in places)
        is_taken |= any(start in own and end <= own.stop for own in idioms)
        is_taken |= not line.settled.isdisjoint(places)
        is_taken |= any(c.span.holds(line.sentence.span_of(places)) for c in line.passage.claims)
        is_negated = not NEGATIONS.isdisjoint(words[max(reach.start, start - 5) : start])
        is_elsewhere = line.is_checked and line.has("elsewhere", reach) and not _figure(line, start)
        is_elsewhere &= not any(sense.unqualified for sense in senses)
        is_a_result = words[start] in ("led", "leading") and line.sentence.word(end) == "to"
        if is_taken or is_negated or is_a_result or (is_elsewhere and not line.is_ahead(start)):
            continue
        for sense in sorted(passive_senses(line, start) or senses, key=lambda s: s.of != "player"):
            is_timely = sense.ahead == line.is_ahead(start) and (line.stories or not sense.ahead)
            if is_timely and _read(line, places, sense):
                break


def _read(line: Line, places: range, predicate: Predicate) -> bool:
    if not is_in_its_sense(line, places, predicate):
        return False
    personas = _about(line, places, predicate.of)
    if not personas or not (topic := _topic(line, places, predicate, personas[0])):
        return False
    line.read.update(places)
    if predicate.judges and predicate.of == "subject" and stands_as_a_noun(line, places):
        predicate = replace(predicate, otherwise=())  # "was a monster" can't be "was a strong"
    if line.is_checked and predicate.judges and not predicate.never:
        return True
    is_named = topic[0] and topic[0].start not in line.figures
    if is_named and predicate.of == "player" and "_RANK" in predicate.test:
        predicate = replace(predicate, never="")  # "led in scoring" is no matter of opinion
    roles: list[Role] = [Winner()] if predicate.of == "game" else [p.role for p in personas]
    before = _teammates_before(line, personas[-1])

    def filled(test: str) -> str:
        if test.startswith("DOUBLES") and len(personas) == 1 and not line.is_checked:
            test = _as_shown(line, places[0], personas[0], test)
        if predicate.of == "player" and topic[1] not in ("PTS", "") and "_RANK" in test:
            test = " and ".join(f"({test.replace('{}', name)})" for name in _listed(line, topic))
        fields = {"{}": topic[1], "{n}": len(personas), "{told}": len(before) + 1}
        for field, text in fields.items():
            test = test.replace(field, str(text))
        return test

    spell = spaced if line.text.voice.is_tokenised else str
    query, form = claim_of(
        predicate, line.said(places), roles, filled, spell, is_checked=line.is_checked
    )
    if "{told}" in predicate.test and not line.is_checked and before:
        points = [Statistic(persona.role, "PTS") for persona in (before[-1], personas[-1])]
        is_in_order = Test(points[0], ">=", points[1])
        query = FirstTrue(tuple(Provided(test, is_in_order) for test in query.tests))
    span = line.sentence.span_of(places)  # the "their" of "on their home floor" changes with it
    line.passage.claims = [claim for claim in line.passage.claims if not span.holds(claim.span)]
    is_a_noun = line.sentence.tag(places[-1]) == "NN" and predicate.of in ("subject", "game")
    is_an_opinion = line.is_checked and (predicate.judges or predicate.of in ("owner", "rival"))
    is_a_remark = predicate.remark or is_an_opinion or (is_a_noun and not predicate.judges)
    line.need(line.claim(places, query, form, is_substantive=not is_a_remark), topic[0])
    return True


def _topic(line: Line, places: range, predicate: Predicate, persona: Persona) -> Topic | None:
    if "{}" not in predicate.test:
        return range(0), ""
    is_near = predicate.judges and predicate.of not in ("owner", "rival")
    following = places.stop if places.stop in line.figures else None  # "an impressive 8-of-24"
    figure = following if is_near else _figure(line, places[0], persona.is_team)
    scope = set(line.scope(places[0]))
    own = line.clauses[places[0]].around(Kind.PREDICATE, Kind.OPENER, Kind.CLAUSE)
    scope.update(line.sentence.subject(own) if own.kind is Kind.PREDICATE else ())
    named = [pair for pair in line.find(TOPICS, scope) if pair[0].start not in places]
    if not persona.is_team:  # "was solid off the bench" judges the player, and not the bench
        named = [pair for pair in named if not pair[1].endswith("_PTS")]
    if not persona.is_team and any(told.statistic == "PTS" for told in line.figures.values()):
        # And "disappointed with 20 points and three rebounds" judges more than the rebounds.
        named = [pair for pair in named if pair[0].start - 1 not in line.figures]
    named.sort(key=lambda pair: (pair[1] == "RESULT", abs(pair[0].start - places.stop)))
    if figure is not None:
        name = line.figures[figure].statistic
        name = name if predicate.of == "owner" else name.removesuffix("_MARGIN")
        later = {told.statistic for at, told in line.figures.items() if 0 < at - figure <= 4}
        is_a_rate = name.endswith("M") and f"{name[:-1]}A" in later  # "9-of-15"
        topic = range(figure, figure + 1), f"{name[:-1]}_PCT" if is_a_rate else name
    else:
        topic = named[0] if named else (range(0), predicate.default)
    if predicate.of == "player" and predicate.default and topic[1] not in RANKED:
        topic = range(0), predicate.default
    points = [at for at, told in line.figures.items() if told[:2] == (persona, "PTS")]
    is_after_a_list = figure is not None and any(at < figure < places[0] for at in points)
    is_unsaid = all(own.start < places.start for own, _ in named) and not line.is_checked
    if predicate.of == "player" and predicate.default and is_after_a_list and is_unsaid:
        topic = range(0), "PTS"  # "17 points and 10 rebounds to lead the team"
    allowed = predicate.needs.split()
    if topic[1] == "PTS" and "PTS" not in allowed and predicate.of == "team":
        # "pulled away in the fourth quarter for a 97-84 win" is of that quarter.
        topic = next((pair for pair in named[:1] if pair[1] in allowed), topic)
    is_allowed = not allowed or topic[1] in allowed
    return topic if topic[1] and is_allowed else None


def _figure(line: Line, place: int, is_team: bool | None = None) -> int | None:
    """The nearest figure of the same predicate, or of its subject; later ones first."""
    own = line.clauses[place].around(Kind.PREDICATE, Kind.OPENER, Kind.CLAUSE)
    reach = {*own.places, *(line.sentence.subject(own) if own.kind is Kind.PREDICATE else ())}
    places = [
        at
        for at, told in line.figures.items()
        if at in reach and told.statistic not in RECORD and is_team in (None, told.owner.is_team)
    ]
    scope = line.scope(place)

    def distance(at: int) -> tuple[bool, int]:
        return at not in scope, at - place if at > place else 2 * (place - at) + 50 * (not is_team)

    return min(places, key=distance, default=None)


def _listed(line: Line, topic: Topic) -> list[str]:
    """Whoever "led with 9 rebounds and 6 assists" led in both."""
    scope = line.scope(topic[0].start) if topic[0] else []
    names = [told.statistic for at, told in line.figures.items() if at in scope]
    return [topic[1]] if "PTS" in names else [topic[1], *(n for n in names if n in COUNTED)]


def _as_shown(line: Line, place: int, player: Persona, test: str) -> str:
    """ "A double-double of 14 points and 2 boards" would read as false, whatever the assists."""
    reach, needed = line.reach(place), test[-1]
    shown = [t.statistic for at, t in line.figures.items() if at in reach and t.owner is player]
    counted = [name for name in COUNTED if name in shown]
    if not needed.isdigit() or len(test.split()) > 3 or len(counted) < 2:
        return test
    groups = combinations(counted, min(int(needed), len(counted)))
    return " or ".join(" and ".join([test, *(f"{name} >= 10" for name in g)]) for g in groups)


def _teammates_before(line: Line, player: Persona) -> list[Persona]:
    """The teammates whose figures the text gives before this player's."""
    named = dict.fromkeys(mention.persona for mention in line.mentions)
    ahead = takewhile(lambda other: other is not player, named)
    return [p for p in ahead if not p.is_team and p.side == player.side and p.told]


def _about(line: Line, places: range, of: str) -> list[Persona]:
    start, sentence = places[0], line.sentence
    if of == "game":
        return [winner] if (winner := line.team(WINNER)) else []
    if of == "next":
        return line.among([places.stop], is_team=True)
    subject = line.subject(start)
    if not subject and places.stop in line.names:  # "Owls Top Mesa" is parsed with no verb
        subject = line.among([start - 1], is_team=True)
    if not subject and line.is_ahead(start):  # "Up next for Mesa is a road game"
        subject = [team for _, team in line.stories[:1]]
    if of in ("owner", "rival"):
        room = 5 + len("(9-4)") * (of == "rival" and "(" in sentence.words[start : start + 4])
        later = (at for at in sorted(line.figures) if 0 <= at - places.stop <= room)
        at = next((at for at in later if line.figures[at].statistic not in RECORD), None)
        is_next = at is not None and (of == "rival" or "," not in sentence.words[places.stop : at])
        owners = [line.figures[at].owner] if at is not None and is_next else []
        is_shared = len(subject) > 1
        return [] if is_shared or (of == "rival" and owners == subject) else owners
    if sentence.word(start - 1) in ("'s", "'") and start - 2 in line.people:
        subject = [line.people[start - 2]]
    if of in ("player", "subject") and (sources := _sources(line, places, subject)):
        return sources
    if of == "player":
        return _players(line, places, subject)
    if not subject and sentence.word(places.stop) == "for":  # "Defense was huge for Mesa"
        subject = line.among([places.stop + 1, places.stop + 2], is_team=True)
    if not subject and len(named := line.among(line.reach(start))) == 1:
        subject = named
    fitting = [p for p in subject if p.side is not None and (p.is_team or of == "subject")]
    return fitting[:1] if fitting and fitting[0].is_team else fitting


def _sources(line: Line, places: range, subject: list[Persona]) -> list[Persona]:
    """ "Mesa got a big night from Voss and Rook" speaks of the players."""
    later = range(places[-1], min(places.stop + 3, line.reach(places[0]).stop))
    links = line.find(CUES["sources"], later)
    if not links or not all(persona.is_team for persona in subject):
        return []
    first = links[0][0].stop
    named = [first, first + 2] if line.sentence.word(first + 1) == "and" else [first]
    return line.among(named, is_team=False) if first in line.names else []


def _players(line: Line, places: range, subject: list[Persona]) -> list[Persona]:
    players = [persona for persona in subject if not persona.is_team]
    if line.sentence.word(places[-1]) == "by" or (places.stop in line.names and not players):
        later = [i for i in range(places.stop, line.reach(places[0]).stop) if i in line.people]
        joined = [i for i in later[1:2] if line.sentence.word(i - 1) == "and" and i - 2 == later[0]]
        return line.among([*later[:1], *joined], is_team=False)
    nearest = line.among(i for i in range(places.start)[::-1] if i in line.reach(places[0]))[:1]
    if nearest and not nearest[0].is_team and nearest[0] not in players and nearest[0].told:
        return nearest  # "followed by Voss with 12 off the bench"
    at = _figure(line, places[0], is_team=False)
    return players or ([line.figures[at].owner] if at is not None else [])
