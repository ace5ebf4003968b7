import io
from pathlib import Path

import docx
import pptx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from lxml import etree
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

import reteller

BOX = [Inches(n) for n in (1, 2, 8, 5)]


class Slides:
    """A deck in the making."""

    def __init__(self):
        self.deck = pptx.Presentation()

    def slide(self, title, *bullets):
        slide = self.deck.slides.add_slide(self.deck.slide_layouts[1 if bullets else 5])
        slide.shapes.title.text = title
        if bullets:
            slide.placeholders[1].text = "\n".join(bullets)
        return slide

    def table(self, title, *lines):
        rows = [line.split("|") for line in lines]
        table = self.slide(title).shapes.add_table(len(rows), len(rows[0]), *BOX).table
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
        return table

    def chart(self, categories, series, title="", kind="COLUMN_CLUSTERED", data=None):
        if not data:
            data = CategoryChartData()
            data.categories = categories.split("|") if isinstance(categories, str) else categories
            for name, values in series.items():
                data.add_series(name, values)
        chart = self.slide("Figures").shapes.add_chart(XL_CHART_TYPE[kind], *BOX, data).chart
        if title:
            chart.chart_title.text_frame.text = title
        return chart

    def file(self):
        self.deck.save(buffer := io.BytesIO())
        return reteller.File("may.pptx", buffer.getvalue())

    @staticmethod
    def of(result):
        return pptx.Presentation(io.BytesIO(result.as_file("june.pptx").data))

    def chart_of(self, result):
        shapes = (shape for slide in self.of(result).slides for shape in slide.shapes)
        return next(shape.chart for shape in shapes if shape.has_chart)


@pytest.fixture
def slides():
    return Slides()


@pytest.fixture(scope="session")
def word_with_chart():
    """A Word file with a deck's chart, linked to a workbook that is somewhere else."""

    def make(text, chart):
        document, space = docx.Document(), chart.element
        name = PackURI("/word/charts/chart1.xml")
        link = space.xpath("c:externalData/@r:id")[0]
        part = Part(name, CONTENT_TYPE.DML_CHART, etree.tostring(space), document.part.package)
        part.load_rel(RELATIONSHIP_TYPE.OLE_OBJECT, "file:///C:/sales.xlsx", link, is_external=True)
        frame = f"""<w:drawing {nsdecls("w", "wp", "a", "c", "r")}><wp:inline>
            <wp:extent cx="5486400" cy="3200400"/><wp:docPr id="1" name="Chart 1"/>
            <a:graphic><a:graphicData uri="{space.nsmap["c"]}">
            <c:chart r:id="{document.part.relate_to(part, RELATIONSHIP_TYPE.CHART)}"/>
            </a:graphicData></a:graphic></wp:inline></w:drawing>"""
        document.add_paragraph(text)
        document.add_heading("By shop", 1)
        document.add_paragraph("The oven broke down.").add_run().element.append(parse_xml(frame))
        document.save(buffer := io.BytesIO())
        return reteller.File("may.docx", buffer.getvalue())

    return make


@pytest.fixture(scope="session")
def case():
    """Writes from the files of one folder of cases."""

    def run(folder, like, new="june.csv", old="may.csv"):
        folder = Path(__file__).parents[1] / "cases" / "files" / folder
        return reteller.write(folder / new, folder / like, folder / old)

    return run
