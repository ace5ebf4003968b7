from itertools import product

import numpy as np
import pytest

from reteller.language.decoding import decode
from reteller.language.dependencies import Tree


def is_a_tree_of_runs(governors):
    words = range(len(governors))
    above = [{word} for word in words]
    for _, word in product(words, words):
        above[word] |= set() if governors[word] is None else above[governors[word]]
    below = [[word for word in words if head in above[word]] for head in words]
    roots = [word for word in words if governors[word] is None]
    are_runs = all(run[-1] - run[0] + 1 == len(run) for run in below)
    return are_runs and len(roots) == 1 and len(below[roots[0]]) == len(governors)


def random_chances(seed, size):
    return np.random.default_rng(seed).dirichlet([0.5] * size, size).astype(np.float32)


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_the_likeliest_tree_is_found(size):
    choices = ([None if g == word else g for g in range(size)] for word in range(size))
    trees = [list(tree) for tree in product(*choices) if is_a_tree_of_runs(tree)]
    for seed in range(20):
        chances = random_chances(seed, size)

        def chance(tree, chances=chances):
            return np.prod([chances[word, word if g is None else g] for word, g in enumerate(tree)])

        assert decode(chances) == max(trees, key=chance)


@pytest.mark.parametrize("seed", range(10))
def test_words_in_brackets_are_one_subtree(seed):
    tree = Tree(decode(random_chances(seed, 9), [range(3, 7)]), [""] * 9)
    assert tree.subtree(tree.head_of(range(3, 7))) == range(3, 7)
