import io
import zipfile
from datetime import date, timedelta
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reteller
from reteller.tables.formats.workbook import Area, Worksheet, read_area
from reteller.tables.number_formats import Format, excel_format, number_text
from reteller.tables.table import Unit

SAVED = Path(__file__).parents[2] / "cases" / "workbooks"  # one workbook, as LibreOffice saves it
ENCRYPTED = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
SHOPS = [["Shop", "May", "June"], ["Quay", 11100, 9850], ["Mill", 19800, 17900]]


def workbook(sheets, merged=(), formats=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for area in merged:
        sheet.merge_cells(area)
    for place, pattern in (formats or {}).items():
        sheet[place].number_format = pattern
    book.save(buffer := io.BytesIO())
    return reteller.File("book.xlsx", buffer.getvalue())


def zipped(name, members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return reteller.File(name, buffer.getvalue())


def opendocument(*rows):
    spaces = (
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    table = f'<table:table table:name="Sales">{body}</table:table>'
    content = f"<office:body {' '.join(spaces)}>{table}</office:body>"
    return zipped("book.ods", {"content.xml": content})


def cell(shown, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>"


def cells(source):
    sheets = reteller.read_table(source).sheets
    return {c.reference: (c.row, c.column, c.text) for s in sheets for c in s.numbers.values()}


def test_a_finding_cites_the_cell_under_titles_and_empty_rows():
    book = workbook({"Sales": [["Takings"], [], *([None, *row] for row in SHOPS)]})
    (finding,) = reteller.check("Quay sold $9,000 in June.", book).findings
    assert finding.explanation == "the table says $9,850 (Sales!D4)"


def test_a_sheet_is_chosen_by_name(tmp_path):
    (path := tmp_path / "book.xlsx").write_bytes(workbook({"Old": SHOPS, "This year": SHOPS}).data)
    assert len(reteller.read_table(path).sheets) == 2
    assert next(iter(cells(f"{path}#this year"))) == "'This year'!B2"
    with pytest.raises(
        reteller.TableError, match="no sheet, table or range 'New', only: Old, This year"
    ):
        reteller.read_table(f"{path}#New")


def test_formats_give_the_unit_and_values_stay_unrounded():
    rows = [
        ["Month", "Sales", "Margin"],
        [date(2026, 5, 31), 1234.567, 0.0612],
        [date(2026, 6, 30), -5, 0.5],
    ]
    formats = {
        "A2": "mmm-yy",
        "A3": "[$-409]mmmm yyyy",
        "B2": '"£"#,##0',
        "B3": "[$€-2] 0",
        "C2": "0%",
        "C3": '0.0"%"',
    }
    assert cells(workbook({"S": rows}, formats=formats)) == {
        "S!B2": ("May 2026", "Sales", "£1234.567"),
        "S!C2": ("May 2026", "Margin", "6.12%"),
        "S!B3": ("June 2026", "Sales", "-€5"),
        "S!C3": ("June 2026", "Margin", "0.5"),
    }


@pytest.mark.parametrize(
    ("pattern", "seconds", "text", "number"),
    [
        ("[h]:mm", 99600, "27:40", 1660),
        ("h:mm", 33320, "9:15", 555),
        ("mm:ss", 351, "5:51", 351),
        ("mm:ss", 360, "6:00", 360),
        ("[mm]:ss", 3753, "62:33", 3753),
        ("h:mm:ss", 3753, "1:02:33", 3753),
        ("h:mm:ss", 3600, "1:00:00", 3600),
        ("h:mm:ss", 90000, "25:00:00", 90000),
    ],
)
def test_a_duration_counts_the_smallest_part_of_its_format(pattern, seconds, text, number):
    rows = [["Desk", "Wait"], ["North", timedelta(seconds=seconds)]]
    (sheet,) = reteller.read_table(workbook({"S": rows}, formats={"B2": pattern})).sheets
    (found,) = sheet.numbers.values()
    assert (found.text, found.number, found.unit) == (text, number, Unit.DURATION)


@pytest.mark.parametrize(
    ("shown", "value", "text"),
    [
        ("27:40", "PT27H40M00S", "27:40"),
        ("06:00", "PT00H06M00S", "6:00"),
        ("00:06", "PT00H06M00S", "0:06"),
        ("01:00:00", "PT01H00M00S", "1:00:00"),
    ],
)
def test_an_opendocument_duration_has_the_parts_that_it_shows(shown, value, text):
    wait = cell(shown, f'office:value-type="time" office:time-value="{value}"')
    book = opendocument(cell("Desk") + cell("Wait"), cell("North") + wait)
    assert cells(book) == {"Sales!B2": ("North", "Wait", text)}


def test_merged_and_stacked_headers():
    rows = [
        ["Region", "Shop", "Sales", None, "Visits", None],
        [None, None, 2025, 2026, 2025, 2026],
        ["Coast", "Quay", 1, 2, 3, 4],
        [None, "Pier", 5, 6, 7, 8],
        ["Inland", "Pier", 9, 10, 11, 12],
    ]
    found = cells(workbook({"S": rows}, ["A1:A2", "B1:B2", "C1:D1", "E1:F1", "A3:A4"]))
    assert found["S!F4"] == ("Coast Pier", "Visits 2026", "8")
    assert len(found) == 12


def test_a_formula_needs_its_saved_value():
    book = workbook({"Sales": [*SHOPS, ["Total", 30900, "=C2+C3"]]})
    with pytest.raises(reteller.TableError, match="Sales!C4 has a formula but no saved value"):
        reteller.read_table(book)
    with zipfile.ZipFile(io.BytesIO(book.data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = (
        members[sheet].partition(b"</f>")[0] + b"</f><v>27750</v></c></row></sheetData></worksheet>"
    )
    assert cells(zipped("book.xlsx", members))["Sales!C4"] == ("Total", "June", "27750")


def test_opendocument():
    money = 'office:value-type="currency" office:currency="EUR" office:value="1234.5"'
    share = 'office:value-type="percentage" office:value="0.25" table:number-columns-repeated="2"'
    empty = '<table:table-cell table:number-columns-repeated="16000"/>'
    header = "".join(map(cell, ["Shop", "Sales", "Share", "Margin"]))
    book = opendocument(header, empty, cell("Quay") + cell("1.235 €", money) + cell("25 %", share))
    assert cells(book) == {
        "Sales!B3": ("Quay", "Sales", "€1234.5"),
        "Sales!C3": ("Quay", "Share", "25%"),
        "Sales!D3": ("Quay", "Margin", "25%"),
    }
    with pytest.raises(reteller.TableError, match="Sales!B2 has a formula"):
        cells(opendocument(header, cell("Quay") + '<table:table-cell table:formula="of:=1"/>'))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (lambda: reteller.File("book.xlsx", b"Shop,May"), "is plain text"),
        (lambda: reteller.File("book.xls", b"\xd0\xcf\x11\xe0\0\0"), "is damaged"),
        (lambda: reteller.File("book.xlsx", workbook({"S": SHOPS}).data[:900]), "is damaged"),
        (lambda: reteller.File("book.xlsx", b""), "is empty"),
        (lambda: reteller.File("book.xls", b"<html><table>"), "is a web page"),
        (lambda: reteller.File("book.csv", b"%PDF-1.7"), "is a PDF"),
        (lambda: zipped("book.xlsx", {"word/document.xml": ""}), "is a Word document"),
        (lambda: zipped("book.xlsb", {"xl/workbook.bin": ""}), "is an Excel binary workbook"),
        (lambda: reteller.File("book.xlsx", ENCRYPTED), "protected by a password"),
        (lambda: reteller.File("book.parquet", b"PAR1\x15 cut short"), "as Parquet"),
        (lambda: zipped("book.xlsx", {"xl/a.txt": ""}), "as an Excel workbook"),
        (lambda: zipped("book.xlsx", {"xl/a.xml": b" " * 200_000_001}), "unpacked, is over"),
        (lambda: zipped("book.xlsx", {"xl/worksheets/a.xml": b"</c>" * 2_000_001}), "000 cells"),
        (
            lambda: opendocument(cell("1", 'table:number-columns-repeated="99999999999"')),
            "000 cells",
        ),
        (lambda: opendocument("<a>" * 300 + "</a>" * 300), "depth"),
    ],
)
def test_a_bad_workbook_is_refused(file, message):
    with pytest.raises(reteller.InputError, match=message):
        reteller.read_table(file())


@given(st.integers(1, 16384))
def test_references_agree_with_openpyxls(column):
    assert Worksheet("S").reference(7, column) == f"S!{openpyxl.utils.get_column_letter(column)}7"


@given(st.floats(-1e12, 1e12), st.booleans())
def test_a_printed_number_reads_back(value, is_percent):
    text = number_text(value, Format(is_percent=is_percent))
    assert float(text.rstrip("%")) / 100**is_percent == pytest.approx(value, rel=1e-14)


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_every_kind_of_workbook_gives_the_same_cells(suffix):
    path = SAVED / f"shops.{suffix}"
    found = cells(path)
    assert [found[f"'Shop sales'!{column}3"][2] for column in "BCD"] == ["£9.85", "6.12%", "5:51"]
    assert (found["Dates!B2"][0], found["Dates!E3"][0]) == ("2024-05-24", "May 2024")
    assert "Old!B2" not in found
    assert list(cells(f"{path}#Old")) == ["Old!B2"]
    assert list(cells(f"{path}#loans")) == ["Dates!E2", "Dates!E3"]
    assert list(cells(f"{path}#Dates!A:B")) == ["Dates!B2", "Dates!B3"]
    check = reteller.check("Quay had sales of £9,850.", path)
    assert check.passes(strict=True)
    assert check.warnings == [
        "hidden row, left out: Training ('Shop sales'!A5)",
        "hidden column, left out: Check ('Shop sales'!E2)",
    ]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_table_is_chosen_by_name(suffix):
    assert list(cells(f"{SAVED}/shops.{suffix}#Visits")) == ["Dates!B2", "Dates!B3"]


def test_a_workbook_is_read_whatever_its_name():
    book = workbook({"S": SHOPS})
    assert cells(reteller.File("book.csv", book.data)) == cells(book)
    with pytest.raises(reteller.InputError, match="is an Excel workbook, not plain text"):
        reteller.check(book, book)


@pytest.mark.parametrize(
    ("title", "pattern", "number"),
    [
        ("Sales", "#,##0,", 9850),
        ("Sales", '0.0,,"M"', 9850),
        ("Sales ($000)", "#,##0,_);(#,##0,)", 9850),
        ("Sales ($m)", "#,##0.0,", 9_850_000),  # thousands, shown as millions
        ("Sales ($000)", "#,##0", 9_850_000),
    ],
)
def test_a_note_of_scale_speaks_of_what_a_format_shows(title, pattern, number):
    book = workbook({"S": [[title], *SHOPS]}, formats={"C3": pattern})
    (sheet,) = reteller.read_table(book).sheets
    assert next(c.number for c in sheet.numbers.values() if c.reference == "S!C3") == number


def test_a_zero_is_doubted_only_in_a_workbook_that_was_never_calculated():
    book = workbook({"S": [*SHOPS, ["Pier", "=1-1", "=2+3"]]})
    with zipfile.ZipFile(io.BytesIO(book.data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    for formula, value in ((b"1-1", b"0"), (b"2+3", b"5")):
        saved = formula + b"</f><v>" + value + b"</v>"
        members[sheet] = members[sheet].replace(formula + b"</f><v></v>", saved)
    (warning,) = reteller.read_table(zipped("book.xlsx", members)).warnings
    assert warning.startswith("S!B4 has a formula whose 0 may be a placeholder")
    members["xl/workbook.xml"] = members["xl/workbook.xml"].replace(b'fullCalcOnLoad="1"', b"")
    assert not reteller.read_table(zipped("book.xlsx", members)).warnings


@given(st.text("ab '.!", min_size=1), *[st.integers(1, 16384)] * 4)
def test_an_area_reads_back(name, top, left, bottom, right):
    first, last = (Worksheet(name).reference(*end) for end in ((top, left), (bottom, right)))
    area = Area(name, range(top, bottom + 1), range(left, right + 1))
    assert read_area(f"{first}:{last.rpartition('!')[2]}") == area


@given(st.floats(-1e12, 1e12), st.integers(0, 3))
def test_an_abridged_number_keeps_its_value(value, commas):
    text = number_text(value, excel_format("#,##0" + "," * commas))
    assert float(text.rstrip("kMbn")) * 1000**commas == pytest.approx(value, rel=1e-14)
