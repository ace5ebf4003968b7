"""The words that tell which side had more: "beat", "a win over", "led", "outshot"."""

from __future__ import annotations

from decimal import Decimal
from itertools import pairwise

from reteller.language.words import BE
from reteller.query.labels import Label, Words
from reteller.query.measures import ZERO, Constant, Test, all_of
from reteller.query.queries import Measure
from reteller.reading.matches.lexicon import (
    GAINING,
    NARROW,
    NOUNS,
    OUT_VERB,
    PART_NOUNS,
    PLAIN,
    RECORDS,
    RESULTS,
    STANDINGS,
    TAKING,
    WIDE,
    Outcomes,
)
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity
from reteller.reading.matches.scores import measures_near, say_scores
from reteller.statements.contest import Contest

PARTICLES = ("to", "up", "out", "into")
LONGEST_VERB = 3  # words between two sides' names
BY_TENSE = {
    "VBD": ("beat", "lost to", "drew with"),
    "VBZ": ("beats", "loses to", "draws with"),
    "VBG": ("beating", "losing to", "drawing with"),
    "": ("beat", "lose to", "draw with"),
}


def read_contests(line: Line) -> None:
    reader = _Contests(line)
    reader.read_out_verbs()
    for places, words in line.find(RECORDS):
        reader.read_record(places, words)
    for places, words in line.find(TAKING):
        if not PART_NOUNS.isdisjoint(line.stems[places.stop + 2 : places.stop + 3]):
            reader.read(places, words, needs_a_time=True)
    for places, words in line.find(NOUNS):
        if line.sentence.tag(places.start).startswith("NN") or places.start - 1 in line.scores:
            reader.read_noun(places, words)
    for places, words in line.find(RESULTS):
        if words.won == "beat" and (
            line.is_a_heading or line.sentence.word(places.start - 1) == "to"
        ):
            words = Outcomes(words.sign, *BY_TENSE[""])
        reader.read(places, words)
    for places, words in line.find(STANDINGS):
        reader.read(places, words, needs_a_time=True)
    reader.read_other_verbs()
    say_scores(line, reader.directed)


class _Contests:
    def __init__(self, line: Line) -> None:
        self.line, self.match = line, line.match
        self.directed: set[int] = set()  # places of scores beside a word that says who had more

    def _side(self, place: int, *, is_a_noun: bool = False) -> Entity | None:
        line = self.line
        if not is_a_noun:
            # Notes leave their own club out: "Won 4-1."
            own = line.subject(place) or next(iter(line.before(place)), self.match.followed)
            return own if own and own.is_a_side else None
        sides = (own for own in line.before(place) if own.is_a_side)
        subject = line.subject(place)
        if subject and subject.is_a_side:
            return subject
        return next(sides, None) or self.match.side_of(subject) or self.match.lead

    def _score_place(self, places: range) -> int | None:
        segment = self.line.segment(places.start)
        near = [at for at in self.line.scores if at in segment or at == segment.stop + 1]
        near = [at for at in near if at in segment or self.line.words[segment.stop] in ",("]
        return min(near, key=lambda at: abs(at - places.start), default=None)

    def _measure(self, places: range, *, needs_a_name: bool) -> Measure | None:
        line = self.line
        if (at := self._score_place(places)) is not None:
            return line.scores[at]
        is_by = line.sentence.word(places.stop) == "by" and places.stop + 1 in line.numbers
        near = measures_near(line, places.stop + 1 if is_by else places.start)  # "led by 11 at…"
        named = [own for own in near if own[1].is_named]
        if named and needs_a_name:
            measure, found = max(named, key=lambda own: own[1].rank)
            line.rest_on(places.start, found.places)
            return measure
        return None if needs_a_name else self.match.score

    def _say(
        self,
        places: range,
        side: Entity,
        measure: Measure,
        words: Outcomes,
        holds: Measure | None = None,
    ) -> bool:
        line, margin, at = self.line, self.match.margin(side, measure), self._score_place(places)
        value, rival = self.match.value(margin), self.match.rival(side)
        is_sure = line.is_surely_of(places.start, side)
        is_sure &= at is not None or line.entity_at(places.stop) == rival
        if is_sure and at is not None and words.sign and words.won != "more":
            line.ahead.setdefault(at, side if words.sign > 0 else rival)
        if value is None or value.compare(0) != words.sign:
            if value is not None and is_sure:
                line.untrue.append(Contest(line.span_of(places), margin, *words[1:]))
            return False
        drawn = words.drawn
        if self.match.is_american:
            drawn = drawn.replace("drew with", "tied").replace("were level", "were tied")
        if drawn.endswith("level") and line.entity_at(places.stop):
            drawn += " with"
        line.say(Contest(line.span_of(places), margin, words.won, words.lost, drawn, holds))
        if at is not None and words.won != "more":  # "fewer, 8 to 12"
            self.directed.add(at)
        if measure == self.match.score:
            line.result = line.result or line.span_of(places)
        return True

    def read(self, places: range, words: Outcomes, *, needs_a_time: bool = False) -> None:
        line, side = self.line, self._side(places.start)
        is_beside = not line.scores.keys().isdisjoint([places.start - 1, places.stop])
        is_no_verb = words.won == "winning" and line.sentence.tag(places.stop) in ("NN", "NNS")
        is_no_verb |= words.won == "win" and line.sentence.tag(places.start).startswith("NN")
        is_no_verb |= places[-1] in line.mentions  # "the winners"
        if words.lost == "deficit" and line.entity_at(places.stop):
            return  # the verb of "to edge Colne"
        if not side or is_no_verb or (words.won == "up" and not is_beside):
            return
        # "won eight corners" and "won the toss" are no results.
        has_an_object = words.won in ("won", "wins", "winning") and (
            line.sentence.word(places.stop) in ("the", "a", "an", "only")
            or (places.stop in line.numbers and places.stop not in line.scores)
        )
        is_counted = places.stop in line.numbers and places.stop not in line.scores
        measure = self._measure(places, needs_a_name=needs_a_time or has_an_object)
        if measure and not (has_an_object and is_counted):
            words = words._replace(drawn="shared") if has_an_object else words
            margin = self.match.margin(side, measure)
            is_a_lead = self._say(places, side, measure, words) and words.lost == "deficit"
            if is_a_lead and (verb := self._verb_before(places.start)):
                said = line.span_of(verb).of(line.prose)
                plain = "had" if line.sentence.tag(verb[0]) == "VBD" else ""
                kept = said if said in ("held", "had") else plain
                same = None if kept == said else self._is_this_match(side, margin)
                line.say(Contest(line.span_of(verb), margin, kept, plain, "", same))

    def read_record(self, places: range, words: Outcomes) -> None:
        """ "improved to 11-4" follows the result."""
        line, side, score = self.line, self._side(places.start), self.match.score
        is_a_record = places.stop in line.numbers and not line.is_free([places.stop])
        if side and score and is_a_record and places.stop not in line.scores:
            line.say(Contest(line.span_of(places), self.match.margin(side, score), *words[1:]))

    def read_noun(self, places: range, words: Outcomes) -> None:
        side = self._side(places.start, is_a_noun=True)
        if side and self.match.score:
            margin = self.match.margin(side, self.match.score)
            if len(places) == 1 and self.line.sentence.word(places.start - 1) == "in":
                words = Outcomes(words.sign, "victory", "defeat", "a draw")
            if self._say(places, side, self.match.score, words):
                self._read_gaining(places.start, side, margin, words.sign)

    def _verb_before(self, noun: int) -> range:
        """ "cruised to" of "cruised to a 3-0 win", or "guided" of "guided Stow to victory"."""
        line, verb = self.line, self.line.verb(noun)
        if verb is None or verb > noun or line.words[verb] in BE or not line.is_free([verb]):
            return range(0)
        end = next(i for i in range(verb + 1, noun + 1) if line.words[i] not in PARTICLES)
        between = (i for i in range(end + bool(line.entity_at(end)), noun) if i not in line.scores)
        is_its_own = not any(
            line.sentence.tag(i) in ("NNS", "IN", "CC") for i in between if line.words[i] != "to"
        )
        return range(verb, end) if is_its_own else range(0)

    def _read_gaining(self, noun: int, side: Entity, margin: Measure, sign: int) -> None:
        """The verb before "a win" may not suit a defeat."""
        line = self.line
        if not (verb := self._verb_before(noun)):
            return
        said, is_plain = (
            " ".join(line.words[verb.start : verb.stop]),
            line.stems[verb[0]] in GAINING,
        )
        if line.sentence.tag(verb[0]) not in ("VBD", "VBN"):
            words = [said * is_plain, "", ""]  # its clause goes, unless the outcome is the same
        elif not line.entity_at(verb.stop):
            words = [said if is_plain else "recorded", "suffered", said if is_plain else "earned"]
        elif line.sentence.word(verb.stop + 1) == "to":
            words = [said if is_plain else "helped", "could not save", "helped"]
            line.say(Contest(line.at(verb.stop + 1), margin, "to", "from", "to"))
        else:
            words = [said if is_plain else "earned", "could not spare", "earned"]
        same = None if said == words[(2, 0, 1)[sign]] else self._is_this_match(side, margin)
        line.say(Contest(line.span_of(verb), margin, words[0], words[1], words[2], same))

    def _is_this_match(self, side: Entity, margin: Measure) -> Measure:
        """For words such as "stunned", of which the table can't say when else they would hold."""
        rival = self.match.rival(side)
        name = Test(Label(rival.sheet, self.match.role(rival)), "==", Words(rival.row.label))
        size = Test(margin, "==", Constant(self.match.value(margin) or Decimal(0)))
        return all_of([name, size])

    def read_out_verbs(self) -> None:
        line = self.line
        for place, word in enumerate(line.words):
            side = self._side(place) if OUT_VERB.fullmatch(word) else None
            places = range(place, place + 1)
            if not side or (at := self._score_place(places)) is None:
                continue
            subject = line.sentence.word(line.subject_place(place) or 0)
            is_one = self.match.is_american and subject[-1] != "s" and subject not in ("we", "they")
            passive = f"{'was' if is_one else 'were'} {word} by" * (not word.endswith("ing"))
            words = Outcomes(1, word, passive)
            if line.sentence.word(place - 1) in BE:
                has_by = line.sentence.word(place + 1) == "by"
                places = range(place - 1, place + 1 + has_by)
                is_later = "by" in line.words[place + 1 : line.segment(place).stop] and not has_by
                active = "" if is_later else word + " their opponents" * (not has_by)
                words = Outcomes(-1, active, " ".join(line.words[places.start : places.stop]))
            margin, has_a_noun = self.match.margin(side, line.scores[at]), " " in line.words[at]
            if has_a_noun and line.words[at - 1] == "by":  # "by five tries to two"
                words = words._replace(drawn="were level with")
                line.say(Contest(line.at(at - 1), margin, "by", "by", "at"))
            self._say(places, side, line.scores[at], words)

    def read_other_verbs(self) -> None:
        """Whatever stands between the winner and the loser says that one beat the other."""
        line, score = self.line, self.match.score
        sides = [at for at in sorted(line.mentions) if line.entity_at(at) in self.match.sides]
        for first, second in pairwise(sides):
            start = line.sentence.place_of(line.mentions[second].span.start)
            places, side = range(first + 1, start), line.mentions[first].entity
            is_a_verb = 0 < len(places) <= LONGEST_VERB and all(
                map(str.isalpha, line.words[first + 1 : start])
            )
            if not score or not is_a_verb or not line.is_free(places):
                continue
            verb, tag = tuple(line.stems[first + 1 : start]), line.sentence.tag(first + 1)
            is_bare = line.is_a_heading or line.has_part_scores
            has_a_score = self._measure(places, needs_a_name=not is_bare) == score
            is_listed = verb in PLAIN | WIDE | NARROW | {("past",), ("over",)}
            if line.entity_at(second) == side or not (
                is_listed or (has_a_score and tag[:2] == "VB")
            ):
                continue
            if verb in (("past",), ("over",)):  # "led Stow past Brill"
                self._say(places, side, score, Outcomes(1, line.words[first + 1], ""))
                continue
            margin, word = self.match.margin(side, score), line.words[first + 1]
            tense = "VBZ" if word.endswith("s") else "VBG" if word.endswith("ing") else ""
            tense = tense or ("" if line.is_a_heading and not word.endswith("ed") else "VBD")
            if size := self.match.value(margin):
                words = Outcomes(1 if is_listed else int(size.compare(0)), *BY_TENSE[tense])
                self._say(places, side, score, words, self._test_for_verb(verb, side, margin, size))

    def _test_for_verb(
        self, verb: tuple[str, ...], side: Entity, margin: Measure, size: Decimal
    ) -> Measure:
        has_won = Test(margin, ">", ZERO)
        if verb in PLAIN and size > 0:
            return has_won
        if verb in WIDE and size > 0:
            return Test(margin, ">=", Constant(size))
        if verb in NARROW and size > 0:
            return all_of([has_won, Test(margin, "<=", Constant(size))])
        return self._is_this_match(side, margin)
