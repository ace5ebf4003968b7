"""The records that a recap states, as the paper's information extractor would list them."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.reading.reader import read_recap
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.game import Game
from reteller.domains.game_queries import GameCast

MASK = "@"


class Stated(NamedTuple):
    entity: str
    kind: str  # such as "PLAYER-PTS"
    value: Decimal


@dataclass(frozen=True)
class Extraction:
    stated: frozenset[Stated]
    true: frozenset[Stated]
    masked: str  # the text with one token for each name, pronoun and number


def extract(text: str, game: Game) -> Extraction:
    if not text.strip():
        return Extraction(frozenset(), frozenset(), "")
    recap = read_recap(TaggedText(read_markdown(text)), game, is_checked=True)
    stated, true, words = set(), set(), []
    for line in recap.lines:
        for owner, statistic, value in line.figures.values():
            entity = GameCast(game).entity(owner.role)
            record = Stated(
                entity.name if entity else "",
                f"{'TEAM' if owner.is_team else 'PLAYER'}-{statistic}",
                value,
            )
            stated.add(record)
            if entity and entity.value(statistic) and abs(entity.number(statistic)) == value:
                true.add(record)
        for place, token in enumerate(line.sentence.tokens):
            words.append(MASK if place in line.people or token.tag == "CD" else token.word)
    return Extraction(frozenset(stated), frozenset(true), " ".join(words))
