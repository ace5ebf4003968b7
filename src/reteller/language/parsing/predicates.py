"""Split a clause into its subject and the predicates that share it."""

from __future__ import annotations

from reteller.language.clauses import Clause, Kind
from reteller.language.dependencies import AUXILIARIES
from reteller.language.parsing.outline import Outline


def verb_group(outline: Outline, verb: int) -> int:
    """Where "has not yet risen" begins."""
    start = verb
    for place in reversed(outline.tree.dependents(verb, *AUXILIARIES, "neg", "advmod")):
        if outline.extent(place).stop == start or outline.sentence.word(start - 1) == "-":
            start = min(start, outline.extent(place).start)
    return min([start, *outline.tree.dependents(verb, *AUXILIARIES)])


def add_predicates(outline: Outline, holder: Clause, verb: int, start: int) -> None:
    """`start` is where the subject may begin."""
    first, subject = max(start, verb_group(outline, verb)), outline.subject_of(verb)
    if first >= holder.end or not outline.fits(holder, range(first, holder.end)):
        first = holder.start
    if subject is not None and subject > first:  # a question, or "said the bureau"
        holder.subject = outline.extent(subject)
    elif start < first and (subject is not None or holder.kind is Kind.CLAUSE):
        holder.subject = range(start, first)
    later = (i for i in range(verb + 1, holder.end) if _shares_subject(outline, verb, i))
    starts = [first, *(outline.extent(place).start for place in later)]
    outline.add_series(holder, Kind.PREDICATE, starts, holder.end)


def _shares_subject(outline: Outline, verb: int, place: int) -> bool:
    """Whether a later verb could follow the subject by itself, and the one before do without it."""
    sentence, tree = outline.sentence, outline.tree
    if tree.relations[place] not in ("conj", "dep") or not outline.is_a_verb(place):
        return False
    start = outline.extent(place).start
    joint = range(outline.lead_of(start), start)
    shares_object = joint.start - 1 == tree.governors[place]  # "met and beat the budget"
    is_unequal = {"or", "nor", "so"} & {*sentence.words[start - 1 : start + 1]}
    if (
        shares_object
        or is_unequal
        or outline.connective(start)
        or outline.subject_of(place) is not None
    ):
        return False
    if place in tree.conjuncts(verb):  # but "were packed and sent" has one auxiliary for both
        is_alike = sentence.tag(place) == sentence.tag(verb) or sentence.has_a_tense(verb)
        return is_alike and (sentence.has_a_tense(place) or not tree.dependents(verb, *AUXILIARIES))
    above = [i for i in tree.lineage(tree.governors[place]) if sentence.has_a_tense(i)]
    # In "scored 9, which led the team, and added" the second comma closes the first.
    if above and len(joint) == 2 and outline.extent(above[0]).start - 1 in outline.pauses:
        above = above[tree.relations[above[0]] == "relcl" :]
    return sentence.has_a_tense(place) and bool(above) and above[0] in tree.conjuncts(verb)
