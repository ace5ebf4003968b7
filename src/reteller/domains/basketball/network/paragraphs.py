"""Give the network's sentences the example's headline, section heads and paragraphs.

The network reads and writes one run of words. The edited example has the layout, and is of the same
game, so each sentence goes where that tells the same figures, or else tells of the same players.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reteller.documents.document import Block, Document, Part
from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.network.generating import Drafted
from reteller.domains.game import Game, Player
from reteller.domains.layout import place_of, sentences_in
from reteller.domains.telling import Place
from reteller.language.spans import Edit, Span
from reteller.writing.report import Report


class _Paragraph(NamedTuple):
    body: Span  # without a dateline or a run-in head
    cells: set[tuple[str, str]]  # the rows and columns that it tells


def laid_out(sentences: Sequence[Drafted], edited: Report, game: Game) -> str:
    """A paragraph that gets no sentence, such as one on the next game, stays as it was edited."""
    document = read_markdown(edited.text)
    if not (paragraphs := _paragraphs(document, edited)):
        return edited.text
    placed: dict[int, list[str]] = defaultdict(list)
    last = 0
    for sentence in sentences:
        if sentence.names_someone:  # or else it goes on from the sentence before
            fits = [(_fit(sentence, p, game), -abs(n - last), n) for n, p in enumerate(paragraphs)]
            last = max(fits)[-1]
        placed[last].append(sentence.text)
    edits = [Edit(paragraphs[n].body, " ".join(texts)) for n, texts in sorted(placed.items())]
    return document.apply(edits)[0]


def _paragraphs(document: Document, edited: Report) -> list[_Paragraph]:
    bodies: dict[Block, Span] = {}
    for block, span in sentences_in(document):
        if block.part is Part.PARAGRAPH and place_of(document, block, span) is Place.BODY:
            bodies[block] = bodies.get(block, span).through(span)

    def cells(body: Span) -> set[tuple[str, str]]:
        inside = (f for f in edited.findings if document.locate(body).holds(Span(f.start, f.end)))
        return {(cell.row, cell.column) for finding in inside for cell in finding.cells}

    return [_Paragraph(body, cells(body)) for body in bodies.values()]


def _fit(sentence: Drafted, paragraph: _Paragraph, game: Game) -> tuple[int, int, int]:
    """The figures, the players and the players' teams that they share."""

    def players(cells: Iterable[tuple[str, str]]) -> set[Player]:
        rows = {row for row, _ in cells}
        return {player for player in game.players if player.name in rows}

    told = {(slot.owner.name, slot.column) for slot in sentence.slots}
    ours, theirs = players(told), players(paragraph.cells)
    named = {*(slot.owner for slot in sentence.slots), *(player.team for player in ours)}
    teams = named & {player.team for player in theirs}
    return len(told & paragraph.cells), len(ours & theirs), len(teams)
