"""The ways in which a candidate's content differs from its source's, each named and sized."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from reteller.rewriting.guard.alignment import Difference, novelty
from reteller.rewriting.guard.content import Content
from reteller.rewriting.guard.figures import figure_shifts
from reteller.rewriting.guard.logic import marker_shifts, moved_markers, role_swaps
from reteller.rewriting.guard.pronouns import pronoun_shifts
from reteller.rewriting.guard.stated import StatedFigure
from reteller.rewriting.guard.terms import Word
from reteller.rewriting.guard.words import RIVALS, occurs

PARTS_OF_SPEECH = {"noun": "NN", "verb": "VB", "adjective": "JJ", "adverb": "RB"}


def additions(candidate: Content, source: Content) -> Iterator[Difference]:
    """Figures, names and dates that the source doesn't have."""
    for digits in sorted(candidate.digits - source.digits):
        yield Difference("new digits", f"the source has no {digits}")
    known = {figure.quantity for figure in source.figures}
    for figure in candidate.figures:
        if figure.quantity not in known and not _is_unread(figure, source):
            is_known = any(figure.quantity.value == value for value, _ in known)
            yield Difference(
                "unit" if is_known else "new figure", f"the source doesn't say “{figure.text}”"
            )
    for word in candidate.terms:
        if word.is_a_name and not _holds(source, word):
            yield Difference("new name", f"the source doesn't name {word.token.text}")
    for word in _periods_lacking(candidate, source):
        yield Difference("new period", f"the source doesn't say “{word.token.text}”")


def omissions(candidate: Content, source: Content) -> Iterator[Difference]:
    values = {figure.quantity.value for figure in candidate.figures}
    for figure in source.figures:
        if figure.quantity.value not in values and not _is_unread(figure, candidate):
            yield Difference("lost figure", f"it loses “{figure.text}”")
    for word in source.terms:
        if word.is_a_name and not _holds(candidate, word):
            yield Difference("lost name", f"it loses {word.token.text}")
    for word in _periods_lacking(source, candidate):
        yield Difference("lost period", f"it loses “{word.token.text}”")


def _is_unread(figure: StatedFigure, other: Content) -> bool:
    """The other may have it where no figure is read: in a date, a score or a code."""
    is_read = any(figure.quantity.value == own.quantity.value for own in other.figures)
    return not is_read and occurs(_apart(figure.text), _apart(other.text))


def _apart(text: str) -> str:
    """The same for "5pm" and "5 PM"."""
    return " ".join(re.findall(r"\d+|[^\W\d]+|\S", text.lower()))


def _holds(content: Content, word: Word) -> bool:
    return word.root in content.roots or occurs(word.token.text, content.text)


def _periods_lacking(one: Content, other: Content) -> Iterator[Word]:
    fields = frozenset[tuple[str, str]]().union(*other.periods.values())
    for word, own in one.periods.items():
        if not own <= fields and not occurs(word.token.word, other.text.lower()):
            yield word


def term_shifts(candidate: Content, source: Content) -> Iterator[Difference]:
    """Words that only one side has. A plainer word is one too, so these only weigh."""
    new, lost = (
        {w: size for w in a.terms if (size := novelty(w, b))}
        for a, b in ((candidate, source), (source, candidate))
    )
    for side, words, verb in (("new", new, "adds"), ("lost", lost, "loses")):
        for name, tag in PARTS_OF_SPEECH.items():
            if own := {word: size for word, size in words.items() if word.token.tag[:2] == tag}:
                most = max(own, key=own.__getitem__).token.text
                yield Difference(
                    f"{side} {name}", f"it {verb} “{most}”", min(1.0, sum(own.values()) / 3)
                )
    if len(lost) > len(new):
        most = max(lost, key=lost.__getitem__).token.text
        yield Difference("fewer terms", f"it loses “{most}”", min(1.0, (len(lost) - len(new)) / 5))
    for a, b in product(new, lost):
        if _are_rival_measures(a.root, b.root):
            yield Difference("rival measures", f"it has “{a.token.text}” for “{b.token.text}”")
        if a.token.is_noun and b.token.is_noun and _neighbours(a) & _neighbours(b):
            yield Difference("replaced noun", f"it has “{a.token.text}” for “{b.token.text}”")


def _are_rival_measures(a: str, b: str) -> bool:
    """To a model, "profit" is much like "revenue", and "gross" like "net"."""
    return any(a != b and {a, b} <= rivals for rivals in RIVALS)


def _neighbours(word: Word) -> set[str]:
    """The words of its own noun phrase."""
    sentence = word.line.sentence
    places = sentence.tree.dependents(word.place, "compound", "amod", "nummod")
    governor = sentence.governor(word.place)
    if governor is not None and sentence.relation(word.place) == "compound":
        places.append(governor)
    return {Word(word.line, place).root for place in places}


def differences(candidate: Content, source: Content) -> Iterator[Difference]:
    """Between two texts that are meant to say all the same."""
    for compare in (
        additions,
        figure_shifts,
        pronoun_shifts,
        omissions,
        marker_shifts,
        moved_markers,
        role_swaps,
        term_shifts,
    ):
        yield from compare(candidate, source)
