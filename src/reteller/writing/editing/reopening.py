"""Read a gap or standing text again, now that the user has said what some of its words are.

A clause that was left out for one figure has other words that waited for it: its "rose", its date.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reteller.language.numbers import find_figures
from reteller.language.spans import Edit, Span
from reteller.query.nodes import Naming
from reteller.query.queries import Measure
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.reader import read_statements
from reteller.statements.account import Fixed, Gap, Standing
from reteller.statements.claims import Fault
from reteller.statements.level import Level
from reteller.statements.statement import Statement
from reteller.writing.editing.places import COVERS, figure_told, spans_of, with_statements
from reteller.writing.editing.roles import by_name, parts_at, with_roles
from reteller.writing.script import Script


def reopened(
    script: Script, sentence: Span, words: Span, title: str, figure: Measure | None = None
) -> Script:
    """`figure` is what the words stand for, unless they already have their statement.

    Statements that the script has are kept. The new reading adds to them, within what is opened.
    """
    said = script.statements[sentence]
    covers = [own for own in said if isinstance(own, Gap | Standing) and own.words.overlaps(words)]
    opened = [words, *(own.words for own in covers)]
    kept = [own for own in said if own not in covers]
    fresh, faults = _read_again(script, sentence, words, title, figure)
    if figure:
        teller = next((own for own in fresh if _tells(own, words)), Level(words, figure))
        teller = teller.swapped({by_name(figure, script.before): figure})
        kept = [own for own in kept if own.words != teller.words or figure_told(own)]
        kept += [with_roles(teller, parts_at([*kept, *fresh], words, script.before))]
    known = [span for own in kept if not isinstance(own, COVERS) for span in spans_of(own)]
    added = [
        own
        for own in fresh
        if any(span.holds(own.words) for span in opened)
        and not any(span.overlaps(other) for span in spans_of(own) for other in known)
    ]
    known += (span for own in added for span in spans_of(own))
    # A fault of the whole clause is overruled by a statement for words within it.
    faults = [
        own
        for own in faults
        if not any(s.holds(own.span) for s in known) and not own.span.holds(words)
    ]
    left = (rest for own in covers for rest in _left_of(own, faults, known, script.example.prose))
    return with_statements(script, sentence, dict.fromkeys([*kept, *added, *left]))


def _read_again(
    script: Script, sentence: Span, words: Span, title: str, figure: Measure | None
) -> tuple[list[Statement], list[Fault]]:
    naming = Naming(len(script.table.sheets) > 1)
    imposed = [Edit(words, naming.of(by_name(figure, script.before)))] if figure else []
    read = read_statements(script.example, Witness(script.table, Evidence.PROOF), title, imposed)
    statements = (own for said in read.statements.values() for own in said)
    faults = (fault for passage in read.passages for fault in passage.faults)
    return (
        [own for own in statements if sentence.holds(own.words) and not isinstance(own, COVERS)],
        [fault for fault in faults if sentence.holds(fault.span)],
    )


def _tells(statement: Statement, words: Span) -> bool:
    return bool((figure := figure_told(statement)) and figure.overlaps(words))


def _left_of(
    cover: Statement, faults: Sequence[Fault], known: Sequence[Span], prose: str
) -> Iterator[Statement]:
    """What was standing text still stays, and what nothing gives is still left out."""
    figures = find_figures(prose, cover.words)
    loose = [own for own in figures if not any(map(own.span.overlaps, known))]
    if not isinstance(cover, Gap):
        yield from (Fixed(own.span) for own in loose)
        return
    inside = [fault for fault in faults if cover.words.holds(fault.span)]
    if unbound := [own for own in loose if any(own.span.overlaps(f.span) for f in inside)]:
        yield from (Gap(cover.words, f"no cell gives {f.text}", figure=f.span) for f in unbound)
    elif inside:
        yield replace(cover, reason=inside[0].reason, figure=None)
