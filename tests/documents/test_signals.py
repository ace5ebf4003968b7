import pytest
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR

import reteller
from reteller.documents.formats import read_document

OLD = "Site,April,May,Target\nAlder,400,460,450\nBirch,300,280,290\nCedar,210,230,250\n"
NEW = "Site,May,June,Target\nAlder,460,391,450\nBirch,280,350,290\nCedar,230,260,260\n"
COLOURS = {"g": RGBColor(0, 176, 80), "r": RGBColor(255, 0, 0), "a": RGBColor(255, 192, 0)}


def signals(report, name="june.pptx"):
    document = read_document(report.as_file(name))
    return [(own.span.of(document.prose), own.colour.signal) for own in document.paints]


def fill(table, column, letters):
    for row, letter in enumerate(letters, 1):
        if letter in COLOURS:
            table.cell(row, column).fill.solid()
            table.cell(row, column).fill.fore_color.rgb = COLOURS[letter]


def test_a_fill_follows_the_sign_in_word(case):
    report = case("table-colours-and-rows", "old.docx", "new.csv", "old.csv")
    assert signals(report, "new.docx") == [
        ("-15.0%", "red"),
        *((change, "green") for change in ("+25.0%", "+20.0%", "+2.5%")),
    ]


@pytest.mark.parametrize(
    ("lines", "column", "old", "new"),
    [
        (["Site|May|Target", "Alder|460|450", "Birch|280|290", "Cedar|230|250"], 1, "grr", "rgg"),
        (["Site|May", "Alder|460", "Birch|280", "Cedar|230"], 1, "grr", "rgg"),
        (["Site|May", "Alder|460", "Birch|280", "Cedar|230"], 1, "grg", "rgg"),
        (["Site|May|Status", "Alder|460|", "Birch|280|", "Cedar|230|"], 2, "grr", "rgg"),
        (["Site|Change", "Alder|+15.0%", "Birch|-6.7%", "Cedar|+9.5%"], 1, "-r-", "r"),
    ],
)
def test_a_fill_follows_a_target_or_the_period_before(lines, column, old, new, slides, csv):
    fill(slides.table("Visits", *lines), column, old)
    report = reteller.write(csv(NEW), slides.file(), csv(OLD))
    assert "".join(signal[0] for _, signal in signals(report)) == new
    assert report.warnings == []


def test_a_themes_green_goes_where_the_example_has_no_red(slides, csv):
    table = slides.table("Visits", "Site|Change", "Alder|+15.0%", "Cedar|+9.5%")
    for row in (1, 2):
        run = table.cell(row, 1).text_frame.paragraphs[0].runs[0]
        run.font.color.theme_color = MSO_THEME_COLOR.ACCENT_3
    report = reteller.write(csv(NEW), slides.file(), csv(OLD))
    assert signals(report) == [("+13.0%", "green")]
    assert any("left plain" in warning for warning in report.warnings)


def test_colours_that_follow_nothing_known_are_named(slides, csv):
    fill(slides.table("Visits", "Site|May", "Alder|460", "Birch|280", "Cedar|230"), 1, "gar")
    report = reteller.write(csv(NEW), slides.file(), csv(OLD))
    assert report.warnings == [
        "the colours under “May” follow no sign or target, and may be those of the old figures"
    ]


def test_a_rows_own_green_is_no_signal(slides, csv):
    table = slides.table("Visits", "Site|Change", "Alder|+15.0%", "Birch|-6.7%")
    fill(table, 0, "g")
    fill(table, 1, "g")
    report = reteller.write(csv(NEW), slides.file(), csv(OLD))
    assert signals(report) == [("Alder", "green"), ("-15.0%", "green")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Alder|460|▲;Birch|280|▼;Cedar|230|▲", "Alder|391|▼;Birch|350|▲;Cedar|260|▲"),
        ("Alder|460|🟢;Birch|280|🔴;Cedar|230|🔴", "Alder|391|🔴;Birch|350|🟢;Cedar|260|🟢"),
        ("Alder|460|▲ 15.0%;Birch|280|▼ 6.7%", "Alder|391|▼ 15.0%;Birch|350|▲ 25.0%"),
        ("Alder|460|↑ +60;Birch|280|↓ -20", "Alder|391|↓ -69;Birch|350|↑ +70"),
        ("Alder|460 ▲|;Birch|280 ▼|", "Alder|391 ▼|;Birch|350 ▲|"),
    ],
)
def test_an_arrow_follows_the_new_figure(old, new, write):
    def table(month, rows):
        return f"|Site|{month}|Trend|\n|-|-|-|\n" + "".join(f"|{r}|\n" for r in rows.split(";"))

    assert write(table("May", old), OLD, NEW).text == table("June", new)
