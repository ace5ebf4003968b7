import tomllib

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

import reteller
from reteller.documents.document import Verbatim
from reteller.documents.formats import Revision, read_document
from reteller.documents.markdown import read_markdown
from reteller.language.spans import Edit, Span


def replaced(source, old, new):
    document = read_markdown(source)
    start = document.prose.index(old)
    return document.apply([Edit(Span(start, start + len(old)), new)])[0]


@pytest.mark.parametrize(
    ("source", "old", "new", "result"),
    [
        ("Sales were **$5** million.", "$5 million", "$7 million", "Sales were **$7** million."),
        ("See [5 shops](http://x.test/5).", "5", "6", "See [6 shops](http://x.test/5)."),
        ("Up 5, *a record*.", ", a record", "", "Up 5."),
        ("- one\n- two\n- three\n", "two", "", "- one\n- three\n"),
        ("One.\r\n\r\nTwo.\r\n\r\nThree.\r\n", "Two.", "", "One.\r\n\r\nThree.\r\n"),
    ],
)
def test_an_edit_leaves_the_markup_whole(source, old, new, result):
    assert replaced(source, old, new) == result


def test_code_and_addresses_are_not_prose():
    assert "5" not in read_markdown("Run `make 5` at https://x.test/5.\n\n```\n5\n```\n").prose


@given(st.text("ab1 *_`[]()#>-|\n\\&;", max_size=60).filter(str.strip))
def test_no_edits_give_the_source_back(source):
    assert read_markdown(source).apply([])[0] == source


def test_text_can_be_added_at_the_very_end():
    assert read_markdown("One.").apply([Edit(Span(4, 4), " Two.")])[0] == "One. Two."


OLD = "Shop,April,May\nElm,16000,17400\nMill,19300,19800\n"
NEW = "Shop,May,June\nElm,17400,18650\nMill,19800,17900\n"


@pytest.mark.parametrize("old", [OLD, None])
@pytest.mark.parametrize(
    "head",
    [
        '---\ntitle: "Sales in {}"\ndate: 2024-0{}-01T09:00:00Z\nslug: sales-2024\nversion: 3\n---',
        "+++\r\ntitle = 'Sales in {}'\r\ndate = 2024-0{}-01\r\ntags = [1, 2]\r\n+++",
    ],
)
def test_front_matter_stays_whole_with_its_dates_moved(head, old, write):
    text = write(head.format("May", 6) + "\n\nElm sold $17,400 in May.\n", old, NEW).text
    assert text == head.format("June", 7) + "\n\nElm sold $18,650 in June.\n"


def test_what_front_matter_says_is_refreshed_or_kept_with_a_warning(write):
    head = "---\nsummary: Elm sold ${}\nnote: The oven broke down for 3 days\n---\n\nMill sold ${}."
    report = write(head.format("17,400", "19,800"), OLD, NEW)
    assert report.text == head.format("18,650", "17,900")
    assert any(warning.startswith("kept without support") for warning in report.warnings)


@pytest.mark.parametrize(
    "head",
    [
        "---\ntitle: X led in May\n---",
        "---\r\nn: 1\r\nreport title: In May it was X # a note\r\n---",
        '---\ntitle: In May "C:\\" was\n  led by X\nn: 1\n---',
        '---\ntitle: "X led in May" # a note\n---',
        "---\ntitle: 'It''s May,\n  and X led'\n---",
        "---\nnotes:\n  - X led in May\n  - text: &a X led in May\n    n: 1\n---",
        "---\ntitle: >\n  Note: in May X led\nn: 1\n---",
        "+++\ntitle = 'X led in May' # a note\n+++",
        '+++\ntitle = "X led in May"\n+++',
    ],
)
@pytest.mark.parametrize("kind", [Verbatim, Edit])
@settings(max_examples=30)
@given(st.text("a1 :#'\"\\[{&*!|>%@-?,", min_size=1).map(str.strip).filter(bool))
@example("Store #2: East")
def test_any_label_leaves_front_matter_as_its_parser_reads_it(head, kind, label):
    def parsed(source):
        inner = source[3 : source.rindex(head[:3])]
        return tomllib.loads(inner) if head[0] == "+" else yaml.safe_load(inner)

    def filled(data):
        if isinstance(data, dict | list):
            is_list = isinstance(data, list)
            return list(map(filled, data)) if is_list else {k: filled(v) for k, v in data.items()}
        return data.replace("X", label) if isinstance(data, str) else data

    document = read_markdown(head + "\n\nText.")
    edits = [kind(Span(at, at + 1), label) for at, c in enumerate(document.prose) if c == "X"]
    assert parsed(document.apply(edits)[0]) == filled(parsed(head))


def test_a_value_in_front_matter_gets_quotes_only_if_it_needs_them(write):
    like = "---\nsummary: Mill led with $19,800\n---\n\nElm sold $17,400."
    assert "summary: Elm led with $18,650\n" in write(like, OLD, NEW).text
    report = write(like, OLD, NEW + "Store #2: East,5,30000\n")
    assert 'summary: "Store #2: East led with $30,000"\n' in report.text
    assert {"Store #2: East", "$30,000"} <= {own.text for own in report.findings}


def test_the_cases_of_front_matter_and_html(case):
    folder, closing = "markdown-html-table-front-matter", "\n\nQuay sold $9,850.\n"
    assert (
        case(folder, "a.md").text == "<table><tr><td>Quay</td><td>9,850</td></tr></table>" + closing
    )
    head = "---\ntitle: Sales in June\ndate: 2024-07-01\nversion: 3\n---"
    assert case(folder, "b.md").text == head + closing


def html_table(table, between):
    header, *body = (line.split(",") for line in table.splitlines())
    rows = ["".join(f"<th>{cell}</th>" for cell in header)]
    rows += ["".join(f'<td align="right">{cell}</td>' for cell in row) for row in body]
    return between.join(["<table>", *(f"<tr>{row}</tr>" for row in rows), "</table>"])


@pytest.mark.parametrize("between", ["", "\n  ", "\n\n"])
def test_an_html_table_is_refreshed_and_gains_a_row(between, write):
    report = write(html_table(OLD, between), None, NEW + "B&<Q>,500,650\n")
    assert report.text == html_table(NEW + "B&amp;&lt;Q&gt;,500,650\n", between)


def test_an_html_table_that_cannot_be_read_is_named_and_one_in_code_is_not():
    assert read_markdown("<table><tr><td>Elm<td>5</table>").pictures
    assert read_markdown(html_table(OLD, "").replace("align", "bgcolor")).pictures
    code = read_markdown(f"Use `<table>`.\n\n```\n{html_table(OLD, '')}\n```\n")
    assert not code.pictures and not code.tables


def test_labels_are_escaped_for_where_they_land(case):
    report = case("labels-unescaped", "ex.md", "new.csv")
    assert report.text.startswith("\\<Unknown> led with $30,000.")
    assert report.text.endswith("| \\<Unknown> | 100 | 30,000 |\n| Bar \\| Cafe | 5 | 6 |\n")
    assert all(report.text[own.start : own.end] == own.text for own in report.findings)
    assert read_document(report.as_file("a.docx")).prose.startswith("<Unknown> led")
    assert case("labels-unescaped", "ex.md", "pipe.csv").text.startswith("Bar | Cafe led")
    assert "Elm Street\nled with" in case("labels-unescaped", "may.md", "cr.xlsx").text


def test_plain_text_is_not_escaped(csv, tmp_path):
    like = reteller.File("may.txt", b"Mill led with $19,800.")
    reteller.learn(like, csv(OLD)).save(tmp_path / "style.toml")
    report = reteller.write(csv(NEW + "<Pier>,5,30000\n"), tmp_path / "style.toml")
    assert report.text == "<Pier> led with $30,000."
    assert read_document(report.as_file("a.docx")).prose == report.text + "\n"


@pytest.mark.parametrize("source", ["X led.", "So X led.", "|a|b|\n|-|-|\n|X|1|"])
@given(st.text("ab1 *_`[]()<>#-|\\&;.~", min_size=1).map(str.strip).filter(bool))
def test_any_label_is_read_back_as_it_is(source, label):
    document = read_markdown(source)
    start = document.prose.index("X")
    revision = Revision(document, [Verbatim(Span(start, start + 1), label)])
    assert revision.reread().prose == document.prose.replace("X", label)


def test_a_released_style_with_slots_in_its_front_matter_opens(csv):
    style = f"""version = 1
        [[sentence]]
        text = "title: Sales in May version: 3"
        claims = [{{ words = "version: 3", slot = "passage-1" }}]
        [[table]]
        csv = '''{OLD}'''
        [example]
        text = "---\\ntitle: Sales in May\\nversion: 3\\n---\\nElm sold $17,400."
    """
    report = reteller.write(csv(NEW), reteller.File("style.toml", style.encode()))
    assert report.text == "---\ntitle: Sales in June\nversion: 3\n---\nElm sold $18,650."
