"""Sentences for what the example's own can't tell: from itself, other examples, or house.txt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Set
from functools import cache, cached_property
from importlib.resources import files
from itertools import islice

from reteller.documents.document import Document
from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.casting import cast_teams
from reteller.domains.basketball.facts import Ledger
from reteller.domains.basketball.game import Game, Player
from reteller.domains.basketball.line import Line
from reteller.domains.basketball.people import Persona
from reteller.domains.basketball.reader import Recap, read_example, read_recap
from reteller.domains.basketball.tagged import TaggedText
from reteller.domains.basketball.telling import Telling, tell
from reteller.language.tokens import spaced
from reteller.query.cast import Cast
from reteller.writing.realising import Given

# What a borrowed sentence is worth.
THE_MAIN_VOICE, THE_HOUSE_VOICE = 0.5, -1.8
EACH_USE = -1.3
EACH_CUT = -0.6
EACH_FIGURE_ASTRAY = -0.5  # one that the lost sentence had and this hasn't, or the reverse
A_NAMED_TEAM = {True: 2.0, False: -1.5}  # by whether the report turns to that team here


class Lender:
    def __init__(self, main: Recap, others: Sequence[Document], game: Game) -> None:
        self.main, self.others, self.game = main, others, game
        self.uses: Counter[Line] = Counter(main.lines)

    @cached_property
    def _lines(self) -> list[tuple[Recap, Line, float]]:
        voices = [
            (self.main, THE_MAIN_VOICE),
            *((read_example(d, self.game), 0.0) for d in self.others),
        ]
        voices.append(
            (
                read_recap(_house(self.main.text.is_tokenised), self.game, is_checked=False),
                THE_HOUSE_VOICE,
            )
        )
        return [
            (recap, line, bonus) for recap, bonus in voices for line in recap.lines if line.figures
        ]

    def result(self) -> Telling | None:
        return next((t for t in self._on_teams if (self.game.teams[0], "PTS") in t.facts), None)

    def about_teams(self, told: Ledger) -> Telling | None:
        """The first that says something new, in the examples' order."""
        return next((t for t in self._on_teams if t.facts and t.facts.isdisjoint(told)), None)

    def about(
        self, player: Player, told: Ledger, wanted: Set[str], *, with_team: bool = False
    ) -> Telling | None:
        """`wanted` are the statistics to tell, as far as a sentence has room for them."""
        ranked = []
        for recap, line, bonus in self._lines:
            people = set(line.people.values())
            parts = [persona for persona in people if not persona.is_team]
            statistics = {figure.statistic for figure in line.figures.values()}
            if (
                len(parts) == 1
                and "PTS" in statistics
                and {f.owner for f in line.figures.values()} == set(parts)
            ):
                score = (
                    bonus
                    + EACH_USE * self.uses[line]
                    + EACH_FIGURE_ASTRAY * len(statistics ^ wanted)
                )
                ranked.append(
                    (score + A_NAMED_TEAM[with_team] * (len(people) > 1), recap, line, parts[0])
                )
        options: list[tuple[Telling, float]] = []
        for score, recap, line, part in sorted(ranked, key=lambda option: -option[0]):
            if options and score <= max(best for _, best in options):
                break
            telling = tell(recap, line, self._cast(recap, part, player), told, Given(), "drop")
            if (player, "PTS") in telling.facts:
                options.append((telling, score + EACH_CUT * len(telling.left_out)))
        return self._take(options)

    def _cast(self, recap: Recap, part: Persona, player: Player) -> Cast:
        swapped = player.team is not self.game.teams[part.side or 0]
        return Cast(
            cast_teams(recap.personas, self.game, swapped=swapped) | {part.role: player.row}
        )

    @cached_property
    def _on_teams(self) -> list[Telling]:
        """The lenders' sentences on the teams that are true, whole, of one side or the other."""
        found: list[Telling] = []
        for recap, line, _ in self._lines:
            if recap is not self.main and all(persona.is_team for persona in line.people.values()):
                casts = (
                    Cast(cast_teams(recap.personas, self.game, swapped=s)) for s in (False, True)
                )
                tellings = (tell(recap, line, cast, Ledger(), Given(), "drop") for cast in casts)
                found += islice(
                    (
                        t
                        for t in tellings
                        if t.draft and (not t.left_out or (self.game.teams[0], "PTS") in t.facts)
                    ),
                    1,
                )
        return found

    def _take(self, options: list[tuple[Telling, float]]) -> Telling | None:
        if not options:
            return None
        telling = max(options, key=lambda option: option[1])[0]
        self.uses[telling.line] += 1
        return telling


@cache
def _house(is_tokenised: bool) -> TaggedText:
    text = files(__package__).joinpath("house.txt").read_text("utf-8")
    return TaggedText(read_markdown(spaced(text) if is_tokenised else text))
