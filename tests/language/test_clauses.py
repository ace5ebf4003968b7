import pytest
from hypothesis import given
from hypothesis import strategies as st

from reteller.inference.grammar import parse_sentence, tag_tokens
from reteller.language.cutting import rejoin, token_edits, widen
from reteller.language.spans import Span


def parse(text):
    return parse_sentence(text, tag_tokens(text, Span(0, len(text))), {})


def without(text, word):
    sentence = parse(text)
    cuts = widen(sentence.root, {sentence.root.innermost(sentence.words.index(word))})
    for span, new in sorted(token_edits(sentence, *rejoin(sentence, cuts)), reverse=True):
        text = text[: span.start] + new + text[span.end :]
    return text


@pytest.mark.parametrize(
    ("text", "word", "left"),
    [
        ("Costs fell to 80, mainly due to cheaper fuel.", "fuel", "Costs fell to 80."),
        ("We sold 5 pies, 6 buns and 7 tarts.", "tarts", "We sold 5 pies and 6 buns."),
        ("We sold 5 pies, 6 buns, and 7 tarts.", "buns", "We sold 5 pies and 7 tarts."),
        ("We sold 5 pies, 6 buns and 7 tarts.", "pies", "We sold 6 buns and 7 tarts."),
        ("North sold 5, while South sold 7.", "north", "South sold 7."),
        ("Quay, which reopened, sold 7.", "reopened", "Quay sold 7."),
        ("Quay sold 7 (a record) in May.", "record", "Quay sold 7 in May."),
    ],
)
def test_a_clause_goes_with_its_connective(text, word, left):
    assert without(text, word) == left


WORDS = (
    "sales rose to 5 , and which while the shop in ( ) due adding ; 7 points or was compared with ."
)


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=25))
def test_any_words_parse_into_clauses_that_lie_within_their_parents(words):
    sentence = parse(" ".join(words))
    for clause in sentence.root.walk():
        assert clause.places
        assert all(set(child.places) <= set(clause.places) for child in clause.children)
