import pytest

import reteller

SHOPS = "Shop,April,May\nElm Street,16900,17400\nMill Lane,18420,19800\nQuay,11500,11100\n"
RAIN = "Station,Rainfall (mm),Long-term average (mm)\nGlen,184,150\nEaston,41,55\n"
YEARS = "($ millions),2023,2024\nRevenue,1000,1250\nOperating income,40,(30)\n"


@pytest.mark.parametrize(
    ("text", "table", "wrong"),
    [
        ("Quay sold 11,100 in May, down 3.5% from April.", SHOPS, {}),
        ("Quay sold 11,500 in May.", SHOPS, {"11,500": "11,100"}),
        (
            "Quay sold 17,400 and Elm Street sold 11,100.",
            SHOPS,
            {"17,400": "11,100", "11,100": "17,400"},
        ),
        ("Mill Lane rose 9.5% in May.", SHOPS, {"9.5%": "7.5%"}),
        ("Quay rose 3.5% in May.", SHOPS, {"rose": "fell"}),
        ("Quay did not rise in May.", SHOPS, {}),
        ("Mill Lane did not rise in May.", SHOPS, {"did not rise": "rose"}),
        ("Elm Street led with 17,400.", SHOPS, {"led": "2nd of 3"}),
        ("Quay sold more than Elm Street.", SHOPS, {"more": "less"}),
        ("Quay sold more than 12,000 in May.", SHOPS, {"more than 12,000": "11,100"}),
        ("Mill Lane sold more than twice as much as Quay.", SHOPS.replace("11100", "4000"), {}),
        ("IT exceeded its budget by 40.", "Team,Budget,Actual\nIT,500,540\nHR,30,28", {}),
        (
            "We closed 1,204 tickets in May.",
            "Item,May\nTickets opened,1204\nTickets closed,1260\nBacklog,310",
            {"1,204": "1,260"},
        ),
        ("A year earlier, revenue was $1 billion.", YEARS, {}),
        ("Glen had 184 mm, 23% above its long-term average.", RAIN, {}),
        (
            "Sales were $1.25 billion.",
            "Month,Sales\nMay,1250000",
            {"$1.25 billion": "$1.25 million"},
        ),
        ("Revenue was $1,250,000 in 2024.", YEARS, {"$1,250,000": "$1,250,000,000"}),
        ("Our four shops sold 48,300 in May.", SHOPS, {"four": "three"}),
        ("Revenue grew 25% to $1.25 billion in 2024.", YEARS, {}),
        ("Revenue was $1.4 billion in 2024.", YEARS, {"$1.4 billion": "$1.3 billion"}),
        ("Operating loss was $30 million in 2024.", YEARS, {}),
    ],
)
def test_false_claims_come_with_the_right_value(text, table, wrong, csv):
    check = reteller.check(text, csv(table))
    assert {f.text: f.expected for f in check.findings if f.verdict == "false"} == wrong
    assert check.count("unsupported") == 0
    assert check.passes() == (not wrong)


@pytest.mark.parametrize(
    ("text", "unsupported"),
    [
        ("Organic revenue grew 12% in 2024.", "12%"),
        ("Revenue was $900 million in 2019.", "$900 million"),
        ("Revenue grew 25% in 2024, thanks to exports.", "exports"),
    ],
)
def test_what_the_table_does_not_hold_is_unsupported_and_not_false(text, unsupported, csv):
    check = reteller.check(text, csv(YEARS))
    assert unsupported in [f.text for f in check.findings if f.verdict == "unsupported"]
    assert check.passes()
    assert not check.passes(strict=True)


@pytest.mark.parametrize(
    "text",
    [
        "See table 3 for details.",
        "## 2.1 Sales",
        "Figures are rounded to the nearest 10.",
        "Call 020 7946 0000 with any questions.",
    ],
)
def test_references_and_standing_text_get_no_finding(text, csv):
    findings = reteller.check(f"{text}\n\nQuay sold 11,100.", csv(SHOPS)).findings
    assert [(f.text, f.verdict) for f in findings] == [("11,100", "true")]


def test_a_count_of_some_rows_is_not_held_against_them_all(csv):
    check = reteller.check("The storm closed two shops.", csv(SHOPS))
    assert [f.verdict for f in check.findings] == ["unsupported"]


def test_a_finding_cites_its_cells_and_its_place_in_the_source(csv):
    text = "# Shops\n\nQuay fell by **400** in May."
    finding = reteller.check(text, csv(SHOPS, "shops.csv")).findings[-1]
    assert text[finding.start : finding.end] == "400"
    assert [(c.sheet, c.row, c.column) for c in finding.cells] == [
        ("shops", "Quay", "May"),
        ("shops", "Quay", "April"),
    ]


def test_a_figure_stays_its_subjects_when_a_tied_row_is_named_after_it(csv):
    table = csv("Shop,2024,2025\nElm Street,251,250\nQuay,1,1\nAbbey,1,250\n")
    findings = reteller.check("Abbey led with $250, tied with Elm Street.", table).findings
    assert [(f.verdict, f.cells[0].row) for f in findings[:2]] == [("true", "Abbey")] * 2


VISITS = "Channel,2023,2024,2025\nSearch,412,455,498\nSocial,96,131,189\n"


@pytest.mark.parametrize(
    ("text", "words", "verdict"),
    [
        ("Social fell from 189 to 131 in 2025.", "fell", "false"),
        ("Social rose from 131 to 189 in 2025.", "rose", "true"),
        ("Social has nearly doubled since 2023.", "nearly doubled", "true"),
    ],
)
def test_a_move_is_measured_forwards_from_its_stated_base(text, words, verdict, csv):
    findings = reteller.check(text, csv(VISITS)).findings
    assert {finding.text: finding.verdict for finding in findings}[words] == verdict
