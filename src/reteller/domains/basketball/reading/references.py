"""A recap's words for people, places and days: names, pronouns, positions, arenas, datelines."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.domains.basketball.reading.figures.owners import pointed_at
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.rules import CUES, RECORD, REGIONS
from reteller.domains.game import WINNER
from reteller.domains.game_queries import Day, Statistic, Text, Town, Who, Winner
from reteller.domains.layout import DATELINE
from reteller.domains.mentions import AT_HOME, MentionForm, Style, TextForm
from reteller.domains.predicates import FirstTrue, PredicateForm
from reteller.language.clauses import Kind
from reteller.language.dates import find_periods
from reteller.language.pronouns import PERSONAL
from reteller.language.spans import Span
from reteller.query.measures import Test
from reteller.statements.claims import Fault
from reteller.statements.date import PeriodForm

NO_OTHER_GAME = "the box score tells of no other game"
LONGEST_DESCRIPTION = 8  # tokens: "the 24-year-old big man"


def read_pronouns(line: Line, earlier: list[Persona]) -> None:
    """`earlier` are those of the sentences before, each sentence's first one last."""
    for places, is_team, style in sorted(_pronouns(line), key=lambda found: found[0].start):
        start = places.start
        if style is Style.VENUE:
            persona = _by_venue(line, start)
        elif line.has("one_of_two", [start]):
            pair = line.among(range(start), is_team=False) or [
                p for p in earlier[:-3:-1] if not p.is_team
            ]
            is_alone = not line.sentence.tag(places.stop).startswith(("NN", "JJ", "CD"))
            persona = (
                pair[line.sentence.word(start + 1) == "latter"]
                if len(pair) == 2 and is_alone
                else None
            )
        elif line.sentence.word(start) == "them":  # after a player, it may be "22 points"
            subject = next((p for p in line.subject(start) if p.is_team), None)
            persona = line.rival(subject) if subject and not line.is_ahead(start) else None
        else:
            persona = _antecedent(line, places, earlier, is_team=is_team)
        if persona and line.read.isdisjoint(places):
            line.people[start] = persona
            form = MentionForm(line.said(places), style)
            line.claim(places, Who(persona.role), form, is_substantive=False)


def _pronouns(line: Line) -> Iterator[tuple[range, bool, Style]]:
    sentence = line.sentence
    for place, word in enumerate(sentence.words):
        if word in PERSONAL and sentence.word(place + 1) != "own":
            yield range(place, place + 1), False, Style.PRONOUN
        elif word in AT_HOME.values() and sentence.word(place - 1) in ("the", "their"):
            yield range(place, place + 1), True, Style.VENUE
    for places, _ in line.find(CUES["teams"], range(len(sentence.tokens))):
        is_an_object = len(places) > 1 and line.clauses[places[0]].kind is not Kind.CLAUSE
        if not is_an_object and sentence.word(places.stop) != "own":
            yield places, True, Style.PRONOUN
    for places, _ in line.find(CUES["one_of_two"], range(len(sentence.tokens))):
        yield places, False, Style.SURNAME
    for clause in sentence.root.walk():
        subject = clause.subject
        is_named = line.among(subject, is_team=False)  # a team may be: "the Mesa guard"
        is_described = 1 < len(subject) <= LONGEST_DESCRIPTION and not is_named
        if (
            is_described
            and sentence.word(subject.start) == "the"
            and CUES["descriptions"].at(sentence.words, subject[-1])
        ):
            yield subject, False, Style.SURNAME


def _antecedent(
    line: Line, places: range, earlier: list[Persona], *, is_team: bool
) -> Persona | None:
    start, reach = places.start, line.reach(places.start)
    before = [p for p in line.subject(start) if p.is_team == is_team]
    before += [p for p in line.subject(reach.start - 1) if p.is_team == is_team and reach.start]
    before += line.among(range(start)[:: 1 if is_team else -1], is_team=is_team)
    is_plural = line.sentence.word(start) in ("they", "their")
    if not before and is_plural and line.among(range(start), is_team=False):
        return None  # "their" may be the players'
    if before or start < line.clauses[start].around(Kind.OPENER).end < len(line.clauses):
        return next(iter(before or line.among(range(start, reach.stop), is_team=is_team)), None)
    numbers = (i for i in range(places.stop, reach.stop) if line.sentence.tag(i) == "CD")
    owner = next((pointed_at(line, place, is_a_teams=is_team) for place in numbers), None)
    if owner in earlier and owner not in line.among(range(start, len(line.clauses))):
        return owner
    return next((p for p in earlier[::-1] if p.is_team == is_team), None)


def _by_venue(line: Line, place: int) -> Persona | None:
    """In an example, "the hosts" print as whatever the team that takes their part is."""
    is_home = line.sentence.word(place) == AT_HOME[1]
    for team in (line.team(side) for side in (0, 1)):
        entity = line.game.entities.get(team.role.named) if team and team.role.named else None
        if entity and entity.value("HOME") and bool(entity.number("HOME")) == is_home:
            return team
    players = line.among(line.reach(place), is_team=False)
    belief = line.text.belief("side", line.number(place))
    side = players[0].side if players else int(belief["loser"] > belief["winner"])
    others = line.among(line.reach(place), is_team=True)
    if line.sentence.word(place - 1) == "their" and place - 1 in line.people:
        return line.rival(line.people[place - 1])
    return line.rival(others[0]) if others else line.team(side)


def read_names(line: Line) -> None:
    word = line.sentence.word
    for place, (_, persona, style) in line.names.items():
        places = range(place, place + 1)
        is_a_town = style is Style.CITY and word(place - 1) == "in" and word(place + 1)[:1] != "'"
        if line.passage.is_claimed(line.sentence.span_of(places)):
            continue
        if is_a_town and not line.is_checked and not line.is_ahead(place):
            town = TextForm(line.said(places), REGIONS)
            line.claim(places, Town(), town, is_substantive=False)
        elif not persona.is_team and not line.is_checked and _stands_for_a_team(line, place):
            line.fault(places, "it isn't clear whose team this is")
        elif persona.side is None and not persona.role.named:
            line.fault(places, f"the box score doesn't name {line.said(places)}")
        else:
            form = MentionForm(line.said(places), style)
            line.claim(places, Who(persona.role), form, is_substantive=False)
        if not persona.is_team and (
            found := CUES["positions"].ending_at(line.sentence.words, place)
        ):
            position = range(found[0], place)
            form_of_it = TextForm(line.said(position))
            line.claim(position, Text(persona.role, "POSITION"), form_of_it, is_substantive=False)


def _stands_for_a_team(line: Line, place: int) -> bool:
    """A name that was taken for a player's, in "the Falcons" or "13 for Leicester"."""
    before, is_alone = line.sentence.word(place - 1), line.sentence.tag(place + 1)[:2] != "NN"
    return is_alone and (before == "the" or (before == "for" and place - 2 in line.figures))


def read_venues(line: Line) -> None:
    for place in range(len(line.clauses)):
        if any(venue.start == line.number(place) for venue in line.text.venues):
            places = range(place, place + 1)
            if not line.is_ahead(place):
                form = TextForm(line.said(places))
                line.claim(places, Text(Winner(), "ARENA"), form, is_substantive=False)


def read_dateline(line: Line) -> bool:
    """It keeps its agency's credit, and loses the state, which no feed is trusted for."""
    sentence = line.sentence
    if not (found := DATELINE.match(line.text.document.prose, sentence.span.start)):
        return False
    form = TextForm(found["town"], REGIONS)
    line.setting.claim(Span(*found.span("town")), Town(), form, sentence.root)
    if found["state"] and not line.is_checked:
        state = Span(*found.span("state"))
        line.passage.faults.append(
            Fault(state, sentence.root, "the box score gives no state", state)
        )
    return True


def memberships(line: Line) -> Iterator[tuple[int, Persona, Persona, bool]]:
    """Where a clause on players names one team: its place, a player, it, and if it is the rival."""
    for place, team in line.people.items():
        reach = line.reach(place)
        has_figures = any(
            told.owner.is_team and told.statistic not in (*RECORD, "DOUBLE_FIGURES")
            for at, told in line.figures.items()
            if at in reach and not line.is_in_a_relative(at)
        )
        if team.side is None or line.among(reach, is_team=True) != [team]:
            continue
        if not has_figures and not line.is_ahead(place):
            start = place - (
                line.sentence.tag(place - 1) in ("JJ", "VBG")
                and line.sentence.word(place - 2) == "the"
            )
            for player in line.among(reach, is_team=False):
                yield place, player, team, line.follows("opposing", start)


def read_memberships(line: Line, *, is_own: bool) -> None:
    for place, player, team, is_the_rival in memberships(line):
        places = range(place, place + 1)
        if line.is_checked:
            is_sure = line.follows("belonging", place) or line.has(
                "led_by", range(place, place + 9)
            )
            if place in line.names and player.told and is_sure:
                sides = [Statistic(persona.role, "PTS_MARGIN") for persona in (player, team)]
                test = FirstTrue((Test(sides[0], "==", sides[1]),))
                line.claim(places, test, PredicateForm((line.said(places),)), is_substantive=False)
        elif (player.side == team.side) == is_the_rival and (player.told or is_own):
            line.fault(places, "it isn't clear whose team this is")


def read_days(line: Line) -> None:
    for mention in find_periods(line.text.document.prose, line.sentence.span):
        places = line.sentence.places_of(mention.span)
        if line.read.isdisjoint(places) and (mention.is_weekday or "day" in mention.fields):
            strangers = [p for p in line.people.values() if p.is_team and p.side is None]
            if (
                line.is_ahead(places[0])
                or line.is_of_another_day(line.reach(places[0]))
                or (strangers and line.team(WINNER) not in line.among(range(4)))
            ):
                line.fault(places, NO_OTHER_GAME)
            else:
                line.claim(places, Day(), PeriodForm(mention), is_substantive=False)
