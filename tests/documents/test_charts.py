import io
from copy import deepcopy
from datetime import date
from decimal import Decimal

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pptx.chart.data import BubbleChartData, CategoryChartData, XyChartData
from pptx.dml.color import RGBColor
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

import reteller
from reteller.documents.charts import ChartData, Redrawn
from reteller.documents.formats import Revision, read_document

OLD = """Shop,Nov 2025,Dec 2025,Jan 2026,Feb 2026,Mar 2026,Apr 2026,May 2026
Elm,17250,21300,18100,15900,16200,16250,17400
Mill,19900,24150,20400,17300,17650,18300,19800
Quay,10400,12750,11900,9700,9950,10200,11100
Abbey,13850,16600,14200,13100,13400,13750,13600
"""
JUNE = ["Jun 2026", 18650, 17900, 9850, 19250]
NEW = "".join(f"{line},{new}\n" for line, new in zip(OLD.splitlines(), JUNE, strict=True))
SHOPS, MAY = "Elm|Mill|Quay|Abbey", [17400, 19800, 11100, 13600]
COSTS = "Shop,Sales,Costs\nElm,17400,12100\nMill,19800,15350\nQuay,11100,9400\n"
NEW_COSTS = "Shop,Sales,Costs\nElm,18650,12900\nMill,17900,15100\nQuay,9850,9600\n"
ORDERS = "Date,Region,Amount\n" + "".join(
    f"2026-0{month}-{day:02},{('North', 'South', 'West')[day % 3]},{day * 17 + month * 101}\n"
    for month in (5, 6)
    for day in (1, 2, 3, 7, 11, 12, 20, 22, 28, 30)
)
MAY_ORDERS = ORDERS[: ORDERS.index("2026-06")]


def shown(report):
    """The saved chart's categories and series, as "a|b" and {name: values}."""
    suffix = report.revision.document.file.suffix
    data = read_document(report.as_file(f"june{suffix}")).charts[0].data
    values = [[v if v is None else round(float(v), 4) for v in own] for own in data.values]
    return "|".join(data.categories), dict(zip(data.names, values, strict=True))


CHARTS = {
    "rows keep their order": (
        ("Quay|Elm|Abbey|Mill", {"May": [11100, 17400, 13600, 19800], "Target": [15000] * 4}),
        ("Quay|Elm|Abbey|Mill", {"June": [9850, 18650, 19250, 17900], "Target": [15000] * 4}),
    ),
    "sorted": (
        ("Mill|Elm|Abbey|Quay", {"Sales": [19800, 17400, 13600, 11100]}),
        ("Abbey|Elm|Mill|Quay", {"Sales": [19250, 18650, 17900, 9850]}),
    ),
    "a top three, from the bottom up, in thousands": (
        ("Abbey|Elm|Mill", {"Sales": [13.6, 17.4, 19.8]}),
        ("Mill|Elm|Abbey", {"Sales": [17.9, 18.65, 19.25]}),
    ),
    "the leaders and the rest": (
        ("Mill|Elm|Others", {"Sales": [19800, 17400, 24700]}),
        ("Abbey|Elm|Others", {"Sales": [19250, 18650, 27750]}),
    ),
    "a total": (
        (f"{SHOPS}|All shops", {"Sales": [*MAY, 61900]}),
        (f"{SHOPS}|All shops", {"Sales": [*JUNE[1:], 65650]}),
    ),
    "two periods": (
        (SHOPS, {"Apr": [16250, 18300, 10200, 13750], "May": MAY}),
        (SHOPS, {"May": MAY, "Jun": JUNE[1:]}),
    ),
    "rounded changes, as fractions": (
        (SHOPS, {"Growth": [0.071, 0.082, 0.088, -0.011]}),
        (SHOPS, {"Growth": [0.072, -0.096, -0.113, 0.415]}),
    ),
    "shares": (
        (SHOPS, {"Share": [100 * own / 61900 for own in MAY]}),
        (SHOPS, {"Share": [28.4082, 27.2658, 15.0038, 29.3222]}),
    ),
    "a rolling window": (
        ("Mar 26|Apr 26|May 26", {"Quay": [9950, 10200, 11100], "All": [57200, 58500, 61900]}),
        ("Apr 26|May 26|Jun 26", {"Quay": [10200, 11100, 9850], "All": [58500, 61900, 65650]}),
    ),
    "newest first": (
        ("May|April|March", {"Elm": [17400, 16250, 16200]}),
        ("June|May|April", {"Elm": [18650, 17400, 16250]}),
    ),
    "dates": (
        ([date(2026, month, 1) for month in (3, 4, 5)], {"Elm": [16200, 16250, 17400]}),
        ("2026-04-01|2026-05-01|2026-06-01", {"Elm": [16250, 17400, 18650]}),
    ),
    "the year to date": (
        ("Jan|Feb|Mar|Apr|May", {"Quay": [11900, 9700, 9950, 10200, 11100]}, "Sales in 2026"),
        ("Jan|Feb|Mar|Apr|May|Jun", {"Quay": [11900, 9700, 9950, 10200, 11100, 9850]}),
    ),
    "a running total": (
        ("Mar|Apr|May", {"Quay, year to date": [31550, 41750, 52850]}),
        ("Apr|May|Jun", {"Quay, year to date": [41750, 52850, 62700]}),
    ),
    "own names for the rows": (
        ("E|M|Q|A", {"Sales": MAY}),
        ("E|M|Q|A", {"Sales": JUNE[1:]}),
    ),
    "a margin beside its measures": (
        ("Elm|Mill|Quay", {"Costs": [12100, 15350, 9400], "Profit": [5300, 4450, 1700]}),
        ("Elm|Mill|Quay", {"Costs": [12900, 15100, 9600], "Profit": [5750, 2800, 250]}),
        COSTS,
        NEW_COSTS,
    ),
    "measures as categories": (
        ("Sales|Costs", {"All shops": [48300, 36850]}),
        ("Sales|Costs", {"All shops": [46400, 37600]}),
        COSTS,
        NEW_COSTS,
    ),
    "groups of an export": (
        ("South|North|West", {"Amount": [3006, 2280, 2076]}),
        ("South|North|West", {"Amount": [3410, 2583, 2379]}),
        MAY_ORDERS,
        ORDERS.replace(MAY_ORDERS, "Date,Region,Amount\n"),
    ),
    "a series for each row, one of them new": (
        ("April|May", {"Elm": [160, 174], "Mill": [183, 198]}),
        ("May|June", {"Elm": [174, 186], "Mill": [198, 179], "Pier": [50, 65]}),
        "Shop,April,May\nElm,160,174\nMill,183,198",
        "Shop,May,June\nElm,174,186\nMill,198,179\nPier,50,65",
    ),
    "a year with quarters to come, beside the last": (
        ("Q1|Q2|Q3|Q4", {"2025": [410, 455, 432, 519], "2026": [447, 468, None, None]}),
        ("Q1|Q2|Q3|Q4", {"2025": [410, 455, 432, 519], "2026": [447, 468, 491, None]}),
        old := "Quarter,Sales\nQ1 2025,410\nQ2 2025,455\nQ3 2025,432\nQ4 2025,519\n"
        "Q1 2026,447\nQ2 2026,468\n",
        old + "Q3 2026,491\n",
    ),
    "weekdays": (
        ("Thu|Fri", {"Sales": [125, 137]}),
        ("Fri|Sat", {"Sales": [137, 149]}),
        "Day,Sales\n2026-05-07,125\n2026-05-08,137",
        "Day,Sales\n2026-05-08,137\n2026-05-09,149",
    ),
    "a month that neither the chart nor the table has": (
        ("Jan|Feb|Mar|Apr|May", {"Elm": [149, 151, 157, 160, 174]}, "The last five months"),
        ("Apr|May|Jun|Jul|Aug", {"Elm": [160, 174, None, 186, 191]}),
        "Shop,April,May\nElm,160,174\nMill,183,198",
        "Shop,July,August\nElm,186,191\nMill,198,179",
    ),
    "years": (
        ([2023, 2024, 2025], {"Sales": [125, 137, 149]}),
        ("2024|2025|2026", {"Sales": [137, 149, 163]}),
        "Year,Sales\n2023,125\n2024,137\n2025,149",
        "Year,Sales\n2023,125\n2024,137\n2025,149\n2026,163",
    ),
    "history that only the chart has, over a new year": (
        ("Sep|Oct|Nov|Dec", {"Elm": [151, 157, 160, 174]}),
        ("Oct|Nov|Dec|Jan", {"Elm": [157, 160, 174, 186]}),
        "Shop,November,December\nElm,160,174\nMill,183,198",
        "Shop,December,January\nElm,174,186\nMill,198,179",
    ),
}


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_is_drawn_again_from_a_saved_style(name, slides, csv, tmp_path):
    example, expected, old, new = [*CHARTS[name], OLD, NEW][:4]
    slides.chart(*example)
    style = reteller.learn(slides.file(), csv(old))
    assert style.differences == []
    style.save(tmp_path / "style.toml")
    assert shown(reteller.write(csv(new), tmp_path / "style.toml")) == expected


def test_the_title_the_cache_and_the_workbook_agree(slides, csv):
    slides.chart(SHOPS, {"May": MAY}, "Sales by shop, May 2026")
    report = reteller.write(csv(NEW + "=Pier,,,,,,,,120\n"), slides.file(), csv(OLD))
    chart = slides.chart_of(report)
    assert chart.chart_title.text_frame.text == "Sales by shop, June 2026"
    rows = list(zip(chart.plots[0].categories, chart.series[0].values, strict=True))
    assert rows == [*zip(SHOPS.split("|"), JUNE[1:], strict=True), ("=Pier", 120)]
    sheet = openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active
    assert (list(sheet.values), sheet["A6"].data_type) == ([(None, "June"), *rows], "s")
    assert chart.element.xpath(".//c:f/text()") == [
        f"Sheet1!{cells}" for cells in ("$B$1", "$A$2:$A$6", "$B$2:$B$6")
    ]
    found = next(own for own in report.findings if own.text == "9,850")
    assert (str(found.cells[0]), found.slide) == ("table › Quay › Jun 2026", 1)


def test_a_word_chart_gives_up_its_link_and_keeps_its_heading(slides, word_with_chart, csv):
    example = word_with_chart("Quay sold $11,100.", slides.chart(SHOPS, {"May": MAY}, "May 2026"))
    for old in (csv(OLD), None):
        report = reteller.write(csv(NEW), example, old)
        assert shown(report) == (SHOPS, {"June": JUNE[1:]})
        assert "# By shop\n\nJune 2026\n" in report.text
    archive = report.as_file("june.docx").archive()
    assert b"External" not in archive.read("word/charts/_rels/chart1.xml.rels")
    (name,) = (name for name in archive.namelist() if name.endswith(".xlsx"))
    assert openpyxl.load_workbook(io.BytesIO(archive.read(name))).active["B4"].value == 9850


def test_a_date_that_no_table_holds_is_the_users_to_give(slides, csv):
    slides.chart("Elm|Mill|Quay", {"May": [17400, 19800, 11100]})
    given = csv(NEW_COSTS), slides.file(), csv(COSTS)
    assert list(shown(reteller.write(*given, period="June"))[1]) == ["June"]
    assert "chart 1 on slide 1 still says May: give the period" in reteller.write(*given).warnings


def test_bars_with_a_line(slides, csv):
    chart = slides.chart(
        "Mar|Apr|May", {"Elm": [16200, 16250, 17400], "Growth": [0.0189, 0.0031, 0.0708]}
    )
    (bars,) = chart.element.xpath(".//c:barChart")
    bars.addnext(line := parse_xml(f"<c:lineChart {nsdecls('c')}><c:grouping/></c:lineChart>"))
    line.extend([bars.xpath("c:ser")[1], *map(deepcopy, bars.xpath("c:axId"))])
    report = reteller.write(csv(NEW), slides.file(), csv(OLD))
    assert shown(report) == (
        "Apr|May|Jun",
        {"Elm": [16250, 17400, 18650], "Growth": [0.0031, 0.0708, 0.0718]},
    )


@pytest.mark.parametrize(
    ("data", "kind", "extra"), [(XyChartData, "XY_SCATTER", ()), (BubbleChartData, "BUBBLE", (0,))]
)
def test_a_scatter_chart(data, kind, extra, slides, csv):
    series = (data := data()).add_series("Shops")
    for point in [(17400, 12100), (19800, 15350), (11100, 9400)]:
        series.add_data_point(*point, *(point[place] for place in extra))
    slides.chart("", {}, kind=kind, data=data)
    report = reteller.write(csv(NEW_COSTS), slides.file(), csv(COSTS))
    assert shown(report)[1] == {"": [18650, 17900, 9850], "Shops": [12900, 15100, 9600]}


def coloured(chart):
    points = chart.element.xpath(".//c:dPt")
    return {p.xpath("c:idx/@val")[0]: p.xpath(".//a:srgbClr/@val")[0] for p in points}


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("PIE", {0: "111111", 1: "222222", 2: "333333"}, {0: "333333", 1: "222222", 2: "111111"}),
        ("BAR_CLUSTERED", {0: "111111"}, {0: "111111"}),  # the leader's
        ("BAR_CLUSTERED", {2: "111111"}, {0: "111111"}),  # Abbey's
    ],
)
def test_a_points_colour_follows_its_row_or_its_place(kind, old, new, slides, csv):
    chart = slides.chart("Mill|Elm|Abbey|Quay", {"May": sorted(MAY, reverse=True)}, kind=kind)
    for place, digits in old.items():
        (fill := chart.series[0].points[place].format.fill).solid()
        fill.fore_color.rgb = RGBColor.from_string(digits)
    report = reteller.write(csv(NEW), slides.file(), csv(OLD))
    assert coloured(slides.chart_of(report)) == {str(place): own for place, own in new.items()}


@pytest.mark.parametrize(("old", "new"), [(18000, None), (25000, 25000)])
def test_a_fixed_axis_cuts_nothing_off_and_a_typed_label_goes(old, new, slides, csv):
    chart = slides.chart("Mar|Apr|May", {"Elm": [16200, 16250, 17400]})
    chart.value_axis.maximum_scale = old
    chart.series[0].points[2].data_label.text_frame.text = "$17.4k"
    chart = slides.chart_of(reteller.write(csv(NEW), slides.file(), csv(OLD)))
    assert chart.value_axis.maximum_scale == new
    assert "$17.4k" not in chart.element.xml


def test_a_unit_stays_in_a_title_and_on_an_axis(slides, csv):
    chart = slides.chart(SHOPS, {"Sales": [own / 1000 for own in MAY]}, "May's sales (£000)")
    chart.value_axis.axis_title.text_frame.text = "£000"
    chart.category_axis.axis_title.text_frame.text = "Shops open in May"
    chart = slides.chart_of(reteller.write(csv(NEW), slides.file(), csv(OLD)))
    titles = ["June's sales (£000)", "Shops open in June", "£000"]
    assert chart.element.xpath(".//a:t/text()") == titles


def test_a_title_from_a_cell_is_refreshed(slides, csv):
    title = slides.chart(SHOPS, {"Sales": MAY}, "x").element.xpath(".//c:title/c:tx")[0]
    cache = '<c:strCache><c:pt idx="0"><c:v>Sales in May</c:v></c:pt></c:strCache>'
    title[:] = [parse_xml(f"<c:strRef {nsdecls('c')}><c:f>Sheet1!$F$1</c:f>{cache}</c:strRef>")]
    chart = slides.chart_of(reteller.write(csv(NEW), slides.file(), csv(OLD)))
    assert chart.chart_title.text_frame.text == "Sales in June"


@pytest.mark.parametrize("old", [OLD, None])
def test_a_chart_that_is_not_all_from_the_table_stays_whole_and_is_named(old, slides, csv):
    series = {"May": MAY, "Staff": [7, 12, 4, 9]}
    slides.chart(SHOPS, series, "Sales in May 2026")
    report = reteller.write(csv(NEW), slides.file(), old and csv(old))
    assert shown(report) == (SHOPS, series)
    assert slides.chart_of(report).chart_title.text_frame.text == "Sales in May 2026"
    name = "the chart “Sales in May 2026” on slide 1"
    assert f"{name} could not be drawn from the table, and may show old figures" in report.warnings


def test_values_that_chance_could_give_bind_nothing(slides, csv):
    slides.chart("Happy|Cross", {"Staff": [17, 11]})  # as are two shops' sales, in thousands
    assert reteller.learn(slides.file(), csv(OLD)).script.plots == {}


def test_categories_of_two_levels_are_not_read(slides, csv):
    data = CategoryChartData()
    data.add_category("2026").add_sub_category("May")
    data.add_series("Elm", [17400])
    slides.chart("", {}, data=data)
    warnings = reteller.write(csv(NEW), slides.file(), csv(OLD)).warnings
    assert "the chart on slide 1 may show old figures" in warnings


def test_a_row_without_a_value_is_named(slides, csv):
    slides.chart(SHOPS, {"Sales": MAY})
    report = reteller.write(csv(NEW.replace("9850", "")), slides.file(), csv(OLD))
    assert shown(report) == ("Elm|Mill|Abbey", {"Sales": [18650, 17900, 19250]})
    assert "chart 1 on slide 1 has no value for Sales › Quay" in report.warnings


@pytest.mark.parametrize(
    ("series", "title", "false"),
    [
        ({"May": MAY}, "", {}),
        ({"June": [18650, 17900, 9580, 19250]}, "", {"9,580": "9,850"}),
        (
            {"Sales": MAY},
            "Sales in June",
            {f"{old:,}": f"{new:,}" for old, new in zip(MAY, JUNE[1:], strict=True)},
        ),
    ],
)
def test_a_charts_values_are_checked(series, title, false, slides, word_with_chart, csv):
    check = reteller.check(word_with_chart("Hello.", slides.chart(SHOPS, series, title)), csv(NEW))
    assert {own.text: own.expected for own in check.findings if own.verdict == "false"} == false
    assert check.count("true") == 4 - len(false)
    assert all(check.text[own.start : own.end] == own.text for own in check.findings)
    comments = docx.Document(io.BytesIO(check.as_file("checked.docx").data)).comments
    assert sum(": false: the table says" in own.text for own in comments) == len(false)


def test_each_report_of_a_batch_has_its_own_chart(slides, csv, tmp_path):
    slides.chart("Elm|Mill", {"North": [174, 198]}, "North in May")
    old = csv("Area,Shop,May\nNorth,Elm,174\nNorth,Mill,198\nSouth,Pier,65\nSouth,Dock,71")
    new = csv("Area,Shop,June\nNorth,Elm,186\nNorth,Mill,179\nSouth,Pier,58\nSouth,Dock,83")
    outcomes = reteller.write_batch(
        new, slides.file(), old, folder=tmp_path, each="Area", workers=1
    )
    assert [own.file for own in outcomes] == ["North.pptx", "South.pptx"]
    south = read_document(tmp_path / "South.pptx")
    assert south.charts[0].data == ChartData(["Pier", "Dock"], ["South"], [[58, 83]])
    assert "South in June" in south.prose


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("number = 1", "number = 2", "no chart number 2"),
        ('"cell(each)"]', '"cell(each)", "1"]', "2 formulas for 1 labels"),
        ('rows = "rows()"', 'rows = "last(3)"', "should be some rows"),
        ('rows = "rows()"', 'periods = "last(3)", ahead = 99999', "over the limit"),
    ],
)
def test_a_miscorrected_chart_is_refused(old, new, message, slides, csv, tmp_path):
    slides.chart(SHOPS, {"Sales": MAY})
    reteller.learn(slides.file(), csv(OLD)).save(path := tmp_path / "style.toml")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(reteller.InputError, match=message):
        reteller.write(csv(NEW), path)


def test_any_data_that_is_written_is_read_back(slides):
    slides.chart(SHOPS, {"Sales": MAY})
    document = read_document(slides.file())
    values = st.decimals(-(10**9), 10**9, places=3)

    @settings(max_examples=15)
    @given(st.lists(st.tuples(st.text("a=<&'1", min_size=1), st.none() | values), max_size=6))
    def check(points):
        labels, numbers = map(list, zip(*points, ("last", Decimal(1)), strict=True))
        data = ChartData(labels, ["New"], [numbers])
        revision = Revision(document, charts={0: Redrawn(data, [None] * len(labels), [0])})
        assert revision.reread().charts[0].data == data

    check()


@pytest.mark.parametrize(
    ("title", "false"),
    [("Change on April", 0), ("Change on May", 4), ("Change in May", 0), ("Change in June", 4)],
)
def test_a_chart_of_changes_may_name_the_period_that_it_compares_with(title, false, slides, csv):
    slides.chart(SHOPS, {"Change": [1150, 1500, 900, -150]}, title)
    check = reteller.check(slides.file(), csv(NEW))
    assert (check.count("false"), check.count("true")) == (false, 4 - false)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Mill led with 19,800", "Sales in June. Sales: Elm 18,650; Mill 17,900; Quay 9,850; "),
        ("A bar for each shop", "A bar for each shop"),
    ],
)
def test_alt_text_and_properties_follow_the_report(old, new, slides, word_with_chart, csv):
    chart = slides.chart(SHOPS, {"Sales": MAY}, "Sales in May")
    document = docx.Document(io.BytesIO(word_with_chart("Elm sold 17,400.", chart).data))
    document.element.xpath("//wp:docPr")[0].set("descr", old)
    document.core_properties.title, document.core_properties.subject = "Shops in May", "Q2 2026"
    document.save(example := io.BytesIO())
    report = reteller.write(csv(NEW), reteller.File("may.docx", example.getvalue()), csv(OLD))
    saved = docx.Document(io.BytesIO(report.as_file("june.docx").data))
    assert saved.element.xpath("//wp:docPr/@descr")[0].startswith(new)
    assert saved.core_properties.title == "Shops in June"
    assert "the file's subject property, “Q2 2026”, may show old figures" in report.warnings
