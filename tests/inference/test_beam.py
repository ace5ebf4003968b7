from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reteller.inference.beam import Search, beam_search
from reteller.inference.sources import END, START

A, B, WORDS = END + 1, END + 2, END + 3


def bigrams(*models):
    """A step for each model, which maps a word to the chances of END, A and B after it."""
    tables = np.full((len(models), WORDS, WORDS), -np.inf, dtype=np.float32)
    for table, model in zip(tables, models, strict=True):
        for word, chances in model.items():
            with np.errstate(divide="ignore"):
                table[word, END:] = np.log(chances)

    def step(texts, last, rows):
        return tables[np.arange(len(models))[:, None], last]

    return step


GARDEN_PATH = {START: [0, 0.6, 0.4], A: [0.4, 0.3, 0.3], B: [0.99, 0.005, 0.005]}
ENDLESS = {START: [0, 1, 0], A: [0.01, 0.99, 0]}


@pytest.mark.parametrize(
    ("model", "beam", "least", "most", "expected"),
    [
        (GARDEN_PATH, 1, 0, 9, [A]),
        (GARDEN_PATH, 2, 0, 9, [B]),
        (GARDEN_PATH, 3, 2, 9, [A, B]),
        (ENDLESS, 1, 0, 3, [A, A, A]),
        ({START: [0, 1, 0], A: [0, 0, 1]}, 2, 5, 9, [A, B]),
    ],
    ids=["greedy", "wider", "least words", "most words", "dead end"],
)
def test_search(model, beam, least, most, expected):
    search = Search(beam=beam, min_words=least, max_words=most)
    assert beam_search(bigrams(model), 1, search) == [expected]


def random_model(seed):
    draw = np.random.default_rng(seed)
    return {word: draw.dirichlet([1, 1, 1]) for word in (START, A, B)}


@given(st.lists(st.integers(0, 999), min_size=2, max_size=4), st.integers(1, 3))
def test_a_batch_gives_what_each_input_gives_alone(seeds, beam):
    models, search = list(map(random_model, seeds)), Search(beam=beam, min_words=1, max_words=6)
    alone = [beam_search(bigrams(model), 1, search)[0] for model in models]
    assert beam_search(bigrams(*models), len(models), search) == alone


@given(st.integers(0, 999))
def test_a_beam_wide_enough_finds_the_likeliest_text(seed):
    model = random_model(seed)

    def chance(text):
        steps = zip([START, *text], [*text, END], strict=True)
        return np.prod([model[before][word - END] for before, word in steps])

    found = beam_search(bigrams(model), 1, Search(beam=8, min_words=3, max_words=3))
    assert chance(found[0]) == pytest.approx(max(map(chance, product([A, B], repeat=3))), 1e-5)
