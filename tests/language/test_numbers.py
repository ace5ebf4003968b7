from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reteller.language.numbers import find_figures, rounded


def only(text):
    (figure,) = find_figures(text)
    return figure


@pytest.mark.parametrize(
    ("like", "value", "printed"),
    [
        ("$4.1 billion", "987654321", "$987.7 million"),
        ("$420.5 million", "999970000", "$1.0 billion"),
        ("$2,347 million", "12000000000", "$12,000 million"),
        ("£3.2m", "4150000", "£4.2m"),
        ("12.5%", "0.04", "0.04%"),
        ("18 percent", "2.5", "3 percent"),
        ("1.234,5", "9876.54", "9.876,5"),
        ("seven", "3", "three"),
        ("seven", "14", "14"),
        ("$(5.2) billion", "-636000000", "$(636) million"),
        ("+3.1%", "-2", "-2.0%"),
    ],
)
def test_a_value_is_printed_as_the_example_was(like, value, printed):
    assert only(like).style.print(Decimal(value)) == printed


@pytest.mark.parametrize("text", ["version 1.2.3", "at 10:30", "the B12 line"])
def test_codes_and_times_are_not_figures(text):
    assert list(find_figures(text)) == []


STYLES = ["$4.1 billion", "2,450,000", "12.5%", "€3.75", "48", "£20k", "-1.25", "$2,347 million"]


@given(st.sampled_from(STYLES), st.decimals(-(10**13), 10**13, places=3))
def test_what_is_printed_reads_back_as_the_value(like, value):
    figure = only(only(like).style.print(value))
    assert figure.value == rounded(value, figure.places)


@given(st.text("0123456789,.$%-( )kmb", max_size=30))
def test_a_figure_is_the_text_at_its_span(text):
    assert all(figure.span.of(text) == figure.text for figure in find_figures(text))
