"""The two ways to write a game's recap from another game's: edit it, or let the network write."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reteller.documents.document import Document
from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.network.generating import Drafted, draft_sentences
from reteller.domains.basketball.network.paragraphs import laid_out
from reteller.domains.basketball.network.pointing import Pointing
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.reading.reader import Recap, read_example, read_recap
from reteller.domains.basketball.reading.tagged import TaggedText
from reteller.domains.basketball.rules import WHOLE_RECAP
from reteller.domains.basketball.writing.casting import Ranks, Scores, cast_recap
from reteller.domains.basketball.writing.editing import Brief
from reteller.domains.basketball.writing.rebinding import rebind, with_formulas
from reteller.domains.basketball.writing.retelling import retell
from reteller.domains.domain import Request
from reteller.domains.game import Game, Player
from reteller.domains.game_queries import GameCast
from reteller.errors import InputError
from reteller.inference.biaspect import BiAspectModel
from reteller.writing.realising import Given
from reteller.writing.report import Choice, Report

NOTHING_SURE = "the network was sure of none of its sentences, so the example's were edited"


def edit_recap(game: Game, request: Request, model: BiAspectModel | None) -> Report:
    example, supplied = request.examples[0], request.supplied
    recap = _read(example, game)
    given = Given(overrides=supplied.set_edits(example.prose), pins=supplied.pins(example.prose))
    rebind(recap, game, supplied.formulas)
    return _edited(recap, game, request, given, Pointing(recap, game, model) if model else None)


def _edited(
    recap: Recap, game: Game, request: Request, given: Given, pointing: Pointing | None
) -> Report:
    """Players are cast by rank in an extract, or if there is no model that was trained to cast."""
    lenders, is_whole = request.examples[1:], len(recap.text.tokens) >= WHOLE_RECAP
    scores: Scores = pointing if pointing and pointing.casts and is_whole else Ranks(recap)
    cast = cast_recap(recap, game, scores)
    brief = Brief(given, request.unsupported)
    report = retell(recap, cast, brief, lenders, is_whole=is_whole, words=request.words)
    choices = [*_cast_choices(recap, cast, scores), *report.choices]
    heat_map = pointing.heat_map() if pointing else None
    return replace(with_formulas(report, game), choices=choices, heat_map=heat_map)


def generate_recap(game: Game, request: Request, model: BiAspectModel) -> Report:
    """The decoder's draft is read like any recap, and what fails is mended or left out."""
    example = _read(request.examples[0], game)
    pointing = Pointing(example, game, model)
    sentences = draft_sentences(example.text, pointing, model)
    edited = _edited(example, game, Request(request.examples), Given(), pointing)
    draft = laid_out(sentences, edited, game)
    report = retell(
        read_recap(TaggedText(read_markdown(draft)), game, is_checked=False, is_own=True),
        GameCast(game),
        Brief(unsupported=request.unsupported),
        request.examples,
        voice=example.text.voice,
        is_whole=len(example.text.tokens) >= WHOLE_RECAP,
        words=request.words,
    )
    choices = [*_decoder_choices(sentences, report, pointing), *report.choices]
    warnings = [*report.warnings, *[NOTHING_SURE] * (not sentences)]
    return replace(report, choices=choices, warnings=warnings, heat_map=pointing.heat_map())


def restate(text: TaggedText, game: Game) -> Report:
    """A recap of this very game, with what its box score doesn't back mended or left out."""
    recap = read_recap(text, game, is_checked=False, is_own=True)
    return retell(recap, GameCast(game), Brief(), is_whole=False)


def _read(example: Document, game: Game) -> Recap:
    if game.is_drawn:
        raise InputError("the game's score is level, so it has no result to tell")
    recap = read_example(example, game)
    if not any(line.figures for line in recap.lines):
        raise InputError(
            "the example gives no figure of a basketball game, so there is nothing to retell"
        )
    return recap


def _cast_choices(recap: Recap, cast: GameCast, scores: Scores) -> Iterator[Choice]:
    names: dict[Persona, str] = {}
    for line in reversed(recap.lines):
        names |= {m.persona: line.sentence.tokens[i].text for i, m in line.names.items()}
    for part in recap.personas:
        if (entity := cast.entity(part.role)) and part in names:
            if isinstance(entity, Player):
                reason = scores.reason(part, entity)
            else:
                reason = "both won" if entity is cast.game.teams[0] else "both lost"
            yield Choice(entity.name, f"takes the part of {names[part]}: {reason}")


def _decoder_choices(
    sentences: Sequence[Drafted], report: Report, pointing: Pointing
) -> Iterator[Choice]:
    cells = {(cell.row, cell.column) for finding in report.findings for cell in finding.cells}
    kept = [s for own in sentences for s in own.slots if (s.owner.name, s.column) in cells]
    for player in pointing.records.game.players:
        told = [slot.column for slot in kept if slot.owner is player and player.value(slot.column)]
        if told:
            chances = pointing.chances(player, [name for name in player.cells if name in told])
            yield Choice(player.name, f"was copied by the decoder: {chances}")
