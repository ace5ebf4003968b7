"""A recap's figures of this game: whose each is, and which statistic.

The words beside a number decide, because they are what a human reader will go by. The tagger
speaks for a number that has none, and may say that one is of something else.
"""

from __future__ import annotations

import re
from decimal import Decimal
from functools import reduce

from reteller.domains.basketball.reading.line import Line, Told
from reteller.domains.basketball.reading.numerals import Numerals
from reteller.domains.basketball.reading.owners import (
    owner_of,
    players_in_subject,
    respective_player,
    sole_player,
    subject_team,
)
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.rules import CUES, RECORD, SHOTS, STRETCHES
from reteller.domains.game import WINNER
from reteller.domains.game_queries import Statistic
from reteller.language.clauses import Kind
from reteller.query.conditions import Provided
from reteller.query.measures import ZERO, Computed, Constant, Operation, Size, Test
from reteller.query.queries import Measure
from reteller.statements.claims import Claim

NONE = "NONE"
SHOT = re.compile(r"(FG3|FG|FT)(M|A|_PCT)")
FINAL_SCORE = 60  # no quarter or half is likely to pass it for both sides
PARTS = ("quarter", "period", "frame")
OF_A_GAME = ("ATTENDANCE", "LEAD_CHANGES", "TIES")
NEWS = 4  # "She also dished out nine assists" is no news with fewer
NOT_HERE = "the box score doesn't give this figure"
Words = tuple[range, str]  # that say what a figure is of, and that


def read_figures(line: Line) -> None:
    reader = _Figures(line)
    for place in range(len(line.sentence.tokens)):
        if place not in line.read and place not in line.names and reader.value(place) is not None:
            reader.read(place)


class _Figures(Numerals):
    def read(self, place: int) -> None:
        partner = self.partner(place)
        places = (place,) if partner is None else (place, partner)
        labels = (self.line.text.label("statistic", self.line.number(at)) for at in places)
        label = next((label for label in labels if label != NONE), NONE)
        if self._is_of_something_else(place, label) or not self._read(place, partner, label):
            for at in places:
                self.line.fault(range(at, at + 1), NOT_HERE)

    def _is_of_something_else(self, place: int, label: str) -> bool:
        line, scope = self.line, self.line.scope(place)
        if self.sentence.word(place - 1) == "(" and place - 2 in line.names:
            return False
        is_partial = line.has("partial", scope) or line.has("gaps", range(place, place + 6))
        is_other = line.has("elsewhere", line.reach(place)) or line.is_ahead(place)
        is_known = label != NONE or line.follows("record", place)
        return self._is_a_gap(place) or (not is_known and (is_partial or is_other))

    def _is_a_gap(self, place: int) -> bool:
        """ "one rebound and two assists shy of" gives neither total."""
        noun = self.noun(place)
        if noun and self.sentence.word(noun[0].stop) == "and":
            return self._is_a_gap(noun[0].stop + 1)
        return bool(noun and CUES["gaps"].at(self.words, noun[0].stop))

    def _read(self, place: int, partner: int | None, label: str) -> bool:
        name = label.removeprefix("TEAM-").removeprefix("COMBINED-").removeprefix(NONE)
        if partner is None and (self._crowd(place) or self._scorers(place)):
            return True
        is_a_teams = self._is_a_teams(place, partner, label)
        owner = owner_of(self.line, place, is_a_teams=is_a_teams)
        if not owner and is_a_teams and not self.line.people:  # "It was a 12-point margin"
            owner = self.line.team(WINNER)
        if not owner:
            return False
        if partner is not None:
            return self._pair(place, partner, owner, name)
        return (self._of_a_team if owner.is_team else self._of_a_player)(place, owner, name)

    def _is_a_teams(self, place: int, partner: int | None, label: str) -> bool:
        line, start = self.line, place if partner is None else partner
        if self._is_a_margin(place) and not players_in_subject(line, place):
            return True
        is_counted = self.noun(place) if partner is None else self._shots(start + 1, "")[0]
        if (is_counted or self.percent(place) or SHOT.search(label)) and sole_player(line, place):
            nearest = line.among(i for i in line.scope(place)[::-1] if i < place)[:1]
            return (
                label.startswith("TEAM-")
                and bool(nearest)
                and nearest[0].is_team
                and not is_counted
            )
        if not line.among(range(line.reach(place).stop), is_team=False) and line.people:
            return not line.among(line.people, is_team=False) or label.startswith("TEAM-")
        if label == NONE:
            return (partner is not None and not is_counted) or not line.among(
                line.people, is_team=False
            )
        return label.startswith("TEAM-")

    def _crowd(self, place: int) -> bool:
        line, noun, winner = self.line, self.noun(place), self.line.team(WINNER)
        cue = CUES["crowd"].ending_at(self.words, place)
        words, name = (range(cue[0], place), OF_A_GAME[0]) if cue else noun or (range(0), "")
        if name not in OF_A_GAME or not winner:
            return False
        line.need(self._claim(place, winner, name), words)
        line.read.update(noun[0] if noun else ())
        return True

    def _scorers(self, place: int) -> bool:
        """ "Six Herons scored in double figures"."""
        line, start = self.line, place + 1 + (self.sentence.word(place + 1) == "of")
        start += self.sentence.word(start) in ("their", "the")
        team = next(iter(line.among([start, start - 1], is_team=True)), None)
        start += start in line.names and bool(team)
        start += self.sentence.word(start) in ("'s", "'")
        people = CUES["people"].at(self.words, start)
        feat = line.find(CUES["double_figures"], range(start, start + 7))
        team = team or subject_team(line, place) or self._nearest_team(place)
        if not feat or not team or not (people or start - 1 in line.names):
            return False
        words = range(start, people[0] if people else start)
        group = "STARTER_" * ("starters" in self.words[words.start : words.stop])
        least = min(int(self.value(place) or 0), NEWS)
        claim = self._claim(place, team, f"{group}DOUBLE_FIGURES", least=max(least, 2))
        line.need(claim, words)
        line.need(claim, feat[0][0])
        line.settled.update(feat[0][0])
        return True

    def _nearest_team(self, place: int) -> Persona | None:
        line = self.line
        named = line.among(sorted(line.people, key=lambda i: abs(i - place)), is_team=True)
        return next(iter(named), None) or owner_of(line, place, is_a_teams=True)

    def _shots(self, start: int, name: str) -> Words:
        """The kind of shot named after a figure. In "shooting from deep", "deep" decides."""
        later = range(start, len(self.words))
        end = next((i for i in later if self.value(i) is not None), later.stop)
        found = [m for m in SHOTS.find(self.words[:end]) if start <= m[0] <= start + 4]
        kinds = sorted(found, key=lambda m: (m[2] == "FG" and m[1] - m[0] == 1, m[0]))
        if kinds and "," not in self.words[start : kinds[0][0]]:
            return range(kinds[0][0], kinds[0][1]), kinds[0][2]
        return range(0), name if name == "FG" or self.line.is_checked else ""

    def _kind_of_rate(self, place: int, owner: Persona, name: str) -> Words:
        """In "6-of-8 from deep, a 75 percent clip" and "50 percent (6-of-12) from deep" too."""
        shot, start = SHOT.fullmatch(name), self.percent(place).stop
        if self.sentence.word(start) == "(" and ")" in self.words[start : start + 8]:
            start = self.words.index(")", start) + 1
        found = self._shots(start, shot[1] if shot else "FG" * (not name))
        earlier = [(at, t) for at, t in self.line.figures.items() if t.owner is owner][-2:]
        if found[0] or len(earlier) < 2:
            return found
        (_, made), (at, tried) = earlier
        shot = SHOT.fullmatch(tried.statistic)
        if not shot or shot[2] != "A" or not tried.value:
            return found
        is_their_rate = abs(100 * made.value / tried.value - (self.value(place) or 0)) < 1
        return self._shots(at + 1, shot[1]) if is_their_rate else found

    def _stretch(self, place: int, name: str) -> Words:
        """The words that say which part of the game a team's figure is of, and that part."""
        line, scope = self.line, self.line.scope(place)
        found = [
            (range(own.start, own.stop + (self.sentence.word(own.stop) in PARTS)), of)
            for own, of in line.find(STRETCHES, line.reach(place))
        ]
        near = [pair for pair in found if pair[0].start in scope]
        is_high = (self.value(place) or 0) >= FINAL_SCORE and not line.follows("margins", place)
        if name in ("PTS", "") and is_high and all(of.startswith("PTS_") for _, of in near):
            return range(0), "PTS"
        end = self.partner(place) or place

        def distance(pair: Words) -> tuple[bool, int]:
            words = pair[0]
            between = range(end + 1, words.start) or range(words.stop, place)
            is_parted = any(self.value(i) is not None for i in between)
            return is_parted and pair[1] != name, len(between) + 3 * (pair[1] != name)

        if near or len(found) == 1 or any(of == name for _, of in found):
            return min(near or found, key=distance)
        is_whole_game = name in ("PTS", "") and not found
        return range(0), "PTS" if is_whole_game else name * line.is_checked

    def _pair(self, first: int, second: int, owner: Persona, name: str) -> bool:
        line, shot = self.line, SHOT.fullmatch(name)
        is_of = not {"of", "for"}.isdisjoint(self.words[first:second])
        start = second + 1 + (self.sentence.word(second + 1) == ")")
        is_by_name = self.sentence.word(first - 1) == "(" and first - 2 in line.names
        if owner.is_team and (name in RECORD or is_by_name or line.follows("record", first)):
            found = CUES["whole_season"].at(self.words, second + 1)
            words, names = range(second + 1, found[0] if found else 0), RECORD
            if not is_by_name and not line.follows("record", first) and not found:
                return False
        elif (shot and shot[2] != "_PCT") or is_of or not owner.is_team:
            words, kind = self._shots(start, shot[1] if shot else "FG" * is_of)
            if not kind:
                return False
            names = (f"{kind}M", f"{kind}A")
        else:
            return self._score(first, second, owner, name)
        # Nobody writes "0-of-0", or makes a point of "1-of-1".
        tried = Statistic(owner.role, names[1])
        least = 1 if self._is_in_brackets(first) else 2
        test = None if names == RECORD else Test(tried, ">=", Constant(Decimal(least)))
        for place, statistic in zip((first, second), names, strict=True):
            claim = self._claim(place, owner, statistic, test=test, is_paired=True)
            line.need(claim, words)
        line.read.update(range(first, second))
        return True

    def _score(self, first: int, second: int, owner: Persona, name: str) -> bool:
        line = self.line
        words, name = self._stretch(first, name.removesuffix("_MARGIN"))
        said = [self.value(place) or Decimal(0) for place in (first, second)]
        order = int(said[0].compare(said[1]))
        if (subject := subject_team(line, first)) and name != "PTS":
            is_behind = line.has("behind", line.scope(first))
            is_active = is_behind or line.has("in_front", line.scope(first))
            rival = line.rival(subject) or subject
            owner = (
                (rival if is_behind == (order > 0) else subject) if is_active and order else owner
            )
        if not (other := line.rival(owner)) or not name or self._is_taken(first, owner, name):
            return False
        teams = [owner, other]
        if name == "PTS":  # a final score is told winner first, whoever the subject is
            teams.sort(key=lambda team: team.side or 0, reverse=order < 0)
        test = Test(Statistic(teams[0].role, f"{name}_MARGIN"), ("==", ">", "<")[order], ZERO)
        for place, team in zip((first, second), teams, strict=True):
            line.need(self._claim(place, team, name, test=test, is_paired=True), words)
        line.read.update(range(first, second))
        return True

    def _rate(self, place: int, owner: Persona, name: str) -> bool:
        words, kind = self._kind_of_rate(place, owner, name)
        if not kind or self._is_taken(place, owner, f"{kind}_PCT"):
            return False
        has_shots = all(team.value(f"{kind}_PCT_EXACT") for team in self.line.game.teams)
        is_exact = "." in self.words[place] and has_shots
        value = Statistic(owner.role, f"{kind}_PCT" + "_EXACT" * is_exact)
        test = None if owner.is_team else Statistic(owner.role, f"{kind}A >= {NEWS}")
        claim = self._claim(place, owner, f"{kind}_PCT", value, test, is_whole=not is_exact)
        self.line.need(claim, words)
        self.line.read.update(self.percent(place))
        return True

    def _is_a_margin(self, place: int) -> bool:
        """ "were up 16", "outscored Mesa by 13", "a five-point lead"."""
        noun = self.noun(place)
        is_described = noun and noun[1] == "PTS" and CUES["leads"].at(self.words, noun[0].stop)
        return bool(is_described) or self.line.follows("margins", self.places(place).start)

    def _of_a_team(self, place: int, team: Persona, name: str) -> bool:
        line, noun = self.line, self.noun(place)
        if self.percent(place):
            return self._rate(place, team, name)
        if noun and noun[1] != "PTS":
            words, part = noun[0], "TOV" if noun[1] == "TO" else noun[1]
        else:
            words, part = self._stretch(place, name.removesuffix("_MARGIN"))
        is_a_margin = self._is_a_margin(place) and part != "LARGEST_LEAD"
        if not (noun or is_a_margin or words) and name != part:
            return False
        if not part or part in (*RECORD, "MIN") or self._is_taken(place, team, part):
            return False
        if is_a_margin and part == "PTS" and line.has("leading", line.scope(place)):
            return False  # "led by 12" doesn't say when
        value: Measure = Statistic(team.role, part)
        if is_a_margin:
            team, part = subject_team(line, place) or team, f"{part}_MARGIN"
            margin, is_behind = Statistic(team.role, part), line.has("behind", line.scope(place))
            is_ahead = part == "PTS_MARGIN" or not is_behind
            sign = Test(margin, "!=" if part == "PTS_MARGIN" else ">" if is_ahead else "<", ZERO)
            claim = self._claim(place, team, part, Size(margin), sign)
        else:
            claim = self._claim(place, team, part, value, least=1)
        for places in (words, noun[0] if noun else range(0)):
            line.need(claim, places)
        return True

    def _of_a_player(self, place: int, player: Persona, name: str) -> bool:
        line, noun = self.line, self.noun(place)
        if self.percent(place):
            return self._rate(place, player, name)
        is_scored = line.follows("scoring", place) and self.sentence.tag(place + 1)[:2] not in (
            "NN",
            "HY",
            "JJ",
        )
        if noun or is_scored:
            name = noun[1] if noun else "PTS"
        if not name or (not noun and name != "PTS" and not line.is_checked):
            return False
        after = noun[0].stop if noun else place + 1
        is_of_a_part = any(
            of.startswith(("PTS_", "HALF"))
            for _, of in line.find(STRETCHES, range(after, after + 3))
        )
        value = self._shared(place, player, name)
        if not value or is_of_a_part or self._is_taken(place, player, name):
            return False
        is_the_point = (
            line.clauses[place].kind is Kind.PREDICATE and (self.value(place) or 0) >= NEWS
        )
        claim = self._claim(place, player, name, value, least=NEWS if is_the_point else 1)
        line.need(claim, noun[0] if noun else range(0))
        if len(roles := set(value.roles())) > 1:
            for at in (at for at, mention in line.names.items() if mention.persona.role in roles):
                line.need(claim, range(at, at + 1))
        return True

    def _is_in_brackets(self, place: int) -> bool:
        return self.words[:place].count("(") > self.words[:place].count(")")

    def _is_taken(self, place: int, owner: Persona, name: str) -> bool:
        """An example is true, so a second value for one statistic is of something else."""
        values = {t.value for t in self.line.figures.values() if t[:2] == (owner, name)}
        return not self.line.is_checked and bool(values - {self.value(place)})

    def _shared(self, place: int, owner: Persona, name: str) -> Measure | None:
        """A figure whose subject is several players is their sum, or each one's, or in doubt."""
        line, players = self.line, players_in_subject(self.line, place)
        own, reach = Statistic(owner.role, name), line.reach(place)
        sums = line.find(CUES["combining"], range(reach.start, place + 3))
        if len(players) < 2 or respective_player(line, place) or self._is_in_brackets(place):
            return None if sums else own
        parts: list[Measure] = [Statistic(player.role, name) for player in players]
        if cues := sums or line.find(CUES["each"], reach):
            line.read.update(cues[0][0])
        if sums:
            return reduce(lambda a, b: Computed(Operation.SUM, a, b), parts)
        if line.is_checked:
            return own
        for part in parts if cues else ():
            own = Provided(own, Test(part, "==", own))  # type: ignore[assignment]
        return own if cues else None

    def _claim(
        self,
        place: int,
        owner: Persona,
        name: str,
        value: Measure | None = None,
        test: Measure | None = None,
        least: int = 0,
        **manner: bool,
    ) -> Claim:
        """An example's figure can be told while `test` holds, and if it is at least `least`."""
        line, said, noun = self.line, self.value(place) or Decimal(0), self.noun(place)
        line.figures[place] = Told(owner, name, said)
        owner.told.setdefault(name, float(said))
        value, places = value or Statistic(owner.role, name), self.places(place)
        test = Test(value, ">=", Constant(Decimal(least))) if least else test
        query = Provided(value, test) if test and not line.is_checked else value
        is_counted = noun and noun[0].start == places.stop
        return line.claim(
            places,
            query,
            self.form(place, **manner),
            # A record in brackets comes with a name, and backs no clause.
            is_substantive=name not in RECORD or not self._is_in_brackets(place),
            counts=self.sentence.tokens[noun[0][-1]].span if noun and is_counted else None,
            figure=query,
        )
