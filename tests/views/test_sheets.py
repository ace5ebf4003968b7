import zipfile
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, strategies

import reteller
from reteller.tables.number_formats import excel_format, number_text
from reteller.views.sheets import Layout


def shown(path):
    (sheet,) = Layout(reteller.read_table(path)).sheets
    return sheet.rows[0][1][0].text


@pytest.mark.parametrize(
    ("value", "pattern", "expected"),
    [
        (19110.5, "#,##0", "19,111"),
        (1, "0.0%", "100.0%"),
        (0.12345, "0%", "12%"),
        (-1234.5, '"£"#,##0.00', "-£1,234.50"),
        (-1234.5, "#,##0_);[Red](#,##0)", "(1,235)"),
        (-5, '_(* #,##0_);_(* -#,##0_);_(* "-"_)', "-5"),
        (2.5, "0.0#", "2.5"),
        (1234567, "#,##0,", "1,235k"),
        (1234.5, "General", "1234.5"),
        (1 / 3, "General", "0.3333…"),
        (0.25, "# ?/?", "0.25"),
        (1250, "0.0E+00", "1250"),
    ],
)
def test_a_number_is_shown_as_its_workbook_formats_it(value, pattern, expected, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Shop", "June"], ["Quay", value], ["Mill", 7]):
        book.active.append(row)
    book.active["B2"].number_format = pattern
    book.save(path := tmp_path / "book.xlsx")
    assert shown(path) == expected


def test_so_is_one_of_opendocument(tmp_path):
    names = {own: own for own in ("office", "table", "text", "style")} | {"number": "datastyle"}
    spaces = " ".join(
        f'xmlns:{own}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for own, name in names.items()
    )
    label = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    content = f"""<office:document-content {spaces}>
        <number:number-style style:name="N">
          <number:number number:decimal-places="1" number:grouping="true"/></number:number-style>
        <style:style style:name="C" style:data-style-name="N"/>
        <table:table table:name="Sales">
          <table:table-row>{label("Shop")}{label("June")}</table:table-row>
          <table:table-row>{label("Quay")}
            <table:table-cell table:style-name="C"
              office:value-type="float" office:value="1234.56"/>
          </table:table-row>
        </table:table></office:document-content>"""
    with zipfile.ZipFile(path := tmp_path / "book.ods", "w") as archive:
        archive.writestr("content.xml", content)
    assert shown(path) == "1,234.6"


@given(strategies.floats(allow_nan=False, allow_infinity=False))
def test_a_format_only_rounds(value):
    shown_as = excel_format("#,##0.00")
    text = number_text(value, shown_as)
    assert abs(Decimal(shown_as.look.of(text).replace(",", "")) - Decimal(text)) <= Decimal("0.005")
