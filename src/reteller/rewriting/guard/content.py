"""What a text says, as far as a rewrite has to keep it: its figures, names, markers and terms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from reteller.language.dependencies import AUXILIARIES, SUBJECTS
from reteller.language.tokens import NUMBER, TIME, Token
from reteller.language.words import FUNCTION_WORDS, fold
from reteller.reading.cues import Cue, read_cues
from reteller.reading.line import Line
from reteller.reading.moves import Move, find_moves
from reteller.rewriting.editing.subjects import is_a_referent
from reteller.rewriting.guard.words import (
    BOUNDS,
    IMPLIED,
    SPANS,
    UNITS,
    digits_in,
    markers_among,
    root_of,
)
from reteller.rewriting.lines import lines_of
from reteller.statements.vocabulary import HEDGES, INTENSIFIERS, Hedge

PRONOUNS = frozenset(["it", "they", "he", "she"])
POSSESSIVES = frozenset(["its", "their", "his", "her"])
NAMING_TAGS = ("NN", "NNS", "NNP", "NNPS", "JJ")
CONTENT_TAGS = ("NN", "VB", "JJ", "RB")
# An age is given with its years or without them.
NEXT_WORD = re.compile(r"[\s-]*(?!years?[\s-]+old)(°|[ap]\.m|[^\W\d]+)")
SIDES = {Hedge.OVER: Hedge.AT_LEAST, Hedge.UNDER: Hedge.AT_MOST}
OR_SO = {
    **dict.fromkeys(["or more", "or over", "or above", "and over", "or higher"], Hedge.AT_LEAST),
    **dict.fromkeys(["or less", "or fewer", "or under", "and under", "or lower"], Hedge.AT_MOST),
    "or so": Hedge.ABOUT,
}
GOING = frozenset(map(root_of, ["go", "goes", "edge", "move", "creep", "crept", "tick", "add"]))
LEADS = ("to", "from", "by")


class Word(NamedTuple):
    line: Line
    place: int

    @property
    def token(self) -> Token:
        return self.line.sentence.tokens[self.place]

    @property
    def root(self) -> str:
        return root_of(fold(self.token.text))

    @property
    def is_a_name(self) -> bool:
        """A capital that opens a sentence says nothing; the tag does."""
        token = self.token
        is_inside = self.place and self.line.sentence.tokens[self.place - 1].is_word
        is_proper = token.tag in ("NNP", "NNPS") or (bool(is_inside) and token.tag != TIME)
        return token.text[0].isupper() and is_proper


class Quantity(NamedTuple):
    value: Decimal
    unit: str


class Told:
    """One figure, with all that its sentence tells of it."""

    def __init__(self, line: Line, cue: Cue, moves: list[Move]) -> None:
        self.line, self.cue, self.place, self._moves = line, cue, cue.place, moves
        figure = line.figures[cue.place]
        after = NEXT_WORD.match(line.prose, figure.span.end)
        measure = UNITS.get(fold(after[1]), "") if after else ""
        points = "points" if cue.points or (after and after[1] in ("point", "points")) else ""
        unit = points or ("%" if figure.style.percent else figure.style.currency.strip() or measure)
        self.quantity = Quantity(figure.value, unit)
        self.text = figure.text + (after[0] if after and measure else "")

    @property
    def word(self) -> Word:
        return Word(self.line, self.place)

    @cached_property
    def _hedge(self) -> tuple[int, Hedge | None]:
        words = self.line.sentence.words
        bound = BOUNDS.ending_at(words, self.place)
        # In "went up to 50" and "over 12 months" the figure is exact.
        if bound and not (words[bound[0]] == "up" and self._follows_a_move(bound[0])):
            return bound
        for end in range(self.place + 1, self.line.units[self.place].stop + 1):
            if side := OR_SO.get(" ".join(words[end : end + 2])):
                return self.place, side
        is_a_stretch = self.line.sentence.word(self.place - 1) == "over" and SPANS.at(
            [self.quantity.unit], 0
        )
        hedge = None if is_a_stretch else HEDGES.ending_at(words, self.place)
        return hedge or (self.place, None)

    def _follows_a_move(self, up: int) -> bool:
        sentence = self.line.sentence
        return sentence.relation(up) == "prt" or root_of(sentence.word(up - 1)) in GOING

    @property
    def bound(self) -> Hedge | None:
        """The side on which the true value lies, or that it lies near."""
        hedge = self._hedge[1]
        return hedge and SIDES.get(hedge, hedge)

    @property
    def lead(self) -> str:
        """ "to", "from" or "by": whether a move ended at it, began at it, or was of its size."""
        sentence, start = self.line.sentence, self._hedge[0]
        while INTENSIFIERS.at(sentence.words, start - 1):
            start -= 1
        if self.cue.move and not self.cue.is_listed and sentence.word(start - 1) != "from":
            return "by"
        is_moving = any(move.word.sign for move in self._moves)
        return sentence.word(start - 1) if is_moving and sentence.word(start - 1) in LEADS else ""

    @cached_property
    def parts(self) -> dict[str, float]:
        """The chances that it is a change, a base and a share. Otherwise it is a level."""
        chances = self.line.marks.parts(self.place)
        change = chances["change"] + chances["gap"]
        return {"change": change, "base": chances["base"], "share": chances["share"]}

    @cached_property
    def direction(self) -> int:
        """Of the move whose size, start or end it is. Words such as "improved" have none."""
        sentence = self.line.sentence
        above = list(sentence.tree.lineage(self.place))
        moves = [move for move in self._moves if not move.is_a_bound]
        near = (
            m
            for at in above
            for m in moves
            if at in m.places or sentence.governor(m.places[0]) == at == self.verb
        )
        move = self.cue.move or (next(near, None) if self.lead else None)
        return move.word.sign if move and not move.word.is_valuing else 0

    @cached_property
    def verb(self) -> int | None:
        sentence = self.line.sentence
        return next(
            (at for at in sentence.tree.lineage(self.place) if sentence.has_a_tense(at)), None
        )

    @property
    def tense(self) -> str:
        return "" if self.verb is None else tense_of(self.line, self.verb)

    @cached_property
    def subject(self) -> list[Word]:
        return [] if self.verb is None else subject_of(self.line, self.verb)

    @property
    def counted(self) -> list[Word]:
        """The "calls" of "48 calls" and of "88% of calls"."""
        words = (word for word in terms_of(self.line) if word.place in self.line.units[self.place])
        return [word for word in words if word.token.is_noun and word.token.word not in UNITS]

    @property
    def period(self) -> str:
        place = self.cue.period
        return "" if place is None else self.line.periods[place].text

    @cached_property
    def labels(self) -> dict[Word, float]:
        """The chance that each noun or adjective nearby names what it measures, or for whom."""
        chances = self.line.marks.places_about(self.place)
        return {
            word: chances[word.place]
            for word in terms_of(self.line)
            if word.token.tag in NAMING_TAGS
        }


def tense_of(line: Line, verb: int) -> str:
    """The perfect counts as the past, and a verb with "to" or a modal as open."""
    sentence = line.sentence
    first = [*sentence.tree.dependents(verb, *AUXILIARIES), verb][0]
    is_perfect = first != verb and sentence.word(first) in ("has", "have")
    if sentence.tag(first) == "VBD" or is_perfect:
        return "past"
    is_ahead = any(sentence.word(at - 1) == "to" for at in sentence.tree.dependents(verb, "xcomp"))
    is_modal = sentence.tag(first) == "MD" and sentence.word(first) not in ("can", "could")
    return "open" if is_modal or is_ahead else "present"


def subject_head(line: Line, verb: int) -> Word | None:
    head = line.sentence.agrees_with(verb)
    return None if head is None else Word(line, head)


def antecedent(pronoun: Word) -> Word | None:
    """What a reader takes a pronoun for: the subject before it, if that agrees with it."""
    line: Line | None = pronoun.line
    end, is_plural = pronoun.place, pronoun.token.word in ("they", "their")
    while line:
        sentence = line.sentence
        nouns = [at for at in range(end) if is_a_referent(line, at)]
        agreeing = [at for at in nouns if sentence.is_plural(at) == is_plural] or nouns
        if agreeing:
            depths = {at: len(list(sentence.tree.lineage(at))) for at in agreeing}
            return Word(
                line,
                min(agreeing, key=lambda at: (sentence.relation(at) not in SUBJECTS, depths[at])),
            )
        line = line.previous
        end = len(line.clauses) if line else 0
    return None


def subject_of(line: Line, verb: int) -> list[Word]:
    """Its terms, with a pronoun resolved."""
    head = subject_head(line, verb)
    if head and head.token.word in PRONOUNS:
        head = antecedent(head)
    return phrase_of(head) if head else []


def phrase_of(head: Word) -> list[Word]:
    places = head.line.sentence.subtree(head.place)
    return [word for word in terms_of(head.line) if word.place in places]


@lru_cache(maxsize=256)
def terms_of(line: Line) -> list[Word]:
    """Its content words, without its figures and periods."""
    return [
        Word(line, place)
        for place, token in enumerate(line.sentence.tokens)
        if token.is_word
        and token.tag not in (TIME, NUMBER)
        and token.word not in FUNCTION_WORDS
        and (token.tag.startswith(CONTENT_TAGS) or (token.text.istitle() and place))
    ]


class Content:
    def __init__(self, text: str) -> None:
        self.text, self.lines = text, lines_of(text)
        self.digits = digits_in(text)
        self.terms = [word for line in self.lines for word in terms_of(line)]

    @cached_property
    def moves(self) -> dict[Line, list[Move]]:
        return {line: find_moves(line) for line in self.lines}

    @cached_property
    def figures(self) -> list[Told]:
        return [
            Told(line, cue, moves)
            for line, moves in self.moves.items()
            for cue in read_cues(line, moves)
            if line.figures[cue.place].text.lower() not in ("one", "none")  # more often pronouns
        ]

    @cached_property
    def roots(self) -> set[str]:
        """Of every word, those within periods and figures too."""
        return {root_of(fold(part)) for part in re.findall(r"\w+", self.text)}

    @cached_property
    def periods(self) -> dict[Word, frozenset[tuple[str, str]]]:
        """Each by its fields, so that "May 2024" holds "May"."""
        return {
            Word(line, place): frozenset(
                (field, span.of(mention.text).lower()[: 3 if field == "month" else None])
                for field, span in mention.fields.items()
            )
            for line in self.lines
            for place, mention in line.periods.items()
        }

    @cached_property
    def markers(self) -> Counter[str]:
        """Those that bound a figure are the figure's."""
        return Counter(kind for line in self.lines for _, kind in self.markers_in(line))

    @cached_property
    def implied(self) -> set[str]:
        found = (IMPLIED.find(line.sentence.words) for line in self.lines)
        return {kind for phrases in found for _, _, kinds in phrases for kind in kinds}

    def markers_in(self, line: Line) -> Iterator[tuple[range, str]]:
        words = line.sentence.words
        for places, kind in markers_among(line.sentence.tokens):
            bounds = (table.at(words, places.start) for table in (BOUNDS, HEDGES))
            if not any(bound and bound[0] in line.figures for bound in bounds):
                yield places, kind

    @cached_property
    def spans(self) -> set[str]:
        words = re.findall(r"\w+|-", self.text.lower())
        return {span for _, _, found in SPANS.find(words) for span in found}

    @cached_property
    def bases(self) -> set[str]:
        """Whether it looks back a year, or to the period before."""
        return {hint for line in self.lines for hint in line.all_hints & {"year_ago", "previous"}}

    @cached_property
    def verbs(self) -> list[Word]:
        """Those that head a finite clause."""
        return [
            Word(line, place)
            for line in self.lines
            for place in range(len(line.clauses))
            if line.sentence.relation(place) not in AUXILIARIES and line.sentence.has_a_tense(place)
        ]


@lru_cache(maxsize=128)
def content_of(text: str) -> Content:
    return Content(text)
