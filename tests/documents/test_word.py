import base64
import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

import reteller
from reteller.documents.formats import Revision, read_document
from reteller.language.spans import Edit, Span

OLD = "Shop,April,May\nElm,16000,17400\nMill,19300,19800\nQuay,10200,11100\n"
NEW = "Shop,May,June\nElm,17400,18650\nMill,19800,17900\nQuay,11100,9850\n"
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def saved(document):
    document.save(buffer := io.BytesIO())
    return reteller.File("may.docx", buffer.getvalue())


def opened(result):
    return docx.Document(io.BytesIO(result.as_file("june.docx").data))


@pytest.fixture
def example():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Bakery report for May"
    document.add_heading("Sales in May", 1)
    opening = document.add_paragraph("Sales rose 6.2% to ")
    for text in ("$48,", "300"):
        opening.add_run(text).bold = True
    opening.add_run(" in May, helped by the street fair.")
    document.add_paragraph("Quay sold $11,100.", "List Bullet")
    document.add_paragraph("The oven broke down.", "List Bullet")
    document.add_picture(io.BytesIO(PIXEL))
    return document


def with_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]), "Light Grid")
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return document


def test_only_the_words_change(example, csv):
    report = reteller.write(csv(NEW), saved(example), csv(OLD))
    written = opened(report)
    assert [(p.style.name, p.text) for p in written.paragraphs] == [
        ("Heading 1", "Sales in June"),
        ("Normal", "Sales fell 3.9% to $46,400 in June."),
        ("List Bullet", "Quay sold $9,850."),
        ("Normal", ""),
    ]
    assert "".join(run.text for run in written.paragraphs[1].runs if run.bold) == "$46,400"
    assert written.sections[0].header.paragraphs[0].text == "Bakery report for June"
    assert len(written.inline_shapes) == 1
    assert "the image may show old figures" in report.warnings


def test_marked_passages_are_highlighted_with_their_reason(example, csv):
    written = opened(reteller.write(csv(NEW), saved(example), csv(OLD), unsupported="mark"))
    runs = [run.text for p in written.paragraphs for run in p.runs if run.font.highlight_color]
    assert runs == ["helped by the street fair", "The oven broke down."]
    assert [comment.text for comment in written.comments] == [
        "a table doesn't give causes",
        "the table doesn't tell of this",
    ]


def test_a_table_within_is_the_examples_own_and_is_refreshed(example, csv):
    rows = [
        ["Shop", "April", "May", "Change"],
        ["Elm", "$16,000", "$17,400", "+8.8%"],
        ["Mill", "$19,300", "$19,800", "+2.6%"],
        ["Quay", "$10,200", "$11,100", "+8.8%"],
        ["Total", "$45,500", "$48,300", "+6.2%"],
    ]
    new = NEW.replace("Elm,17400,18650\n", "") + "Pier,500,600\nDock,100,50\n"
    written = opened(reteller.write(csv(new), saved(with_table(example, rows))))
    assert [[cell.text for cell in row.cells] for row in written.tables[0].rows] == [
        ["Shop", "May", "June", "Change"],
        ["Mill", "$19,800", "$17,900", "-9.6%"],
        ["Quay", "$11,100", "$9,850", "-11.3%"],
        ["Pier", "$500", "$600", "+20.0%"],
        ["Dock", "$100", "$50", "-50.0%"],
        ["Total", "$31,500", "$28,400", "-9.8%"],
    ]
    assert written.paragraphs[1].text == "Sales fell 9.8% to $28,400 in June."


def test_text_boxes_are_edited_and_page_numbers_are_not(example, csv):
    names = nsdecls("w")
    inside = "<w:p><w:r><w:t>Mill sold $19,800.</w:t></w:r></w:p>"
    box = f"<w:pict><w:txbxContent>{inside}</w:txbxContent></w:pict>"
    example.paragraphs[1]._p.append(parse_xml(f"<w:r {names}>{box}</w:r>"))
    footer = example.sections[0].footer.paragraphs[0]
    footer.text = "Page "
    footer._p.append(
        parse_xml(f'<w:fldSimple {names} w:instr="PAGE"><w:r><w:t>3</w:t></w:r></w:fldSimple>')
    )
    text = read_document(
        reteller.write(csv(NEW), saved(example), csv(OLD)).as_file("a.docx")
    ).source
    assert "Mill sold $17,900." in text
    assert "Page 3" in text


def test_a_check_is_saved_as_comments(example, csv):
    written = opened(reteller.check(saved(example), csv(OLD.replace("11100", "11000"))))
    assert any("false: the table says $11,000" in comment.text for comment in written.comments)


def test_a_summary_reads_word_and_markdown_becomes_word(example):
    summary = reteller.summarize(saved(example), words=13, method="extract")
    assert [p.text for p in opened(summary).paragraphs] == [
        "Sales rose 6.2% to $48,300 in May, helped by the street fair."
    ]


def test_a_file_that_is_no_word_document_is_named(csv):
    with pytest.raises(reteller.InputError, match=r"may\.docx is damaged"):
        reteller.check(reteller.File("may.docx", b"Sales rose."), csv(OLD))


@settings(max_examples=20)
@given(st.lists(st.text("ab <&\t", min_size=1), min_size=1, max_size=4), st.text("xy &"), st.data())
def test_an_edit_gives_the_same_text_however_the_runs_are_cut(runs, new, data):
    document = docx.Document()
    for text in ["A", *runs, "z."]:
        (document.paragraphs or [document.add_paragraph()])[0].add_run(text)
    read = read_document(saved(document))
    start, end = sorted(data.draw(st.integers(1, len(read.prose) - 3)) for _ in range(2))
    revision = Revision(read, [Edit(Span(start, end), new)], [Edit(Span(start, end + 1), "why")])
    assert revision.reread().prose == read.prose[:start] + new + read.prose[end:]


def test_the_tutorials_report(examples):
    folder = examples / "library"
    given = folder / "october.xlsx", folder / "september.docx"
    text = reteller.write(*given, folder / "september.xlsx").text
    assert "38,915 visits in October, down 1.9% on September. Loans fell 0.5% to 53,580." in text
    assert "Late fees were unchanged at £388." in text
    assert "| Northgate | 7,960 | 8,215 | +3.2% |" in text
    assert "| Northgate | 7,960 | 8,215 | +3.2% |" in reteller.write(*given).text
