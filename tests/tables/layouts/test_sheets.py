from datetime import date

import numpy as np
import pytest

import reteller


@pytest.fixture(scope="session")
def read(csv):
    return lambda text: reteller.read_table(csv(text)).sheets[0]


def labels(headings):
    return [heading.label for heading in headings]


def columns(sheet):
    return {
        f.heading.label: [f.texts[code] if code >= 0 else None for code in f.codes]
        for f in sheet.records.fields
    }


def test_a_record_for_each_row_and_period(read):
    sheet = read("Shop,Area,May,June,Staff\nElm,N,1,2,7\nOak,S,4,see note,8\nTotal,,5,2,15\n")
    assert columns(sheet) == {
        "Shop": ["Elm", "Elm", "Oak", "Oak"],
        "Area": ["N", "N", "S", "S"],
        "": ["1", "2", "4", "see note"],
        "Staff": [None, "7", None, "8"],
    }
    sales = sheet.records.fields[2]
    periods, codes = sheet.records.periods()
    assert (periods, codes.tolist()) == (list(sheet.periods), [0, 1, 0, 1])
    assert sheet.records.periods("quarter")[1].tolist() == [0] * 4
    assert sheet.records.periods("week")[0] == periods
    assert sales.heading is sheet.columns[0]
    assert np.isnan(sales.floats[3])
    assert sheet.records.cell(sales, 2) is sheet.numbers[sheet.rows[1], sales.heading, periods[0]]
    assert list(sheet.unreadable) == [(sheet.rows[1], sales.heading, periods[1])]


def test_a_year_beside_its_quarters_is_not_counted_again(read):
    assert columns(read("Shop,Q3 2024,Q4 2024,2024\nElm,1,2,9\n"))[""] == ["1", "2"]


def test_a_turned_sheets_records_are_its_lines(read):
    sheet = read("Date,Rain,Sky\n2025-05-30,1,Dull\n2025-05-31,2,Dull\n2025-06-01,4,Fair\n")
    assert columns(sheet) == {
        "Date": ["2025-05-30", "2025-05-31", "2025-06-01"],
        "Sky": ["Dull", "Dull", "Fair"],
        "Rain": ["1", "2", "4"],
    }
    assert sheet.records.periods("month")[1].tolist() == [0, 0, 1]


def test_sections_and_texts_that_change_are_fields(read):
    assert columns(read(",A,B\nIn:,,\nElm,1,2\nOut:,,\nElm,3,4\n"))["Section"] == ["In", "Out"]
    sheet = read("Shop,Month,State,N\nElm,June,Shut,1\nElm,May,Open,2\nOak,June,Shut,4\n")
    assert columns(sheet)["State"][:2] == ["Open", "Shut"]


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("Snapshot date,Shop,N\n31/01/2027,Elm,1\n31/01/2027,Oak,2\n", date(2027, 1, 31)),
        ("Stock at 30 June 2026\nShop,2025,2026\nElm,1,2\n", date(2026, 6, 30)),
        ("Snapshot date,Shop,N\n01/02/2027,Elm,1\n01/02/2027,Oak,2\n", None),
        ("Shop,2025,2026\nElm,1,2\n", None),
    ],
)
def test_the_date_of_the_whole_sheet(text, end, read):
    as_of = read(text).as_of
    assert (as_of and as_of[0].end) == end


@pytest.mark.parametrize(
    ("lines", "parts"),
    [
        ("A,10,20 B,30,45 School,40,65 Budget,50,50", {"School": "A B"}),
        ("A,10.1,2.2 B,30.1,4.5 C,5.1,1.1 School,45.4,7.8", {"School": "A B C"}),
        ("A,10,9% B,30,7% C,5,8% School,45,8%", {"School": "A B C"}),
        ("A,10, B,30, C,40,", {}),
        ("UK,45,9 A,10,2 B,30,3 C,5,4", {"UK": "A B C"}),
        ("Total,40,65 A,10,20 B,30,45 Budget,50,50", {"Total": "A B"}),
        ("A,10,20 B,30,45 Total,99,99", {"Total": "A B"}),
        ("Revenue,90,80 Costs,60,55 Profit,30,25", {}),
        ("Costs,60,55 Profit,30,25 Revenue,90,80", {}),
        ("Revenue,90,80 Costs,60,55 Profit,30,25 A,7,8 B,9,4 Total,16,12", {"Total": "A B"}),
        ("A,9,7 B,1,1 C,1,2 D,2,3", {}),
        (
            "A,1,2 B,3,5 Subtotal,4,7 C,6,1 D,9,3 Sum,15,4 Total,19,11",
            {"Subtotal": "A B", "Sum": "C D", "Total": "A B C D"},
        ),
    ],
)
def test_totals_and_their_parts(lines, parts, read):
    sheet = read("Item,X,Y\n" + lines.replace(" ", "\n"))
    assert {total.label: " ".join(labels(run)) for total, run in sheet.parts.items()} == parts
    assert labels(row for row in sheet.rows if row.is_total) == list(parts)


def test_a_total_among_the_columns_of_a_series(read):
    sheet = read("Year,East,West,Claims,Staff\n2024,10,25,35,7\n2025,12,30,42,8\n")
    assert [labels(run) for run in sheet.parts.values()] == [["East", "West"]]


def test_a_column_of_measures_is_pivoted(read):
    lines = "Sales,Offers,7,9\nSales,Pay (£000),40,38\nLegal,Offers,2,1\nLegal,Pay (£000),55,50\n"
    sheet = read("Department,Measure,2025,2024\n" + lines)
    assert (labels(sheet.rows), sheet.label_header) == (["Sales", "Legal"], "Department")
    assert labels(sheet.columns) == ["Offers", "Pay (£000)"]
    assert sheet.numbers[sheet.rows[1], sheet.columns[1], sheet.latest()].number == 55_000
    several = read("Department,KPI,Actual,Target\n" + lines)
    assert labels(several.columns)[:2] == ["Offers Actual", "Offers Target"]
    lone = read("Site,Metric,Value\nA,Visits,1\nA,Sales,2\nB,Visits,5\nB,Sales,9\n")
    assert labels(lone.columns) == ["Visits", "Sales"]


def test_the_sheets_date_is_no_part_of_a_rows_name(read):
    lines = ["Law,Home,1", "Law,Abroad,2", "Arts,Home,4", "Arts,Abroad,9", "Music,Home,5"]
    sheet = read("As at,Faculty,Fees,Offers\n" + "".join(f"31/01/2027,{x}\n" for x in lines))
    assert [str(row) for row in sheet.rows[:2]] == ["Home › Law", "Abroad › Law"]


def test_measures_under_headings_stay_rows(read):
    sheet = read("Area,Metric,Value\nMoney,Sales,1\nMoney,Costs,2\nPeople,Staff,5\n")
    assert labels(sheet.rows) == ["Sales", "Costs", "Staff"]


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("SKU,Description,N\nFX-1,Bolts,1\nFX-2,Screws,2\n", "Description"),
        ("SKU,Notes,N\nFX-1,Late,1\nFX-2,Broken,2\n", "SKU"),
        ("Rank,Model,N\n1,Pico,9\n2,Lumo,5\n3,Vega,2\n", "Model"),
        ("ISO week,Week ending,N\n2025-W42,19/10/2025,1\n2025-W43,26/10/2025,2\n", ""),
    ],
)
def test_the_column_of_labels(text, header, read):
    assert read(text).label_header == header
