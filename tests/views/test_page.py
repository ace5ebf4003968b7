from lxml import html

import reteller
from reteller.views.marking import differences
from reteller.views.page import as_html


def test_users_text_stays_text(csv):
    table = csv('Shop,"Sold ""><img src=x>"\nQuay,5\n<script>,7\n')
    text = "<script>alert()</script> ![a](http://a.invalid/a) [b](javascript:b) Quay sold 6."
    page = html.fromstring(as_html(reteller.check(text, table)))
    assert [len(page.findall(f".//{tag}")) for tag in ("script", "img", "a")] == [1, 0, 0]
    assert page.get_element_by_id("text").text_content().strip() == text
    assert [mark.text for mark in page.xpath("//mark[@class='false']")] == ["6"]


def test_a_fact_points_to_its_cells_even_in_a_long_table(write):
    others = "".join(f"Stall {'abcdefghij'[n % 10] * (n // 10 + 2)},1,1\n" for n in range(300))
    old, new = f"Shop,April,May\n{others}Quay,400,500", f"Shop,May,June\n{others}Quay,500,450"
    page = html.fromstring(as_html(write("Quay rose by $100.", old, new)))
    (fact,) = page.xpath("//mark[text()='$50']")
    cells = [page.xpath(f"//td[@data-cell={n}]")[0].text for n in fact.get("data-cells").split()]
    assert cells == ["450", "500"]
    assert "450 − 500" in fact.get("data-note")
    assert "202 more cells are not shown" in page.text_content()


def test_changes_are_by_word():
    assert list(differences("Sales rose to $5.", "Sales fell to $5.")) == [
        ("", "Sales "),
        ("del", "rose"),
        ("ins", "fell"),
        ("", " to $5."),
    ]
