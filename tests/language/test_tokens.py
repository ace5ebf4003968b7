import pytest
from hypothesis import given
from hypothesis import strategies as st

from reteller.language.spans import Span
from reteller.language.tokens import spaced, split_sentences, unspaced


@pytest.mark.parametrize(
    "sentences",
    [
        ["Sales rose in May.", "They were £3.2m.", "Costs fell."],
        ["Depot No. 4 sold 5 vs. Quay's 7, e.g. pies.", "Dr. Ames agreed."],
        ["The Gulls ' bench won .", "J . J . Voss scored .", "The Foxes ' did not ."],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [span.of(text) for span in split_sentences(text, Span(0, len(text)))] == sentences


WORDS = ["Orlov", "led", "Foxes'", "Gull's", "11-of-19", "(14-9)", "31,", "48%", "didn't", "won."]


@given(st.lists(st.sampled_from(WORDS), min_size=1).map(" ".join))
def test_spacing_and_unspacing_give_the_text_back(text):
    assert unspaced(spaced(text).split()) == text


def test_a_section_number_stays_with_its_sentence():
    text = "2. Crime has risen. It was 4. Then it fell."
    sentences = [span.of(text) for span in split_sentences(text, Span(0, len(text)))]
    assert sentences == ["2. Crime has risen.", "It was 4.", "Then it fell."]
