"""Prove a script: on the example's own table, each statement has to give the example's words."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.statements.account import Gap
from reteller.statements.claims import Claim
from reteller.statements.passages import UNSAID
from reteller.writing.exhibits.charts import chart_differences
from reteller.writing.questions import WORTH_ASKING
from reteller.writing.report import LeftOut
from reteller.writing.script import Script


def unbound(script: Script) -> list[LeftOut]:
    gaps = (own for own in script.all if isinstance(own, Gap) and not own.instead)
    prose = script.example.prose
    found = [LeftOut(gap.words.of(prose), gap.reason, gap.slot, gap.words) for gap in gaps]
    faults = (fault for passage in script.reading.passages for fault in passage.faults)
    strays = (fault for fault in faults if fault.reason.startswith(UNSAID))
    return [*found, *(LeftOut(own.span.of(prose), own.reason, "", own.span) for own in strays)]


def doubts(script: Script) -> list[tuple[str, list[str]]]:
    found = []
    for doubt in (doubt for doubt in script.doubts if doubt.is_taken):
        words, (first, *others) = doubt.words, doubt.readings
        glosses = dict.fromkeys(
            [first[0].gloss(), *(q.gloss() for q, p in others if p >= WORTH_ASKING)]
        )
        found += [(words.of(script.example.prose), list(glosses))] * (len(glosses) > 1)
    return found


def differences(script: Script) -> list[str]:
    found = [own for claim in script.reading.claims for own in _differences(script, claim)]
    for number, plot in script.plots.items():
        found += chart_differences(script.example.charts[number], plot, script.before)
    return found


def _differences(script: Script, claim: Claim) -> Iterator[str]:
    said, content = claim.span.of(script.example.prose), claim.query.content(script.before)
    if content is None:
        yield f"“{said}” has no value in the example's own table"
    elif not claim.form.holds(content):
        wording = claim.form.print(content)
        if not wording:
            yield f"“{said}” is not true of the example's own table"
        elif wording.text.split() != said.split():
            yield f"“{said}” comes out as “{wording.text}” from the example's own table"
