from collections import Counter
from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reteller
from reteller.tables.table import Unit
from reteller.views.sheets import Layout

SALES = """Date,Region,Product,Amount
2025-05-02,North,Tea,100
2025-05-09,North,Tea,150
2025-05-11,South,Tea,80
2025-05-20,South,Cake,90
2025-05-21,North,Cake,65
"""


@pytest.fixture(scope="session")
def read(csv):
    return lambda text: reteller.read_table(csv(text)).sheets[0]


def field(sheet, label):
    return next(f for f in sheet.records.fields if f.heading.label == label)


def spans(sheet, per=None):
    periods, codes = sheet.records.periods(per)
    return [f"{p.start} {p.end}" for p in periods], codes.tolist()


@pytest.mark.parametrize(
    "text",
    [
        SALES,
        "Region,Amount\nNorth,1\nSouth,2\nNorth,4\n",
        "Invoice no,Customer,Due date,Balance\n71,Elm,2025-01-03,5\n72,Oak,2025-01-04,6\n"
        "73,Ash,2025-01-05,7\n",
        "Date,Amount\n2025-05-02,1\n2025-05-02,2\n2025-05-03,4\n",
        "Month,Region,Amount\nMay,North,1\nMay,North,2\nJune,North,4\nJune,South,8\n",
        "Date,Donation\n2025-05-02,10\n2025-05-02,25\n2025-05-03,40\n",
        "Ticket,Status\nT-1,Open\nT-2,Closed\nT-3,Open\n",
    ],
)
def test_events_and_items_are_exports(text, read):
    sheet = read(text)
    assert sheet.is_export
    assert not sheet.periods
    assert sheet.records.size == text.count("\n") - 1


@pytest.mark.parametrize(
    "text",
    [
        "Date,Shop,Sales\n2025-05-02,Elm,1\n2025-05-02,Oak,2\n2025-05-09,Elm,3\n2025-05-09,Oak,5\n",
        "Month,Shop,Sales\n2025-04,Elm,1\n2025-05,Oak,2\n2025-06,Elm,3\n2025-06,Ash,5\n",
        "Date,Sky,Rain\n2025-05-01,Dull,1\n2025-05-02,Dull,2\n2025-05-03,Clear,0\n",
        "Date,Price\n2025-05-01,1\n2025-05-07,2\n2025-05-23,5\n",
        "Project,Owner,Due,Cost\nRoof,Al,2025-05-02,1\nDoor,Al,2025-05-09,2\nWall,Bo,2025-06-21,5\n",
        "Faculty,Fees,Offers\nLaw,Home,1\nLaw,Overseas,2\nArts,Home,4\nArts,Overseas,9\n",
        "Item,Q,R\nSales:,,\nNorth,1,2\nSouth,5,6\nCosts:,,\nNorth,3,4\nSouth,1,1\n",
        "Date,Yes,No\n2025-05-01,51,49\n2025-05-07,52,48\n2025-05-23,55,45\n",
        "SKU,Kind,Stock\nF-1,Nails,1\nF-2,Nails,2\nT-1,Tools,5\n",
    ],
)
def test_named_peers_and_series_are_not(text, read):
    assert not read(text).is_export


def test_an_export_has_a_field_for_each_column(read):
    sheet = read(SALES)
    region, amount = field(sheet, "Region"), field(sheet, "Amount")
    assert (region.texts, region.numbers) == (["North", "South"], None)
    assert region.codes.tolist() == [0, 0, 1, 1, 0]
    assert amount.floats.tolist() == [100, 150, 80, 90, 65]
    assert sheet.columns == [amount.heading]
    assert [heading.label for heading in sheet.attributes] == ["Date", "Region", "Product"]
    assert sheet.records.cell(amount, 1) is sheet.numbers[sheet.rows[1], amount.heading, None]


def test_dates_are_grouped_at_each_grain(read):
    sheet = read(SALES)
    assert spans(sheet) == spans(sheet, "day")
    assert spans(sheet, "week") == (
        ["2025-04-28 2025-05-04", "2025-05-05 2025-05-11", "2025-05-19 2025-05-25"],
        [0, 1, 1, 2, 2],
    )
    assert spans(sheet, "month") == (["2025-05-01 2025-05-31"], [0] * 5)
    assert spans(sheet, "quarter")[0] == ["2025-04-01 2025-06-30"]
    assert spans(sheet, "year")[0] == ["2025-01-01 2025-12-31"]


@pytest.mark.parametrize(
    "dates",
    [
        ["2025-05-13T09:30:00Z", "2025-05-13 17:00", "", "2025-06-02 08:15:10.5+01:00"],
        ["13/05/2025 9:30 am", "13/05/2025", "n/a", "02/06/2025 14:00"],
        ["13 May 2025", "13 May 2025, 10:00", "-", "2 June 2025"],
        ["45790.25", "45790", "", "45810.5"],
    ],
)
def test_a_time_of_day_is_ignored_and_a_gap_is_undated(dates, read):
    sheet = read("Order,Date,Amount\n" + "".join(f'A{i},"{d}",5\n' for i, d in enumerate(dates)))
    assert spans(sheet) == (["2025-05-13 2025-05-13", "2025-06-02 2025-06-02"], [0, 0, -1, 1])


def test_year_and_month_date_a_line_together(read):
    sheet = read("Year,Month,Kind,Sum\n2024,12,A,1\n2024,12,A,2\n2025,1,A,4\n2025,1,B,9\n")
    assert spans(sheet) == (["2024-12-01 2024-12-31", "2025-01-01 2025-01-31"], [0, 0, 1, 1])


def test_another_column_settles_the_day_and_the_month(read):
    text = "As at,Invoice,Raised,Sum\n{0},I-1,02/01/2026,1\n{0},I-2,03/01/2026,2\n{0},I-3,,4\n"
    sheet = read(text.format("05/31/2026"))
    assert [period.end.month for period in sheet.records.periods()[0]] == [2, 3]
    assert (sheet.as_of[0].end, sheet.as_of[1].column) == (date(2026, 5, 31), "As at")
    with pytest.raises(reteller.InputError, match="can't tell the day from the month"):
        read(text.format("05/06/2026"))


def test_words_that_differ_in_case_or_spacing_are_one(read):
    region = field(read("Region,N\nFar North,1\nfar  north,2\n-,3\nFar North,5\n"), "Region")
    assert (region.texts, region.codes.tolist()) == (["Far North"], [0, 0, -1, 0])


def test_numbers_are_read_in_every_spelling(read):
    sheet = read('Kind,Cost (£000)\nA,"£1,200.50"\nA,(3)\nA,12O\nB,\nB,-£0.25\nB,£2m\n')
    (cost,) = (f for f in sheet.records.fields if f.numbers)
    assert cost.numbers == [1_200_500, -3000, None, -250, 2_000_000]
    assert cost.unit is Unit.MONEY
    assert np.isnan(cost.floats).tolist() == [False, False, True, True, False, False]
    assert [cell.text for cell in sheet.unreadable.values()] == ["12O"]
    commas = read("Kind;Cost\nA;1.200,50\nA;-3,5\nB;7\n")
    assert field(commas, "Cost").floats.tolist() == [1200.5, -3.5, 7]


def test_numbered_orders_are_no_quantity(read):
    sheet = read("OrderID,Region,Sum\n2001,North,1\n2002,North,2\n2003,South,4\n")
    assert [heading.label for heading in sheet.columns] == ["Sum"]
    assert spans(sheet) == ([], [-1, -1, -1])


@pytest.mark.parametrize("line", ["Total,,,485", ",,Grand total,485", ",,,485"])
def test_a_line_of_totals_is_no_record(line, read):
    assert field(read(SALES + line), "Amount").floats.sum() == 485


def test_a_data_frame_is_an_export_too(csv):
    (sheet,) = reteller.read_table(pd.read_csv(csv(SALES), parse_dates=["Date"])).sheets
    assert spans(sheet, "week")[1] == [0, 1, 1, 2, 2]


def test_only_the_first_lines_are_shown_but_any_can_be_cited(csv):
    lines = "".join(f"T-{n},{'AB'[n % 2]},{n if n != 900 else 'lost'}\n" for n in range(1250))
    table = reteller.read_table(csv("Ticket,Team,Hours\n" + lines))
    (sheet,) = table.sheets
    assert len(sheet.rows) == len(sheet.numbers) == 200
    cell = sheet.records.cell(field(sheet, "Hours"), 1000)
    assert (str(cell), cell.number) == ("table › T-1000 › Hours", 1000)
    assert [cell.row for cell in sheet.unreadable.values()] == ["T-900"]
    assert Layout(table, []).sheets[0].unshown == "1,050 more lines are not shown."


@given(
    st.lists(
        st.tuples(
            st.integers(0, 500),
            st.sampled_from(["North", "NORTH", "South", "East"]),
            st.none() | st.decimals(-9999, 9999, places=2),
        ),
        min_size=1,
        max_size=20,
    ),
    st.sampled_from(["{}", '"£{:,}"']),
)
def test_group_sums_equal_plain_pythons(read, lines, spelling):
    lines = [(3, "North", Decimal(1)), (45, "South", Decimal(2)), *lines]
    text, expected = "Order ID,Date,Region,Amount\n", Counter()
    for number, (days, region, amount) in enumerate(lines):
        day = date(2024, 1, 1) + timedelta(days)
        text += f"{number},{day},{region},{'' if amount is None else spelling.format(amount)}\n"
        expected[day.replace(day=1), region.lower()] += amount or 0
    sheet = read(text)
    regions, amounts = field(sheet, "Region"), field(sheet, "Amount")
    months, codes = sheet.records.periods("month")
    sums = Counter()
    for month, region, amount in zip(codes, regions.codes, amounts.codes, strict=True):
        key = months[month].start, regions.texts[region].lower()
        sums[key] += amounts.numbers[amount] if amount >= 0 else 0
    assert sums == expected
    assert np.nansum(amounts.floats) == pytest.approx(float(sum(expected.values())), abs=1e-6)


GIFTS = [
    "2026-05-01,Regular,10",
    "2026-05-01,Events,10",
    "2026-05-01,Appeal,25",
    "2026-05-01,Appeal,100",
    "2026-05-02,Regular,5",
    "2026-05-02,Regular,20",
    "2026-05-02,Legacy,50",
    "2026-05-02,Regular,15",
    "2026-05-03,Events,30",
]


@pytest.mark.parametrize("size", range(4, len(GIFTS) + 1))
def test_a_few_lines_more_or_less_read_alike(size, read):
    sheet = read("\n".join(["Date,Campaign,Amount", *GIFTS[:size]]))
    periods, codes = sheet.records.periods()
    assert sheet.is_export
    assert [str(periods[code].end) for code in codes] == [line[:10] for line in GIFTS[:size]]


@pytest.mark.parametrize("size", range(4, 9))
def test_irregular_days_of_which_one_repeats_are_events(size, read):
    days = [1, 1, 2, 6, 8, 15, 18, 27][:size]
    assert read("Date,Amount\n" + "".join(f"2026-05-{d:02},{d + 4}\n" for d in days)).is_export


@pytest.mark.parametrize("footer", ["End of report", "Generated 2 June 2025", "```"])
def test_a_footer_is_no_record(footer, read):
    sheet = read(f"{SALES}{footer}\n")
    assert field(sheet, "Amount").floats.tolist() == [100, 150, 80, 90, 65]
    assert spans(sheet, "month") == (["2025-05-01 2025-05-31"], [0] * 5)


def test_words_that_differ_in_form_or_a_full_stop_are_one(read):
    sheet = read(
        "Place,N\nCaf\u00e9,1\nCafe\u0301,2\nCaf\u00e9.,4\n\uff23af\u00e9,9\nCaf\u00e9,3\n"
    )
    assert field(sheet, "Place").texts == ["Caf\u00e9"]
