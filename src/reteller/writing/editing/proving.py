"""Hold a change against the example's own table, and say what it leaves unaccounted for."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.errors import InputError, ProofError
from reteller.language.dates import find_periods
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.language.tokens import tokenise
from reteller.language.words import content_stems, fold
from reteller.query.nodes import Naming
from reteller.statements.account import Fixed, Standing
from reteller.statements.date import Date
from reteller.statements.name import Name
from reteller.statements.vocabulary import EXTREMES, MOVES
from reteller.writing.editing.places import figure_told, spans_of
from reteller.writing.editing.roles import cast_at
from reteller.writing.script import Script
from reteller.writing.styles.proof import differences
from reteller.writing.styles.statement_entries import entry_of, statement_in

WITHIN_A_WORD = re.compile(r"(?<=[^\W\d])[^\W\d]|(?<=\d)[.,]?\d|(?<=\d[.,])\d")


def prove(before: Script, after: Script) -> None:
    """Only what the change brings counts, so that one old difference doesn't block every edit."""
    refuse_the_unsavable(before, after)
    known = set(differences(before))
    found = [*_misnamed(before, after), *(own for own in differences(after) if own not in known)]
    if found:
        raise ProofError("; ".join(dict.fromkeys(found)))


def is_proved(before: Script, after: Script) -> bool:
    try:
        prove(before, after)
    except InputError:
        return False
    return True


def refuse_the_unsavable(before: Script, after: Script) -> None:
    """A style's file has to give each new statement back, at the same words."""
    prose, naming = after.example.prose, Naming(len(after.table.sheets) > 1)
    for sentence, statements in after.statements.items():
        old = before.statements[sentence]
        known = {span for own in old for span in spans_of(own)}
        for own in (own for own in statements if own not in old):
            entry = entry_of(own, prose, sentence, naming)
            saved = spans_of(statement_in(entry, prose, sentence, after.table, {}))
            for span in (span for span in spans_of(own) if span not in known):
                if span not in saved or any(WITHIN_A_WORD.match(prose, at) for at in span):
                    raise InputError(f"“{span.of(prose)}” is only a part of a word or a figure")


def _misnamed(before: Script, after: Script) -> Iterator[str]:
    """A name prints as the example has it whichever row it is given, so it has its own proof."""
    known = {name.words: label for name, label in _labels(before)}
    for name, label in _labels(after):
        said = name.words.of(after.example.prose)
        is_as_before = known.get(name.words) == label
        is_an_alias = fold(after.habits.names.get(label, "")) == fold(said)
        is_new_pronoun = name.shape.endswith("pronoun") and name.words not in known
        if not (is_as_before or is_an_alias or is_new_pronoun or _may_name(said, label)):
            yield f"“{said}” comes out as “{label}” from the example's own table"


def _labels(script: Script) -> Iterator[tuple[Name, str]]:
    for statements in script.statements.values():
        cast = cast_at(statements, script.before)
        for own in statements:
            if isinstance(own, Name) and own.formula and (label := own.formula.content(cast)):
                yield own, label


def _may_name(said: str, label: str) -> bool:
    words, labelled = (set(content_stems(text)) or {fold(text)} for text in (said, label))
    return words <= labelled or labelled <= words


def unstated(script: Script, within: Span) -> list[str]:
    """Dates, numbers, directions and extremes that every report would repeat as they are."""
    return [span.of(script.example.prose) for span in sorted(_unstated(script, within))]


def _unstated(script: Script, within: Span) -> set[Span]:
    prose, tokens = script.example.prose, tokenise(script.example.prose, within)
    words = [token.word for token in tokens]
    spans = [
        *(own.span for own in find_periods(prose, within)),
        *(own.span for own in find_figures(prose, within) if own.text.isalpha()),
        *(
            tokens[start].span.through(tokens[end - 1].span)
            for phrases in (MOVES, EXTREMES)
            for start, end, _ in phrases.find(words)
        ),
    ]
    known = [span for own in script.all for span in spans_of(own)]
    return {span for span in spans if not any(map(span.overlaps, known))}


def frozen(before: Script, after: Script) -> list[str]:
    """Words that followed the table, or were left out, and that a change has made to stay."""
    spans: set[Span] = set()
    for sentence, new in after.statements.items():
        if new != (old := before.statements[sentence]):
            told = (o.words if isinstance(o, Date) and o.formula else figure_told(o) for o in old)
            kept = [o.words for o in new if isinstance(o, Fixed | Standing) and o not in old]
            spans |= {span for span in told if span and any(map(span.overlaps, kept))}
            spans |= _unstated(after, sentence) - _unstated(before, sentence)
    return [span.of(after.example.prose) for span in sorted(spans)]
