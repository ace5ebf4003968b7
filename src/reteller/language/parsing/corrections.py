"""Put right the model's habitual slips, and a convention that doesn't suit cutting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from reteller.language.dependencies import AUXILIARIES, SUBJECTS, Tree
from reteller.language.tokens import NUMBER, Token


def with_first_clauses_on_top(tree: Tree, tokens: Sequence[Token]) -> Tree:
    """ClearNLP hangs "Sales rose" on the "said" that follows it. Here it is the other way round."""
    governors, relations = list(tree.governors), list(tree.relations)
    for place in reversed(range(len(governors))):
        later = governors[place]
        if later is None or later < place or relations[place] in ("relcl", *SUBJECTS):
            continue
        below = [i for i in range(place) if tree.governors[i] == place]
        is_led = any(relations[i] == "mark" or tokens[i].tag.startswith("W") for i in below)
        is_finite = any(tokens[i].is_finite for i in (place, *below))
        is_a_clause = is_finite and not is_led and tree.dependents(place, *SUBJECTS)
        interrupts = any(subject < place for subject in tree.dependents(later, *SUBJECTS))
        if (is_a_clause or relations[place] == "ccomp") and not interrupts:
            governors[:place] = [place if own == later else own for own in governors[:place]]
            governors[place], relations[place] = governors[later], relations[later]
            governors[later], relations[later] = place, "parataxis"
    return Tree(governors, relations)


def with_past_tenses(tree: Tree, tokens: Sequence[Token]) -> list[Token]:
    """A participle with a subject and no auxiliary, as in "Sales increased 5%", is a past tense."""
    roots = (place for place, relation in enumerate(tree.relations) if relation == "ROOT")
    verbs = (i for root in roots if tree.dependents(root, "nsubj") for i in tree.conjuncts(root))
    bare = takewhile(lambda verb: not tree.dependents(verb, *AUXILIARIES), verbs)
    past = {verb for verb in bare if tokens[verb].tag == "VBN"}
    return [replace(token, tag="VBD") if i in past else token for i, token in enumerate(tokens)]


def with_whole_lists(tree: Tree, tokens: Sequence[Token]) -> Tree:
    """In "5 pies, 6 buns and 7 tarts" the model often hangs an item on something else."""

    def is_counted(place: int) -> bool:
        has_one = any(tokens[i].word in ("a", "an") for i in tree.dependents(place, "det"))
        has_number = any(tokens[i].tag == NUMBER for i in tree.dependents(place, "nummod"))
        is_a_remark = any(tokens[i].tag == NUMBER for i in tree.subtree(place)[:4])  # "a rise of 4"
        return tokens[place].is_noun and (has_number or (has_one and not is_a_remark))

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
            for item in filter(is_counted, (place, *tree.dependents(above[-1], "appos"))):
                if tokens[tree.subtree(item).start - 1].text in (",", "and"):
                    relations[item] = "conj"
            tree = Tree(governors, relations)
    return tree
