"""The items of a list, where any of them could stand in the place of the first."""

from __future__ import annotations

from itertools import pairwise

from reteller.language.clauses import Clause, Kind
from reteller.language.dependencies import OBJECTS, SUBJECTS
from reteller.language.parsing.ends import end_of_part, opens_phrase
from reteller.language.parsing.outline import Outline
from reteller.language.tokens import NUMBER, TIME

LISTED = (*SUBJECTS, *OBJECTS, "ROOT", "appos", "npadvmod", "advmod", "prep")


def add_items(outline: Outline, host: Clause, start: int) -> None:
    if not (heads := _heads(outline, host, start)):
        return
    starts = [outline.extent(head).start for head in heads]
    end = end_of_part(outline, host, starts[-1])
    # In "5 points and 2 assists in 30 minutes" the minutes are of the whole list.
    if not outline.has(range(heads[0], outline.lead_of(starts[1])), "IN", "TO", ","):
        edges = (i for i in range(heads[-1] + 1, end) if outline.is_an_edge(i))
        end = next((i for i in edges if opens_phrase(outline, i) or i in outline.pauses), end)
    if heads[-1] < end and outline.fits(host, range(start, end)):
        items = outline.add_series(host, Kind.ITEM, starts, end)
        if len(items) < len(heads):
            host.children = [child for child in host.children if child not in items]


def _heads(outline: Outline, host: Clause, start: int) -> list[int]:
    """The heads of the items of a list that begins here, if one does."""
    sentence, tree = outline.sentence, outline.tree
    for first in tree.lineage(start):
        if outline.extent(first).start != start:
            break
        heads = [head for head in tree.conjuncts(first) if head < host.end]
        while heads and sentence.word(outline.extent(heads[-1]).start - 1) != "and":
            heads.pop()
        if len(heads) < 2 or tree.relations[first] not in LISTED or host.series(Kind.ITEM):
            continue
        is_a_pair = tree.dependents(first, "preconj") or sentence.word(start - 1) == "between"
        shapes = {_shape(outline, head) for head in heads}
        if not is_a_pair and len(shapes) == 1 and "" not in shapes:
            return heads if shapes == {"count"} or not _is_one_whole(outline, first) else []
    return []


def _shape(outline: Outline, head: int) -> str:
    sentence, start = outline.sentence, outline.extent(head).start
    tag = sentence.tag(head)
    if tag == TIME or tag.startswith("VB") or sentence.word(start) == "than":
        return ""
    if not tag.startswith(("NN", NUMBER)):
        return "phrase" if tag in ("IN", "TO") else "quality"
    if (
        tag == NUMBER
        or outline.tree.dependents(head, "nummod")
        or sentence.word(start) in ("a", "an")
    ):
        # The second half of "North sold 5 and South 3" is no item.
        return "" if sentence.tokens[start].is_noun else "count"
    is_bare = start == head or tag.startswith("NNP")  # "new" may be of both "new pies and buns"
    return "noun" if is_bare else "modified noun"


def _is_one_whole(outline: Outline, first: int) -> bool:
    """ "Food and drink made 40" and "Sales of pies and buns were 40" are false of either alone."""
    relation, (_, *above) = outline.tree.relations[first], outline.tree.lineage(first)
    if relation in SUBJECTS:
        return not outline.sentence.tag(first).startswith("NNP")
    hosts = {"prep": above[:1], "pobj": above[1:2]}.get(relation, [])
    return not all(map(outline.is_a_verb, hosts))


def add_brackets(outline: Outline, host: Clause, pair: range) -> None:
    if len(pair) < 3 or pair[0] <= host.start or not outline.fits(host, pair):
        return
    sentence = outline.sentence
    aside = host.add(Kind.ASIDE, pair[0], pair[1], pair[-1], closed=True)
    commas = [place for place in pair if sentence.word(place) in (",", ";")]
    members = list(pairwise([pair[0], *commas, pair[-1]]))
    is_flat = not any(sentence.word(place) in ("(", "[") for place in pair[1:])
    if commas and is_flat and all(sentence.tag(lead + 1) == NUMBER for lead, _ in members):
        for lead, end in members:
            aside.add(Kind.ITEM, max(lead, pair[1]), lead + 1, end)
