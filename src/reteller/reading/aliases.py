"""The text's own words for rows that the table labels otherwise: "Kubernetes" for k8s.

A figure that is proved to be a row's shows that the phrase beside it is that row's name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reteller.query.roles import Named
from reteller.reading.facts import Fact
from reteller.reading.index import Referent, name_key
from reteller.reading.line import Line
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Scene
from reteller.statements.vocabulary import MOVES

LONGEST = 5  # tokens
RANGING = ("to", "under", "over", "aged", "-", "–")
IN_A_NAME = ("NN", "JJ", "VBG")


def find_aliases(scenes: Sequence[Scene]) -> dict[str, list[Referent]]:
    found: dict[str, list[Referent]] = {}
    for scene in scenes:
        line = scene.line
        named = {own.role.heading.words for referents in line.names.values() for own in referents}
        is_ranking = bool(placings_in(line))
        for place, fact in scene.facts.items():
            row, sheet = fact.row, fact.sheet
            if not row or not sheet or not fact.peers(scene.cast) or row.heading.words in named:
                continue
            may_be_any = is_ranking or line.sentence.word(place - 1) == "(" or _is_a_code(row)
            places = next(_phrases(line, place, fact, may_be_any=may_be_any), None)
            text = line.text(places) if places and _is_free(line, places) else ""
            is_told_once = not any(own[0].role == row for own in found.values()) or (
                places and places[0] in _touching(line, fact)
            )
            if (
                text
                and is_told_once
                and _is_distinct(text, fact, scenes)
                and name_key(text) not in line.index.names
                and text not in found
            ):
                found[text] = [Referent(sheet, row, getattr(fact.leaf, "by", None))]
                named.add(row.heading.words)
    return found


def _is_distinct(text: str, fact: Fact, scenes: Sequence[Scene]) -> bool:
    """A name is not used where the figures are all of other rows: "claims", "hospital"."""
    pattern = re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.I)
    using = (
        scene
        for scene in scenes
        if scene.facts and pattern.search(scene.line.prose, *scene.line.span)
    )
    return all(any(own.row == fact.row for own in scene.facts.values()) for scene in using)


def _is_a_code(row: Named) -> bool:
    """It has no whole word in lower case, or it is joined as a program would join it."""
    return not re.search(r"[a-z]{4}", row.label) or bool(
        re.fullmatch(r"[a-z\d]+[_-][\w-]+", row.label)
    )


def _is_free(line: Line, places: range) -> bool:
    """Not the words of a column, which say what is measured and not of whom."""
    columns = {w for sheet in line.index.table.sheets for c in sheet.columns for w in c.words}
    kinds = {word for place in places for word in line.stems(place)} - line.index.background
    return bool(kinds) and not all(line.meanings[place] & columns for place in places)


def _phrases(line: Line, place: int, fact: Fact, *, may_be_any: bool) -> Iterator[range]:
    """Where the name may stand, the likeliest first."""
    sentence, start = line.sentence, line.segment(place).start
    touched = sorted(_touching(line, fact), key=lambda at: abs(at - place))
    is_bracketed = sentence.word(start - 1) == "("
    ranking = [own.places.stop for own in placings_in(line)]
    # Not the "return" of "the best return (7.8x)".
    yield from (
        own for own in _ending_at(line, start - 1) if is_bracketed and own.start not in ranking
    )
    if not may_be_any:
        return
    yield from (places for at in touched[:1] for places in _around(line, at))
    subject = line.subject(place)
    if sentence.word(place + 1) == "in":
        yield from _around(line, place + 2)
    is_first = not any(subject.stop <= at < start for at in [*line.figures, *line.names])
    is_of_all = any(own.places[0] in subject or own.is_of_a_range for own in placings_in(line))
    if subject and is_first and not is_of_all:
        yield from _ending_at(line, subject.stop)
    lead = place - 1 - (sentence.word(place - 1) in ("up", "down"))
    if sentence.word(lead) in ("at", "with", "on", ",") and placings_in(line):
        yield from _ending_at(line, lead - (sentence.word(lead - 1) == ","))


def _touching(line: Line, fact: Fact) -> list[int]:
    """The words that may mean a part of the row's label which no other row has."""
    assert fact.row and fact.sheet
    own = fact.row.heading.words
    shared = {word for other in fact.sheet.rows if other.words != own for word in other.words}
    words = set(own) - shared or set(own)
    return [
        at for at, meant in enumerate(line.meanings) if meant & words and at not in line.figures
    ]


def _is_nominal(line: Line, place: int) -> bool:
    token = line.sentence.tokens[place] if 0 <= place < len(line.clauses) else None
    if not token or place in line.periods or MOVES.at(line.sentence.words, place):
        return False
    is_ranking = any(place in placing.places for placing in placings_in(line))
    return token.tag.startswith(IN_A_NAME) and not is_ranking and place not in line.names


def _ending_at(line: Line, end: int) -> Iterator[range]:
    sentence, start = line.sentence, end
    while (
        sentence.tag(start - 1) == "CD"
        or (start < end and sentence.word(start - 1) in RANGING)
        or (sentence.words[start - 2 : start] == ["and", "over"])
    ):
        start -= 1 + (
            sentence.words[start - 2 : start] == ["and", "over"]
        )  # "children aged 5 to 14"
    last = start
    while last - start < LONGEST:
        joins = sentence.word(start - 1) in ("and", "&", "-") and start < last
        is_proper = all(sentence.tag(at).startswith("NNP") for at in (start - 2, last - 1))
        if not _is_nominal(line, start - 1) and not (
            joins and (is_proper or sentence.word(start - 1) == "-")
        ):
            break
        start -= 1
    if start < last:
        yield range(start, end)


def _around(line: Line, place: int) -> Iterator[range]:
    """The run of words with one case around a word: "Brand Search", but not "Diesel cars"."""
    tokens, end = line.sentence.tokens, place + 1
    if not _is_nominal(line, place):
        return
    while _is_nominal(line, end) and (
        tokens[end].text[0].isupper() or line.meanings[end] & line.meanings[place]
    ):
        end += 1
    joins = line.sentence.word(end) in ("and", "&") and line.sentence.tag(end + 1).startswith("NNP")
    if joins and end + 1 not in line.names and line.meanings[end + 1] & line.meanings[place]:
        yield from _around(line, end + 1)
    yield from _ending_at(line, end)
