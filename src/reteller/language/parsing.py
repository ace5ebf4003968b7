"""Build a sentence's tree of clauses from its parts of speech and connectives.

The parse is shallow on purpose. Where it can't tell whether a part stands free, it leaves the
part inside its host: then a cut takes too much, but doesn't leave a broken sentence.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from reteller.language.clauses import Clause, Kind, Sentence
from reteller.language.phrases import add_asides, add_phrases
from reteller.language.segments import Segment, split_segments
from reteller.language.tokens import NUMBER, TIME, Token

BY_CONNECTIVE = {"causing": Kind.CAUSE, "comparing": Kind.COMPARISON, "adding": Kind.ADDITION}
LEANING = ("relative", "subordinating", "causing")
CLOSING = frozenset(".!?:\"'”’")


def parse(tokens: list[Token]) -> Sentence:
    end = len(tokens)
    while end > 1 and tokens[end - 1].text in CLOSING:
        end -= 1
    sentence = Sentence(tokens, Clause(Kind.SENTENCE, 0, 0, len(tokens)))
    if segments := split_segments(tokens[:end]):
        _Parser(sentence, segments).run()
        add_asides(sentence)
        add_phrases(sentence)
    return sentence


class _Parser:
    def __init__(self, sentence: Sentence, segments: list[Segment]) -> None:
        self.sentence = sentence
        self.rest = segments
        self.tip = sentence.root  # where the next words go if they start nothing new

    def run(self) -> None:
        while self._opener():
            pass
        self._clause(self.sentence.root, Kind.CLAUSE, self._main() or 0)
        while self.rest:
            if self._in_cause() and not self._resumes(self.rest[0]):
                self.tip.reach(self.rest.pop(0).end)
            else:
                self._after_verb()

    def _main(self) -> int | None:
        """Which of the remaining segments holds the main verb."""
        verbs = [i for i, segment in enumerate(self.rest) if segment.verb is not None]
        for index in verbs:
            segment = self.rest[index]
            fronted = index == 0 and segment.connective not in ("", "and", "but", "yet", "so")
            leans = fronted or (segment.sort in LEANING)
            if not leans and not (index and self.rest[0].connective and not self._paused(index)):
                return index
        return verbs[0] if verbs else None

    def _paused(self, index: int) -> bool:
        return any(segment.pause for segment in self.rest[1 : index + 1])

    def _opener(self) -> bool:
        main, first = self._main(), self.rest[0]
        is_joined = first.sort in ("", "coordinating") and first.connective in ("", "and", "but")
        opens = first.opening.tag in ("IN", "TO", "VBG", "VBN", "RB", "WRB", TIME)
        if not main or (is_joined and not opens) or self.rest[main].sort in LEANING:
            return False
        after = range(1, main + 1)
        close = next((i for i in after if self.rest[i].pause and not self.rest[i].is_time), None)
        if close is None or (close == main and not self.rest[main].has_subject):
            return False
        kind = Kind.CAUSE if first.sort == "causing" else Kind.OPENER
        self.sentence.root.add(kind, first.lead, first.lead, self.rest[close].lead, closed=True)
        del self.rest[:close]
        self.rest[0].lead += 1
        return True

    def _clause(self, parent: Clause, kind: Kind, main: int) -> None:
        """Take segments up to and including `main`, which holds the verb."""
        *before, last = segments = self.rest[: main + 1]
        del self.rest[: main + 1]
        clause = parent.add(kind, segments[0].lead, segments[0].start, last.end)
        verb = last.start if last.verb is None else last.verb
        while verb > last.start and self.sentence.tag(verb - 1) == "RB":
            verb -= 1
        interruption = next((segment for segment in segments[1:-1] if segment.pause), None)
        if interruption and verb == last.start and last.pause and not last.connective:
            clause.add(Kind.ASIDE, interruption.lead, interruption.start, last.lead, closed=True)
        elif before and last.connective == "and":
            self._subject_list(clause, segments, verb)
        self.tip = clause.add(Kind.PREDICATE, verb, verb, last.end)

    def _subject_list(self, clause: Clause, segments: Sequence[Segment], verb: int) -> None:
        members = [(s.lead, s.start, min(s.end, verb)) for s in segments]
        members[0] = (members[0][1], *members[0][1:])
        names = (range(start, end) for _, start, end in members)
        if all(
            name and all(self.sentence.tag(i).startswith("NNP") for i in name) for name in names
        ):
            for member in members:
                clause.add(Kind.ITEM, *member)

    def _in_cause(self) -> bool:
        return self.tip.kind is Kind.CAUSE

    def _resumes(self, segment: Segment) -> bool:
        """A cause runs to the end of its sentence, unless the report of figures picks up again."""
        if segment.pause == ";" or (segment.sort == "comparing" and segment.pause):
            return True
        if segment.sort == "coordinating":
            return segment.has_figure and self._verb_of(segment) is not None
        return bool(segment.pause) and self._is_when(segment)

    @staticmethod
    def _is_when(segment: Segment) -> bool:
        return segment.opening.tag == "IN" and list(segment.body.values())[-1].tag == TIME

    def _verb_of(self, segment: Segment) -> int | None:
        """After "and", a participle is a past tense that the tagger took for one."""
        if segment.sort == "coordinating" and segment.opening.tag == "VBN" and segment.has_figure:
            return segment.start
        return segment.verb

    def _after_verb(self) -> None:
        segment = self.rest[0]
        predicate = self.tip.around(Kind.PREDICATE)
        if segment.sort not in BY_CONNECTIVE and (main := self._new_clause()) is not None:
            stands = segment.sort in ("", "coordinating") or (
                segment.connective == "as" and segment.pause
            )
            if stands:
                self._clause(self.sentence.root, Kind.CLAUSE, main)
            else:
                self._clause(self._host(segment), Kind.DEPENDENT, main)
            return
        del self.rest[0]
        places = (segment.lead, segment.start, segment.end)
        if segment.sort in BY_CONNECTIVE:
            self.tip = self._host(segment).add(BY_CONNECTIVE[segment.sort], *places)
        elif holder := self._holder_of(segment):
            self.tip = holder.add(Kind.PREDICATE, *places)
        elif segment.opening.tag == "VBG":
            participle = predicate.add(Kind.PARTICIPLE, *places)
            self.tip = participle.add(Kind.PREDICATE, segment.start, segment.start, segment.end)
        elif segment.connective in ("after", "before", "when", "while"):
            self.tip = predicate.add(Kind.DEPENDENT, *places)
        else:
            self._verbless(segment)

    def _new_clause(self) -> int | None:
        """If a clause starts here, how many segments on its verb is: "while A and B added 5"."""
        first = self.rest[0]
        if first.has_subject or (first.sort == "relative" and first.verb is not None):
            return None if first.opening.tag == "VBG" and not first.connective else 0
        introduced = first.pause == ";" or (
            first.connective and (first.pause or first.connective != "and")
        )
        if not introduced or first.verb is not None or first.opening.tag.startswith("VB"):
            return None
        subject = list(takewhile(lambda s: s.verb is None and not s.has_figure, self.rest))
        if not subject or len(subject) == len(self.rest):
            return None
        last = self.rest[len(subject)]
        continues = (last.connective == "and" and last.has_subject) or not last.connective
        return len(subject) if last.verb is not None and continues else None

    def _holder_of(self, segment: Segment) -> Clause | None:
        """The clause to which a segment that starts with a verb adds a predicate."""
        if self._verb_of(segment) is not None:
            holder = self.tip.around(Kind.CLAUSE, Kind.DEPENDENT)
            # "scored 9, which led the team, and added": the second comma closes the first.
            is_closed = (
                self.sentence.words[holder.lead : holder.start] == [",", "which"]
                and len(holder.series(Kind.PREDICATE)) == 1
                and segment.pause
                and segment.connective
            )
            return holder.around(Kind.CLAUSE) if is_closed else holder
        holder = self.tip.around(Kind.PARTICIPLE)
        joined = segment.opening.tag == "VBG" and segment.connective == "and"
        return holder if joined and holder.kind is Kind.PARTICIPLE else None

    def _host(self, segment: Segment) -> Clause:
        """What a part hangs on: the words just before it, or the whole predicate."""
        free = segment.sort in ("causing", "comparing") or self._is_when(segment)
        if self.tip.kind is Kind.CAUSE or (free and (segment.pause or segment.sort == "causing")):
            return self.tip.around(Kind.PREDICATE)
        return self.tip.parent if self.tip.kind is Kind.ITEM and self.tip.parent else self.tip

    def _verbless(self, segment: Segment) -> None:
        places = (segment.lead, segment.start, segment.end)
        counted = segment.has_figure or segment.opening.word in ("a", "an")
        following = takewhile(lambda s: s.is_nominal, [segment, *self.rest])
        opening = self.sentence.words[segment.start : segment.start + 2]
        is_a_move = opening[0] in ("up", "down") or (opening[-1] == "than" and not counted)
        listed = not is_a_move and any(s.connective == "and" for s in following)
        if listed and counted and not segment.opening.is_noun and (host := self._list_host()):
            self.tip = host.add(Kind.ITEM, *places)
        elif segment.is_time or (not counted and (listed or not segment.pause)):
            self.tip.reach(segment.end)
        else:
            gapped = segment.has_figure and (listed or segment.connective == "and")
            host = self.tip.around(Kind.PREDICATE) if gapped else self._host(segment)
            self.tip = host.add(Kind.ADDITION, *places)

    def _list_host(self) -> Clause | None:
        """The clause whose list goes on here. If the list is new, its first item is marked off."""
        tip = self.tip
        if tip.kind is Kind.ITEM:
            return tip.parent
        own = [i for i in tip.own_places if i >= tip.start]
        depths = _bracket_depths(self.sentence, own)
        counts = [
            i
            for i, depth in zip(own, depths, strict=True)
            if not depth
            and (self.sentence.tag(i) == NUMBER or self.sentence.word(i) in ("a", "an"))
        ]
        if not counts or tip.children:
            return None
        start = counts[-1]
        while start > tip.start and self._continues_noun_phrase(start - 1):
            start -= 1
        tip.add(Kind.ITEM, start, start, tip.end)
        return tip

    def _continues_noun_phrase(self, place: int) -> bool:
        word, tag = self.sentence.word, self.sentence.tag(place)
        return "-" in (word(place), word(place + 1)) or tag in ("DT", "JJ", "RB", "PRP$")


def _bracket_depths(sentence: Sentence, places: Sequence[int]) -> list[int]:
    depths, depth = [], 0
    for place in places:
        depth += {"(": 1, ")": -1}.get(sentence.word(place), 0)
        depths.append(depth)
    return depths
