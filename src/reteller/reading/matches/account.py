"""Take out whatever no statement accounts for. In a match report, few words assert nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from reteller.language.clauses import Clause, Kind, Sentence
from reteller.language.numbers import read_ordinal
from reteller.language.spans import Span
from reteller.language.words import FUNCTION_WORDS, stem
from reteller.reading.annotation import ASSERTING, Marks
from reteller.reading.matches.lexicon import (
    HONOURS,
    NEUTRAL,
    NEUTRAL_PHRASES,
    OUT_VERB,
    RESULTS,
    STANDINGS,
    VENUES,
)
from reteller.reading.matches.line import Line
from reteller.reading.matches.omissions import MatchOmissions
from reteller.statements.account import EVENT, OF_OLD_FIGURES, Gap
from reteller.statements.contest import Contest
from reteller.statements.level import Level
from reteller.statements.matches.goal import Goal
from reteller.statements.matches.proviso import Proviso
from reteller.statements.matches.score import PartScores, Score
from reteller.statements.matches.scorers import Scorers
from reteller.statements.omissions import INSEPARABLE
from reteller.statements.passages import parsed
from reteller.statements.statement import Statement

SAYING = (Kind.CLAUSE, Kind.PREDICATE, Kind.DEPENDENT, Kind.PARTICIPLE, Kind.ADDITION, Kind.CAUSE)
HARMLESS = 0.1  # the chance of asserting something, below which an unlisted word may stay
AWARDING = re.compile("vote|rating", re.I)  # columns whose leader is the player of the match
FOLLOWERS = frozenset(map(stem, ["fans", "supporters", "crowd"]))
WHOSE = ("their", "our", "its", "own", "home")
PERSONAL = ("he", "she", "his", "her", "him", "they", "their", "we", "us", "our")


def tells_a_fact(statement: Statement) -> bool:
    if isinstance(statement, Proviso):
        return not statement.spare
    return isinstance(statement, Level | Score | PartScores | Contest | Scorers | Goal)


def gaps_of(line: Line) -> list[Gap]:
    return _Account(line).gaps()


class _Account:
    """Its places are those of the sentence as a style will parse it, with each list as one word."""

    def __init__(self, line: Line) -> None:
        self.line = line
        atoms = (atom for own in line.statements for atom in own.atoms(line.prose))
        self.sentence: Sentence = parsed(line.prose, line.span, atoms)
        self.marks = Marks(line.prose, self.sentence)
        self.facts = self._places(own.words for own in line.statements if tells_a_fact(own))
        people = (
            own.span for own in line.mentions.values() if own.entity.is_a_person and not own.column
        )
        # Nothing is lost with the "his" of "on his debut".
        owning = {at for at, token in enumerate(self.sentence.tokens) if token.tag == "PRP$"}
        named = self._places(people)
        stated = self._places(own.words for own in line.statements) - (owning - self.facts)
        self.needs = {
            self.sentence.place_of(line.at(place).start): self._places(map(line.at, words))
            for place, words in line.needs.items()
        }
        needed = set[int]().union(*self.needs.values())
        self.omissions = MatchOmissions(self.sentence, self.facts, named, stated, needed, line)
        self.known = self._places(map(line.at, line.settled))
        for start, end, _ in NEUTRAL_PHRASES.find(self.sentence.words):
            self.known.update(range(start, end))

    def _places(self, spans: Iterator[Span]) -> set[int]:
        return {place for span in spans for place in self.sentence.places_of(span)}

    def gaps(self) -> list[Gap]:
        sentence, root = self.sentence, self.sentence.root
        doubtful = [place for place in root.places if self._may_assert(place)]
        has_a_verb = any(token.is_finite for token in sentence.tokens)
        # "The win" alone tells nothing new.
        if all(
            sentence.word(place - 1) == "the" and sentence.tag(place) == "NN"
            for place in self.facts
        ):
            is_a_label = not has_a_verb and not doubtful
            return [] if is_a_label else [Gap(self.line.span, EVENT)]
        verbs = dict(own for place in doubtful if (own := self.omissions.lead_in(place)))
        verbs |= dict.fromkeys(self.omissions.billing(doubtful), "")
        doubtful = [place for place in doubtful if not any(place in own for own in verbs)]
        idle = [c for c in root.walk() if self._is_idle(c) and not any(c.start in v for v in verbs)]
        found = {
            self.omissions.part_for(place): self._reason(place) for place in reversed(doubtful)
        }
        found |= dict.fromkeys([*map(self.omissions.shown, idle), *verbs], EVENT)
        gone = {place for places in found for place in places}
        for place in (p for p, words in self.needs.items() if p not in gone and words & gone):
            found[self.omissions.shown(root.innermost(place))] = EVENT
        if all(any(place in places for places in found) for place in self.facts):
            return [Gap(self.line.span, found[next(iter(found))])]
        outermost = [
            Gap(sentence.span_of(places), reason, instead=verbs.get(places, ""))
            for places, reason in found.items()
            if not any(set(places) < set(other) for other in found)
        ]
        # Whether the new figures contrast as the old did, nothing says.
        contrasts = [
            Gap(token.span, OF_OLD_FIGURES, instead=self._without_contrast(place))
            for place, token in enumerate(sentence.tokens)
            if token.word in ("but", "despite") and not any(place in places for places in found)
        ]
        return [*outermost, *contrasts]

    def _without_contrast(self, place: int) -> str:
        if self.sentence.word(place) == "but":
            return "and" if place else ""
        return "while" if self.sentence.tag(place + 1) == "VBG" else "with"

    def _may_assert(self, place: int) -> bool:
        token = self.sentence.tokens[place]
        if place in self.known or not token.is_word or token.word in ("'s", "but", "despite"):
            return False
        if stem(token.word) in FOLLOWERS and self.sentence.word(place - 1) in WHOSE:
            return True  # "in front of their own fans" says who was at home
        if HONOURS.at(self.sentence.words, place):
            return not any(AWARDING.search(column.label) for _, column, _ in self.line.leaders)
        is_a_label = not place or ":" in self.sentence.words[place:5]
        is_a_name = token.tag.startswith("NNP") and not (is_a_label or self.line.is_a_heading)
        is_plain = token.word in FUNCTION_WORDS or stem(token.word) in NEUTRAL
        is_plain = is_plain or self._is_harmless(place)
        return not is_plain or is_a_name or token.word in (*INSEPARABLE, *PERSONAL)

    def _is_harmless(self, place: int) -> bool:
        """Whether the annotator finds it neutral. But a title says who, and "at the park" where."""
        sentence, places = self.sentence, range(place, place + 1)
        tag = sentence.tag(place)
        if not place and sentence.word(1) == ":" and tag != "CD":  # "Subject:"
            return True
        objects = (at for at in sentence.tree.lineage(place) if sentence.relation(at) == "pobj")
        is_a_circumstance = any(self.facts.isdisjoint(sentence.subtree(at)) for at in objects)
        is_a_noun = tag in ("NN", "NNS", "JJ") and not read_ordinal(sentence.word(place))
        is_a_noun = is_a_noun and not (is_a_circumstance or self.omissions.is_a_title(places))
        is_a_noun = is_a_noun and not self._describes_a_result(place)
        may_stay = tag.startswith(("VB", "RP")) or is_a_noun
        is_listed = any(own.at(sentence.words, place) for own in (RESULTS, STANDINGS, VENUES))
        is_listed |= bool(OUT_VERB.fullmatch(sentence.word(place)))
        may_stay = may_stay and sentence.word(place).isalpha() and not is_listed
        return bool(self.facts) and may_stay and self.marks.chance(places, ASSERTING) < HARMLESS

    def _describes_a_result(self, place: int) -> bool:
        """What kind of win the old one was, the new one need not be."""
        sentence = self.sentence
        results = self._places(s.words for s in self.line.statements if isinstance(s, Contest))
        rest = range(place + 1, len(sentence.tokens))
        nouns = takewhile(
            lambda at: sentence.tag(at) in ("NN", "JJ") or sentence.word(at) == "-", rest
        )
        return not results.isdisjoint(nouns)

    def _reason(self, place: int) -> str:
        token = self.sentence.tokens[place]
        return f"no cell gives {token.text}" if token.tag == "CD" else EVENT

    def _is_idle(self, clause: Clause) -> bool:
        body = range(clause.start, clause.end)
        verbs = [i for i in body if self.sentence.tag(i).startswith("VB")]
        has_a_verb = any(i not in self.known for i in verbs)
        is_a_part = clause.kind in SAYING and has_a_verb and self.facts.isdisjoint(body)
        # "A crowd of 412 watched" tells its fact in the subject.
        subject = self.sentence.subject(clause) if clause.kind is Kind.PREDICATE else ()
        told = (i for i in subject if self.sentence.word(i - 1) != "(")
        return is_a_part and self.facts.isdisjoint(told)
