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
        ("4,35,200", "1268400", "12,68,400"),
        ("₹35,200.50", "123456789", "₹12,34,56,789.00"),
        ("₹435,200", "1268400", "₹1,268,400"),
        ("₹4.5 lakh", "1268400", "₹12.7 lakh"),
        ("₹4.5 lakh", "9999000", "₹1.0 crore"),
        ("₹450 lakh", "52000000", "₹520 lakh"),
        ("Rs 12 crore", "8500000", "Rs 85 lakh"),
        ("Rs 12 crore", "23450000000", "Rs 2,345 crore"),
        ("5:51", "385", "6:25"),
        ("05:51", "64.6", "01:05"),
        ("+0:12", "-75", "-1:15"),
        ("1:02:33", "59", "0:00:59"),
        ("2h 15m", "185", "3h 5m"),
        ("2h 05m", "45", "45m"),
        ("2 hours 15 minutes", "61", "1 hour 1 minute"),
        ("1 hour and 1 minute", "135", "2 hours and 15 minutes"),
        ("3 min 20 sec", "61", "1 min 1 sec"),
    ],
)
def test_a_value_is_printed_as_the_example_was(like, value, printed):
    assert only(like).style.print(Decimal(value)) == printed


@pytest.mark.parametrize(
    ("text", "figure", "value", "places"),
    [
        ("446K users", "446K", "446000", -3),
        ("£5.95m", "£5.95m", "5950000", -4),
        ("71bps", "71", "71", 0),
        ("up +44bps", "+44", "44", 0),
        ("3.9x", "3.9", "3.9", 1),
        ("40.2p", "40.2", "40.2", 1),
        ("-2.1°C", "-2.1", "-2.1", 1),
        ("34.2 µg/m³", "34.2", "34.2", 1),
        ("34.2µg/m³", "34.2", "34.2", 1),
        ("within 4h", "4", "4", 0),
        ("9.58s", "9.58", "9.58", 2),
        ("62mph", "62", "62", 0),
        ("$4Kin fees", "$4K", "4000", -3),
        ("£5 pm", "£5", "5", 0),
        ("12 amps", "12", "12", 0),
        ("4,35,200 visits", "4,35,200", "435200", 0),
        ("₹4.5 lakh", "₹4.5 lakh", "450000", -4),
        ("Rs 12 crore", "Rs 12 crore", "120000000", -7),
        ("Rs. 1.5 lakh crore", "Rs. 1.5 lakh crore", "1.5e12", -11),
        ("steady at 5:51.", "5:51", "351", 0),
        ("1:02:33", "1:02:33", "3753", 0),
        ("2h 15m", "2h 15m", "135", 0),
        ("2 hours 15 minutes", "2 hours 15 minutes", "135", 0),
        ("45m 10s", "45m 10s", "2710", 0),
        ("1h 2m 3s", "1h 2m 3s", "3723", 0),
    ],
)
def test_a_figure_has_its_value_and_leaves_its_unit_outside(text, figure, value, places):
    found = only(text)
    assert (found.text, found.value, found.places) == (figure, Decimal(value), places)


def test_a_duration_is_no_count():
    assert not only("5:51").is_count


@given(
    st.sampled_from(["5:51", "01:02:33", "2h 15m", "2 hours 15 minutes", "45m 10s", "1h 2m 3s"]),
    st.integers(60, 10**6),
)
def test_a_printed_duration_reads_back(like, value):
    assert only(only(like).style.print(Decimal(value))).value == value


CODES = ["version 1.2.3", "the B12 line", "5G", "the 1990s", "3D"]
TIMES = ["8:50am", "8.50am", "at 10:30 p.m.", "9 AM", "8:30–9:15am", "14:00 UTC"]


@pytest.mark.parametrize("text", CODES + TIMES)
def test_codes_and_times_are_not_figures(text):
    assert list(find_figures(text)) == []


STYLES = ["$4.1 billion", "2,450,000", "12.5%", "€3.75", "48", "£20k", "-1.25", "$2,347 million"]
STYLES += ["4,35,200", "₹4.5 lakh", "Rs 12 crore", "₹2.5Cr"]


@given(st.sampled_from(STYLES), st.decimals(-(10**13), 10**13, places=3))
def test_what_is_printed_reads_back_as_the_value(like, value):
    figure = only(only(like).style.print(value))
    assert figure.value == rounded(value, figure.places)


@given(st.text("0123456789,.$%-( )kmb", max_size=30))
def test_a_figure_is_the_text_at_its_span(text):
    assert all(figure.span.of(text) == figure.text for figure in find_figures(text))
