import pytest

import reteller
from reteller.tables.table import Unit


@pytest.fixture(scope="session")
def read(csv):
    return lambda text: reteller.read_table(csv(text)).sheets[0]


def column(sheet, place=0):
    cells = sheet.numbers.items()
    return {str(a.row): (c.number, c.unit) for a, c in cells if a.column is sheet.columns[place]}


def test_a_column_of_units_gives_each_row_its_own(read):
    sheet = read(
        "Item,Unit,Actual,% change\nGrain,000 tonnes,2.5,4\nDues,£m,3,5\nOn time,per cent,91,6\n"
        "Boxes,TEU,40,7\n"
    )
    assert column(sheet) == {
        "Grain": (2500, Unit.PLAIN),
        "Dues": (3_000_000, Unit.MONEY),
        "On time": (91, Unit.LIKELY_PERCENT),
        "Boxes": (40, Unit.PLAIN),
    }
    assert column(sheet, 1)["Grain"] == (4, Unit.LIKELY_PERCENT)
    assert [heading.label for heading in sheet.attributes] == ["Item"]
    assert not sheet.unreadable


def test_units_tell_apart_rows_of_one_name(read):
    sheet = read("Item,Unit,2025,2026\nExports,tonnes,5,6\nExports,£000,7,8\n")
    assert [str(row) for row in sheet.rows] == ["tonnes › Exports", "£000 › Exports"]


def test_a_unit_may_be_a_ward(read):
    sheet = read("Nurse,Unit,Shifts\nAda,ICU,5\nBen,Maternity,6\n")
    assert [heading.label for heading in sheet.attributes] == ["Nurse", "Unit"]


def test_a_key_names_coded_rows():
    data = reteller.File("data.csv", b"series,2026\nHH.NET,340\nHH.RATE,4\n")
    key = "series,description,unit\nHH.NET,Net lending,£m\nHH.RATE,Interest,per cent\n"
    (sheet,) = reteller.read_table([data, reteller.File("key.csv", key.encode())]).sheets
    assert column(sheet) == {
        "Net lending": (340_000_000, Unit.MONEY),
        "Interest": (4, Unit.LIKELY_PERCENT),
    }


def test_a_middle_header_reaches_over_its_empty_neighbours(read):
    sheet = read(",Men,,,Women\n,Mean,Interval,,Mean\n,,low,high,\nAge,41,39,43,44\nPay,7,6,8,9\n")
    labels = ["Men Mean", "Men Interval low", "Men Interval high", "Women Mean"]
    assert [heading.label for heading in sheet.columns] == labels


def test_a_row_of_units_holds_down_to_the_next(read):
    sheet = read(",East,West\n,thousands,\nOwners,12,14\nRenters,8,5\n,percent,\nOwners,60,74\n")
    assert [heading.label for heading in sheet.columns] == ["East", "West"]
    assert column(sheet, 1) == {
        "thousands › Owners": (14_000, Unit.PLAIN),
        "thousands › Renters": (5000, Unit.PLAIN),
        "percent › Owners": (74, Unit.LIKELY_PERCENT),
    }


def test_a_symbol_under_one_measure_is_its_alone(read):
    sheet = read("Shop,Sales,Orders\n,£000,\nEast,12,340\nWest,9,280\n")
    assert [column(sheet, place)["East"][0] for place in (0, 1)] == [12_000, 340]


def test_an_outer_section_tells_apart_sections_of_one_name(read):
    sheet = read("Group,A,B\nTown,,\nAge,,\nYoung,1,2\nCountry,,\nAge,,\nYoung,3,4\n")
    assert [str(row) for row in sheet.rows] == ["Town Age › Young", "Country Age › Young"]


def test_flags_of_statistical_offices(read):
    sheet = read("Area,Rate\nA,45E\nB,x\nC,F\nD,x\nE,‑3\n")
    assert {row: cell[0] for row, cell in column(sheet).items()} == {"A": 45, "E": -3}
    assert not sheet.unreadable


def test_a_first_column_that_counts_labels_the_rows(read):
    sheet = read("Household size,Limit\n1,180\n2,250\n3,320\n")
    assert [row.label for row in sheet.rows] == ["1", "2", "3"]


def test_millions_of_tonnes_in_prose_meet_thousands_in_the_table(csv):
    old, new = (csv(f"Item,Unit,Weight\nCoal,000 tonnes,{n}\nOre,tonnes,7\n") for n in (4339, 4118))
    report = reteller.write(new, "Coal came to 4.34m tonnes.", old)
    assert report.text.strip() == "Coal came to 4.12m tonnes."
