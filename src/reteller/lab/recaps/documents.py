"""The document-level task: each game's records, its recap as a target, and a recap as example."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.network.records import GameRecords, Slot
from reteller.domains.basketball.network.slots import Said, example_words, said_in, said_in_recap
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.reader import Recap, read_example, read_recap
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.writing.engines import restate
from reteller.domains.game import Game, Player
from reteller.domains.game_queries import GameCast
from reteller.inference.sources import Record, View, Word, Wording
from reteller.lab.recaps import corpus


class Mentioned(NamedTuple):
    """A player's name or figure, in a recap or in a table."""

    place: int
    player: int  # in the order of their points
    side: int
    column: str


@dataclass(frozen=True)
class Recapped:
    """A game with its own recap."""

    rows: Sequence[Sequence[Record]]
    wording: Wording
    words: Sequence[Word]  # the recap as an example, read without its game
    slots: Sequence[Mentioned]  # among `words`
    told: Sequence[int]  # the records that the recap gives
    players: Sequence[Mentioned]  # the records of the players whose figures it gives

    @property
    def types(self) -> Counter[str]:
        records = [record for row in self.rows for record in row]
        return Counter(records[place].fields[1] for place in self.told)


def read_recapped(record: corpus.Record, view: View, *, is_filtered: bool) -> Recapped:
    """A target that `is_filtered` keeps only what the table backs."""
    game, document = corpus.game_of(record), read_markdown(corpus.recap_of(record))
    records, example = GameRecords(game, view), read_example(document, game)
    whole = read_recap(example.text, game, is_checked=True)
    lines = _backed(example.text, game) if is_filtered else whole.lines
    figures = (_place(s, records) for s in said_in_recap(whole) if s.value is not None)
    told = sorted({place for place in figures if place is not None})
    return Recapped(
        records.rows,
        _wording(lines, records, whole_sentences=is_filtered),
        example_words(example, masks=view.masks),
        _slots(example),
        told,
        _players(game, records, told),
    )


def _backed(recap: TaggedText, game: Game) -> list[Line]:
    text = restate(recap, game).text.strip()
    return read_recap(TaggedText(read_markdown(text)), game, is_checked=True).lines if text else []


def _place(said: Said, records: GameRecords) -> int | None:
    owner = said.owner and GameCast(records.game).entity(said.owner.role)
    if not owner or said.value not in (None, abs(owner.number(said.column))):
        return None
    return records.places.get(Slot(owner, said.column))


def _wording(lines: list[Line], records: GameRecords, *, whole_sentences: bool) -> Wording:
    """`whole_sentences` leaves out those with a name or a figure that no record holds."""
    wording: list[str | int] = []
    for line in lines:
        placed = [(said, _place(said, records)) for said in said_in(line)]
        is_whole = not any(place is None and (said.owner or said.token) for said, place in placed)
        if is_whole or not whole_sentences:
            wording += [_word(said, records.view) if at is None else at for said, at in placed]
    return wording


def _word(said: Said, view: View) -> str:
    return said.token if said.token and view.masks else said.text


def _slots(example: Recap) -> list[Mentioned]:
    parts = example.parts
    return [
        Mentioned(place, parts.index(said.owner), said.owner.side or 0, said.column)
        for place, said in enumerate(said_in_recap(example))
        if said.owner and said.owner in parts
    ]


def _players(game: Game, records: GameRecords, told: Sequence[int]) -> list[Mentioned]:
    owners = {records.slots[place].owner for place in told}
    return [
        Mentioned(place, game.players.index(owner), int(owner.team is game.teams[1]), column)
        for place, (owner, column) in enumerate(records.slots)
        if isinstance(owner, Player) and owner in owners
    ]
