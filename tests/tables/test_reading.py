import io
import json
import sys
from decimal import Decimal

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reteller
from reteller.tables.values import read_number

CLEAN = "Shop,2023,2024\nQuay,1200.5,-3\nMill,7,8\n"
RECORDS = [{"Shop": "Quay", "2023": 1200.5, "2024": -3}, {"Shop": "Mill", "2023": 7, "2024": 8}]
CELLS = {
    ("quay", 2023): Decimal("1200.5"),
    ("quay", 2024): -3,
    ("mill", 2023): 7,
    ("mill", 2024): 8,
}


def cells(source):
    (sheet,) = reteller.read_table(source).sheets
    return {
        (a.row.label.lower(), a.period.end.year): cell.number for a, cell in sheet.numbers.items()
    }


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.upper(),
        CLEAN.replace("1200.5", "１２００．５"),
        CLEAN.replace("Quay", '" Quay\n"').replace("Mill", "Mill\xa0"),
        CLEAN.replace("Mill", "Mill "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Shop;2023;2024\nQuay;1.200,5;-3\nMill;7;8\n",
        "Sales by shop,,\n,,\nShop,2023,2024\nQuay,1200.5,-3\n,,\nMill,7,8\n\n",
        'Shop,FY2024,FY2023\nMill,$8,$7\nQuay,$(3),"$1,200.5"\n',
        "2024,2023,Shop\n-3,1200.5,Quay\n8,7,Mill\n",
        'Shop,2023,2024\nQuay,="1200.5",-3\nMill,"=""7""",8\n',
        "Date,Quay,Mill\n45291,1200.5,7\n45657,-3,8\n",
        "Year,Quay,Mill\n2024*,-3,8\n2023,1200.5,7\n",
        "Shop,Year,Sales\nQuay,2023,1200.5\nQuay,2024,-3\nMill,2023,7\nMill,2024,8\n",
    ],
)
def test_every_layout_gives_the_same_cells(text, csv):
    assert cells(csv(text)) == CELLS


def test_json_and_data_frames(csv):
    assert cells(csv(json.dumps(RECORDS), "t.json")) == CELLS
    assert cells(RECORDS) == CELLS
    assert cells(pd.DataFrame(RECORDS)) == CELLS
    assert cells(pd.DataFrame(RECORDS).set_index("Shop")) == CELLS


@pytest.mark.parametrize("index", [None, "Shop", "unnamed", "sorted"])
def test_parquet(index):
    frame = pd.DataFrame(RECORDS)
    frames = {
        None: frame,
        "Shop": frame.set_index("Shop"),
        "unnamed": frame.set_index("Shop").rename_axis(None),
        "sorted": frame.set_axis([7, 3]),
    }
    frames[index].to_parquet(buffer := io.BytesIO())
    assert cells(reteller.File("t.parquet", buffer.getvalue())) == CELLS


def test_parquet_without_its_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "reteller.tables.formats.parquet", raising=False)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(reteller.MissingExtraError, match=r"pip install 'reteller\[parquet\]'"):
        reteller.read_table(reteller.File("t.parquet", b"PAR1\x15"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@given(st.text("£€é–’½°", min_size=1, max_size=3), st.integers(0, 3))
def test_text_is_decoded_as_it_was_saved(encoding, signs, lines):
    text = "Shop,Sales\r\n" + "Quay,5\r\n" * lines + f"Caf{signs[0]},{' '.join(signs)}17400\r\n"
    assert reteller.File("t.csv", text.encode(encoding)).text() == text


def test_a_unit_note_scales_all_but_amounts_per_share(csv):
    table = csv(
        '"(In millions, except per share data)",2024\nIncome,12\nIncome per share,1.5\nTax,—\n'
    )
    assert cells(table) == {
        ("income", 2024): 12_000_000,
        ("income per share", 2024): Decimal("1.5"),
    }


def test_sections_tell_repeated_labels_apart(csv):
    (sheet,) = reteller.read_table(
        csv(",2023,2024\nSales:,,\nNorth,1,2\nCosts:,,\nNorth,3,4\n")
    ).sheets
    assert [str(row) for row in sheet.rows] == ["Sales › North", "Costs › North"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Sales\n01/02/2024,5\n01/03/2024,6\n", "can't tell the day from the month"),
        ("Shop;Sales\nQuay;1.234\nMill;2.500\n", "decimals or thousands"),
        ("Shop,Town\nQuay,Hull\n", "no numbers"),
        (" \n", "is empty"),
        ("a,b\n\0\0,1", "not UTF-8"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, message, csv):
    with pytest.raises(reteller.InputError, match=message):
        reteller.read_table(csv(text))


def test_a_table_over_the_limit_is_refused(csv):
    with pytest.raises(reteller.LimitError, match="2,000,000 cells"):
        reteller.read_table(csv(("1," * 99 + "1\n") * 20_002))


def test_json_over_the_limit_is_refused_before_it_is_parsed(csv):
    with pytest.raises(reteller.LimitError, match="2,000,000 cells"):
        reteller.read_table(csv("[" + "1," * 2_000_001 + "not JSON", "table.json"))


def test_commas_in_a_text_are_not_cells(csv):
    table = reteller.read_table(csv('{"Sold": 5, "Note": "' + "," * 2_000_001 + '"}', "t.json"))
    assert [cell.number for cell in table.sheets[0].numbers.values()] == [5]


def test_a_row_of_dashes_is_no_row(csv):
    (sheet,) = reteller.read_table(csv("Shop,May,June\n,-,-\nElm,1,2\nQuay,3,4")).sheets
    assert [row.label for row in sheet.rows] == ["Elm", "Quay"]


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from(["{:,}", "{}", "${:,}", "{:,} €"]))
def test_a_cell_reads_as_the_number_that_was_written(number, spelling):
    text = spelling.format(abs(number))
    assert read_number(f"({text})" if number < 0 else text, ".")[0] == number


@given(st.text('ab12,;\t"\n -.%()', max_size=60))
def test_any_text_is_a_table_or_an_error_of_ours(csv, text):
    try:
        table = reteller.read_table(csv(text))
    except reteller.RetellerError as error:
        assert "\n" not in str(error)
    else:
        assert all(sheet.numbers or sheet.is_export for sheet in table.sheets)
        assert all(sheet.records.fields for sheet in table.sheets)


@pytest.mark.parametrize(
    "lines", ["Date,7 March 2026\nVenue,Park Road", "Results\nVenue,Park Road"]
)
def test_fields_or_titles_may_stand_above_a_wider_table(lines, csv):
    table = reteller.read_table(csv(f"{lines}\n\nStat,Ashby,Colne\nGoals,3,1\nShots,9,4"))
    assert table.grids[-1].header == ["Stat", "Ashby", "Colne"]
