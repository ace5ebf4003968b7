"""Markdown as HTML, with a chart's listing as a table and a deck's slides numbered."""

from __future__ import annotations

from itertools import count

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from reteller.documents.charts import LISTING, cells_listed

# Links and images stay as they were typed, so that the page loads nothing and leads nowhere.
RENDERER = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference", "code"])
SLIDE = Markup('<div class="slide">Slide {}</div>\n')
CHART = Markup('<table class="chart"><caption>Chart</caption>{}</table>\n')


def rendered(text: str, slides: int = 0) -> str:
    tokens = RENDERER.parse(text)
    # Slides at the start that have no words have no rule either.
    numbers = count(max(1, slides - sum(token.type == "hr" for token in tokens)))
    opening = str(SLIDE.format(next(numbers))) if slides else ""
    for place, token in enumerate(tokens):
        if token.type == "hr" and slides:
            tokens[place] = _html(SLIDE.format(next(numbers)))
        elif token.type == "fence" and token.info == LISTING:
            tokens[place] = _html(CHART.format(Markup().join(_rows(token.content))))
    return opening + str(RENDERER.renderer.render(tokens, RENDERER.options, {}))


def _rows(listing: str) -> list[Markup]:
    cell = Markup("<{0}>{1}</{0}>")
    lines = (
        Markup().join(cell.format("td" if number else "th", own) for own in cells_listed(line))
        for number, line in enumerate(listing.splitlines())
    )
    return [Markup("<tr>{}</tr>").format(line) for line in lines]


def _html(content: Markup) -> Token:
    return Token("html_block", "", 0, content=str(content))
