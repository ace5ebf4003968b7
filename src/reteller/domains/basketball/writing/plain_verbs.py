"""Save a clause's figures by giving them a plainer verb.

"Voss kept up her hot streak, scoring 20" becomes "Voss scored 20", and "The third quarter was
key, with Mesa outscoring Harbor 30-21" becomes "Mesa outscored Harbor 30-21".
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.rules import NEGATIONS, PLAIN, REPORTING, past_of
from reteller.domains.game import WINNER
from reteller.domains.game_queries import Who
from reteller.domains.mentions import MentionForm, Style
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Span
from reteller.statements.claims import Claim, Fault
from reteller.writing.draft import Draft, Piece
from reteller.writing.repair.joints import put_in_the_past

PAUSES = (",", "and", "but", "as")
SECOND_VERBS = (("to", "VB"), ("by", "VBG"))
OF_A_THING = ("was", "included", "featured")  # "her line was", "her night included"


def with_a_plain_verb(
    line: Line, draft: Draft, clause: Clause, faults: Sequence[Fault]
) -> Span | None:
    """Rewords a clause or a predicate that would be cut, and returns the span that was replaced."""
    if clause.kind not in (Kind.CLAUSE, Kind.PREDICATE):
        return None
    holder = clause if clause.kind is Kind.CLAUSE else clause.parent
    made = [piece.span for piece in draft.pieces if piece.claim and piece.claim.is_substantive]
    spans = {place: line.sentence.tokens[place].span for place in sorted(line.figures)}
    figures = [
        i for i, span in spans.items() if i in clause.places and any(m.holds(span) for m in made)
    ]
    if not holder or not figures or holder.kind is Kind.PARTICIPLE:
        return None
    if _is_denied(line, figures[0]):
        return None
    doomed = [
        fault.span for fault in faults if fault.clause in (clause, holder) and not fault.spare
    ]
    rewording = _Rewording(line, draft, clause, holder, doomed)
    if promoted := rewording.by_its_dependent(figures[0]):
        return promoted
    owner = line.figures[figures[0]].owner
    if owner.is_team:
        return (
            rewording.for_a_win(figures)
            or rewording.for_a_team(figures[0])
            or rewording.by_its_second_verb(figures[0])
        )
    if owner not in line.among(range(figures[0])):
        return None
    is_alone = all(line.figures[place].owner is owner for place in figures)
    return rewording.for_a_player(figures[0], owner) if is_alone else None


def _is_denied(line: Line, figure: int) -> bool:
    """ "with no one playing over 30 minutes" gives nobody's minutes."""
    before = takewhile(lambda word: word not in PAUSES, line.sentence.words[:figure][::-1])
    return not NEGATIONS.isdisjoint(before)


class _Rewording:
    def __init__(
        self, line: Line, draft: Draft, clause: Clause, holder: Clause, doomed: list[Span]
    ) -> None:
        self.line, self.sentence, self.draft = line, line.sentence, draft
        self.clause, self.holder, self.doomed = clause, holder, doomed
        self.is_whole = holder.kind is Kind.CLAUSE and clause in (
            holder,
            *holder.series(Kind.PREDICATE)[:1],
        )

    def for_a_player(self, figure: int, owner: Persona) -> Span | None:
        line, sentence, clause = self.line, self.sentence, self.clause
        verb = self._verb_before(figure)
        subject = range(self.holder.start, clause.start)
        if verb is None or any(
            i in line.figures and not line.figures[i].owner.is_team
            for i in subject
            if self.is_whole
        ):
            return None
        is_relative = self.is_whole and "who" in sentence.words[subject.start : subject.stop]
        if (
            clause is not self.holder
            and line.subject(clause.start) == [owner]
            and not is_relative
            and not any(sentence.tag(i) in ("POS", "PRP$") for i in sentence.subject(clause)[:2])
        ):
            return self._replace(clause.start, verb, self._plain_past(verb))
        if (
            not self.is_whole
            or self.holder.start == verb
            or not self._covers(self.holder.start, verb)
        ):
            return None
        first = sentence.tokens[self.holder.start].span
        form = MentionForm("He", Style.FULL)
        name = Claim(first, Who(owner.role), form, self.holder, is_substantive=False)
        self.doomed = []
        gap = " " * (first.end == sentence.tokens[self.holder.start + 1].span.start)
        past = self._any_verb(verb) if sentence.word(verb) in OF_A_THING else self._plain_past(verb)
        replaced = self._replace(self.holder.start + 1, verb, gap + past)
        self.draft.overwrite(Piece(first, form.said, name, "true"))
        return first.through(replaced or first)

    def by_its_dependent(self, figure: int) -> Span | None:
        """ "Mesa set a record as they routed Harbor" becomes "Mesa routed Harbor"."""
        own = self.line.clauses[figure].around(Kind.DEPENDENT)
        is_plain = own.parent and self.sentence.word(own.start - 1) == "as" and own.subject
        if not is_plain or not self.is_whole or own.lead < self.clause.start:
            return None
        if (
            self.line.subject(figure) == self.line.subject(self.clause.start)
            and self.clause is not self.holder
        ):
            return self._replace(self.clause.start, own.subject[-1], "")
        if any(at < own.lead for at in self.line.figures if at >= self.holder.start):
            return None
        self.doomed = [
            span for span in self.doomed if span.start < self.sentence.tokens[own.lead].span.start
        ]
        return self._replace(self.holder.start, own.start - 1, "")

    def for_a_win(self, figures: list[int]) -> Span | None:
        """ "booked their place with an 84-77 win over" becomes "earned an 84-77 win over"."""
        line, sentence, clause = self.line, self.sentence, self.clause
        score = next((i for i in figures if line.figures[i].statistic == "PTS"), None)
        if score is None or clause is self.holder or line.subject(score) != [line.team(WINNER)]:
            return None
        link = next(
            (i for i in range(score - 1, score - 7, -1) if sentence.word(i) == "with"), None
        )
        is_a_win = not {"win", "victory"}.isdisjoint(sentence.words[score + 3 : score + 6])
        if not link or not is_a_win or sentence.word(link + 1) not in ("a", "an"):
            return None
        return self._replace(clause.start, link, "earned")

    def for_a_team(self, figure: int) -> Span | None:
        line, sentence, clause = self.line, self.sentence, self.clause
        participles = (i for i in range(figure, clause.start, -1) if sentence.tag(i) == "VBG")
        verb = next(
            (i for i in participles if sentence.word(i - 1) == "," or i - 1 in line.people), None
        )
        if verb is None or not (sentence.word(verb) in PLAIN or self._is_made(verb)):
            return None
        if sentence.word(verb) == "including":
            return None
        if sentence.word(verb - 1) == ",":
            subject = line.subject(clause.start)
            has_a_team = clause is not self.holder and len(subject) == 1 and subject[0].is_team
            return self._replace(clause.start, verb - 1, "", then=verb) if has_a_team else None
        start = verb - 2 - (sentence.word(verb - 2) == "the")
        if (
            sentence.word(start) != "with"
            or not self.is_whole
            or "and" in sentence.words[figure : clause.end]
        ):
            return None
        return self._replace(self.holder.start, start, "", then=verb)

    def by_its_second_verb(self, figure: int) -> Span | None:
        """ "dug deep to beat Harbor" and "woke up by outscoring Harbor" keep their second verb."""
        sentence, clause = self.sentence, self.clause
        subject = self.line.subject(clause.start)
        if clause is self.holder or len(subject) != 1 or not subject[0].is_team:
            return None
        for verb in range(clause.start + 2, figure):
            is_linked = (sentence.word(verb - 1), sentence.tag(verb)) in SECOND_VERBS
            is_theirs = is_linked and self._is_made(verb) and self.line.subject(verb) == subject
            if is_theirs and (span := self._replace(clause.start, verb - 1, "")):
                put_in_the_past(self.draft, verb, past_of)
                return span
        return None

    def _is_made(self, place: int) -> bool:
        piece = self.draft.piece_at(place)
        return bool(piece and piece.claim)

    def _covers(self, start: int, last: int) -> bool:
        span = self.sentence.span_of(range(start, last + 1))
        return all(span.start <= fault.start and fault.end <= span.end for fault in self.doomed)

    def _replace(self, start: int, last: int, text: str, then: int | None = None) -> Span | None:
        """`then` is a participle that stays, and becomes the verb."""
        sentence, draft = self.sentence, self.draft
        if not self._covers(start, last):
            return None
        span = sentence.span_of(range(start, last + 1))
        draft.overwrite(
            Piece(span if text else Span(span.start, sentence.tokens[last + 1].span.start), text)
        )
        verb = last if then is None else then
        holder = self.line.clauses[verb].parent
        siblings = (
            holder.series(Kind.PREDICATE) if holder and holder.kind is Kind.PARTICIPLE else []
        )
        for place in {
            *([] if then is None else [then]),
            *(s.start for s in siblings if s.start > verb),
        }:
            if sentence.tag(place) == "VBG":
                put_in_the_past(draft, place, past_of)
        return span

    def _verb_before(self, figure: int) -> int | None:
        """The verb, or the "with", that leads straight into a figure."""
        sentence, place = self.sentence, figure - 1
        while place > self.clause.start and not self._leads(place):
            if place in self.line.people or sentence.word(place) in (",", "and", "("):
                return None
            place -= 1
        if place < self.clause.start:  # the figure opens the clause
            return None
        is_listed = sentence.tag(figure + 1).startswith("NN")
        is_described = sentence.word(figure + 1) == "-" and sentence.word(place + 1) in ("a", "an")
        if sentence.word(place) in ("with", "of", "into", ":"):
            return place if is_listed or is_described else None
        is_a_verb = sentence.tag(place).startswith("VB") and figure - place <= 7
        is_direct = place + 1 == figure and is_listed
        return (
            place
            if is_a_verb and (sentence.word(place) in PLAIN or is_direct or self._is_poured(place))
            else None
        )

    def _leads(self, place: int) -> bool:
        word, before = self.sentence.word(place), self.sentence.word(place - 1)
        is_a_link = word in ("with", "into", ":") or (
            word == "of" and before not in ("high", "total", "pair")
        )
        return is_a_link or (
            self.sentence.tag(place).startswith("VB")
            and before != "-"
            and self.sentence.tag(place - 1) != "DT"
        )

    def _is_poured(self, place: int) -> bool:
        return (
            self.sentence.word(place).startswith("pour") and self.sentence.word(place + 1) == "in"
        )

    def _plain_past(self, verb: int) -> str:
        word = self.sentence.word(verb)
        is_followed = self.sentence.tag(verb + 1) in ("RP", "IN")
        if self._is_poured(verb):
            return "put"  # "poured in" is for a big night
        return past_of(word) if word in REPORTING or is_followed else self._any_verb(verb)

    def _any_verb(self, verb: int) -> str:
        figures = self.line.figures
        told = figures.get(verb + 1)
        if told and told.statistic == "MIN" and self.sentence.word(verb + 3) != "played":
            return "played"
        is_more = any(self.holder.start <= place < self.clause.start for place in figures)
        return "added" if is_more else self.line.text.verb_for(self.sentence.span.start)
