"""What a user or their assistant can say of some words of the example."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.query.parsing import parse_formula
from reteller.query.sorts import Sort
from reteller.writing.corrections import Binding
from reteller.writing.editing import marking
from reteller.writing.editing.binding import bound
from reteller.writing.editing.places import trimmed
from reteller.writing.editing.proving import prove, refuse_the_unsavable
from reteller.writing.editing.targets import revised
from reteller.writing.script import Script
from reteller.writing.styles.statement_entries import names_in
from reteller.writing.styles.style import Style

NEEDS_ITS_TABLE = "this needs the table that the example was written from, and not a game's"


class Action(StrEnum):
    BIND = "bind"  # the words stand for a formula
    CONFIRM = "confirm"  # they were read rightly, so there is no more question of them
    CONSTANT = "constant"  # a figure or a date that stays
    STANDING = "standing"  # words that stay whole
    GAP = "gap"  # left out, unless the user fills it
    RESTORE = "restore"  # no longer a gap, so that the statements within it count
    REVISE = "revise"  # a constant, such as a target, has a new value


@dataclass(frozen=True)
class StyleEdit:
    action: Action
    words: Span  # in the example's prose
    value: str = ""  # the formula to bind, or the revised figure


def edited(style: Style, edit: StyleEdit, *, insist: bool = False) -> Style:
    """Raises ProofError if the example's table contradicts the edit, unless the user insists."""
    style = style.settled()
    edit = replace(edit, words=trimmed(edit.words, style.example.prose))
    if not style.script:
        return style.corrected([_as_binding(edit)])
    script = _applied(style.script, edit, style.title or "")
    (refuse_the_unsavable if insist else prove)(style.script, script)
    doubts = [doubt for doubt in script.doubts if not doubt.words.overlaps(edit.words)]
    return with_script(style, replace(script, doubts=doubts))


def with_script(style: Style, script: Script) -> Style:
    script = script.with_slots()
    return replace(style, script=script, bindings=script.bindings)


def _applied(script: Script, edit: StyleEdit, title: str) -> Script:
    match edit.action:
        case Action.BIND:
            query = parse_formula(edit.value, script.table, Sort.ANY, names_in(script))
            return bound(script, edit.words, query, title)
        case Action.CONFIRM:
            return script
        case Action.CONSTANT:
            return marking.constant(script, edit.words, title)
        case Action.STANDING:
            return marking.standing(script, edit.words)
        case Action.GAP:
            return marking.gap(script, edit.words)
        case Action.RESTORE:
            return marking.restored(script, edit.words)
        case Action.REVISE:
            return revised(script, edit.words, edit.value)


def _as_binding(edit: StyleEdit) -> Binding:
    """For a style whose example is read each time. Nothing of it can be proved."""
    if edit.action is Action.BIND and edit.value.strip():
        return Binding(edit.words, edit.value)
    if edit.action in (Action.CONSTANT, Action.STANDING):
        return Binding(edit.words, keep=True)
    raise InputError(NEEDS_ITS_TABLE)
