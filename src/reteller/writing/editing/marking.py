"""Make words a constant, standing text or a gap, or tell a gap after all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reteller.errors import InputError
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.query.roles import has_each
from reteller.statements.account import BY_CHOICE, Fixed, Gap, Slot, Standing
from reteller.statements.comparison import Comparison
from reteller.statements.contest import Contest
from reteller.statements.rank import Rank
from reteller.statements.selection import Listing
from reteller.statements.statement import Statement
from reteller.writing.editing.places import (
    by_sentence,
    clause_around,
    date_at,
    figure_at,
    remainders,
    sentence_at,
    spans_of,
    statement_at,
    with_statements,
)
from reteller.writing.editing.reopening import reopened
from reteller.writing.script import Script


def constant(script: Script, words: Span, title: str) -> Script:
    prose, sentence = script.example.prose, sentence_at(script, words)
    span = date_at(prose, sentence, words) or figure_at(prose, sentence, words)
    if not span:
        raise InputError(f"“{words.of(prose)}” is no figure or date: make it standing text")
    span = next((own.span for own in find_figures(prose, span) if own.span.holds(words)), span)
    gaps = [own for own in script.statements[sentence] if isinstance(own, Gap)]
    others = [own for own in script.statements[sentence] if own not in gaps]
    script = with_statements(script, sentence, [*gaps, *without(others, span, prose), Fixed(span)])
    is_in_a_gap = any(own.words.overlaps(span) for own in gaps)
    return reopened(script, sentence, span, title) if is_in_a_gap else script


def standing(script: Script, words: Span) -> Script:
    for sentence, own in by_sentence(script, words):
        others = without(script.statements[sentence], own, script.example.prose)
        script = with_statements(script, sentence, [*others, Standing(own)])
    return script


def gap(script: Script, words: Span) -> Script:
    for sentence, own in by_sentence(script, words):
        script = with_statements(script, sentence, _with_gap(script, sentence, own))
    return script


def restored(script: Script, words: Span) -> Script:
    """A figure in it that nothing gives would be the old table's, so that stays a gap."""
    prose = script.example.prose
    if not any(isinstance(own, Gap) and own.words.overlaps(words) for own in script.all):
        raise InputError(f"“{words.of(prose)}” is not in a gap")
    for sentence, _ in by_sentence(script, words):
        said = script.statements[sentence]
        gaps = [own for own in said if isinstance(own, Gap) and own.words.overlaps(words)]
        others = [own for own in said if own not in gaps]
        known = [span for own in others for span in spans_of(own)]
        loose = (figure for own in gaps for figure in find_figures(prose, own.words))
        others += (
            Gap(clause_around(script, sentence, span), f"no cell gives {text}", figure=span)
            for span, text in dict.fromkeys((figure.span, figure.text) for figure in loose)
            if not any(map(span.overlaps, known))
        )
        script = with_statements(script, sentence, others)
    return script


def _with_gap(script: Script, sentence: Span, words: Span) -> list[Statement]:
    """A figure or a verdict takes its clause with it. Other statements stay, to be restored."""
    prose, said = script.example.prose, script.statements[sentence]
    if figure := figure_at(prose, sentence, words):
        clause = clause_around(script, sentence, figure)
        return [*without(said, figure, prose), Gap(clause, BY_CHOICE, figure=figure)]
    if isinstance(statement_at(said, words), Comparison | Contest | Listing | Rank):
        words = clause_around(script, sentence, words)
    gaps = [own for own in said if isinstance(own, Gap) and own.words.overlaps(words)]
    spans = [words, *(own.words for own in gaps)]
    whole = Span(min(span.start for span in spans), max(span.end for span in spans))
    kept = [own for own in said if isinstance(own, Standing)]
    others = [own for own in said if own not in gaps and own not in kept]
    slot = next((own.slot for own in gaps), "")
    return [*others, *without(kept, whole, prose), Gap(whole, BY_CHOICE, slot)]


def without(statements: Sequence[Statement], words: Span, prose: str) -> list[Statement]:
    """The statements, less all that they say of these words."""
    left = [rest for own in statements for rest in _rest_of(own, words, prose)]
    has_a_list = any(isinstance(own, Listing) for own in left)
    return [own for own in left if has_a_list or not has_each(own)]


def _rest_of(statement: Statement, words: Span, prose: str) -> Iterator[Statement]:
    own = statement.words
    match statement:
        case Comparison(amount=Span() as amount) if not own.overlaps(words):
            yield replace(statement, amount=None) if amount.overlaps(words) else statement
        case _ if not own.overlaps(words) or isinstance(statement, Slot):
            yield statement
        case Gap(figure=Span() as figure):
            yield from [] if figure.overlaps(words) else [statement]
        case Gap(instead=""):
            yield from (Gap(span, statement.reason) for span in remainders(own, words, prose))
        case Standing():
            yield from map(Standing, remainders(own, words, prose))
        case Listing() if own.holds(words) and own != words:
            yield statement
