"""A Markdown text as HTML, with tags round some of its spans. All else in it stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher

from markupsafe import Markup

from reteller.language.spans import Span
from reteller.views.rendering import rendered

# Characters for private use carry the tags through the renderer.
PLACEHOLDER, PRIVATE = re.compile("\ue000(\\d+)\ue001"), re.compile("[\ue000\ue001]")
Tagged = tuple[Span, Markup, Markup]
LONGEST_COMPARED = 2_000  # words of a changed passage; past them, the comparison is rougher


def tagged(span: Span, name: str, attributes: Mapping[str, object]) -> Tagged:
    """Attributes that are empty are left out."""
    pairs = (Markup(' {}="{}"').format(*pair) for pair in attributes.items() if pair[1])
    return span, Markup("<{}{}>").format(name, Markup().join(pairs)), Markup("</{}>").format(name)


def marked(text: str, spans: Iterable[Tagged], slides: int = 0) -> Markup:
    """Spans may nest. One that crosses the end of an earlier one is left unmarked.

    `slides` is how many the text has, if it is of a deck.
    """
    text, pieces, tags, at = PRIVATE.sub("\ufffd", text), [], list[str](), 0
    for place, tag in _in_order(spans):
        pieces += [text[at:place], f"\ue000{len(tags)}\ue001"]
        tags.append(tag)
        at = place
    html = rendered("".join([*pieces, text[at:]]), slides)
    known = dict(enumerate(tags))  # an entity in the text can also give such a character
    return Markup(PLACEHOLDER.sub(lambda found: known.pop(int(found[1]), ""), html))


def _in_order(spans: Iterable[Tagged]) -> Iterator[tuple[int, Markup]]:
    unclosed: list[tuple[int, Markup]] = []
    for (start, end), opening, closing in sorted(spans, key=lambda t: (t[0].start, -t[0].end)):
        while unclosed and unclosed[-1][0] <= start:
            yield unclosed.pop()
        if not unclosed or end <= unclosed[-1][0]:
            yield start, opening
            unclosed.append((end, closing))
    yield from reversed(unclosed)


def differences(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Runs of text, each with its tag: del, ins or none. Lines are compared, and then words."""
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    for _, i, j, k, m in SequenceMatcher(None, before, after).get_opcodes():
        gone, come = (re.findall(r"\S*\w|\s+|\S", "".join(p)) for p in (before[i:j], after[k:m]))
        matcher = SequenceMatcher(None, gone, come, autojunk=len(gone) > LONGEST_COMPARED)
        for action, a, b, c, d in matcher.get_opcodes():
            runs = {"del": "".join(gone[a:b]), "ins": "".join(come[c:d])}
            yield from (
                [("", runs["ins"])] if action == "equal" else (r for r in runs.items() if r[1])
            )
