import io

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import reteller
from reteller.documents.formats import read_document

OLD = "Shop,April 2026,May 2026\nElm,16000,17400\nMill,19300,19800\nQuay,10200,11100\n"
NEW = "Shop,May 2026,June 2026\nElm,17400,18650\nMill,19800,17900\nQuay,11100,9850\n"


def word(*markup, document=None):
    document = document or docx.Document()
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w')}>{''.join(markup)}</w:body>")
    document.save(buffer := io.BytesIO())
    return reteller.File("may.docx", buffer.getvalue())


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run(text)}</w:p>'


def control(content, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def row(line, properties=""):
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in line.split(","))
    return f"<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>"


def field(stage):
    return f'<w:r><w:fldChar w:fldCharType="{stage}"/></w:r>'


def opened(result):
    return docx.Document(io.BytesIO(result.as_file("june.docx").data))


@pytest.mark.parametrize("name", ["row", "cell", "para"])
def test_a_table_in_content_controls_is_refreshed(name, case):
    saved = case("word-content-controls", f"{name}.docx").as_file("june.docx")
    assert "| Quay | 11,100 | 9,850 |" in read_document(saved).source


def test_a_repeating_section_gains_an_item(csv):
    header, *body = OLD.splitlines()
    items = (control(row(line), f'<w:id w:val="{n}"/>') for n, line in enumerate(body))
    example = word(f"<w:tbl>{row(header)}{control(''.join(items))}</w:tbl>")
    body = opened(reteller.write(csv(NEW + "Pier,500,650"), example, csv(OLD))).element
    assert body.xpath("//w:sdt//w:sdt[4]//w:t/text()") == ["Pier", "500", "650"]
    assert body.xpath("//w:sdtPr/w:id/@w:val") == ["0", "1", "2"]


def test_a_bound_title_is_refreshed(case):
    written = opened(case("word-content-controls", "bound.docx"))
    assert written.core_properties.title == "Sales report for June"


def test_controls_bound_to_custom_xml_store_their_words_or_come_loose(csv):
    document = docx.Document()
    package, stored = document.part.package, b"<cover><date>2026-05-31</date><lead/></cover>"
    store = Part(PackURI("/customXml/item9.xml"), CONTENT_TYPE.XML, stored, package)
    name, kind = PackURI("/customXml/itemProps9.xml"), CONTENT_TYPE.OFC_CUSTOM_XML_PROPERTIES
    properties = Part(name, kind, b'<item itemID="{a}"/>', package)
    store.relate_to(properties, RELATIONSHIP_TYPE.CUSTOM_XML_PROPS)
    document.part.relate_to(store, RELATIONSHIP_TYPE.CUSTOM_XML)

    def bound(text, node, kind):
        binding = f'<w:dataBinding w:xpath="/cover[1]/{node}[1]" w:storeItemID="{{A}}"/>'
        return control(paragraph(text), f"{binding}<w:{kind}/>")

    example = word(
        bound("31 May 2026", "date", "date"),
        bound("Elm sold $17,400.", "lead", "text"),
        bound("Mill sold $19,800.", "missing", "text"),
        control(paragraph("Click here to enter text."), "<w:showingPlcHdr/>"),
        document=document,
    )
    report = reteller.write(csv(NEW), example, csv(OLD))
    stored = report.as_file("june.docx").archive().read("customXml/item9.xml")
    assert b"<date>2026-06-30T00:00:00Z</date><lead>Elm sold $18,650.</lead>" in stored
    assert len(opened(report).element.xpath("//w:dataBinding")) == 2
    assert report.text.endswith("Click here to enter text.\n")


def test_numbered_entries_of_a_table_of_contents_stay(case):
    saved = case("word-contents-and-review-marks", "toc.docx").as_file("june.docx")
    assert read_document(saved).source.startswith("1\tSales in June\t2\n\n2.1\tShops\t3\n")


def test_an_entry_follows_its_heading_and_goes_with_it(csv):
    def entry(number, title):
        return f"{run(number)}<w:r><w:tab/></w:r>{run(title)}<w:r><w:tab/></w:r>{run(2)}"

    opening = f"{field('begin')}<w:r><w:instrText>TOC</w:instrText></w:r>{field('separate')}"
    example = word(
        f"<w:p>{opening}{entry(1, 'Sales in May')}</w:p><w:p>{entry(2, 'Events')}</w:p>",
        f"<w:p>{field('end')}</w:p>",
        *(paragraph("Sales in May", "Heading1"), paragraph("Elm sold $17,400.")),
        *(paragraph("Events", "Heading1"), paragraph("The oven broke down.")),
    )
    assert [own.text for own in opened(reteller.write(csv(NEW), example, csv(OLD))).paragraphs] == [
        *("1\tSales in June\t2", ""),
        *("Sales in June", "Elm sold $18,650."),
    ]


def test_last_periods_comments_and_deletions_go(case):
    saved = case("word-contents-and-review-marks", "comment.docx").as_file("june.docx").archive()
    assert "word/comments.xml" not in saved.namelist()
    assert b"comment" not in saved.read("word/document.xml")
    written = opened(case("word-contents-and-review-marks", "track.docx"))
    assert written.element.xpath("//w:del | //w:ins") == []
    assert written.paragraphs[0].text == "Sales fell 3.9% to $46,400 in June."


def test_deleted_rows_and_paragraphs_go_from_a_report_but_not_from_a_check(csv):
    gone = "<w:del><w:r><w:delText>Old news.</w:delText></w:r></w:del>"
    rows = "".join(map(row, OLD.splitlines())) + row("Dock,5,6", "<w:del/>")
    example = word(
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{gone}</w:p>",
        f"{paragraph('Elm sold $17,400.')}<w:tbl>{rows}</w:tbl>",
    )
    written = opened(reteller.write(csv(NEW), example, csv(OLD)))
    assert [own.text for own in written.paragraphs] == ["Elm sold $18,650."]
    assert len(written.element.xpath("//w:tr")) == 4
    assert len(opened(reteller.check(example, csv(OLD))).element.xpath("//w:del")) == 3
