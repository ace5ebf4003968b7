"""Tell one sentence of an example, saving what can be saved before anything is cut."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field, replace

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.reader import Recap
from reteller.domains.basketball.rules import REGIONS, past_of
from reteller.domains.basketball.writing.omitting import with_spare
from reteller.domains.basketball.writing.plain_verbs import with_a_plain_verb
from reteller.domains.basketball.writing.proofreading import unclear_places
from reteller.domains.basketball.writing.substituting import substitute
from reteller.domains.game import team_of
from reteller.domains.game_queries import GameCast, Text, Town, Winner
from reteller.domains.marking import narrowed
from reteller.domains.mentions import TextForm
from reteller.domains.predicates import PredicateForm
from reteller.domains.telling import Fact, GameRealiser, Telling
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Span
from reteller.statements.claims import Claim, Fault, Passage
from reteller.statements.pruning import clauses_to_cut
from reteller.writing.draft import Draft, Piece
from reteller.writing.pieces import piece_for
from reteller.writing.realising import Given
from reteller.writing.repair.grammar import CONTRASTS, join_plainly
from reteller.writing.repair.joints import close_joints, finish_verbs, mend_slips
from reteller.writing.report import Unsupported

ARENA = Text(Winner(), "ARENA")
UNCLEAR = "what is left of it wouldn't be clear"


@dataclass(frozen=True)
class Brief:
    """What every sentence of one recap is told with."""

    given: Given = field(default_factory=Given)
    unsupported: Unsupported = "drop"


def tell(recap: Recap, line: Line, cast: GameCast, told: Set[Fact], brief: Brief) -> Telling:
    """`told` are the facts that the recap has already given."""
    unclear: list[Fault] = []
    while True:
        editor = _Editor(recap, line, cast, told, brief)
        passage = replace(line.passage, faults=[*line.passage.faults, *unclear])
        telling = editor.tell(passage, line.place)
        if not telling.draft or brief.unsupported != "drop":
            return telling
        if not (places := unclear_places(line, telling, editor.replaced)):
            finish_verbs(telling.draft, past_of)
            mend_slips(passage, telling.draft)
            close_joints(telling.draft)
            return telling
        doomed = {fault.clause for fault in unclear}
        clause = next((c for c in line.clauses[places[0]].lineage() if c not in doomed), None)
        if not clause:  # the user's own words hold it
            return telling
        unclear.append(Fault(line.sentence.span_of(clause.places), clause, UNCLEAR))


class _Editor(GameRealiser):
    def __init__(
        self, recap: Recap, line: Line, cast: GameCast, told: Set[Fact], brief: Brief
    ) -> None:
        super().__init__(recap.reading, cast, told, brief.given, brief.unsupported)
        self.line = line
        self.replaced: list[Span] = []

    def mend(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        line = self.line
        for place, word in line.rewordings.items():
            draft.reword(place, word)
        faults = super().mend(passage, draft, faults)
        faults = [f for f in faults if not substitute(line, draft, f, self.cast, self.told)]
        if self.unsupported == "drop":
            faults = [f for f in faults if not self._is_relocated(draft, f)]
        faults = [with_spare(line, draft, fault) for fault in faults]
        if self.unsupported in ("mark", "keep"):
            return narrowed(passage, draft, faults)
        if self.unsupported == "gap":
            return faults
        faults = [fault for fault in faults if not self._is_renamed(draft, fault)]
        faults = [fault for fault in faults if not self._is_unheld(draft, fault)]
        faults = self._with_plain_verbs(draft, [*faults, *_spoilt(line, draft, faults)])
        faults = self._with_dependants(passage, draft, faults)
        self._settle_links(draft, faults)
        return faults

    def _with_plain_verbs(self, draft: Draft, faults: list[Fault]) -> list[Fault]:
        for clause in self.line.sentence.root.walk():
            is_doomed = any(fault.clause is clause and not fault.spare for fault in faults)
            if is_doomed and (span := with_a_plain_verb(self.line, draft, clause, faults)):
                inside = [f for f in faults if f.span.overlaps(span) and f.span.end <= span.end]
                self.replaced.append(span)
                self.leave_out(span, inside[0].reason if inside else "")
                faults = [fault for fault in faults if fault not in inside]
        return faults

    def _settle_links(self, draft: Draft, faults: list[Fault]) -> None:
        """ "but" stays between what favours one side and what doesn't.

        Elsewhere it is "and", as "since" always is.
        """
        line, sentence = self.line, self.line.sentence
        cuts = clauses_to_cut(line.passage, [f for f in faults if not f.spare], _made(draft))
        gone = [*(sentence.span_of(cut.places) for cut in cuts), *(f.span for f in faults)]
        favoured = [
            (claim.span, team is self.cast.game.teams[claim.form.is_adverse])
            for claim in _made(draft)
            if isinstance(claim.form, PredicateForm) and not any(map(claim.span.overlaps, gone))
            if draft.text_at(sentence.place_of(claim.span.start)) == claim.span.of(self.prose)
            for role in list(claim.query.roles())[:1]
            if (team := team_of(self.cast.entity(role)))
        ]

        def is_borne_out(place: int) -> bool:
            token = sentence.tokens[place]
            before = [side for span, side in favoured if span < token.span][-1:]
            after = [side for span, side in favoured if span > token.span][:1]
            is_a_contrast = token.word in CONTRASTS and len({*before, *after}) == 2
            return is_a_contrast or place >= line.clauses[place].start

        join_plainly(draft, is_borne_out)

    def _is_relocated(self, draft: Draft, fault: Fault) -> bool:
        """ "at the Harbor Dome" becomes "in Mesa" where the table names no arena."""
        line, sentence = self.line, self.line.sentence
        claim = next((own for own in line.passage.claims if own.span == fault.span), None)
        if not claim or claim.query != ARENA or line.has("sides", range(len(line.clauses))):
            return False
        place = sentence.place_of(fault.span.start)
        link = place - 1 - (sentence.word(place - 1) == "the")
        town = replace(claim, query=Town(), form=TextForm("Mesa", REGIONS))
        value = town.query.evaluate(self.cast)
        wording = value and town.form.print(value.content)
        if not value or not wording or sentence.word(link) != "at":
            return False
        if any(piece.text == wording.text for piece in draft.pieces):
            return False
        draft.overwrite(Piece(sentence.span_of(range(link, place)), "in"))
        draft.overwrite(piece_for(town, self.cast, value, wording))
        self.leave_out(fault.span, fault.reason)
        return True

    def _is_renamed(self, draft: Draft, fault: Fault) -> bool:
        """ "a 9-point, 11-rebound double-double" is still a performance."""
        sentence, places = self.line.sentence, self.line.sentence.places_of(fault.span)
        is_described = (
            places.start - 3 in self.line.figures and sentence.word(places.start - 2) == "-"
        )
        is_the_noun = sentence.tag(places.start - 1) == "NN" and sentence.tag(places.stop) != "NN"
        is_renamed = is_described and is_the_noun and not fault.spare and len(places) <= 3
        is_a_players = is_described and not self.line.figures[places.start - 3].owner.is_team
        if is_renamed and is_a_players and sentence.tag(places[-1]) in ("NN", "JJ"):
            draft.overwrite(Piece(fault.span, "performance"))
            return True
        return False

    def _is_unheld(self, draft: Draft, fault: Fault) -> bool:
        """ "while holding Mesa to 52 percent" becomes "while Mesa shot 52 percent"."""
        line, sentence = self.line, self.line.sentence
        verb = sentence.place_of(fault.span.start)
        team = verb + 1 + (sentence.word(verb + 1) == "the")
        rate = next((line.figures[i] for i in (team + 2, team + 3) if i in line.figures), None)
        is_held = line.has("holding", [verb]) and sentence.word(team + 1) == "to"
        if not is_held or team not in line.names or not rate or "_PCT" not in rate.statistic:
            return False
        if not {"their", "its"}.isdisjoint(sentence.words[team : line.reach(verb).stop]):
            return False  # "in their victory" would be the other team's
        subject = sentence.subject(line.clauses[verb])
        if sentence.word(verb - 1) == "while":
            start = verb
        elif subject.stop == verb and len(line.clauses[subject.start].series(Kind.PREDICATE)) == 1:
            start = subject.start
        else:
            return False
        draft.overwrite(
            Piece(Span(sentence.tokens[start].span.start, sentence.tokens[verb + 1].span.start), "")
        )
        draft.reword(team + 1, "shot")
        for place in range(team + 3, team + 7):
            if sentence.word(place) == "shooting":
                draft.delete(place)
        self.leave_out(fault.span, fault.reason)
        return True

    def _with_dependants(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        """A figure goes when the words that say what it counts do: "from deep", "at halftime"."""
        while True:
            made = _made(draft)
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
            lost = lost or self._orphans(made, gone) or self._openers(cuts, gone)
            if not lost:
                return faults
            faults = [*faults, *(with_spare(self.line, draft, fault) for fault in lost)]

    def _openers(self, cuts: Iterable[Clause], gone: list[Span]) -> list[Fault]:
        """ "For the Owls," belongs to the first clause."""
        sentence = self.line.sentence
        if not any(clause in cuts for clause in sentence.root.series(Kind.CLAUSE)[:1]):
            return []
        needed = [words for _, words in self.line.needs]
        return [
            Fault(span, opener, "the clause that it opened was left out")
            for opener in sentence.root.series(Kind.OPENER)
            if not any(map((span := sentence.span_of(opener.places)).overlaps, [*gone, *needed]))
        ]

    def _orphans(self, made: list[Claim], gone: list[Span]) -> list[Fault]:
        """And "At halftime," goes with the last figure that it spoke of."""
        needs, sentence = self.line.needs, self.line.sentence
        wanted = [w for c, w in needs if c in made and not any(map(c.span.overlaps, gone))]
        figures = [sentence.tokens[place].span for place in self.line.figures]
        return [
            Fault(words, sentence.clause_at(words), "the figure that it spoke of was left out")
            for _, words in needs
            if words not in wanted and words not in figures and not any(map(words.overlaps, gone))
            if sentence.clause_at(words).kind in (Kind.OPENER, Kind.PHRASE)
            if not self.line.passage.is_backed(sentence.clause_at(words))
        ]


def _made(draft: Draft) -> list[Claim]:
    return [piece.claim for piece in draft.pieces if piece.claim]


def _spoilt(line: Line, draft: Draft, faults: list[Fault]) -> Iterator[Fault]:
    """Parts that can't be trusted to read well once a word of theirs is gone, or that never did."""
    sentence = line.sentence
    for fault in (fault for fault in faults if not fault.spare):
        predicate, parent = fault.clause.around(Kind.PREDICATE), fault.clause.parent
        has_figures = any(
            place in line.figures and draft.piece_at(place) for place in predicate.places
        )
        # "struggled" says more than "struggled at the rim" did.
        narrows = sentence.word(fault.clause.start) not in ("for", "with", "on", "to")
        is_a_phrase = fault.clause.kind in (Kind.PHRASE, Kind.ITEM)
        if fault.clause.kind is Kind.ITEM and parent and parent.kind is Kind.CLAUSE:
            yield fault._replace(clause=parent)  # one of several subjects
        elif predicate.kind is Kind.PREDICATE and is_a_phrase and not has_figures and narrows:
            yield fault._replace(clause=predicate)
    for place, told in line.figures.items():
        lacks_possessive = place - 1 in line.names and line.clauses[place].kind is Kind.CLAUSE
        if lacks_possessive and not told.owner.is_team:
            span = sentence.tokens[place].span
            yield Fault(span, line.clauses[place], "the example has a slip here")
