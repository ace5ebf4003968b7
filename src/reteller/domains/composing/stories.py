"""What happened in a game that is worth telling, and plain sentences that tell it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence, Set
from functools import cache
from typing import Any, NamedTuple

from reteller.documents.markdown import read_markdown
from reteller.domains.game import Entity, Game
from reteller.domains.game_queries import (
    Day,
    GameCast,
    NextDay,
    NextOpponent,
    Part,
    Side,
    Statistic,
    Who,
)
from reteller.domains.mentions import MentionForm, Style
from reteller.domains.rulebook import Rulebook, StoryKind
from reteller.domains.telling import Fact, GameRealiser, Place, Telling, Voice
from reteller.language.spans import Span
from reteller.language.tokens import NUMBER, TIME, spaced
from reteller.query.cast import Cast
from reteller.query.conditions import Provided
from reteller.query.measures import Size
from reteller.query.queries import Measure, Query
from reteller.statements.claims import Passage, Reading
from reteller.statements.date import PeriodForm, period_at
from reteller.statements.level import Level
from reteller.statements.name import NAME
from reteller.statements.passages import parsed
from reteller.statements.statement import Habits, Setting

FIELD = re.compile(r"\{([^}]+)\}")
SUBJECT = Part()
# Each field of a sentence, with a word to stand in for it while the sentence is parsed.
NAMES: dict[str, tuple[str, Query[Entity], Style]] = {
    "name": ("Voss", Who(SUBJECT), Style.FULL),
    "team": ("Owls", Who(Side("team", SUBJECT)), Style.NICKNAME),
    "team.full": ("Owls", Who(Side("team", SUBJECT)), Style.FULL),
    "rival": ("Foxes", Who(Side("rival", SUBJECT)), Style.NICKNAME),
    "rival.full": ("Foxes", Who(Side("rival", SUBJECT)), Style.FULL),
    "next.opponent": ("Foxes", NextOpponent(SUBJECT), Style.FULL),
}
DAYS: dict[str, Query[Any]] = {"day": Day(), "next.day": NextDay(SUBJECT)}
COUNTING = (" of their", "-game", "-point")  # a small number before these is spelled out
SOME_DAY, SOME_NUMBER, SOME_WORD = "Friday", "17", "seven"


class Story(NamedTuple):
    kind: StoryKind
    about: Entity

    @property
    def worth(self) -> float:
        """The surprise of it, in bits. It counts double if it decided the game."""
        return -math.log2(self.kind.share) * (1 + self.kind.decisive)


def ranked_stories(game: Game, rulebook: Rulebook) -> list[Story]:
    """The best first. Those of equal worth keep the rulebook's order, and the top scorer's."""
    subjects: dict[str, Sequence[Entity]] = {
        "winner": game.teams[:1] if game.has_result else (),
        "team": game.teams,
        "player": [player for player in game.players if player.team and player.has_played],
    }
    stories = (Story(kind, entity) for kind in rulebook.stories for entity in subjects[kind.of])
    return sorted((s for s in stories if s.about.number(s.kind.test)), key=lambda s: -s.worth)


def sentences_for(
    story: Story, game: Game, voice: Voice, told: Set[Fact], place: Place = Place.BODY
) -> Iterator[Telling]:
    """The story's sentences that fit this game. The score picks the first, so that recaps vary."""
    texts = (text for text, test in story.kind.sentences if not test or story.about.number(test))
    fitting = list(dict.fromkeys(t.replace("{verb}", verb) for t in texts for verb in voice.verbs))
    first = int(story.about.number(game.score)) % max(len(fitting), 1) * (not story.kind.phrase)
    for text in [*fitting[first:], *fitting[:first]]:
        reading, cast = _read(text, voice), GameCast(game, {SUBJECT: story.about.row})
        telling = GameRealiser(reading, cast, told).tell(reading.passages[0], place)
        if telling.draft:
            yield telling


def item_for(story: Story, game: Game, voice: Voice) -> Telling:
    """The story's figure, as words for a list."""
    reading, cast = _read(story.kind.item, voice), GameCast(game, {SUBJECT: story.about.row})
    return GameRealiser(reading, cast).tell(reading.passages[0])


@cache
def _read(template: str, voice: Voice) -> Reading:
    template = template.replace(" percent", voice.percent)
    fields = FIELD.findall(template)
    stand_ins = [_stand_in(found, voice) for found in FIELD.finditer(template)]
    text = FIELD.sub(lambda found: _stand_in(found, voice), template)
    document = read_markdown(spaced(text) if voice.is_tokenised else text)
    prose, block = document.prose, document.blocks[0]
    pattern = rf"\b(?:{'|'.join(set(stand_ins))})\b"
    spans = [Span(*found.span()) for found in re.finditer(pattern, prose) if fields]
    tags = (NAME if field in NAMES else TIME if field in DAYS else NUMBER for field in fields)
    passage = Passage(parsed(prose, block.span, zip(spans, tags, strict=True)), block)
    habits = Habits(spells_small=voice.spells_small, has_its_table=False)
    setting = Setting(passage, prose, (), Cast(), habits)
    for span, field in zip(spans, fields, strict=True):
        if field in NAMES:
            said, query, style = NAMES[field]
            is_news = isinstance(query, NextOpponent) or field == "name"
            setting.claim(span, query, MentionForm(said, style), is_substantive=is_news)
        elif field in DAYS:
            form = PeriodForm(period_at(prose, span))
            setting.claim(span, DAYS[field], form, is_substantive=False)
        else:
            Level(span, _measure(field)).tell(setting)
    return Reading(document, [passage])


def _measure(field: str) -> Measure:
    name, _, test = field.partition(" if ")
    owner, _, column = name.removeprefix("-").rpartition(".")
    measure: Measure = Statistic(Side("rival", SUBJECT) if owner else SUBJECT, column)
    measure = Size(measure) if name.startswith("-") else measure
    return Provided(measure, Statistic(SUBJECT, test)) if test else measure


def _stand_in(field: re.Match[str], voice: Voice) -> str:
    if field[1] in NAMES or field[1] in DAYS:
        return NAMES[field[1]][0] if field[1] in NAMES else SOME_DAY
    follows_a_verb = field.string.endswith(" had ", 0, field.start())
    is_a_count = follows_a_verb or field.string.startswith(COUNTING, field.end())
    return SOME_WORD if is_a_count and voice.spells_small else SOME_NUMBER
