"""A sentence's dependency tree, in ClearNLP's relations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from reteller.language.tokens import NUMBER, Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
OBJECTS = ("dobj", "attr", "acomp", "oprd", "pobj", "pcomp", "ccomp", "xcomp")
AUXILIARIES = ("aux", "auxpass")


@dataclass(frozen=True)
class Tree:
    governors: Sequence[int | None]
    relations: Sequence[str]

    def dependents(self, place: int, *relations: str) -> list[int]:
        return [i for i in self._dependents[place] if self.relations[i] in relations]

    def lineage(self, place: int | None) -> Iterator[int]:
        """This word, its governor, and so on up to the root."""
        while place is not None:
            yield place
            place = self.governors[place]

    def head_of(self, places: range) -> int:
        """The highest word above the first of these that is still one of them."""
        return [place for place in self.lineage(places.start) if place in places][-1]

    def conjuncts(self, first: int) -> list[int]:
        later = (self.conjuncts(place) for place in self.dependents(first, "conj") if place > first)
        return [first, *(place for places in later for place in places)]

    def subtree(self, place: int) -> range:
        first = last = place
        while (below := self._dependents[first]) and below[0] < first:
            first = below[0]
        while (below := self._dependents[last]) and below[-1] > last:
            last = below[-1]
        return range(first, last + 1)

    @cached_property
    def _dependents(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.governors]
        for place, governor in enumerate(self.governors):
            if governor is not None:
                found[governor].append(place)
        return found


def with_first_clauses_on_top(tree: Tree, tokens: Sequence[Token]) -> Tree:
    """ClearNLP hangs "Sales rose" on the "said" that follows it. Here it is the other way round."""
    governors, relations = list(tree.governors), list(tree.relations)
    for place in reversed(range(len(governors))):
        later = governors[place]
        if later is None or later < place or relations[place] not in ("ccomp", "advcl"):
            continue
        is_bare = tree.dependents(place, *SUBJECTS) and not tree.dependents(place, "mark", "advmod")
        interrupts = any(subject < place for subject in tree.dependents(later, *SUBJECTS))
        if (
            relations[place] == "ccomp" or (is_bare and tokens[place].is_finite)
        ) and not interrupts:
            governors[:place] = [place if own == later else own for own in governors[:place]]
            governors[place], relations[place] = governors[later], relations[later]
            governors[later], relations[later] = place, "parataxis"
    return Tree(governors, relations)


def with_whole_lists(tree: Tree, tokens: Sequence[Token]) -> Tree:
    """In "5 pies, 6 buns and 7 tarts" the model often hangs an item on something else."""

    def is_counted(place: int) -> bool:
        numbers = tree.dependents(place, "nummod")
        return tokens[place].is_noun and any(tokens[i].tag == NUMBER for i in numbers)

    for place in filter(is_counted, reversed(range(len(tokens)))):
        joint, governor = tree.subtree(place).start - 1, tree.governors[place]
        if governor is None or not governor < joint or tree.relations[place] in SUBJECTS:
            continue
        is_inner = tokens[joint].text == "," and tree.dependents(place, "conj")
        is_last = tokens[joint].text == "and" and not is_counted(governor)
        above = [i for i in tree.lineage(joint - 1) if governor <= i < joint and is_counted(i)]
        chain = set(tree.lineage(above[-1] if above else None))
        if (is_inner or is_last) and chain & {governor, joint, place} == {governor}:
            governors, relations = list(tree.governors), list(tree.relations)
            governors[joint] = governors[place] = above[-1]
            relations[place] = "conj"
            tree = Tree(governors, relations)
    return tree
