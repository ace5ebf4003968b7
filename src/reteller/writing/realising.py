"""Print the claims' new values into the example, and take out what can't be said."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from reteller.documents.document import Part
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Edit, Span
from reteller.language.words import BE
from reteller.query.cast import Cast
from reteller.query.labels import Label
from reteller.query.measures import CellValue
from reteller.statements.account import BY_CHOICE, CAUSE, shown_places
from reteller.statements.claims import Claim, Fault, Passage, Reading, Wording
from reteller.statements.name import NameForm
from reteller.statements.pruning import clauses_to_cut, cutting_edits
from reteller.tables.matches.details import DAY
from reteller.writing.draft import Draft, Piece
from reteller.writing.finishing import finish, paragraph_pieces
from reteller.writing.pieces import compares_a_cell_with_itself, piece_for, plain_piece, why_not
from reteller.writing.repair.grammar import drop_linking_word, repair
from reteller.writing.repair.headings import Told, tidy_sections
from reteller.writing.repair.introductions import introduce
from reteller.writing.repair.joints import close_joints
from reteller.writing.repair.last_resort import with_last_resort
from reteller.writing.report import Choice, LeftOut, Report, Unsupported

PRONOUNS = ("he", "she", "it", "they")
LISTED = re.compile(r"(?: \([^()]*\))?(?:,? and|,) ")  # between two names
DEMONSTRATIVES = ("this", "that", "these", "those", "such")
POSSESSIVES = ("his", "her", "its", "their")
IN_DOUBT = "its likely readings give different results, so it waits for an answer"
WITH_ITSELF = "in the new table it would compare a row with itself"
MARK, GAP = "[UNSUPPORTED: {}]", "[{}]"


@dataclass
class Given:
    """Edits that the user vouches for."""

    overrides: Sequence[Edit] = ()  # these make what they touch supported
    pins: Sequence[Edit] = ()  # so do these, which change nothing
    renames: Sequence[Edit] = ()
    dates: Mapping[Span, str] = field(default_factory=dict)
    has_other_subject: bool = False  # so names that no table holds belong to the old one
    foreign: Sequence[Span] = ()  # names that belong to the old subject in any case
    withheld: Sequence[Span] = ()  # words that wait for the answer to a question
    charts: Sequence[Piece] = ()  # which stand in no sentence


class Realiser:
    def __init__(
        self,
        reading: Reading,
        cast: Cast,
        given: Given,
        unsupported: Unsupported,
        before: Cast | None = None,
    ) -> None:
        """`before` is the cast of the table that the example was read against."""
        self.reading, self.cast, self.given, self.unsupported = reading, cast, given, unsupported
        self.prose = reading.document.prose
        self.before = before or Cast()
        self.left_out: list[LeftOut] = []
        self.choices: list[Choice] = []
        self.warnings = list(reading.warnings)

    def run(self) -> Report:
        drafts: list[tuple[Passage, Draft | None]] = []
        for passage in self.reading.passages:
            follows_a_cut = any(p.block is passage.block and not own for p, own in drafts[-1:])
            draft = self.draft(passage, follows_a_cut=follows_a_cut)
            if draft and self.unsupported == "drop":
                close_joints(draft)
            drafts.append((passage, draft))
        blocks = [Told(own) for _, own in groupby(self.compose(drafts), lambda s: id(s[0].block))]
        introduce(blocks, self.cast, self.prose)
        for span, reason in tidy_sections(self.reading.document, blocks):
            self.leave_out(span, reason)
        pieces = [piece for sentences in blocks for piece in paragraph_pieces(sentences)]
        report = finish(self.reading, [*pieces, *self.given.charts], self.left_out, self.warnings)
        return replace(report, choices=self.choices)

    def compose(self, drafts: Sequence[tuple[Passage, Draft | None]]) -> Told:
        """The pieces of each sentence. A domain may put sentences of its own among them."""
        return [(passage, draft.pieces if draft else None) for passage, draft in drafts]

    def mend(self, passage: Passage, draft: Draft, faults: list[Fault]) -> list[Fault]:
        """A domain may know how to reword what would otherwise be cut. Returns the faults left."""
        return faults

    def draft(self, passage: Passage, *, follows_a_cut: bool = False) -> Draft | None:
        """None if nothing is left of the sentence."""
        draft, span = Draft(passage.sentence), passage.sentence.span
        overrides = [e for e in (*self.given.overrides, *self.given.pins) if e.span.overlaps(span)]
        for edit in overrides:
            draft.add(
                Piece(*edit, is_supplied=edit not in self.given.pins)
                if edit.span.start >= span.start
                else Piece(Span(span.start, span.start), "")
            )
        renamed = {edit.span for edit in self.given.renames}
        faults = [
            *passage.faults,
            *(fault for fault in self._print_claims(passage, draft) if fault.span not in renamed),
            *self._loose_ends(passage, draft),
            *self._named_twice(draft),
        ]
        clauses = passage.sentence.root.series(Kind.CLAUSE) or [passage.sentence.root]
        if follows_a_cut:
            drop_linking_word(draft)
            faults += self._stand_alone(passage, draft, clauses[0])
        faults = [f for f in faults if not any(edit.span.overlaps(f.span) for edit in overrides)]
        faults = self.mend(passage, draft, faults)
        made = [piece.claim for piece in draft.pieces if piece.claim]
        cuts = clauses_to_cut(passage, [fault for fault in faults if not fault.spare], made)
        left = next((clause for clause in clauses if clause not in cuts), clauses[0])
        if self.unsupported == "drop" and left is not clauses[0]:
            adrift = self._stand_alone(passage, draft, left)
            cuts = {passage.sentence.root: cuts[clauses[0]]} if adrift else cuts
        if self.unsupported == "drop" and passage.sentence.root in cuts:
            self.leave_out(span, cuts[passage.sentence.root])
            return with_last_resort(passage, None, self.cast)
        if self.unsupported == "gap":
            self._leave_gaps(passage, draft, cuts, faults)
        else:
            self._cut(passage, draft, cuts, [fault for fault in faults if fault.spare])
        repair(draft, self.prose)
        return with_last_resort(passage, draft, self.cast) if self.unsupported == "drop" else draft

    def _print_claims(self, passage: Passage, draft: Draft) -> list[Fault]:
        faults: list[Fault] = []
        around: list[Piece] = []
        for claim in passage.claims:
            value = claim.query.evaluate(self.cast)
            wording = self._word(claim, value.content) if value else None
            if claim.is_substantive and any(map(claim.span.overlaps, self.given.withheld)):
                fault = Fault(claim.span, claim.clause, IN_DOUBT)
                faults.append(fault._replace(is_a_figure=bool(claim.figure)))
            elif value and compares_a_cell_with_itself(claim, self.cast):
                faults.append(Fault(claim.span, claim.clause, WITH_ITSELF))
            elif value and wording:
                piece = piece_for(claim, self.cast, value, wording)
                draft.add(piece)
                # Words that take the place of the claim's own are what tells it.
                around += (
                    replace(piece, span=span, text=text)
                    if text and span.holds(claim.span)
                    else Piece(span, text)
                    for span, text in wording.around
                )
            elif claim.instead and (plain := plain_piece(claim, self.cast)):
                around.append(plain)
            else:
                reason = why_not(claim, self.cast, self.prose, has_value=bool(value))
                is_a_figure = claim.figure is not None
                fault = Fault(
                    claim.span, claim.clause, reason, claim.spare, claim.plainly, is_a_figure
                )
                faults.append(fault)
        for piece in sorted(around, key=lambda piece: piece.span.end - piece.span.start):
            draft.overwrite(piece)
        return [f for f in faults if not any(piece.span.holds(f.span) for piece in around)]

    def _word(self, claim: Claim, content: object) -> Wording | None:
        old = self.before.once(claim, lambda: claim.query.content(self.before))
        if old == content and claim.form.holds(content):
            return Wording(claim.span.of(self.prose))
        return claim.form.print(content)

    def _loose_ends(self, passage: Passage, draft: Draft) -> list[Fault]:
        """Names and dates that no table holds: the user's words for them, or else faults."""
        sentence, given, faults = passage.sentence, self.given, []
        for edit in given.renames:
            if sentence.span.holds(edit.span):
                piece = next((p for p in draft.pieces if p.span.overlaps(edit.span)), None)
                if (
                    piece
                    and piece.span.holds(edit.span)
                    and piece.text == piece.span.of(self.prose)
                ):
                    piece.text = piece.text.replace(edit.span.of(self.prose), edit.text)
                # "Her" is of the report's subject, whichever row the reader took it for.
                is_a_pronoun = sentence.tag(sentence.place_of(edit.span.start)).startswith("PRP")
                # And the "School" of "Oak School" is no column.
                has_a_label = piece and edit.span.holds(piece.span) and piece.span != edit.span
                is_over = is_a_pronoun or (has_a_label and piece and piece.claim)
                (draft.overwrite if is_over else draft.add)(Piece(*edit))
        for mention in passage.undated:
            if mention.span in given.dates:
                draft.add(Piece(mention.span, given.dates[mention.span]))
            else:
                reason = f"the table has no date in place of {mention.text}: give the period"
                faults.append(_loose_end(passage, mention.span, reason))
        foreign = [span for span in given.foreign if sentence.span.holds(span)]
        for span in dict.fromkeys([*passage.strangers * given.has_other_subject, *foreign]):
            reason = f"the new table doesn't name {span.of(self.prose)}"
            faults.append(_loose_end(passage, span, reason))
        return faults

    def _named_twice(self, draft: Draft) -> Iterator[Fault]:
        """Two parts in one list may fall to the same row."""
        names = [p for p in draft.pieces if p.claim and isinstance(p.claim.form, NameForm)]
        for first, second in pairwise(sorted(names, key=lambda piece: piece.span)):
            is_listed = LISTED.fullmatch(self.prose, first.span.end, second.span.start)
            is_new = first.span.of(self.prose) != second.span.of(self.prose)
            if is_listed and is_new and first.text == second.text and second.claim:
                yield Fault(second.span, second.claim.clause, f"{second.text} is named already")

    def _stand_alone(self, passage: Passage, draft: Draft, main: Clause) -> list[Fault]:
        """After a sentence or a clause is cut, the next can't lean on it."""
        sentence = passage.sentence
        is_a_name = sentence.tokens[main.start].text.isupper()  # "IT" is no pronoun
        is_a_name |= draft.text_at(main.start).lower() not in (
            "",
            *PRONOUNS,
            *DEMONSTRATIVES,
            *POSSESSIVES,
        )
        word = "" if is_a_name else sentence.word(main.start)
        subject = sentence.subject(main)
        points_back = word in DEMONSTRATIVES and len(subject) == 1
        if word not in (*PRONOUNS, *POSSESSIVES) and not points_back:
            return []
        cells = (cell for claim in passage.claims for cell in claim.query.find(CellValue))
        labels = (Label(cell.timeline.sheet, cell.row).evaluate(self.cast) for cell in cells)
        name = next(filter(None, labels), None)
        if name and name.cells and name.cells[0].row and word not in DEMONSTRATIVES:
            # In "Its median age", the row is the measure and not its owner.
            rest = self.prose[sentence.tokens[main.start].span.end : sentence.span.end].lower()
            is_named = word in POSSESSIVES and rest.lstrip().startswith(name.content.lower())
            owner = name.content + "'s" * (word in POSSESSIVES)
            draft.reword(main.start, "The" if is_named else owner)
            return []
        return [
            Fault(
                sentence.tokens[main.start].span,
                sentence.root,
                "it leans on a sentence that was left out",
            )
        ]

    def _cut(
        self, passage: Passage, draft: Draft, cuts: Mapping[Clause, str], spared: list[Fault]
    ) -> None:
        sentence = passage.sentence
        spans = {
            sentence.span_of(shown_places(sentence, cut)): reason for cut, reason in cuts.items()
        }
        spared = [fault for fault in spared if not any(span.holds(fault.span) for span in spans)]
        spans |= {fault.span: fault.reason for fault in spared}
        if self.unsupported == "drop":
            edits = cutting_edits(passage, cuts)
            spares = [Edit(f.spare, f.instead) for f in spared if f.spare]
            # A connective that went with its clause must not bring that back.
            for edit in [
                *edits,
                *(s for s in spares if not any(e.span.holds(s.span) for e in edits)),
            ]:
                draft.overwrite(Piece(*edit))
            for span in sorted(spans):
                self.leave_out(span, spans[span])
            return
        for span, reason in sorted(spans.items()):
            old = span.of(self.prose)
            draft.overwrite(Piece(span, old, None, "unsupported", reason=reason))
            if self.unsupported == "mark":
                opening, closing = MARK.split("{}")
                draft.pieces += [
                    Piece(Span(span.start, span.start), opening, is_a_mark=True),
                    Piece(Span(span.end, span.end), closing, is_a_mark=True),
                ]
            self.warnings.append(f"kept without support: “{' '.join(old.split())}” ({reason})")

    def _leave_gaps(
        self, passage: Passage, draft: Draft, cuts: Mapping[Clause, str], faults: list[Fault]
    ) -> None:
        """A placeholder stands for each clause that goes or, if that would do, for its figures."""
        sentence, gaps = passage.sentence, dict[Span, tuple[str, str]]()
        for cut, reason in cuts.items():
            inside = [
                fault for fault in faults if cut in fault.clause.lineage() and not fault.spare
            ]
            span = sentence.span_of(shown_places(sentence, cut))
            if inside and all(fault.is_a_figure for fault in inside):
                gaps |= {fault.span: ("figure", fault.reason) for fault in inside}
            else:
                gaps[span] = ("cause" if reason == CAUSE else "…", reason)
        spared = [f for f in faults if f.spare and not any(span.holds(f.span) for span in gaps)]
        for fault in spared:
            is_long = len(sentence.places_of(fault.span)) > 2
            if fault.is_a_figure or is_long or fault.reason == BY_CHOICE:
                gaps[fault.span] = ("figure" if fault.is_a_figure else "…", fault.reason)
            else:  # an adjective or an adverb leaves nothing to fill
                draft.overwrite(Piece(fault.spare or fault.span, fault.instead))
                self.leave_out(fault.span, fault.reason)
        for span, (word, reason) in sorted(gaps.items()):
            draft.overwrite(
                Piece(span, GAP.format(word), None, "unsupported", reason=reason, is_a_gap=True)
            )
            self.leave_out(span, reason)

    def leave_out(self, span: Span, reason: str) -> None:
        self.left_out.append(LeftOut(" ".join(span.of(self.prose).split()), reason, origin=span))


Realising = Callable[[Reading, Cast, Given, Unsupported, Cast], Realiser]  # a domain has its own


def _loose_end(passage: Passage, span: Span, reason: str) -> Fault:
    """A heading loses only the date or the name at its end, and "won Friday night" only its day."""
    sentence, places = passage.sentence, passage.sentence.places_of(span)
    is_set_off = (
        sentence.tag(places.start - 1) == "IN" or sentence.word(places.start - 1) in ":,-–—"
    )
    is_last = places.start > 1 and places.stop == len(sentence.tokens)
    is_spare = passage.block.part is Part.HEADING and is_last and is_set_off
    spare = sentence.gap(range(places.start - 1, places.stop)) if is_spare else None
    follows_a_noun = sentence.tag(places.start - 1).startswith(("NN", "CD", "VB"))
    if passage.block.part is Part.HEADING and follows_a_noun and sentence.word(places.stop) == ":":
        spare = sentence.gap(places)  # "Exam results 2026: Oak School"
    end = places.stop + (sentence.word(places.stop) in ("night", "afternoon", "evening", "morning"))
    is_an_adverb = (
        sentence.tag(end) in ("IN", ",", ".") and sentence.word(places.start - 1) not in BE
    )
    if DAY.fullmatch(sentence.tokens[places.start].text) and follows_a_noun and is_an_adverb:
        spare = sentence.gap(range(places.start, end))
    return Fault(span, sentence.clause_at(span), reason, spare)
