"""Tell all of an example's sentences of a game, and then the game's own stories."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from reteller.documents.document import Document
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.reading.reader import Recap
from reteller.domains.basketball.rules import RECORD, RULES, STRETCHES
from reteller.domains.basketball.writing.borrowing import Lender
from reteller.domains.basketball.writing.editing import Brief, tell
from reteller.domains.basketball.writing.swapping import variants
from reteller.domains.composing.assembling import assemble
from reteller.domains.composing.composer import HEADLINE, Composer
from reteller.domains.composing.naming import name_everyone
from reteller.domains.game import Game, Player
from reteller.domains.game_queries import FORM, GameCast
from reteller.domains.telling import Place, Telling, Voice, facts_in
from reteller.language.pronouns import PERSONAL
from reteller.writing.report import Report

PRONOUNS = {"men": "he", "women": "she"}
NO_LEAGUE = (
    "the table names no league, so “{}” follows the example: add a League column of men or women"
)


def retell(
    recap: Recap,
    cast: GameCast,
    brief: Brief,
    lenders: Sequence[Document] = (),
    *,
    voice: Voice | None = None,
    is_whole: bool = True,
    words: int | None = None,
) -> Report:
    """An extract, which is not `is_whole`, gets no sentence that it didn't have."""
    game, voice = cast.game, voice or recap.text.voice
    league = game.teams[0].text("LEAGUE")
    voice = replace(voice, pronoun=PRONOUNS.get(league, voice.pronoun))
    own: list[Telling] = []
    for line in recap.lines:
        own.append(_told(recap, line, cast, own, brief))
    composer = Composer(game, RULES, voice, own, Lender(recap, own, lenders, game))
    for line, telling in zip(recap.lines, own, strict=True):
        _make_good(composer, line, telling, cast)
        if is_whole and line.place is Place.BODY:
            composer.cover(telling, _topics(line, telling))
    composer.tell_stories(may_borrow=is_whole or bool(words))
    if any("WINS" in persona.told for persona in recap.personas) and is_whole:
        composer.give_records()
    too_long = composer.fit(words) if words else []
    name_everyone(composer.plan, RULES, voice)
    report = assemble(recap.reading, composer.plan.tellings, composer.plan.own)
    is_gendered = not league and _has_pronouns(report.text)
    warnings = [*report.warnings, *too_long, *[NO_LEAGUE.format(voice.pronoun)] * is_gendered]
    return replace(report, choices=composer.choices, warnings=list(dict.fromkeys(warnings)))


def _has_pronouns(text: str) -> bool:
    return not set(PERSONAL).isdisjoint(text.lower().split())


def _told(recap: Recap, line: Line, cast: GameCast, before: list[Telling], brief: Brief) -> Telling:
    is_free = (
        line.place is Place.BODY
        and all(name == FORM and _is_alone(recap, team) for name, team in line.stories)
        and not any(p.role.named for p in line.people.values())
    )
    told = facts_in(before) if line.place is Place.BODY else set()
    lines = variants(line) if is_free else [line]
    return max((tell(recap, own, cast, told, brief) for own in lines), key=_worth)


def _is_alone(recap: Recap, team: Persona) -> bool:
    """The example tells of no run but this team's, so the other's may take its sentence."""
    return [story for line in recap.lines for story in line.stories if story[0] == FORM] == [
        (FORM, team)
    ]


def _worth(telling: Telling) -> int:
    """A word that had to be turned, as "beat" is to "lost to", is worth less."""
    claims = [p for p in telling.pieces if p.claim and p.claim.is_substantive and p.text]
    return sum(
        1 + (bool(p.claim and p.claim.figure) or p.text == p.span.of(telling.prose)) for p in claims
    )


def _topics(line: Line, telling: Telling) -> list[str]:
    """What a sentence on the teams gave figures of."""
    topics = {at: told.statistic for at, told in line.figures.items() if told.owner.is_team}
    places = range(len(line.clauses))
    is_of_teams = not line.among(places, is_team=False) and not line.has("elsewhere", places)
    if is_of_teams and any(word.isdecimal() for word in line.sentence.words):
        lost = (i for i in places if not telling.draft or not telling.draft.text_at(i))
        topics |= {words.start: name for words, name in line.find(STRETCHES, lost)}
    return [topics[at].removesuffix("_MARGIN") for at in sorted(topics) if topics[at] not in RECORD]


def _make_good(composer: Composer, line: Line, telling: Telling, cast: GameCast) -> None:
    """What a sentence was about is said plainly, if its own words are lost."""
    game: Game = cast.game
    if line.place is Place.HEADLINE and not telling.draft:
        composer.restate(telling, HEADLINE, game.teams[0])
    for name, persona in line.stories:
        if team := cast.entity(persona.role):
            composer.restate(telling, name, team)
    for part in dict.fromkeys(told.owner for told in line.figures.values()):
        player = cast.entity(part.role)
        if isinstance(player, Player) and player.team and line.place is Place.BODY:
            composer.give_score(telling, player)
