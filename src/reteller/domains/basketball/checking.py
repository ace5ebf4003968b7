"""Check any recap against its game."""

from __future__ import annotations

from dataclasses import replace

from reteller.claims.findings import Check, judge
from reteller.claims.roles import Cast
from reteller.documents.document import Document
from reteller.domains.basketball.game import Game
from reteller.domains.basketball.lexicon import CUES
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.reader import read_recap
from reteller.domains.basketball.residue import EVENT
from reteller.domains.basketball.tagged import TaggedText


def check_recap(document: Document, game: Game) -> Check:
    recap = read_recap(TaggedText(document), game, is_checked=True)
    for line in recap.lines:
        _flag_other_games(line)
        # A team's record backs no clause of an example, but it is a claim to be checked.
        records = {line.sentence.tokens[place].span for place in line.figures}
        line.passage.claims = [
            replace(c, is_substantive=True) if c.span in records else c for c in line.passage.claims
        ]
    return judge(recap.reading, Cast())


def _flag_other_games(line: Line) -> None:
    """A sentence about an injury or a streak is flagged once, at its name, if nothing else in it is."""
    sentence, passage = line.sentence, line.passage
    cues = [
        start for cue in ("elsewhere", "ahead") for start, _, _ in CUES[cue].find(sentence.words)
    ]
    if cues and not passage.faults:
        is_backed = passage.is_backed(sentence.root)
        passage.fault(
            sentence.tokens[cues[0] if is_backed else min(line.names, default=cues[0])].span, EVENT
        )
