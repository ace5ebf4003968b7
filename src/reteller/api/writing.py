"""`write` and `learn`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

from reteller.api.checking import check
from reteller.api.inputs import Folder, Like, require, style_of, styles_of, table_like, table_of
from reteller.domains.basketball.box_scores import game_in, is_a_recap, not_a_game
from reteller.domains.basketball.engines import WHOLE_RECAP, edit_recap, generate_recap
from reteller.domains.basketball.game import Game, recognise
from reteller.domains.basketball.pointing import load_model
from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.reading.evidence import Evidence, Witness
from reteller.tables.reading import TableSource
from reteller.tables.table import Table
from reteller.tables.turning import turned_for, turned_like
from reteller.writing.learning import read_script
from reteller.writing.listings import table_within
from reteller.writing.report import Report, Unsupported
from reteller.writing.retelling import retell, write_from
from reteller.writing.style import Style, slots_of, with_slots
from reteller.writing.supplied import Supplied, read_period

Engine = Literal["edit", "network"]
OWN_TABLE = "the style holds its example's table, so the other that was given was not used"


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
    style, examples = styles[0].settled(), [style.example for style in styles]
    like_title = like_title or (style.title if title else None)
    if bool(title) != bool(like_title):
        raise InputError("give both titles, the example's and the new one, or neither")
    wanted = read_period(str(period)) if period else None
    supplied = Supplied(title or "", like_title or "", wanted, replacements or {}, style.bindings)
    is_own = _is_bound_to_its_table(style)
    old = style.table if is_own else _own_table(style, like_table)
    new = table_like(style.example, old, table)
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
        new = turned_like(new, old) if old else turned_for(new, style.example.prose)
        report = (
            write_from(style.script, new, supplied, unsupported)
            if style.script
            else retell(style.example, old, new, supplied, unsupported)
        )
        report = replace(report, table=new)
    if is_own and like_table is not None:
        report = replace(report, warnings=[*report.warnings, OWN_TABLE])
    of_old = (f"in the example's table, {warning}" for warning in (old.warnings if old else ()))
    report = replace(report, warnings=[*new.warnings, *of_old, *report.warnings])
    return _rechecked(with_slots(report, style), title)


def learn(example: Like, table: TableSource | None = None, *, title: str | None = None) -> Style:
    """Read an example against its own table, as a style to save, correct and give as `like`."""
    style = style_of(example)
    if style.script and table is None:
        return replace(style, title=title or style.title).settled()
    old = style.table if _is_bound_to_its_table(style) else _own_table(style, table)
    style = replace(style, table=old, title=title or style.title).settled()
    if style.script or not (own := old or table_within(style.example)):
        return style
    if old and not _game_to_tell(old, style, has_old_table=True):
        witness = Witness(old, Evidence.PROOF)
        script = read_script(style.example, witness, style.title or "", style.bindings).with_slots()
        return replace(style, table=script.table, script=script, bindings=script.bindings)
    # A game's figures go by its roles, and which of an inner table's are worked out depends on
    # the new table. Both are read anew each time.
    # A formula may be of periods that only the new table has.
    plain = replace(style, bindings=[own for own in style.bindings if not own.formula])
    slots = slots_of(write(own, plain, own), style.example)
    return replace(style, bindings=list(slots)).corrected(style.bindings)


def _own_table(style: Style, given: TableSource | None) -> Table | None:
    example = style.example
    return style.table if given is None else turned_for(table_of(example, given), example.prose)


def _is_bound_to_its_table(style: Style) -> bool:
    """Its formulas count periods from its own table's latest, so no other may take its place."""
    return bool(style.table and (style.script or any(b.formula for b in style.bindings)))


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
