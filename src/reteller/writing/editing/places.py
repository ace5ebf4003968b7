"""Where words lie among a script's sentences and statements, and a script with others there."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reteller.errors import InputError
from reteller.language.clauses import Sentence
from reteller.language.dates import find_periods
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.query.nodes import Node
from reteller.statements.account import Gap, Slot, Standing, shown_places
from reteller.statements.comparison import Comparison
from reteller.statements.level import Level
from reteller.statements.selection import Count, Listing
from reteller.statements.statement import Statement
from reteller.statements.vocabulary import HEDGES
from reteller.writing.script import Script, figure_of

COVERS = (Gap, Standing, Slot)  # which say what becomes of words, and not what they mean
WORDS = re.compile(r"[$£€(“\"]*\w(?:.*[\w%)”\"])?", re.S)


def trimmed(words: Span, prose: str) -> Span:
    text = words.of(prose)
    if not 0 <= words.start < words.end <= len(prose) or not text.strip():
        raise InputError("those words are not in the example")
    return Span(words.end - len(text.lstrip()), words.start + len(text.rstrip()))


def sentence_at(script: Script, words: Span) -> Span:
    found = [sentence for sentence in script.statements if sentence.overlaps(words)]
    if len(found) != 1:
        raise InputError("choose words of one sentence")
    return found[0]


def by_sentence(script: Script, words: Span) -> Iterator[tuple[Span, Span]]:
    """Each sentence that the words reach into, with its share of them."""
    for sentence in filter(words.overlaps, script.statements):
        yield sentence, Span(max(sentence.start, words.start), min(sentence.end, words.end))


def grammar_of(script: Script, sentence: Span) -> Sentence:
    return script.reading.passages[list(script.statements).index(sentence)].sentence


def clause_around(script: Script, sentence: Span, words: Span) -> Span:
    grammar = grammar_of(script, sentence)
    clauses = (
        grammar.span_of(shown_places(grammar, own)) for own in grammar.clause_at(words).lineage()
    )
    return next((span for span in clauses if span.holds(words)), sentence)


def remainders(span: Span, taken: Span, prose: str) -> Iterator[Span]:
    """The words of `span` on either side of `taken`."""
    for start, end in ((span.start, taken.start), (taken.end, span.end)):
        if found := WORDS.search(prose, start, end):
            yield Span(*found.span())


def spans_of(statement: Statement) -> list[Span]:
    return [span for span in vars(statement).values() if isinstance(span, Span)]


def figure_told(statement: Statement) -> Span | None:
    if isinstance(statement, Level | Comparison):
        return figure_of(statement)
    return statement.words if isinstance(statement, Count) else None


def statement_at(statements: Sequence[Statement], words: Span) -> Statement | None:
    """The narrowest that gives the words their meaning."""
    found = [
        (span.end - span.start, isinstance(own, Listing), number)
        for number, own in enumerate(statements)
        for span in (own.words, figure_told(own))
        if span and span.holds(words) and not isinstance(own, COVERS)
    ]
    is_a_list = (own for own in statements if isinstance(own, Listing) and own.words == words)
    return next(is_a_list, statements[min(found)[-1]] if found else None)


def date_at(prose: str, sentence: Span, words: Span) -> Span | None:
    return next((own.span for own in find_periods(prose, sentence) if own.span.holds(words)), None)


def figure_at(prose: str, sentence: Span, words: Span) -> Span | None:
    """The whole figure, with its hedge, of which the words are all or a part."""
    for figure in find_figures(prose, sentence):
        before = list(re.finditer(r"\S+", prose[sentence.start : figure.span.start]))
        hedge = HEDGES.ending_at([word[0].lower() for word in before], len(before))
        start = sentence.start + before[hedge[0]].start() if hedge else figure.span.start
        if figure.span.overlaps(words) and Span(start, figure.span.end).holds(words):
            return Span(start, figure.span.end)
    return None


def with_statements(script: Script, sentence: Span, statements: Iterable[Statement]) -> Script:
    ordered = sorted(statements, key=lambda own: (own.words.start, not isinstance(own, Gap)))
    return replace(script, statements={**script.statements, sentence: tuple(ordered)})


def swapped_everywhere(script: Script, old: Node, new: Node) -> Script:
    swaps = {old: new}
    statements = {
        sentence: tuple(own.swapped(swaps) for own in said)
        for sentence, said in script.statements.items()
    }
    doubts = [
        doubt._replace(readings=[(own.swapped(swaps), chance) for own, chance in doubt.readings])
        for doubt in script.doubts
    ]
    return replace(script, statements=statements, doubts=doubts)
