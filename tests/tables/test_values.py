from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reteller
from reteller.language.numbers import find_figures
from reteller.tables.labels import exponent_of
from reteller.tables.table import Unit
from reteller.tables.values import is_gap, is_number, read_column, read_number

UNITS = {
    Unit.PLAIN: {
        "12 kg": "12",
        "21.8°C": "21.8",
        "-2.1 °C": "-2.1",
        "55.6 mm": "55.6",
        "55.6mm": "55.6",
        "1.82 m": "1.82",
        "85m²": "85",
        "3.9x": "3.9",
        "(3.9x)": "-3.9",
        "5 MW": "5",
        "34.2 µg/m³": "34.2",
        "62 km/h": "62",
        "4.2 days": "4.2",
        "1,200 tonnes": "1200",
        "3.2m": "3200000",
        "12k km": "12000",
        "-1,046 (-12%)": "-1046",
        "1,046 (-12%)": "1046",
        "305 [u]": "305",
        "305 (p)": "305",
        "305 p": "305",
        "231**": "231",
        "305 r": "305",
        "305†": "305",
        "~305": "305",
        "1,234(e)": "1234",
    },
    Unit.MONEY: {
        "40.2p": "40.2",
        "17400 kr": "17400",
        "kr 17400": "17400",
        "Rs 500": "500",
        "Rs. 4,35,200": "435200",
        "₹4.5 lakh": "450000",
        "Rs 12 crore": "120000000",
        "$5mm": "5000000",
        "4.5 m SEK": "4500000",
        "£12/hour": "12",
        "£12 per hour": "12",
    },
    Unit.PERCENT: {"12.5% [p]": "12.5", "(3)%": "-3"},
    Unit.DURATION: {
        "5:51": "351",
        "-0:12": "-12",
        "1:02:33": "3753",
        "1:23.45": "83.45",
        "2h 15m": "135",
        "45m 10s": "2710",
        "1h 2m 3s*": "3723",
    },
}


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [(text, value, unit) for unit, cells in UNITS.items() for text, value in cells.items()],
)
def test_a_cell_is_read_past_its_unit_and_its_marks(text, value, unit):
    number, found, scale = read_number(text, ".")
    assert (number * 1000 ** (scale or 0), found) == (Decimal(value), unit)
    assert is_number(text)


LABELS = "1st|Q1|5G|4A|3M Company|10 Downing Street|1-30 days|65+|3 May|8:50 am|5 pm|1990s|2026F"


@pytest.mark.parametrize("text", LABELS.split("|"))
def test_a_label_is_no_number(text):
    assert not is_number(text)
    assert read_number(text, ".") is None


@pytest.mark.parametrize(("text", "value"), [("30 days", 30), ("2018 (p)", 2018), ("10:00", 600)])
def test_what_may_be_a_label_is_read_only_among_numbers(text, value):
    assert not is_number(text)
    assert read_number(text, ".")[0] == value


@pytest.mark.parametrize("text", ["[x]", "[c]", "..", ":"])
def test_a_withheld_value_is_a_gap(text):
    assert is_gap(text)


def test_a_duration_of_one_part_counts_as_its_column_does():
    assert [r[0] for r in read_column(["2h 15m", "45m", "4h"], ".")] == [135, 45, 240]
    assert [r[0] for r in read_column(["2m 15s", "45s", "4m"], ".")] == [135, 45, 240]
    assert read_column(["45m", "3m"], ".")[0] == (45, Unit.PLAIN, 2)


@pytest.mark.parametrize(
    ("label", "scale"),
    [
        ("Rain (mm)", None),
        ("Height (m)", None),
        ("depth_m", None),
        ("Sales (b)", None),
        ("Visitors (m)", 2),
        ("Sales $m", 2),
        ("Deal size (£m)", 2),
        ("Sales ($mm)", 2),
        ("Sales (USD m)", 2),
        ("Rain (mm), cost in thousands", 1),
        ("£000", 1),
    ],
)
def test_a_note_gives_a_scale_unless_it_is_a_unit(label, scale):
    assert exponent_of(label) == (scale and 3 * scale)


def test_lakh_and_crore_are_powers_of_ten():
    notes = ["Sales (₹ crore)", "in lakh", "Sales (Rs cr)", "Balance (Cr)"]
    assert list(map(exponent_of, notes)) == [7, 5, 7, None]


def test_a_provisional_year_stays_in_the_header(csv):
    (sheet,) = reteller.read_table(csv("Crop,2017 (r),2018 (p)\nOats,305 [u],12 t\n")).sheets
    assert sheet.latest().end.year == 2018
    assert [cell.number for cell in sheet.numbers.values()] == [305, 12]


@given(
    st.decimals(-(10**6), 10**6, places=1),
    st.sampled_from(["{:,}p", "{} kr", "{:,} kg", "{}°C", "{:,} [u]", "~{}", "{:,} (-12%)"]),
)
def test_a_unit_or_a_mark_leaves_the_number_as_it_was(number, spelling):
    assert read_number(spelling.format(number), ".")[0] == number


@given(st.sampled_from(["5:51", "1:02:33", "2h 15m", "45m 10s"]), st.integers(60, 10**6))
def test_cells_and_prose_agree_on_a_duration(like, value):
    (figure,) = find_figures(like)
    assert read_number(figure.style.print(Decimal(value)), ".") == (value, Unit.DURATION, None)
