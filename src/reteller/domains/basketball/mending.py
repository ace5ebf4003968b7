"""Realise one sentence of a recap, saving what can be saved before anything is cut."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.domains.basketball.facts import Fact, Ledger, facts_of
from reteller.domains.basketball.game import Player
from reteller.domains.basketball.lexicon import CONTRASTS
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.reader import Recap
from reteller.domains.basketball.shortening import shorten
from reteller.domains.basketball.sparing import spare_places
from reteller.language.clauses import Kind
from reteller.language.spans import Span
from reteller.query.cast import Cast
from reteller.statements.claims import Claim, Fault, Passage
from reteller.statements.pruning import clauses_to_cut
from reteller.writing.draft import Draft, Piece
from reteller.writing.realising import Given, Realiser
from reteller.writing.report import Unsupported


class LineRealiser(Realiser):
    def __init__(
        self,
        recap: Recap,
        line: Line,
        cast: Cast,
        told: Ledger,
        given: Given,
        unsupported: Unsupported,
    ) -> None:
        super().__init__(recap.reading, cast, given, unsupported)
        self.line, self.told = line, told
        self.replaced: list[Span] = []

    def mend(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        faults = [self._with_spare(draft, fault) for fault in [*faults, *self._repeats(draft)]]
        if self.unsupported != "drop":
            return faults
        faults = [self._relinked(f) for f in faults if not self._is_renamed(draft, f)]
        for clause in passage.sentence.root.walk():
            is_doomed = any(fault.clause is clause and not fault.spare for fault in faults)
            if (
                is_doomed
                and clause.kind in (Kind.CLAUSE, Kind.PREDICATE)
                and (span := shorten(self.line, draft, clause, faults))
            ):
                inside = [
                    fault
                    for fault in faults
                    if span.holds(fault.span)
                    or (fault.span.overlaps(span) and fault.span.end <= span.end)
                ]
                self.replaced.append(span)
                self.leave_out(span, inside[0].reason if inside else "")
                faults = [fault for fault in faults if fault not in inside]
        for place, word in enumerate(passage.sentence.words):
            is_a_connective = place < self.line.clauses[place].start and not draft.piece_at(place)
            if is_a_connective and word in CONTRASTS:  # the contrast was the old game's
                draft.reword(place, "and")
        return self._with_dependants(passage, draft, [*faults, *_spoilt(self.line, draft, faults)])

    def _repeats(self, draft: Draft) -> list[Fault]:
        faults, told = [], set(self.told)
        for piece in sorted(draft.pieces, key=lambda piece: piece.span):
            facts = facts_of(piece, self.line, self.cast)[:1]
            if piece.claim and facts and told.issuperset(facts) and self._is_news_once(facts[0]):
                faults.append(
                    Fault(piece.span, piece.claim.clause, "the report has already said this")
                )
            elif piece.claim and piece.claim.clause.kind is Kind.ITEM and self._is_dull(facts):
                faults.append(Fault(piece.span, piece.claim.clause, "the new figure is no news"))
            told.update(facts)
        return faults

    def _is_dull(self, facts: list[Fact]) -> bool:
        return self.unsupported == "drop" and not self.told.dull.isdisjoint(facts)

    def _is_news_once(self, fact: Fact) -> bool:
        """A recap comes back to the score and the records, and a sentence to its own figures."""
        owner, name = fact
        is_a_refrain = name in ("WINS", "LOSSES") or name.startswith(("PTS", "HALF", "THROUGH"))
        return isinstance(owner, Player) or (fact in self.told and not is_a_refrain)

    def _with_spare(self, draft: Draft, fault: Fault) -> Fault:
        sentence, places = self.line.sentence, spare_places(self.line, fault)
        if not places:
            return fault
        touched = [
            c.span for c in self.line.passage.claims if c.span.overlaps(sentence.span_of(places))
        ]
        if not all(map(sentence.span_of(places).holds, touched)):
            return fault
        clause = self.line.clauses[places[0]]
        if places.start <= clause.start and places.stop >= clause.end:
            return fault._replace(clause=clause)
        return fault._replace(span=sentence.span_of(places), spare=sentence.gap(places))

    def _relinked(self, fault: Fault) -> Fault:
        """ "came off the bench to provide 18" keeps its figures with a plain "with"."""
        sentence, phrase = self.line.sentence, fault.clause.around(Kind.PHRASE)
        figure = next((place for place in phrase.places if place in self.line.figures), 0)
        is_a_purpose = phrase.kind is Kind.PHRASE and sentence.tag(phrase.start + 1) == "VB"
        if fault.spare or not is_a_purpose or figure < sentence.places_of(fault.span).stop:
            return fault
        return fault._replace(spare=sentence.span_of(range(phrase.start, figure)), instead="with")

    def _is_renamed(self, draft: Draft, fault: Fault) -> bool:
        """ "a 9-point, 11-rebound double-double" is still a performance."""
        sentence, places = self.line.sentence, self.line.sentence.places_of(fault.span)
        is_described = (
            places.start - 3 in self.line.figures and sentence.word(places.start - 2) == "-"
        )
        is_the_noun = sentence.tag(places.start - 1) == "NN" and not sentence.tag(
            places.stop
        ).startswith("NN")
        is_renamed = is_described and is_the_noun and not fault.spare and len(places) <= 3
        if is_renamed and sentence.tag(places[-1]) in ("NN", "JJ"):
            draft.overwrite(Piece(fault.span, "performance"))
            return True
        return False

    def _with_dependants(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        """A figure goes when the words that say what it counts do: "from deep", "at halftime"."""
        while True:
            made = [piece.claim for piece in draft.pieces if piece.claim]
            cuts = clauses_to_cut(passage, [fault for fault in faults if not fault.spare], made)
            gone: list[Span] = [passage.sentence.span_of(cut.places) for cut in cuts]
            gone += [*self.replaced, *(fault.span for fault in faults if fault.spare)]
            lost = [
                Fault(claim.span, claim.clause, "the words that explain it were left out")
                for claim, words in self.line.needs
                if claim in made
                and any(map(words.overlaps, gone))
                and not any(map(claim.span.overlaps, gone))
            ]
            lost = lost or self._orphans(made, gone)
            if not lost:
                return faults
            faults = [*faults, *(self._with_spare(draft, fault) for fault in lost)]

    def _orphans(self, made: list[Claim], gone: list[Span]) -> list[Fault]:
        """And "At halftime," goes with the last figure that it spoke of."""
        needs, sentence = self.line.needs, self.line.sentence
        wanted = [w for c, w in needs if c in made and not any(map(c.span.overlaps, gone))]
        return [
            Fault(words, opener, "the figure that it spoke of was left out")
            for _, words in needs
            if (opener := sentence.clause_at(words).around(Kind.OPENER)).parent
            and words not in wanted
            and not any(map(words.overlaps, gone))
        ]


def _spoilt(line: Line, draft: Draft, faults: list[Fault]) -> Iterator[Fault]:
    """Parts that can't be trusted to read well once a word of theirs is gone, or that never did."""
    sentence = line.sentence
    for fault in faults:
        predicate, parent = fault.clause.around(Kind.PREDICATE), fault.clause.parent
        has_figures = any(
            place in line.figures and draft.piece_at(place) for place in predicate.places
        )
        if fault.clause.kind is Kind.ITEM and parent and parent.kind is Kind.CLAUSE:
            yield fault._replace(clause=parent, spare=None)  # one of several subjects
        elif (
            predicate.kind is Kind.PREDICATE
            and not has_figures
            and not _is_a_time_or_place(line, fault)
        ):
            yield fault._replace(clause=predicate, spare=None)
    for place, told in line.figures.items():
        lacks_possessive = place - 1 in line.names and line.clauses[place].kind is Kind.CLAUSE
        if lacks_possessive and not told.owner.is_team:
            yield Fault(
                sentence.tokens[place].span, line.clauses[place], "the example has a slip here"
            )


def _is_a_time_or_place(line: Line, fault: Fault) -> bool:
    first = line.sentence.place_of(fault.span.start)
    return bool(fault.spare) and (
        line.sentence.word(first) == "at" or line.sentence.word(first - 1).endswith("day")
    )
