import pytest

from reteller.language.spans import Span
from reteller.language.tokens import split_sentences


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
