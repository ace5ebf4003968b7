import io

import openpyxl
import pytest

import reteller

OLD = [["Branch", "April", "May"], ["Alder", 400, 460], ["Birch", 300, 280], ["Cedar", 90, 113]]
NEW = [["Branch", "May", "June"], ["Alder", 460, 391], ["Birch", 280, 350], ["Cedar", 113, 124]]


def book(table, rows=(), columns=""):
    sheet = (workbook := openpyxl.Workbook()).active
    for row in table:
        sheet.append(row)
    for row in rows:
        sheet.row_dimensions[row].hidden = True
    for column in columns:
        sheet.column_dimensions[column].hidden = True
    workbook.save(buffer := io.BytesIO())
    return reteller.File("book.xlsx", buffer.getvalue())


@pytest.mark.parametrize("is_saved", [False, True])
@pytest.mark.parametrize(
    ("hidden", "said", "written", "warning"),
    [
        ([4], 853, 892, "hidden rows, counted: Birch (Sheet!A3); Pier (Sheet!A5)"),
        ([4], 740, 515, "hidden rows, left out: Birch (Sheet!A3); Pier (Sheet!A5)"),
        ([], 853, 865, "hidden row, left out: Pier (Sheet!A5)"),
    ],
)
def test_hidden_rows_are_treated_as_the_example_shows(
    hidden, said, written, warning, is_saved, tmp_path
):
    like, old = f"The branches made {said} loans in May.", book(OLD, hidden)
    if is_saved:
        reteller.learn(like, old).save(tmp_path / "style.toml")
        like, old = tmp_path / "style.toml", None
    report = reteller.write(book([*NEW, ["Pier", 0, 27]], [3, 5]), like, old)
    assert report.text == f"The branches made {written} loans in June."
    assert warning in report.warnings


def test_a_hidden_month_is_history_if_it_is_past_and_otherwise_left_out():
    new = book([[*row, "July" if row is NEW[0] else 500] for row in NEW], columns="BD")
    report = reteller.write(new, "Alder made 460 loans in May, up from 400.", book(OLD))
    assert report.text == "Alder made 391 loans in June, down from 460."
    assert report.warnings[:2] == [
        "hidden column, counted: May (Sheet!B1)",
        "hidden column, left out: July (Sheet!D1)",
    ]


@pytest.mark.parametrize(("said", "fate"), [(865, "counted"), (741, "left out")])
def test_a_checked_text_shows_it_too(said, fate):
    check = reteller.check(f"The branches made {said} loans in June.", book(NEW, [4]))
    assert check.passes(strict=True)
    assert check.warnings == [f"hidden row, {fate}: Cedar (Sheet!A4)"]


def test_a_summary_reads_its_table_as_its_text_does():
    table = book([["Branch", "4/1/2024", "5/1/2024"], *OLD[1:]], [4])
    summary = reteller.summarize(
        "The branches made 740 loans in May.", method="extract", table=table
    )
    assert [own.verdict for own in summary.findings if own.text == "740"] == ["true"]
    assert "hidden row, left out: Cedar (Sheet!A4)" in summary.warnings
