from datetime import timedelta
from decimal import Decimal
from itertools import pairwise

import pytest

import reteller
from reteller.tables.table import Unit
from reteller.tables.timeline import period_in, read_timeline


@pytest.fixture(scope="session")
def read(csv):
    return lambda text: reteller.read_table(csv(text)).sheets[0]


def figures(sheet):
    return {f.heading.label: f.floats.tolist() for f in sheet.records.fields if f.numbers}


def labels(sheet):
    return [cell.text for cell in sheet.periods.values()]


def test_current_and_previous_down_the_side_are_periods(read):
    sheet = read("Period,Sales,Costs\nCurrent,12,7\nPrevious,10,6\n")
    assert labels(sheet) == ["Previous", "Current"]
    assert figures(sheet) == {"Sales": [10, 12], "Costs": [6, 7]}


@pytest.mark.parametrize("last", [3, 6, 12])
def test_numbered_periods_down_the_side(last, read):
    names = [f"P{n}" for n in range(1, last + 1)]
    body = "".join(f"{name},{10 + 3 * n}\n" for n, name in enumerate(names))
    assert labels(read(f"Period,Sales\n{body}")) == names
    products = read(f"Product,Sales\n{body}")
    assert not products.periods
    assert [row.label for row in products.rows] == names


@pytest.mark.parametrize(
    ("header", "words"), [("Priority", ["P1", "P2", "P4"]), ("Member", ["Current", "Previous"] * 2)]
)
def test_a_priority_or_a_status_does_not_date_an_export(header, words, read):
    body = "".join(f"T-{n},{word},2026-05-1{n},{n + 2}\n" for n, word in enumerate(words))
    sheet = read(f"Ticket,{header},Opened,Hours\n{body}")
    assert [period.end.day for period in sheet.records.periods()[0]][:3] == [10, 11, 12]


def test_numbered_periods_date_an_export(read):
    sheet = read("Invoice no,Period,Sum\nI-1,P1,5\nI-2,P1,6\nI-3,P2,8\n")
    assert sheet.records.periods()[1].tolist() == [0, 0, 1]


@pytest.mark.parametrize("days", [("2026-05-03", "2026-05-10"), ("April", "May")])
def test_relative_headers_beside_dates_are_plain_columns(days, read):
    sheet = read("Date,TY,LY\n{},12,9\n{},14,11\n".format(*days))
    assert labels(sheet) == list(days)
    assert figures(sheet) == {"TY": [12, 14], "LY": [9, 11]}


@pytest.mark.parametrize(
    "text",
    [
        "Sales at 31 May 2026,,\nShop,This week,Last week\nElm,12,9\nOak,14,11\n",
        "As at,Shop,This week,Last week\n2026-05-31,Elm,12,9\n2026-05-31,Oak,14,11\n",
    ],
)
def test_a_sheet_with_relative_headers_keeps_its_date(text, read):
    sheet = read(text)
    assert labels(sheet) == ["Last week", "This week"]
    assert str(sheet.as_of[0].end) == "2026-05-31"


def test_weekdays_are_row_labels(read):
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    sheet = read("Day,Covers\n" + "".join(f"{day},{40 + n}\n" for n, day in enumerate(days)))
    assert [row.label for row in sheet.rows] == days
    assert not sheet.periods
    assert not sheet.is_export


@pytest.mark.parametrize("first", ["Shop", "Order no"])
def test_scales_and_durations(first, read):
    sheet = read(
        f"In thousands,,,,,,\n{first},Area,Sales (₹ crore),Units (lakh),Wait,Price,Visits\n"
        "A1,North,1.5,2,2h 15m,40.2p,3\nB2,North,3,4.5,45m,12p,5\nC3,South,7,1,1h 5m,9p,11\n"
    )
    assert sheet.is_export == (first == "Order no")
    assert list(figures(sheet).values()) == [
        [15e6, 30e6, 70e6],
        [200e3, 450e3, 100e3],
        [135, 45, 65],
        [40.2, 12, 9],
        [3000, 5000, 11000],
    ]
    cell = next(cell for cell in sheet.numbers.values() if cell.text == "45m")
    assert (cell.number, cell.unit, cell.scale) == (45, Unit.DURATION, 0)


def test_a_row_of_durations_leaves_another_rows_millions(read):
    sheet = read("KPI,April,May\nWait,2h 15m,45m\nViews,3m,4m\n")
    numbers = {cell.text: cell.number for cell in sheet.numbers.values()}
    assert numbers == {"2h 15m": 135, "45m": 45, "3m": Decimal("3e6"), "4m": Decimal("4e6")}


@pytest.mark.parametrize(
    "run",
    [
        ["31 Dec", "31 Jan", "29 Feb"],
        ["30 Nov", "31 Dec", "29 Feb", "31 Mar"],
        ["Week 52", "Week 53", "Week 1"],
    ],
)
def test_yearless_runs_keep_their_order_over_the_new_year(run):
    periods = [dated.period for dated in read_timeline(run, "sheet")]
    assert periods == sorted(set(periods))
    assert not any(period.has_year for period in periods)


@pytest.mark.parametrize("weeks", [(51, 52, 1, 2), (52, 53, 1)])
def test_week_one_follows_the_last_week(weeks):
    periods = [dated.period for dated in read_timeline([f"Week {n}" for n in weeks], "sheet")]
    assert all(b.start - a.end == timedelta(1) for a, b in pairwise(periods))


def test_last_years_week_moves_into_this_year():
    old, new = (d.period for d in read_timeline(["Week 52", "Week 1", "Week 2"], "sheet")[1:])
    mention = period_in("week 52")
    assert mention.print(mention.period().moved(old, new)) == "week 1"
