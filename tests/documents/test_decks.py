import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

import reteller
from reteller.documents.formats import Revision, read_document
from reteller.language.spans import Edit, Span
from reteller.views import shown_as

OLD = "Shop,April,May\nElm,16000,17400\nMill,19300,19800\nQuay,10200,11100\n"
NEW = "Shop,May,June\nElm,17400,18650\nMill,19800,17900\nQuay,11100,9850\n"


def texts(slide):
    return slide.element.xpath(".//a:t/text()")


def test_only_the_words_change(slides, csv):
    slide = slides.slide("Bakery\vMay", "Quay sold $11,100", "The oven broke down on the Friday")
    opening = slide.placeholders[1].text_frame.add_paragraph()
    for text in ("Sales rose to ", "$48,", "300"):
        (run := opening.add_run()).text, run.font.bold = text, text[0] != "S"
    group = slide.shapes.add_group_shape().shapes.add_group_shape()
    group.shapes.add_textbox(0, 0, 9, 9).text = "Mill\n$19,800"
    number = slide.shapes.add_textbox(0, 0, 9, 9).text_frame.paragraphs[0]._p
    number.append(parse_xml(f'<a:fld {nsdecls("a")} type="slidenum"><a:t>1</a:t></a:fld>'))
    slide.notes_slide.notes_text_frame.text = "Elm sold $17,400, helped by the fair."
    report = reteller.write(csv(NEW), slides.file(), csv(OLD))
    (slide,) = slides.of(report).slides
    assert slide.shapes.title.text == "Bakery\vJune"
    first, second = slide.placeholders[1].text_frame.paragraphs
    assert (first.text, second.text) == ("Quay sold $9,850", "Sales fell to $46,400")
    assert "".join(run.text for run in second.runs if run.font.bold) == "$46,400"
    assert texts(slide)[-3:] == ["Mill", "$17,900", "1"]
    assert slide.notes_slide.notes_text_frame.text == "Elm sold $18,650."
    assert [own.slide for own in report.left_out] == [1, 1]


def test_a_slide_keeps_its_title_and_its_layouts_words_move(slides, csv):
    slides.slide("Sales", "Quay sold $11,100")
    slide = slides.slide("Events", "The oven broke down on the Friday")
    box = slide.shapes.add_textbox(0, 0, 9, 9)
    box.text = "Bakery report for May"
    slide.slide_layout.shapes.element.append(box.element)
    Image.new("RGB", (1, 1)).save(image := io.BytesIO(), "png")
    slide.shapes.add_picture(image, 0, 0)
    report = reteller.write(csv(NEW), slides.file(), csv(OLD))
    slide = slides.of(report).slides[1]
    assert texts(slide) == ["Events"]
    assert "Bakery report for June" in texts(slide.slide_layout)
    assert report.warnings == ["the image “image.png” on slide 2 may show old figures"]


def test_a_table_with_merged_headers_gains_a_row_and_keeps_its_height(slides, csv):
    lines = ["Shop|Sales|", "|April|May", *OLD.replace(",", "|").split()[1:]]
    table = slides.table("Sales", *lines)
    table.cell(0, 0).merge(table.cell(1, 0))
    table.cell(0, 1).merge(table.cell(0, 2))
    height = sum(row.height for row in table.rows)
    report = reteller.write(csv(NEW + "Pier,500,650\n"), slides.file(), csv(OLD))
    table = slides.of(report).slides[0].shapes[1].table
    assert ["|".join(cell.text for cell in row.cells) for row in table.rows] == [
        *("Shop|Sales|", "|May|June"),
        *(*NEW.replace(",", "|").split()[1:], "Pier|500|650"),
    ]
    assert sum(row.height for row in table.rows) == pytest.approx(height, abs=10)


def test_findings_give_the_slide_and_are_saved_in_its_notes(slides, csv):
    slides.slide("Bakery", "Mill sold $19,800 in May")
    slides.slide("Shops", "Quay sold $11,350 in May")
    check = reteller.check(slides.file(), csv(OLD))
    assert "slide 2 false: “$11,350” the table says $11,100" in shown_as("text", check).text()
    assert [own["slide"] for own in json.loads(shown_as("json", check).data)["findings"]] == [1, 2]
    slide = slides.of(check).slides[1]
    assert slide.element.xpath(".//a:r[a:rPr/a:highlight]/a:t/text()") == ["$11,350"]
    assert "“$11,350”: false" in slide.notes_slide.notes_text_frame.text
    # Those notes are not the deck's own words, and don't carry over.
    checked = check.as_file("checked.pptx")
    assert reteller.check(checked, csv(OLD)).findings == check.findings
    slide = slides.of(reteller.write(csv(NEW), checked, csv(OLD))).slides[1]
    assert slide.notes_slide.notes_text_frame.text == ""


def test_only_a_deck_is_saved_as_one_and_any_as_word(slides, csv):
    with pytest.raises(reteller.InputError, match="has no slides"):
        reteller.write(csv(NEW), "Quay sold $11,100.", csv(OLD)).as_file("june.pptx")
    slides.chart("Elm|Mill|Quay", {"May": [17400, 19800, 11100]})
    saved = reteller.write(csv(NEW), slides.file(), csv(OLD)).as_file("june.docx")
    assert "| Quay |  9,850 |" in read_document(saved).source


def repacked(file, name, change):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for member in (old := file.archive()).namelist():
            if member != name or change:
                archive.writestr(member, (change if member == name else bytes)(old.read(member)))
    return reteller.File(file.name, buffer.getvalue())


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("ppt/presentation.xml", None, "is damaged, or is not a PowerPoint deck"),
        ("ppt/slides/slide1.xml", lambda xml: xml[:-20], "is damaged"),
        ("ppt/slides/slide1.xml", lambda xml: xml + b" " * 20_000_000, "limit of 20 MB"),
        ("ppt/slides/slide1.xml", lambda xml: xml.replace(b"Sales", b"a " * 300_000), "500,000"),
        ("ppt/slides/slide1.xml", lambda xml: xml.replace(b"Sales", b""), "has no text"),
    ],
)
def test_a_broken_or_oversized_deck_is_refused(name, change, message, slides):
    slides.slide("Sales")
    with pytest.raises(reteller.InputError, match=message):
        read_document(repacked(slides.file(), name, change))


def test_an_old_format_is_named():
    with pytest.raises(reteller.InputError, match=r"save it as \.pptx"):
        read_document(reteller.File("may.ppt", b"\xd0\xcf\x11\xe0"))


def test_an_edit_gives_the_same_text_however_the_runs_are_cut(slides):
    frame = slides.slide("Sales").shapes.title.text_frame
    runs = st.lists(st.text("ab <&", min_size=1) | st.just("\v"), min_size=1, max_size=4)

    @settings(max_examples=15)
    @given(runs, st.text("xy &"), st.data())
    def check(texts, new, data):
        (paragraph,) = frame.clear() or frame.paragraphs
        for text in ["A", *texts, "z."]:
            if text == "\v":
                paragraph.add_line_break()
            else:
                paragraph.add_run().text = text
        read = read_document(slides.file())
        start, end = sorted(data.draw(st.integers(1, len(read.prose) - 3)) for _ in range(2))
        revision = Revision(read, [Edit(Span(start, end), new)], [Edit(Span(start, end + 1), "so")])
        assert revision.reread().prose == read.prose[:start] + new + read.prose[end:]

    check()


def test_the_tutorials_deck(examples):
    folder = examples / "library"
    given = folder / "october.xlsx", folder / "september.pptx", folder / "september.xlsx"
    deck = read_document(reteller.write(*given).as_file("october.pptx"))
    assert "38,915\n\nVisits\n\n▼ 1.9% on September" in deck.source
    branches, months, income = (chart.data for chart in deck.charts)
    assert branches.categories == ["Central", "Harbourside", "Northgate", "Willow Park"]
    assert (months.categories[-1], months.values[0][-1]) == ("Oct", 38915)
    assert income.names == ["October"]
    red = [own.span.of(deck.prose) for own in deck.paints if own.colour.signal == "red"]
    assert red == ["▼ 1.9% on September", "▼ 0.5% on September", "-8.5%", "-2.9%"]
