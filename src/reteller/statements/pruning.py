"""Which clauses of a sentence have to go, and the edits that take them out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from reteller.language.clauses import Clause, Kind
from reteller.language.cutting import rejoin, token_edits, widen
from reteller.language.spans import Edit
from reteller.statements.claims import Claim, Fault, Passage

HOLDERS = (Kind.SENTENCE, Kind.CLAUSE, Kind.PREDICATE, Kind.COMPARISON, Kind.ADDITION, Kind.ITEM)


def clauses_to_cut(
    passage: Passage, faults: Sequence[Fault], made: Iterable[Claim]
) -> dict[Clause, str]:
    """The outermost, each with its reason. `made` are the claims that can still be made.

    A clause that owed its place to claims goes with the last of them.
    """
    sentence = passage.sentence
    doomed = {fault.clause for fault in faults}
    made = list(made)
    standing = [claim for claim in made if claim.is_substantive]
    while doomed:
        cuts = widen(sentence.root, doomed)
        spans = [sentence.span_of(cut.places) for cut in cuts]
        left = [claim.span for claim in standing if not any(s.overlaps(claim.span) for s in spans)]
        hollow = {
            holder
            for cut in cuts
            for holder in cut.lineage()
            if holder.kind in HOLDERS
            and (passage.is_backed(holder) or cut.kind is Kind.PHRASE)
            and not any(map(sentence.span_of(holder.places).holds, left))
        }
        # "on their way" is nothing without its "to a win".
        hollow |= {
            p
            for cut in cuts
            if cut.kind is Kind.PHRASE and (p := cut.parent) and p.kind is Kind.PHRASE
            if not passage.is_claimed(sentence.span_of(range(p.start, cut.lead)))
        }
        # Half of "win over" would keep the example's words.
        hollow |= {
            claim.clause
            for claim in made
            if any(span.overlaps(claim.span) and not span.holds(claim.span) for span in spans)
        }
        if hollow <= doomed:
            return {cut: _reason(cut, faults) for cut in cuts}
        doomed |= hollow
    return {}


def _reason(cut: Clause, faults: Sequence[Fault]) -> str:
    inside = [fault for fault in faults if cut in fault.clause.lineage()] or faults
    return min(inside, key=lambda fault: len(list(fault.clause.lineage()))).reason


def cutting_edits(passage: Passage, cuts: Iterable[Clause]) -> list[Edit]:
    return token_edits(passage.sentence, *rejoin(passage.sentence, cuts))
