"""Print the claims' new values into the example, and take out what can't be said."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Edit, Span
from reteller.query.expressions import At, Label
from reteller.query.formulas import working_of
from reteller.query.roles import Cast
from reteller.statements.claim import Claim, Fault, Passage, Reading, Wording
from reteller.writing.draft import Draft, Piece
from reteller.writing.finishing import finish, paragraph_pieces
from reteller.writing.pruning import clauses_to_cut, cutting_edits
from reteller.writing.repair import drop_linking_word, repair
from reteller.writing.report import LeftOut, Report, Unsupported

PRONOUNS = ("he", "she", "it", "they")
POINTERS = ("this", "that", "these", "those", "such", "his", "her", "its", "their")
MARK = "[UNSUPPORTED: {}]"


@dataclass
class Given:
    """Edits that the user vouches for."""

    overrides: Sequence[Edit] = ()  # these make what they touch supported
    pins: Sequence[Edit] = ()  # so do these, which change nothing
    renames: Sequence[Edit] = ()
    dates: Mapping[Span, str] = field(default_factory=dict)
    has_other_subject: bool = False  # so names that no table holds belong to the old one


class Realiser:
    def __init__(
        self, reading: Reading, cast: Cast, given: Given, unsupported: Unsupported
    ) -> None:
        self.reading, self.cast, self.given, self.unsupported = reading, cast, given, unsupported
        self.prose = reading.document.prose
        self.before = Cast()
        self.left_out: list[LeftOut] = []
        self.warnings = list(reading.warnings)

    def run(self) -> Report:
        pieces: list[Piece] = []
        for _, passages in groupby(self.reading.passages, key=lambda passage: id(passage.block)):
            sentences: list[tuple[Passage, list[Piece] | None]] = []
            for passage in passages:
                draft = self.draft(
                    passage, follows_a_cut=bool(sentences) and sentences[-1][1] is None
                )
                sentences.append((passage, draft.pieces if draft else None))
            pieces += paragraph_pieces(sentences)
        return finish(self.reading, pieces, self.left_out, self.warnings)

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
        faults = [
            *passage.faults,
            *self._print_claims(passage, draft),
            *self._loose_ends(passage, draft),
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
            return None
        self._cut(passage, draft, cuts, [fault for fault in faults if fault.spare])
        repair(draft, self.prose)
        return draft

    def _print_claims(self, passage: Passage, draft: Draft) -> list[Fault]:
        faults: list[Fault] = []
        around: list[Edit] = []
        for claim in passage.claims:
            value = claim.expression.evaluate(self.cast)
            wording = self._word(claim, value.content) if value else None
            if value and wording:
                expected, cells = (
                    claim.form.expected(value.content),
                    tuple(dict.fromkeys(value.cells)),
                )
                working = working_of(claim.expression, self.cast)
                draft.add(
                    Piece(claim.span, wording.text, claim, "true", expected, cells, "", working)
                )
                around += wording.around
            else:
                faults.append(
                    Fault(claim.span, claim.clause, self._why_not(claim, bool(value)), claim.spare)
                )
        for edit in around:
            draft.overwrite(Piece(*edit))
        return [
            fault for fault in faults if not any(edit.span.holds(fault.span) for edit in around)
        ]

    def _word(self, claim: Claim, content: object) -> Wording | None:
        old = claim.expression.evaluate(self.before)
        if old and old.content == content and claim.form.holds(content):
            return Wording(claim.span.of(self.prose))
        return claim.form.print(content)

    def _why_not(self, claim: Claim, has_value: bool) -> str:
        said = claim.span.of(self.prose)
        if has_value:
            return f"“{said}” is not true of the new table"
        gone = next((role for role in claim.expression.roles() if not self.cast[role]), None)
        if gone and gone.heading and gone.heading.label:
            return f"the new table has no {gone.axis.name.lower()} for {gone.heading}"
        return f"the new table has no value in place of “{said}”"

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
                draft.add(Piece(*edit))
        for mention in passage.undated:
            if mention.span in given.dates:
                draft.add(Piece(mention.span, given.dates[mention.span]))
            else:
                reason = f"the table has no date in place of {mention.text}: give the period"
                faults.append(Fault(mention.span, sentence.clause_at(mention.span), reason))
        for span in passage.strangers if given.has_other_subject else ():
            reason = f"the new table doesn't name {span.of(self.prose)}"
            faults.append(Fault(span, sentence.clause_at(span), reason))
        return faults

    def _stand_alone(self, passage: Passage, draft: Draft, main: Clause) -> list[Fault]:
        """After a sentence or a clause is cut, the next can't lean on it."""
        sentence = passage.sentence
        is_a_name = sentence.tokens[main.start].text.isupper()  # IT
        word = "" if is_a_name else sentence.word(main.start)
        subject = sentence.subject(main)
        if word not in PRONOUNS and not (
            word in POINTERS and (len(subject) == 1 or word in POINTERS[5:])
        ):
            return []
        rows = (n.row for c in passage.claims for n in c.expression.walk() if isinstance(n, At))
        name = next((value for row in rows if (value := Label(row).evaluate(self.cast))), None)
        if name and name.cells and name.cells[0].row and word not in POINTERS[:5]:
            draft.reword(main.start, name.content + "'s" * (word in POINTERS[5:]))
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
        spans = {sentence.span_of(_shown(passage, cut)): reason for cut, reason in cuts.items()}
        spared = [fault for fault in spared if not any(span.holds(fault.span) for span in spans)]
        spans |= {fault.span: fault.reason for fault in spared}
        if self.unsupported == "drop":
            for edit in [
                *cutting_edits(passage, cuts),
                *(Edit(f.spare, f.instead) for f in spared if f.spare),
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

    def leave_out(self, span: Span, reason: str) -> None:
        self.left_out.append(LeftOut(" ".join(span.of(self.prose).split()), reason, origin=span))


def _shown(passage: Passage, cut: Clause) -> range:
    """The clause with its connective, but without the comma before that."""
    start = cut.lead + (passage.sentence.word(cut.lead) in (",", ";"))
    return range(start, cut.end + (cut.closed and passage.sentence.word(cut.end) == ")"))
