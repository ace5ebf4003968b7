from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reteller.language.dates import find_periods
from reteller.language.periods import Period


def only(text):
    (mention,) = find_periods(text, label=True)
    return mention


@pytest.mark.parametrize(
    ("said", "then", "now", "moved"),
    [
        ("2023", "2024", "2025", "2024"),
        ("FY24", "2024", "2025", "FY25"),
        ("2018/19", "2018/19", "2019/20", "2019/20"),
        ("fourth quarter of 2024", "Q4 2024", "Q1 2025", "first quarter of 2025"),
        ("Q2 2022", "Q2 2023", "Q3 2023", "Q3 2022"),
        ("Dec 2024", "2024-12", "2025-01", "Jan 2025"),
        ("31 January 2024", "January 2024", "February 2024", "29 February 2024"),
        ("March 9th, 2025", "2025-03-09", "2025-04-01", "April 1st, 2025"),
        ("week 52, 2024", "2024-W52", "2025-W01", "week 1, 2025"),
        ("2024", "March 2024", "April 2024", "2024"),
    ],
)
def test_a_period_moves_with_the_reports_own(said, then, now, moved):
    mention = only(said)
    assert mention.print(mention.period().moved(only(then).period(), only(now).period())) == moved


def test_verbs_are_not_months():
    assert find_periods("They may march on.") == []


@given(
    st.sampled_from(
        ["March 9, 2025", "9 Mar 2025", "2025-03-09", "Sunday, March 9th, 2025", "13.03.2025"]
    ),
    st.dates(date(1960, 1, 1), date(2059, 12, 31)),
)
def test_a_printed_date_reads_back(like, day):
    period = Period.of_days(day, 1)
    assert only(only(like).print(period)).period() == period
