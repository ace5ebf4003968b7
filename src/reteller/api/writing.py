"""`write` and `learn`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from reteller.api.checking import check
from reteller.api.inputs import (
    Folder,
    Like,
    grids_of,
    require,
    style_of,
    styles_of,
    table_like,
    table_of,
)
from reteller.domains import objection, recognise
from reteller.domains.domain import Engine as Engine
from reteller.domains.domain import Request
from reteller.errors import InputError, TableError
from reteller.language.spans import Span
from reteller.reading.evidence import Evidence, Witness
from reteller.tables.reading import TableSource
from reteller.tables.table import Table
from reteller.tables.turning import turned_for, turned_like
from reteller.writing.exhibits.inner_tables import table_within
from reteller.writing.learning import read_script
from reteller.writing.report import Report, Unsupported
from reteller.writing.retelling import retell, write_from
from reteller.writing.styles.style import Style, slots_of, with_slots
from reteller.writing.supplied import Supplied, read_period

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
    words: int | None = None,
    season: TableSource | None = None,
) -> Report:
    """Write the report on `table` in the words of `like`, which was written from `like_table`.

    A `str` is the text itself; give a `Path` for a document or a saved style. `period` is the one
    to write about, by default the table's latest. `replacements` supply words that no table holds,
    as old: new or slot: new. For a game, `words` is the space to fill, `season` lists results and
    fixtures, and `model` is a folder that `reteller train` wrote.
    """
    require("unsupported", unsupported, get_args(Unsupported))
    require("engine", engine, get_args(Engine))
    if words is not None and words < 1:
        raise InputError(f"words is {words}, but must be 1 or more")
    if not (styles := styles_of(like)):
        raise InputError("got 0 examples: give one, or for a game, one or more")
    style, examples = styles[0].settled(), [style.example for style in styles]
    like_title = like_title or (style.title if title else None)
    if bool(title) != bool(like_title):
        raise InputError("give both titles, the example's and the new one, or neither")
    wanted = read_period(str(period)) if period else None
    supplied = Supplied(title or "", like_title or "", wanted, replacements or {}, style.bindings)
    is_own = _is_bound_to_its_table(style)
    old = style.table if is_own else _own_table(style, like_table)
    new = table_like(style.example, old, table)
    prose = style.example.prose
    if found := recognise(new, prose, old):
        (domain, subject), folder = found, Path(model) if model else None
        results = () if season is None else grids_of(season)
        request = Request(
            examples, old, supplied, unsupported, words, results, engine, folder, style.script
        )
        report = domain.write(subject, request)
    elif not old and not style.example.tables and (cause := objection(new, prose)):
        raise TableError(cause)
    elif engine == "network" or model:
        raise InputError("the network writes only of games, and this table is not one")
    elif words or season is not None:
        raise InputError(
            f"{'words' if words else 'a season'} is for a game, and this table is none"
        )
    elif len(examples) > 1:
        raise InputError(f"got {len(examples)} examples: only a game takes several")
    else:
        new = turned_like(new, old) if old else turned_for(new, prose)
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
    return _rechecked(with_slots(report, style), title, season)


def learn(example: Like, table: TableSource | None = None, *, title: str | None = None) -> Style:
    """Read an example against its own table, as a style to save, correct and give as `like`."""
    style = style_of(example)
    if style.script and table is None:
        return replace(style, title=title or style.title).settled()
    old = style.table if _is_bound_to_its_table(style) else _own_table(style, table)
    style = replace(style, table=old, title=title or style.title).settled()
    if style.script or not (own := old or table_within(style.example)):
        return style
    if old and (proof := _table_to_learn_from(old, style.example.prose)):
        witness = Witness(proof, Evidence.PROOF)
        script = read_script(style.example, witness, style.title or "", style.bindings).with_slots()
        return replace(style, table=script.table, script=script, bindings=script.bindings)
    # A box score's figures go by its roles, and which of an inner table's are worked out depends
    # on the new table. Both are read anew each time.
    # A formula may be of periods that only the new table has.
    plain = replace(style, bindings=[own for own in style.bindings if not own.formula])
    slots = slots_of(write(own, plain, own), style.example)
    return replace(style, bindings=list(slots)).corrected(style.bindings)


def _table_to_learn_from(table: Table, prose: str) -> Table | None:
    found = recognise(table, prose, table)
    return found[0].table_to_learn_from(found[1], prose) if found else table


def _own_table(style: Style, given: TableSource | None) -> Table | None:
    example = style.example
    return style.table if given is None else turned_for(table_of(example, given), example.prose)


def _is_bound_to_its_table(style: Style) -> bool:
    """Its formulas count periods from its own table's latest, so no other may take its place."""
    return bool(style.table and (style.script or any(b.formula for b in style.bindings)))


def _rechecked(report: Report, title: str | None, season: TableSource | None) -> Report:
    """The user's own words come from no binding, so they are checked as anyone's would be."""
    if not report.supplied or not report.table or not report.text.strip():
        return report
    checked = check(report.text, report.table, title=title, season=season).findings
    added = [f for f in checked if any(s.holds(Span(f.start, f.end)) for s in report.supplied)]
    doubts = [f"your “{f.text}” is false: {f.explanation}" for f in added if f.verdict == "false"]
    findings = sorted([*report.findings, *added], key=lambda finding: finding.start)
    return replace(report, findings=findings, warnings=[*report.warnings, *doubts])
