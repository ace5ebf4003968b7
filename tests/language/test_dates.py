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
        ("P12", "P12", "P1", "P1"),
        ("Period 11", "P12 FY25", "P1 FY26", "Period 12"),
        ("P12 FY25", "P12 FY25", "P1 FY26", "P1 FY26"),
        ("P12 2024/25", "P12 2024/25", "P1 2025/26", "P1 2025/26"),
        ("Q4 2024/25", "Q4 2024/25", "Q1 2025/26", "Q1 2025/26"),
        ("Q4 2023-24", "Q4 2024/25", "Q1 2025/26", "Q1 2024-25"),
        ("2024/25 Q3", "Q4 2024/25", "Q1 2025/26", "2024/25 Q4"),
        ("Q4 FY24/25", "Q4 2024/25", "Q1 2025/26", "Q1 FY25/26"),
        ("Q3", "Q4 2024/25", "Q1 2025/26", "Q4"),
        ("January", "Q4 2024/25", "Q1 2025/26", "April"),
        ("March 2025", "Q4 2024/25", "Q1 2025/26", "June 2025"),
        ("Q2 FY26", "Q2 FY26", "Q3 FY26", "Q3 FY26"),
        ("second-quarter", "Q2 2026", "Q3 2026", "third-quarter"),
        ("Second Quarter 2026", "Q2 2026", "Q1 2027", "First Quarter 2027"),
        ("week 52, 2025", "2025-W52", "2026-W01", "week 1, 2026"),
        ("2025-W52", "2025-W52", "2026-W01", "2026-W01"),
        ("1 March 2022", "28 Feb 2023", "29 Feb 2024", "1 March 2023"),
        ("28 February 2023", "28 Feb 2023", "29 Feb 2024", "29 February 2024"),
        ("28 February 2022", "28 Feb 2023", "29 Feb 2024", "28 February 2023"),
        ("1 May", "31 May 2026", "30 June 2026", "1 June"),
        ("1-31 May", "31 May 2026", "30 June 2026", "1-30 June"),
        ("1-31 May", "May 2026", "June 2026", "1-30 June"),
        ("16-31 May", "May 2026", "June 2026", "16-30 June"),
        ("1-31 January", "January 2026", "February 2026", "1-28 February"),
        ("1-28 February", "February 2026", "March 2026", "1-31 March"),
        ("31 May 2026", "May 2026", "June 2026", "30 June 2026"),
        ("1 May 2026", "8 May 2026", "15 May 2026", "8 May 2026"),
    ],
)
def test_a_period_moves_with_the_reports_own(said, then, now, moved):
    mention = only(said)
    assert mention.print(mention.period().moved(only(then).period(), only(now).period())) == moved


def test_verbs_are_not_months():
    assert find_periods("They may march on.") == []


def texts(text, **options):
    return [mention.text for mention in find_periods(text, **options)]


def test_a_numbered_period_in_prose_needs_a_year_a_word_or_a_table_of_them():
    text = "P1 4h. Period 12 beat P11, and P1 FY26 is next (p2)."
    assert texts(text) == ["Period 12", "P1 FY26"]
    assert texts(text, numbered=True) == ["P1", "Period 12", "P11", "P1 FY26"]


def test_a_long_range_of_years_is_a_fixed_standard():
    assert texts("the May 1991-2020 mean, or 1961–90") == ["May"]
    assert texts("in 2022-2025") == ["2022", "2025"]


def test_a_year_of_fiscal_quarters_ends_with_its_fourth():
    year = only("2024/25")
    moved = year.period(fiscal=True).moved(only("Q4 2024/25").period(), only("Q1 2025/26").period())
    assert year.print(moved) == "2025/26"


@pytest.mark.parametrize(
    "text", ["It peaked on the 9th.", "The 9th was wettest", "on the 9th, with", "the 9th saw rain"]
)
def test_a_day_of_the_month_is_found_when_asked_for(text):
    assert find_periods(text) == []
    (mention,) = find_periods(text, days=True)
    assert mention.is_day_of_month
    assert (mention.span.of(text), mention.period().end.day) == ("9th", 9)
    assert mention.print(only("22 May 2026").period()) == "22nd"


@pytest.mark.parametrize(
    "rest", [" consecutive rise", " largest", "-largest", " in a row", " of 12", " of May", " seed"]
)
def test_a_rank_or_a_fuller_date_is_no_day_of_the_month(rest):
    assert not any(m.is_day_of_month for m in find_periods(f"the 9th{rest}", days=True))


@given(
    st.sampled_from(
        [
            "P12 FY25",
            "Period 3, 2025",
            "Q4 2024/25",
            "H1 24/25",
            "2024-25 Q1",
            "Q2 FY26",
            "FY26 P01",
        ]
    ),
    st.integers(-20, 20),
)
def test_a_printed_fiscal_period_reads_back(like, steps):
    period = only(like).period()
    period = period.plus_months(steps * period.months)
    assert only(only(like).print(period)).period() == period


@given(st.sampled_from(["week 52, 2025", "2025-W52", "W52 '25"]), st.integers(-500, 500))
def test_a_printed_week_reads_back(like, weeks):
    period = only(like).period().plus_days(7 * weeks)
    assert only(only(like).print(period)).period() == period


@given(
    st.sampled_from(
        ["March 9, 2025", "9 Mar 2025", "2025-03-09", "Sunday, March 9th, 2025", "13.03.2025"]
    ),
    st.dates(date(1960, 1, 1), date(2059, 12, 31)),
)
def test_a_printed_date_reads_back(like, day):
    period = Period.of_days(day, 1)
    assert only(only(like).print(period)).period() == period
