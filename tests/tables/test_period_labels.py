from datetime import date

import pytest

import reteller
from reteller.language.dates import find_periods
from reteller.language.periods import Period
from reteller.tables.timeline import read_timeline


def ends(periods):
    return [f"{period.end:%Y-%m-%d}/{period.months}" for period in periods]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("Oct-Dec 25|Jan-Mar 26", "2025-12-31/3 2026-03-31/3"),
        ("Sep 2026|Jan-Sep 2026", "2026-09-30/1 2026-09-30/9"),
        ("Nov-Jan 2026|Apr 2025 to Mar 2026", "2026-01-31/3 2026-03-31/12"),
        ("Dec 25|Jan 26", "2025-12-31/1 2026-01-31/1"),
        ("Oct 27|Nov 24", "1604-10-27/0 1604-11-24/0"),
        ("Q4 25|Q126|26Q2", "2025-12-31/3 2026-03-31/3 2026-06-30/3"),
        ("2H25|FY26 H1", "2025-12-31/6 2026-06-30/6"),
        ("Sep26|10-2026|9M 2026", "2026-09-30/1 2026-10-31/1 2026-09-30/9"),
        ("Autumn term 2025/26|Spring term 2025/26", "2025-12-31/3 2026-06-30/3"),
        ("2018r|sales_2019|CY20", "2018-12-31/12 2019-12-31/12 2020-12-31/12"),
        ("2024‑25|2025‑26", "2025-06-30/12 2026-06-30/12"),
        ("27 Oct - 2 Nov 2025|3 Nov - 9 Nov 2025", "2025-11-02/0 2025-11-09/0"),
        ("11/1/2024|12/1/2024|1/1/2025", "2024-11-30/1 2024-12-31/1 2025-01-31/1"),
        ("1/11/2024|1/12/2024|1/1/2025", "2024-11-30/1 2024-12-31/1 2025-01-31/1"),
    ],
)
def test_a_run_of_labels_is_read_as_its_periods(labels, expected):
    timeline = read_timeline(labels.split("|"), "t")
    assert ends(dated.period for dated in timeline) == expected.split()


@pytest.mark.parametrize(
    "labels",
    ["2006 to 2010|2011 to 2015", "Autumn 2026|Winter 2026|Spring 2027", "2010 constant dollars"],
)
def test_labels_that_are_no_periods_keep_their_words(labels):
    timeline = read_timeline(labels.split("|"), "t")
    assert [dated[:2] for dated in timeline] == [(label, None) for label in labels.split("|")]


@pytest.mark.parametrize("label", ["Change from 2025", "Change from: May 2026-June 2026"])
def test_a_change_is_not_a_figure_of_its_base(label):
    assert read_timeline(["2026", label], "t")[1].period is None


def test_dates_that_are_regular_both_ways_need_a_heading():
    labels = ["1/1/2024", "2/1/2024", "3/1/2024"]
    assert read_timeline(labels, "t", heading="Month")[2].period.end == date(2024, 3, 31)
    with pytest.raises(reteller.RetellerError, match="can't tell the day from the month"):
        read_timeline(labels, "t", heading="Date")


@pytest.mark.parametrize(
    ("header", "first", "second", "expected"),
    [
        ("Period", "M12", "M01", "2025-12-31/1 2026-01-31/1"),
        ("Period", "Q04", "Q01", "2025-12-31/3 2026-03-31/3"),
        ("Period", "12", "1", "2025-12-31/1 2026-01-31/1"),
        ("Month No", "12", "1", "2025-12-31/1 2026-01-31/1"),
        ("Month", "Dec", "Jan", "2025-12-31/1 2026-01-31/1"),
        ("Qtr", "4", "1", "2025-12-31/3 2026-03-31/3"),
        ("Quarter", "Q4", "Q1", "2025-12-31/3 2026-03-31/3"),
        ("ISO week", "52", "1", "2025-12-28/0 2026-01-04/0"),
    ],
)
def test_a_year_and_its_part_make_one_period(csv, header, first, second, expected):
    table = csv(f"Year,{header},Sales\n2025,{first},130\n2026,{second},170\n")
    assert ends(reteller.read_table(table).sheets[0].periods) == expected.split()


def test_years_and_months_that_were_saved_as_decimals(csv):
    sheet = reteller.read_table(csv("Year,Month,Sales\n2025.0,12.0,130\n2026.0,1.0,170\n")).sheets[
        0
    ]
    assert ends(sheet.periods) == ["2025-12-31/1", "2026-01-31/1"]


def test_a_run_of_months_in_prose_moves_on_with_the_table(csv):
    old = csv("Item,Jan-Mar 26,Apr-Jun 26\nGlass,849,871\nPaper,1401,1312\n")
    new = csv("Item,Apr-Jun 26,Jul-Sep 26\nGlass,871,846\nPaper,1312,1371\n")
    report = reteller.write(new, "Glass came to 871 in April to June 2026.", old)
    assert report.text.strip() == "Glass came to 846 in July to September 2026."


def test_from_one_month_to_another_is_two_months():
    assert [m.text for m in find_periods("It rose from May to June.")] == ["May", "June"]


def test_a_year_to_date_grows_with_the_month():
    (mention,) = find_periods("January to September 2026")
    old, new = (Period.of_months(end, 1) for end in (date(2026, 9, 30), date(2026, 10, 31)))
    assert mention.print(mention.period().moved(old, new)) == "January to October 2026"


def test_figures_of_this_quarter_are_not_restated_by_the_next(csv):
    header = "Title,Units this qtr,Units last qtr\n"
    old, new = (
        csv(f"{header}Elm,523,312\nOak,210,248\n"),
        csv(f"{header}Elm,341,523\nOak,187,210\n"),
    )
    warnings = reteller.write(new, "Elm sold 523 units.", old).warnings
    assert not [warning for warning in warnings if "restated" in warning]
