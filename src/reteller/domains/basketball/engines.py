"""The two ways to write a game's recap from another game's: edit it, or let the network write."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reteller.documents.document import Document
from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.casting import Ranks, Scores, cast_recap
from reteller.domains.basketball.composing import Composer, restate
from reteller.domains.basketball.expressions import entity_in
from reteller.domains.basketball.game import Game, Player
from reteller.domains.basketball.generating import draft_recap
from reteller.domains.basketball.people import Persona
from reteller.domains.basketball.pointing import Pointing
from reteller.domains.basketball.reader import Recap, read_example
from reteller.domains.basketball.rebinding import rebind, with_formulas
from reteller.domains.basketball.tagged import TaggedText
from reteller.errors import InputError
from reteller.inference.biaspect import BiAspectModel
from reteller.query.cast import Cast
from reteller.writing.realising import Given
from reteller.writing.report import Choice, Report, Unsupported
from reteller.writing.supplied import Supplied

WHOLE_RECAP = 60  # words; a shorter example is an extract, and nothing is added to it


def edit_recap(
    examples: Sequence[Document],
    game: Game,
    model: BiAspectModel | None,
    supplied: Supplied,
    unsupported: Unsupported,
) -> Report:
    """Players are cast by rank in an extract, or if there is no model that was trained to cast."""
    recap, prose = _read(examples[0], game), examples[0].prose
    given = Given(overrides=supplied.set_edits(prose), pins=supplied.pins(prose))
    rebind(recap, game, supplied.formulas)
    pointing = Pointing(recap, game, model) if model else None
    is_whole = len(recap.text.tokens) >= WHOLE_RECAP
    scores: Scores = pointing if pointing and model and model.casts and is_whole else Ranks(recap)
    cast = cast_recap(recap, game, scores)
    composer = Composer(recap, cast, examples[1:], game, given, unsupported, scores.dull())
    composer.retell_lost_players()
    if is_whole:
        composer.tell_essentials()
        composer.fill()
    report = with_formulas(composer.finish(), game)
    choices = [*_cast_choices(recap, game, cast, scores), *composer.choices]
    return replace(report, choices=choices, heat_map=pointing.heat_map() if pointing else None)


def generate_recap(
    examples: Sequence[Document], game: Game, model: BiAspectModel, unsupported: Unsupported
) -> Report:
    """The decoder's draft is read like any recap, and what fails is mended or left out."""
    recap = _read(examples[0], game)
    pointing = Pointing(recap, game, model)
    if not (draft := draft_recap(recap.text, pointing, model)):
        raise InputError(f"the network in {model.folder} wrote nothing: it needs more training")
    lenders = examples if len(recap.text.tokens) >= WHOLE_RECAP else ()
    report = restate(TaggedText(read_markdown(draft)), game, lenders, unsupported)
    choices = [*_decoder_choices(report, pointing), *report.choices]
    return replace(report, choices=choices, heat_map=pointing.heat_map())


def _read(example: Document, game: Game) -> Recap:
    if game.has_result and game.teams[0].number("PTS") == game.teams[1].number("PTS"):
        raise InputError("the game's score is level, so it has no result to tell")
    recap = read_example(example, game)
    if not any(line.figures for line in recap.lines):
        raise InputError(
            "the example gives no figure of a basketball game, so there is nothing to retell"
        )
    return recap


def _cast_choices(recap: Recap, game: Game, cast: Cast, scores: Scores) -> Iterator[Choice]:
    names: dict[Persona, str] = {}
    for line in reversed(recap.lines):
        names |= {m.persona: line.sentence.tokens[i].text for i, m in line.names.items()}
    for part in recap.personas:
        if (entity := entity_in(game, cast, part.role)) and part in names:
            if isinstance(entity, Player):
                reason = scores.reason(part, entity)
            else:
                reason = "both won" if entity is game.teams[0] else "both lost"
            yield Choice(entity.name, f"takes the part of {names[part]}: {reason}")


def _decoder_choices(report: Report, pointing: Pointing) -> Iterator[Choice]:
    cells = {cell for finding in report.findings for cell in finding.cells}
    for player in pointing.records.game.players:
        told = [c.column for c in cells if c.row == player.name and c.number is not None]
        if told:
            chances = pointing.chances(player, [name for name in player.line if name in told])
            yield Choice(player.name, f"was copied by the decoder: {chances}")
