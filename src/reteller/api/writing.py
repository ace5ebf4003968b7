"""`write` and `learn`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

from reteller.api.checking import check
from reteller.api.inputs import Folder, Like, read_table, require, style_of, styles_of
from reteller.domains.basketball.box_scores import game_in, is_a_recap, not_a_game
from reteller.domains.basketball.engines import WHOLE_RECAP, edit_recap, generate_recap
from reteller.domains.basketball.game import Game, recognise
from reteller.domains.basketball.pointing import load_model
from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.tables.reading import TableSource
from reteller.tables.table import Table
from reteller.writing.calendar import read_period
from reteller.writing.listings import table_within
from reteller.writing.report import Report, Unsupported
from reteller.writing.retelling import retell
from reteller.writing.style import Style, bindings_of, with_slots
from reteller.writing.supplied import Supplied

Engine = Literal["edit", "network"]


def write(
    table: TableSource,
    like: Like | Sequence[Like],
    like_table: TableSource | None = None,
    *,
    title: str | None = None,
    like_title: str | None = None,
    period: str | None = None,
    replacements: Mapping[str, str] | None = None,
    unsupported: Unsupported = "drop",
    engine: Engine = "edit",
    model: Folder | None = None,
) -> Report:
    """Write the report on `table` in the words of `like`, which was written from `like_table`.

    A `str` is the text itself; give a `Path` for a document or a saved style. `period` is the one
    to write about, by default the table's latest. `replacements` supply words that no table holds,
    as old: new or slot: new. For a game, `model` is a folder that `reteller train` wrote.
    """
    require("unsupported", unsupported, get_args(Unsupported))
    require("engine", engine, get_args(Engine))
    if not (styles := styles_of(like)):
        raise InputError("got 0 examples: give one, or for a basketball game, one or more")
    style, examples = styles[0], [style.example for style in styles]
    like_title = like_title or (style.title if title else None)
    if bool(title) != bool(like_title):
        raise InputError("give both titles, the example's and the new one, or neither")
    wanted = read_period(str(period)) if period else None
    supplied = Supplied(title or "", like_title or "", wanted, replacements or {}, style.bindings)
    new, old = read_table(table), style.table if like_table is None else read_table(like_table)
    if game := _game_to_tell(new, style, has_old_table=bool(old)):
        network = load_model(Path(model)) if model else load_model()
        if engine == "edit":
            report = edit_recap(examples, game, network, supplied, unsupported)
        elif replacements:
            raise InputError("the network writes its own sentences, so there is nothing to replace")
        else:
            report = generate_recap(examples, game, network, unsupported)
        report = replace(report, table=game.table, warnings=[*report.warnings, *game.notes])
    elif engine == "network" or model:
        raise InputError("the network knows only basketball, and this table is not a game")
    elif len(examples) > 1:
        raise InputError(f"got {len(examples)} examples: only a basketball game takes several")
    else:
        report = replace(retell(style.example, old, new, supplied, unsupported), table=new)
    return _rechecked(with_slots(report, style), title)


def learn(example: Like, table: TableSource | None = None, *, title: str | None = None) -> Style:
    """Read an example against its own table, as a style to save, correct and give as `like`."""
    style = style_of(example)
    old = style.table if table is None else read_table(table)
    style = replace(style, table=old, title=title or style.title)
    if not (own := old or table_within(style.example)):
        return style
    found = list(bindings_of(write(own, style, own), style.example))
    # A game's figures go by its roles, and which of an inner table's are worked out depends on
    # the new table. Both are read anew each time.
    if not old or _game_to_tell(old, style, has_old_table=True):
        found = [binding for binding in found if binding.slot]
    return replace(style, bindings=found).corrected(style.bindings)


def _game_to_tell(table: Table, style: Style, *, has_old_table: bool) -> Game | None:
    """With its own table, a short text on part of a box score is retold like any other."""
    if game := recognise(table):
        return game
    prose = style.example.prose
    game = game_in(table, prose)
    if has_old_table:
        is_whole = game and game.has_result and game.players and len(prose.split()) >= WHOLE_RECAP
        return game if is_whole else None
    if not game and is_a_recap(prose) and not style.example.tables:
        raise not_a_game(table)
    return game


def _rechecked(report: Report, title: str | None) -> Report:
    """The user's own words come from no binding, so they are checked as anyone's would be."""
    if not report.supplied or not report.table or not report.text.strip():
        return report
    checked = check(report.text, report.table, title=title).findings
    added = [f for f in checked if any(s.holds(Span(f.start, f.end)) for s in report.supplied)]
    doubts = [f"your “{f.text}” is false: {f.explanation}" for f in added if f.verdict == "false"]
    findings = sorted([*report.findings, *added], key=lambda finding: finding.start)
    return replace(report, findings=findings, warnings=[*report.warnings, *doubts])
