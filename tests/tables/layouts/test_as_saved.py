"""One table, in the ways that people lay it out, and with the cells that they leave unfilled."""

import pytest

import reteller

HEADER = "Shop,May,June\n"
ELM, MILL, QUAY = "Elm Street,17400,18650\n", "Mill Lane,19800,17900\n", "Quay,11100,9850\n"
SHOPS, NORTH, SOUTH, ALL = ELM + MILL + QUAY, "37200,36550\n", "11100,9850\n", "48300,46400\n"
GROUPED = "Region," + HEADER


@pytest.fixture(scope="module")
def written(examples, csv):
    style = reteller.learn(examples / "bakery" / "may.md", examples / "bakery" / "may.csv")
    return lambda table: reteller.write(csv(table), style)


def rows(csv, table):
    sheets = reteller.read_table(csv(table)).sheets
    return [[row.label for row in sheet.rows if not row.is_total] for sheet in sheets]


@pytest.mark.parametrize(
    "table",
    [
        f"{HEADER}{SHOPS}Total,{ALL}Average,16100,15467\nMax,19800,18650",
        f"{HEADER}Average per shop,16100,15467\n{SHOPS}",
        f"{HEADER}{SHOPS}National average,15000,15200",
        f"{HEADER}{ELM}{MILL}North,{NORTH}{QUAY}South,{SOUTH}Grand Total,{ALL}",
        f"{HEADER}North,{NORTH}{ELM}{MILL}South,{SOUTH}{QUAY}",
        f"{HEADER}UK,{NORTH}North,{NORTH}{ELM}{MILL}Eire,{SOUTH}South,{SOUTH}{QUAY}Total,{ALL}",
        f"{GROUPED}North,{ELM},{MILL}South,{QUAY}",
        f"{GROUPED}North,{ELM},{MILL}North Total,,{NORTH}South,{QUAY}South Total,,{SOUTH}",
        f"{GROUPED}North,{ELM}North,{MILL}North Result,,{NORTH}South,{QUAY}South Result,,{SOUTH}",
        f"{GROUPED}North,,{NORTH},{ELM},{MILL}South,,{SOUTH},{QUAY}Grand Total,,{ALL}",
        "Shop,May,June,July,August\n" + f"{SHOPS}Total,{ALL}".replace("\n", ",0,0\n"),
        "Month,Elm Street,Mill Lane,Quay,Total\n"
        "May,17400,19800,11100,48300\nJune,18650,17900,9850,46400\nJuly,,,,0",
        f"Shop,5/1/2024,6/1/2024\n{SHOPS}",
        f"Shop,01/05/2024,01/06/2024\n{SHOPS}",
        f"Shop,Takings,\n,May,June\n{SHOPS}",
    ],
)
def test_each_layout_gives_the_same_report(table, written):
    assert written(table).text == written(HEADER + SHOPS).text


@pytest.mark.parametrize(("may", "text"), [(12, "Elm had 15 loans in June."), (13, "")])
def test_a_renamed_column_is_known_by_its_earlier_figures(may, text, csv):
    old = csv("Site,Loans May,Visits May\nElm,12,40\nMill,31,55")
    new = csv(f"Site,Issues May,Issues June,Visits May\nElm,{may},15,40\nMill,31,33,55")
    assert reteller.write(new, "Elm had 12 loans in May.", old).text.strip() == text


def test_a_measure_that_is_an_average_is_a_row_like_any_other(csv):
    table = ",May,June\nSales,17400,18650\nOrders,580,610\nAverage order,30,31"
    assert rows(csv, table) == [["Sales", "Orders", "Average order"]]


def test_small_counts_may_all_be_zero(csv):
    table = "Site,May,June\nElm,3,0\nMill,1,0\nTotal,4,0"
    (sheet,) = reteller.read_table(csv(table)).sheets
    assert sheet.periods[sheet.latest()].text == "June"


@pytest.mark.parametrize(
    ("table", "labels"),
    [
        (
            "Site,Visits,,Topic,Calls\nElm,5,,Noise,7\nMill,6,,Dogs,8",
            [["Elm", "Mill"], ["Noise", "Dogs"]],
        ),
        (
            "Site,Visits,,Site,Visits\nElm,5,,Quay,7\nMill,6,,Pier,8",
            [["Elm", "Mill", "Quay", "Pier"]],
        ),
        (
            "Visits,,,Calls,\nSite,May,,Site,May\nElm,5,,Quay,7\nMill,6,,Pier,8",
            [["Elm", "Mill"], ["Quay", "Pier"]],
        ),
        (
            "Visits\nSite,May\nElm,5\nMill,6\n\nCalls\n\nSite,May\nElm,7\nMill,8",
            [["Elm", "Mill"]] * 2,
        ),
        ("Site,Visits\nElm,5\nMill,6\n\nCalls\nTopic,Count\nNoise,7", [["Elm", "Mill"], ["Noise"]]),
        ("Site,Visits,,Calls\nElm,5,,7\nMill,6,,8", [["Elm", "Mill"]]),
        (
            "Site,Visits,,Status,Calls\nElm,5,,Open,7\nMill,6,,Open,8\nQuay,1,,Shut,2",
            [["Elm", "Mill", "Quay"]],
        ),
    ],
)
def test_tables_beside_and_below_each_other(table, labels, csv):
    assert rows(csv, table) == labels


def test_a_title_above_two_tables_is_of_both(csv):
    table = "Takings (£000),,,,\nSite,Sales,,Item,Cost\nElm,5,,Rent,7\nMill,6,,Pay,8"
    sheets = reteller.read_table(csv(table)).sheets
    assert [min(c.number for c in sheet.numbers.values()) for sheet in sheets] == [5000, 7000]


@pytest.mark.parametrize(
    "saved",
    ["Date,Sales\n4/1/2024,110\n5/1/2024,120", "Shop,Sales,\n,4/1/2024,5/1/2024\nQuay,110,120"],
)
def test_only_words_about_months_settle_that_dates_are_months(saved, csv):
    table = csv(saved)
    assert reteller.check("Sales were 120 in May.", table).passes(strict=True)
    for text in ("Sales were 120.", "Sales were 120 on 5 January, the most since May."):
        with pytest.raises(reteller.TableError, match="can't tell the day from the month"):
            reteller.check(text, table)


@pytest.mark.parametrize(
    ("dates", "ends"),
    [
        ("3/4/2025 3/18/2025", "2025-03-04 2025-03-18"),
        ("03/04/2025 10/04/2025", "2025-04-03 2025-04-10"),
        ("04/03/2025 04/10/2025", "2025-04-03 2025-04-10"),
        ("4/1/2025 5/1/2025 6/1/2025", ""),
        ("1/1/2025 8/1/2025", ""),
        ("2/3/2025 4/6/2025", ""),
    ],
)
@pytest.mark.parametrize("words", ["", "Stock at "])
def test_the_dates_of_a_header_share_one_order(words, dates, ends, csv):
    header = [words + date for date in dates.split()]
    table = csv(f"Shop,{','.join(header)}\nQuay{',5' * len(header)}")
    if ends:
        (sheet,) = reteller.read_table(table).sheets
        assert [str(period.end) for period in sheet.periods] == ends.split()
    else:
        with pytest.raises(reteller.TableError, match="can't tell the day from the month"):
            reteller.read_table(table)


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("Elm Street", "", "no label for the row of “18650” in table › June"),
        ("Elm Street", "#REF!", "no label for the row of “18650” in table › June"),
        ("18650", "", "no value: table › Elm Street › June"),
        ("18650", "#DIV/0!", "no value: “#DIV/0!” in table › Elm Street › June"),
        ("18650", "########", "not a number: “########” in table › Elm Street › June"),
        ("18650", "1E99", "not a number: “1E99” in table › Elm Street › June"),
    ],
)
def test_a_faulty_cell_is_named_and_leaves_no_stump(old, new, warning, written, csv):
    report = written(table := HEADER + SHOPS.replace(old, new))
    assert warning in report.warnings
    assert "18,650" not in report.text
    assert "Led with" not in report.text
    assert warning in reteller.check("Quay sold $9,850 in June.", csv(table)).warnings


def test_only_a_ranking_that_lacks_a_row_is_said_to(written):
    assert written(HEADER + SHOPS.replace("17400", "")).warnings == [
        "no value: table › Elm Street › May"
    ]
    warnings = written(HEADER + SHOPS.replace("18650", "")).warnings
    assert any(warning.startswith("left out of a ranking") for warning in warnings)


def test_a_month_that_is_not_filled_in_is_named(written):
    report = written(HEADER + "Elm Street,17400,\nMill Lane,19800,\nQuay,11100,")
    assert "no value: table › Elm Street › June" in report.warnings[0]


def test_an_empty_cell_of_an_export_is_named(csv):
    table = csv("Invoice no,Region,Amount\nA1,North,5\nA2,North,\nA3,South,7\nA4,South,9")
    assert reteller.check("We billed $21.", table).warnings == ["no value: table › A2 › Amount"]
