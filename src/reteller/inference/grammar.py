"""Tag and parse a sentence with the packaged encoder."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

import numpy as np

from reteller.inference.annotator import RELATION, TAG, packaged
from reteller.language.clauses import Sentence
from reteller.language.decoding import decode, head_of
from reteller.language.dependencies import Tree
from reteller.language.parsing import parse
from reteller.language.parsing.outline import BRACKETS, pairs
from reteller.language.spans import Span
from reteller.language.tokens import Token, tokenise


def tag_tokens(text: str, span: Span) -> list[Token]:
    tokens = tokenise(text, span)
    tags = packaged()([token.text for token in tokens]).best(TAG) if tokens else []
    return [Token(token.text, token.span, tag) for token, tag in zip(tokens, tags, strict=True)]


def parse_sentence(text: str, tokens: list[Token], atoms: Mapping[Span, str]) -> Sentence:
    """`atoms` are names, figures and periods: each becomes one token, with the tag given."""
    merged = [Token(span.of(text), span, tag) for span, tag in atoms.items()]
    for token in tokens:
        atom = next(filter(token.span.overlaps, atoms), None)
        if not atom:
            merged.append(token)
        elif atom.end < token.span.end:  # a unit joined to its figure, as in "5kg"
            unit = Span(atom.end, token.span.end)
            merged.append(Token(unit.of(text), unit, "NN"))
    merged.sort(key=lambda token: token.span)
    return parse(merged, _tree(tokens, merged) if tokens else Tree([], []))


def _tree(tokens: Sequence[Token], merged: Sequence[Token]) -> Tree:
    """An atom hangs where its head word does, and governs what any of its words do."""
    found = packaged()([token.text for token in tokens])
    starts, ends = zip(*(token.span for token in tokens), strict=True)
    runs = [
        range(bisect_right(ends, a), bisect_left(starts, b)) for a, b in (m.span for m in merged)
    ]
    heads = [head_of(found.arcs, run) if len(run) > 1 else run.start for run in runs]
    chances = np.add.reduceat(found.arcs[heads], [run.start for run in runs], axis=1)
    np.fill_diagonal(chances, found.arcs[heads, heads])
    labels = found.best(RELATION)
    relations = [labels[head] for head in heads]
    for place in range(len(runs) - 1):
        if runs[place].stop > runs[place + 1].start:  # the figure of "5kg" counts its unit
            chances[:, place] = chances[place] = 0
            chances[place, place + 1], relations[place] = 1, "nummod"
    words = sum(token.is_word for token in merged)
    asides = [p for p in pairs(merged, BRACKETS) if sum(merged[i].is_word for i in p) < words]
    governors = decode(chances, asides)
    relations = [
        "ROOT" if governor is None else relation.replace("ROOT", "dep")
        for governor, relation in zip(governors, relations, strict=True)
    ]
    return Tree(governors, relations)
