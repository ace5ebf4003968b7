from datetime import date

from lxml import html

import reteller
from reteller.language.spans import Span
from reteller.views.marking import differences, marked, tagged
from reteller.views.page import as_html
from reteller.writing.editing.edits import Action, StyleEdit, edited


def test_users_text_stays_text(csv):
    table = csv('Shop,"Sold ""><img src=x>"\nQuay,5\n<script>,7\n')
    text = "<script>alert()</script> ![a](http://a.invalid/a) [b](javascript:b) Quay sold 6."
    page = html.fromstring(as_html(reteller.check(text, table)))
    assert [len(page.findall(f".//{tag}")) for tag in ("script", "img")] == [1, 0]
    assert all(link.startswith("#") for link in page.xpath("//a/@href"))
    assert page.get_element_by_id("text").text_content().strip() == text
    assert [mark.text for mark in page.xpath("//mark[@class='false']")] == ["6"]


def test_a_fact_points_to_its_cells_even_in_a_long_table(write):
    others = "".join(f"Stall {'abcdefghij'[n % 10] * (n // 10 + 2)},1,1\n" for n in range(300))
    old, new = f"Shop,April,May\n{others}Quay,400,500", f"Shop,May,June\n{others}Quay,500,450"
    page = html.fromstring(as_html(write("Quay rose by $100.", old, new)))
    (fact,) = page.xpath("//mark[text()='$50']")
    cells = [page.xpath(f"//td[@data-cell='{n}']")[0].text for n in fact.get("data-cells").split()]
    assert cells == ["450", "500"]
    assert "450 − 500" in page.get_element_by_id(fact.get("data-note")).text_content()
    assert "202 more cells are not shown" in page.text_content()


def test_changes_are_by_word():
    assert list(differences("Sales rose to $5.", "Sales fell to $5.")) == [
        ("", "Sales "),
        ("del", "rose"),
        ("ins", "fell"),
        ("", " to $5."),
    ]


def said(element):
    return " ".join(element.text_content().split())


def test_the_file_opens_with_its_sources_and_what_needs_attention(write):
    like = "Mill sold $350, helped by the fair. The rise was $50. Quay sold $450."
    old, new = (
        "Shop,April,May\nQuay,400,450\nMill,300,350",
        "Shop,May,June\nQuay,450,520\nMill,350,380",
    )
    report = write(like, old, new, replacements={"Quay sold $450": "Quay sold $999"})
    page = html.fromstring(as_html(report, ["june.csv", "may.md"]))
    assert said(page.find(".//header/p")).startswith("From june.csv, may.md, on")
    assert page.find(".//time").get("datetime") == date.today().isoformat()
    concerns = page.xpath("//*[contains(@class, 'concerns')]//li[.//a]")
    assert [(own.get("class"), said(own.find(".//a"))) for own in concerns][::2] == [
        ("false", "Quay sold $999."),
        ("gap", "The example: Mill sold $350, helped by the fair."),
    ]
    assert concerns[1].get("class") == "doubtful"
    places = [page.get_element_by_id(own.find(".//a").get("href")[1:]) for own in concerns]
    assert (places[0].text, places[2].getprevious().text) == ("$999", "$380")


def test_each_fact_has_its_values_and_working_beside_its_sentence(write):
    old, new = "Shop,April,May\nQuay,400,500\nMill,1,2", "Shop,May,June\nQuay,500,450\nMill,2,3"
    page = html.fromstring(as_html(write("Quay rose by $100.", old, new)))
    (entry,) = page.xpath("//ol[@class='workings']/li")
    assert said(entry.find("p")) == "Quay fell by $50."
    assert said(entry.findall("ul/li")[-1]) == "fell $50 450 − 500 Quay, June 450 Quay, May 500"


def test_a_rewrite_with_a_table_shows_each_sentences_source(csv):
    text = "Quay sold $450 in June. Its roof was repaired by the council at last."
    summary = reteller.summarize(
        text, words=5, method="extract", table=csv("Shop,June\nQuay,450\nMill,3")
    )
    page = html.fromstring(as_html(summary))
    (link,) = page.find_class("link")
    assert link.findtext("mark") == "$450"
    assert said(page.get_element_by_id(link.get("data-note"))) == "From Quay sold $450 in June."


def test_marks_nest_and_never_cross():
    spans = [
        tagged(Span(*span), name, {})
        for span, name in [((0, 3), "b"), ((2, 3), "i"), ((2, 5), "u")]
    ]
    assert marked("a b c", spans) == "<p><b>a <i>b</i></b> c</p>\n"


def test_a_charts_value_is_quoted_with_its_slide_and_its_category(examples):
    folder = examples / "library"
    page = html.fromstring(
        as_html(reteller.check(folder / "september.pptx", folder / "september.xlsx"))
    )
    assert "```" not in page.text_content()
    assert said(page.find_class("chart")[0].findall(".//td")[2]) == "19,110"
    assert "Slide 3, chart, Central: 19,110" in map(
        said, page.xpath("//ol[@class='workings']/li/p")
    )


def test_a_charts_labels_stay_text_and_empty_first_slides_count():
    shown = html.fromstring(
        marked("```chart\n|  | <b> |\n| <i> | 1 |\n```\n\n---\n\nEnd", [], slides=3)
    )
    assert [own.text for own in shown.xpath("//th|//td")] == [None, "<b>", "<i>", "1"]
    assert list(map(said, shown.find_class("slide"))) == ["Slide 2", "Slide 3"]


def test_a_target_is_not_counted_as_from_the_table(csv):
    like, table = "Quay sold $450, against a target of $400.", csv("Shop,May\nQuay,450\nMill,3")
    revision = StyleEdit(Action.REVISE, Span(36, 40), "$420")
    report = reteller.write(table, edited(reteller.learn(like, table), revision))
    assert "$420" in report.text and "2 from the table" in as_html(report)
