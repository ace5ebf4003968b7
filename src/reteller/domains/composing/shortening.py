"""Make room by taking a clause out of a sentence that has to stay."""

from __future__ import annotations

from collections.abc import Set

from reteller.domains.telling import Fact, Telling, facts_of
from reteller.language.clauses import Clause, Kind
from reteller.language.spans import Edit
from reteller.statements.claims import Fault
from reteller.statements.pruning import clauses_to_cut, cutting_edits
from reteller.writing.draft import Piece
from reteller.writing.repair.joints import close_joints
from reteller.writing.report import LeftOut

LOOSE = (Kind.CLAUSE, Kind.PREDICATE, Kind.ITEM, Kind.PARTICIPLE, Kind.ADDITION, Kind.ASIDE)


def shorten(telling: Telling, wanted: Set[Fact], reason: str) -> bool:
    """Cut the last clause whose figures are none of them `wanted`. False if there is none."""
    passage, draft = telling.passage, telling.draft
    assert draft
    sentence, made = passage.sentence, [piece.claim for piece in draft.pieces if piece.claim]
    for clause in list(sentence.root.walk())[::-1]:
        if clause.kind not in LOOSE or clause.lead == clause.start:  # the rest lean on a first one
            continue
        places = _own_places(clause)
        span = sentence.span_of(places)
        inside = [p for p in draft.pieces if span.start < p.span.end <= span.end and p.text]
        facts = {fact for p in inside if p.claim for fact in facts_of(p.claim, telling.cast)}
        has_a_story = any(piece.span.start == piece.span.end for piece in inside)
        if not facts or not facts.isdisjoint(wanted) or has_a_story:
            continue
        if places != clause.places:
            edits = [Edit(sentence.gap(places), "")]
        elif list(clauses_to_cut(passage, [Fault(span, clause, reason)], made)) == [clause]:
            edits = cutting_edits(passage, [clause])
        else:
            continue
        for edit in edits:
            draft.overwrite(Piece(*edit))
        close_joints(draft)
        telling.left_out.append(LeftOut(span.of(telling.prose).lstrip(", "), reason, origin=span))
        telling.facts.difference_update(facts)
        return True
    return False


def _own_places(clause: Clause) -> range:
    """ "as Mesa won" hangs on the last of two verbs, and does as well on the first."""
    last = clause.children[-1] if clause.children else None
    is_shared = clause.kind is Kind.PREDICATE and last and last.kind is Kind.DEPENDENT
    return range(clause.lead, last.lead) if last and is_shared and last.subject else clause.places
