"""What a style does with some words of its example, and which edits they can take."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from reteller.documents.sentences import sentences_of
from reteller.errors import InputError
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.statements.account import Gap, Standing
from reteller.statements.name import Name
from reteller.writing.editing.edits import Action
from reteller.writing.editing.places import (
    COVERS,
    date_at,
    figure_at,
    spans_of,
    statement_at,
    trimmed,
)
from reteller.writing.editing.targets import is_constant
from reteller.writing.editing.topics import Topic, topic_at
from reteller.writing.script import Script
from reteller.writing.styles.style import Style

State = Literal["table", "constant", "standing", "gap", "plain"]


@dataclass(frozen=True)
class Inspection:
    words: Span  # as chosen, but whole: "1.2" is "$1.2 million"
    sentences: Span  # those that they lie in
    is_one_sentence: bool
    state: State
    actions: tuple[Action, ...]
    topic: Topic | None = None
    loose: tuple[Span, ...] = ()  # the figures among them that nothing gives

    @property
    def kind(self) -> str:
        """Of what they could be bound to by choosing, without a formula."""
        if self.topic:
            return self.topic.kind
        return "figure" if Action.BIND in self.actions and self.state != "table" else ""


def inspect(style: Style, words: Span) -> Inspection:
    prose, script = style.example.prose, style.script
    words = trimmed(words, prose)
    every = script.statements if script else (span for _, span in sentences_of(style.example))
    if not (spans := [span for span in every if span.overlaps(words)]):
        raise InputError("those words are not in the example")
    sentences = spans[0].through(spans[-1])
    if script:
        return _in_script(script, words, sentences, is_one=len(spans) == 1)
    figure = figure_at(prose, sentences, words)
    is_kept = any(own.keep and own.span.holds(words) for own in style.bindings)
    keeping = () if is_kept or spans[1:] else (Action.CONSTANT if figure else Action.STANDING,)
    actions = (Action.BIND, *keeping) if figure else keeping
    state: State = "standing" if is_kept else "plain"
    return Inspection(figure or words, sentences, not spans[1:], state, actions)


def _in_script(script: Script, words: Span, sentences: Span, *, is_one: bool) -> Inspection:
    prose = script.example.prose
    said = [own for own in script.all if own.words.overlaps(sentences)]
    topic, own = topic_at(script, words) if is_one else None, statement_at(said, words)
    words = topic.words if topic and topic.words.holds(words) else own.words if own else words
    gaps = [s for s in said if isinstance(s, Gap) and s.words.overlaps(words)]
    told = [s for s in said if not isinstance(s, COVERS)]
    state: State = "plain"
    if own and is_constant(own):
        state = "constant"
    elif any(gap.words.holds(words) for gap in gaps):
        state = "gap"
    elif any(isinstance(s, Standing) and s.words.holds(words) for s in said):
        state = "standing"
    elif own and not (isinstance(own, Name) and not own.formula):
        state = "table"
    figure = figure_at(prose, sentences, words)
    is_a_value = bool(figure or date_at(prose, sentences, words))
    may_restore = any(
        not gap.figure and gap.words.holds(s.words) and not is_constant(s)
        for gap in gaps
        for s in told
    )
    allowed = {
        Action.BIND: is_one and bool(topic or (own and state == "table")),
        Action.RESTORE: may_restore,
        Action.REVISE: bool(figure) and state in ("constant", "standing"),
        Action.CONSTANT: is_a_value and state in ("table", "gap", "plain"),
        Action.STANDING: not is_a_value and state != "standing",
        Action.GAP: state != "gap",
    }
    known = [span for s in told for span in spans_of(s)]
    figures = () if topic or state != "gap" else find_figures(prose, words)
    loose = tuple(own.span for own in figures if not any(map(own.span.overlaps, known)))
    actions = tuple(action for action, is_allowed in allowed.items() if is_allowed)
    return Inspection(words, sentences, is_one, state, actions, topic, loose)
