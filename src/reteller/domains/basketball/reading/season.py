"""What a recap says of other games, where a season backs it: runs, recent form, the next game."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.domains.basketball.reading.figures.numerals import Numerals
from reteller.domains.basketball.reading.figures.owners import subject_team
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.rules import CUES, OF_FIXTURES, OF_RUNS
from reteller.domains.game_queries import (
    FORM,
    NEXT_GAME,
    NextDay,
    NextOpponent,
    Statistic,
    WinsInARow,
)
from reteller.domains.mentions import OpponentForm, Style
from reteller.domains.predicates import FirstTrue, PredicateForm
from reteller.language.agreement import noun_for
from reteller.language.dates import find_periods
from reteller.language.numbers import SMALL, ordinal, read_ordinal
from reteller.language.spans import Span
from reteller.query.history import Streak
from reteller.statements.calendar_words import count_words
from reteller.statements.date import PeriodForm
from reteller.statements.run import RunForm

# Each pair has the word for winning first.
RESULTS = [
    ("won", "lost"), ("won", "dropped"), ("winning", "losing"), ("winning", "dropping"),
    ("win", "loss"), ("victory", "defeat"), ("wins", "losses"), ("victories", "defeats"),
    ("winners", "losers"),
]  # fmt: skip
_RESULT = "(?P<result>{})".format("|".join({word for pair in RESULTS for word in pair}))
_RUNNING, _GAMES = "(?:straight|consecutive)", "(?: games| contests| outings| game)?"
# Over a sentence's words, with # for a count and @ for an ordinal.
RUNS = [
    rf"{_RESULT}(?: of)?(?: their| its)? (?P<count>[#@]){_GAMES} (?:in a row|{_RUNNING}{_GAMES})",
    rf"{_RESULT} (?:their|its) (?:last|past) (?P<count>#){_GAMES}",
    rf"(?P<count>[#@]) (?:- )?{_RUNNING} {_RESULT}",
    rf"(?P<count>[#@]) {_RESULT} in a row",
    rf"(?P<count>#) (?:- )?game {_RESULT} streak",
    rf"{_RESULT} streak (?:to|at) (?P<count>#){_GAMES}",
]
_LAST = rf"(?:their|its|the) (?:last|past) (?P<last>#){_GAMES}"
SHARES = [
    rf"{_RESULT}(?: of)? (?P<count>#) (?:of|out of) {_LAST}",
    rf"(?P<count>#) {_RESULT} in {_LAST}",
]
RECORDS = [
    rf"(?P<count>#) - # (?:in|over) {_LAST}",
    r"(?P<count>#) - # (?P<venue>at home|on the road)",
]


class ResultsForm(RunForm):
    def expected(self, content: Streak) -> str:
        results = "wins" if content.sign > 0 else "losses"
        length = content.run.length
        return f"a run of {count_words(length)} {noun_for(results, plural=length > 1)}"


class _Season(Numerals):
    def find(self, patterns: list[str]) -> Iterator[tuple[Persona, range, dict[str, int]]]:
        """Each match's team and places, and the place of each of its named groups."""
        shapes = [self._shape(place) for place in range(len(self.words))]
        text = " ".join(shapes) + " "
        for pattern in patterns:
            for found in re.finditer(rf"(?<!\S){pattern}(?= )", text):
                start, last = (text.count(" ", 0, at) for at in found.span())
                groups = {name: text.count(" ", 0, found.start(name)) for name in found.groupdict()}
                team, places = self._team(start), range(start, last + 1)
                if (
                    team
                    and self.line.figures.keys().isdisjoint(places)
                    and groups["count"] not in self.line.read
                ):
                    yield team, places, groups

    def _shape(self, place: int) -> str:
        word = self.words[place]
        if word not in ("a", "an") and self.value(place) is not None:
            return "#"
        return "@" if read_ordinal(word) else word.replace(" ", "_")

    def _team(self, place: int) -> Persona | None:
        line = self.line
        nearest = line.among(sorted(line.reach(place), key=lambda i: abs(i - place)), is_team=True)
        is_owned = self.sentence.word(place - 1) in ("'s", "'")
        team = None if is_owned else subject_team(line, place)
        team = team or next(iter(nearest), None)
        return team if team and team.side is not None else None

    def read_runs(self) -> None:
        line = self.line
        for team, places, at in self.find(RUNS):
            scope = [i for i in line.scope(places.start) if i < places.start]
            snaps = line.find(CUES["snapping"], [*scope, *range(places.stop, places.stop + 4)])
            cues = snaps or line.find(CUES["before"], range(places.start))
            name, count = "STREAK_BEFORE" if cues else "STREAK", at["count"]
            least = 1 if line.is_checked else 2
            tests = [f"{name} >= {least}", f"{name} <= -{least}"]
            if snaps:
                tests = [f"{tests[0]} and LOST", f"{tests[1]} and WON"]
            self._result(at["result"], team, tests)
            run = WinsInARow(team.role, bool(cues), least)
            said, nth = self.sentence.tokens[count].text, read_ordinal(self.words[count])
            if nth and line.text.voice.spells_small and not line.is_checked:
                said = ordinal(nth, in_words=True)  # so that "15th" gives way to "fifth"
            elif line.text.voice.spells_small and said.isdecimal() and not line.is_checked:
                said = SMALL[2]
            line.claim(range(count, count + 1), run, ResultsForm(said, "", ""))
            self._finish(team, [*places, *(cues[0][0] if cues else ())])

    def read_shares(self) -> None:
        for team, places, at in self.find(SHARES):
            if self.line.has("before", self.line.reach(places.start)):
                continue
            last, count = self.value(at["last"]), at["count"]
            wins, losses = (f"{name}_IN_LAST_{last}" for name in ("WINS", "LOSSES"))
            if self.line.is_checked:
                is_won = any(self.words[at["result"]] == won for won, _ in RESULTS)
                formula = wins if is_won else losses
            else:
                tests = [
                    f"{wins} > {losses} and {losses} > 0",
                    f"{wins} < {losses} and {wins} > 0",
                ]
                formula = f"known(provided({wins}, {tests[0]}), provided({losses}, {tests[1]}))"
                self._result(at["result"], team, tests)
            self._count(count, Statistic(team.role, formula))
            self._finish(team, places)

    def read_records(self) -> None:
        for team, places, at in self.find(RECORDS):
            if "last" in at:
                name = f"{{}}_IN_LAST_{self.value(at['last'])}"
            else:
                name = "HOME_{}" if self.words[at["venue"]] == "at" else "ROAD_{}"
            for place, result in ((at["count"], "WINS"), (at["count"] + 2, "LOSSES")):
                self._count(place, Statistic(team.role, name.format(result)), is_paired=True)
            self._finish(team, places)

    def _count(self, place: int, value: Statistic, *, is_paired: bool = False) -> None:
        form = self.form(place, is_paired=is_paired)
        self.line.claim(range(place, place + 1), value, form, figure=value)

    def _result(self, place: int, team: Persona, tests: list[str]) -> None:
        pair = next(pair for pair in RESULTS if self.words[place] in pair)
        own = pair.index(self.words[place])
        query = FirstTrue(tuple(Statistic(team.role, tests[side]) for side in (own, 1 - own)))
        other = RESULTS[2][1 - own] if self.sentence.word(place + 1) == "streak" else pair[1 - own]
        form = PredicateForm((self.sentence.tokens[place].text, other))
        self.line.claim(range(place, place + 1), query, form)

    def _finish(self, team: Persona, places: range | list[int]) -> None:
        line, reach = self.line, self.line.reach(places[0])
        line.read.update(places, (i for i in reach if self.words[i] in OF_RUNS))
        line.settled.update(places)
        line.stories.append((FORM, team))


def read_form(line: Line) -> None:
    season = _Season(line)
    season.read_shares()
    season.read_records()
    season.read_runs()


def read_next_game(line: Line) -> None:
    """Of each team, the first opponent and the first day that are named. The rest are later."""
    sentence, opponents, dated = line.sentence, dict[Persona, Persona](), set[Persona]()
    days = {
        sentence.place_of(mention.span.start): mention
        for mention in find_periods(line.text.document.prose, sentence.span)
        if mention.is_weekday or "day" in mention.fields
    }
    for place in (place for place in range(len(line.clauses)) if line.is_ahead(place)):
        first = line.among(range(2), is_team=True) if line.is_a_preview else []
        team = subject_team(line, place) or _up_next_for(line, place) or next(iter(first), None)
        if not team or team.side is None:
            continue
        if (NEXT_GAME, team) not in line.stories:
            line.stories.append((NEXT_GAME, team))
        if sentence.word(place) in OF_FIXTURES:
            line.read.add(place)
        mention, places = line.names.get(place), range(place, place + 1)
        if mention and mention.persona is not team:
            is_a_town = mention.style is Style.CITY and sentence.word(place - 1) in ("to", "in")
            if is_a_town or opponents.setdefault(team, mention.persona) is mention.persona:
                style = mention.style if mention.persona.is_team else Style.NICKNAME
                form = OpponentForm(line.said(places), style)
                query = NextOpponent(team.role, if_away=is_a_town and not line.is_checked)
                line.claim(places, query, form, spare=_journey(line, place) if is_a_town else None)
        elif place in days and team not in dated:
            dated.add(team)
            day = NextDay(team.role, days[place].is_weekday)
            line.claim(sentence.places_of(days[place].span), day, PeriodForm(days[place]))


def _up_next_for(line: Line, place: int) -> Persona | None:
    """The team of "Up next for the Owls is", or of "Next for Mesa is"."""
    named = (at for at in line.names if at in line.reach(place) and line.follows("next_for", at))
    return next(iter(line.among(named, is_team=True)), None)


def _journey(line: Line, town: int) -> Span | None:
    """What "travel to Mesa to face the Owls" loses, as it becomes "stay home to face the Owls"."""
    word = line.sentence.word
    goes_on = word(town - 2).startswith(("travel", "head")) and word(town + 1) in (
        "to",
        "for",
        "on",
    )
    follows_the_team = word(town - 1) == "in" and town - 2 in line.names
    return line.sentence.gap(range(town - 1, town + 1)) if goes_on or follows_the_team else None
