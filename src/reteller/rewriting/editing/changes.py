"""A change to a sentence: edits that stand or fall together."""

from __future__ import annotations

from collections.abc import Iterable

from reteller.language.agreement import article_for
from reteller.language.spans import Edit, Span
from reteller.language.words import capitalised, same_case
from reteller.reading.line import Line

Change = tuple[Edit, ...]


def applied(text: str, changes: Iterable[Change]) -> str:
    for span, new in sorted((edit for change in changes for edit in change), reverse=True):
        text = text[: span.start] + new + text[span.end :]
    return text


def overlap(a: Change, b: Change) -> bool:
    return any(x.span.overlaps(y.span) for x in a for y in b)


def collide(a: Change, b: Change) -> bool:
    """Neighbouring words count too: each edit was fitted to the other's old words."""
    return any(
        x.span.start <= y.span.end + 1 and y.span.start <= x.span.end + 1 for x in a for y in b
    )


def replacing(line: Line, places: range, words: str) -> Edit:
    """With the article before them, and the capital that opens the sentence, made to fit."""
    sentence = line.sentence
    if not words:  # the next word takes the place, and so the article and the capital
        places = range(places.start, places.stop + 1)
        words = sentence.tokens[places[-1]].text
    if sentence.word(places.start - 1) in ("a", "an") and sentence.tag(places.start - 1) == "DT":
        article, old = article_for(words), sentence.tokens[places.start - 1]
        if article != old.word:
            places = range(places.start - 1, places.stop)
            words = f"{same_case(article, old.text)} {words}"
    opens = not places.start and sentence.tokens[0].text[0].isupper()
    return Edit(sentence.span_of(places), capitalised(words) if opens else words)


def is_in_a_compound(line: Line, places: range) -> bool:
    """Joined to a neighbour by a hyphen or a stroke."""
    span: Span = line.sentence.span_of(places)
    around = line.prose[max(0, span.start - 1) : span.start] + line.prose[span.end : span.end + 1]
    return any(mark in around for mark in "-‑/_")


def reworded(line: Line, start: int, forms: dict[int, str]) -> str:
    """From `start` to the last of some tokens, with other words for those."""
    tokens, text = line.sentence.tokens, ""
    offset = tokens[start].span.start
    for at, form in sorted(forms.items()):
        text += line.prose[offset : tokens[at].span.start] + form
        offset = tokens[at].span.end
    return text
