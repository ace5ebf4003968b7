"""The likeliest dependency tree whose arcs don't cross, so that each subtree is a run of words."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float32]  # [word, governor]; the root governs itself
LEAST_CHANCE = 1e-12


def head_of(chances: Chances, words: range) -> int:
    """The word of a run that is likeliest to hang on one outside it, or on none."""
    inside = chances[words.start : words.stop, words.start : words.stop]
    return words[int((inside.sum(axis=1) - inside.diagonal()).argmin())]


def decode(chances: Chances, units: Iterable[range] = ()) -> list[int | None]:
    """Each word's governor. Each of `units` comes out as one subtree."""
    for unit in units:
        inside = np.isin(np.arange(len(chances)), unit)
        allowed = inside[:, None] == inside
        np.fill_diagonal(allowed, ~inside)
        head = head_of(chances, unit)
        allowed[head], allowed[head, head] = ~inside, True
        chances = chances * allowed
    best: list[int] = chances.argmax(axis=1).tolist()
    if not _is_a_tree(best):
        best = _eisner(np.log(chances + LEAST_CHANCE))
    return [None if governor == word else governor for word, governor in enumerate(best)]


def _is_a_tree(governors: list[int]) -> bool:
    """Whether joining neighbours, each once it has all its dependents, leaves only a root."""
    waiting = [governors.count(word) for word in range(len(governors))]
    stack: list[int] = []
    for word in range(len(governors)):
        stack.append(word)
        while len(stack) > 1:
            ends = ((stack[-1], stack[-2]), (stack[-2], stack[-1]))
            done = next((a for a, b in ends if governors[a] == b and not waiting[a]), None)
            if done is None:
                break
            stack.remove(done)
            waiting[governors[done]] -= 1
    return len(stack) == 1 and governors[stack[0]] == stack[0]


def _eisner(scores: Chances) -> list[int]:
    """Eisner (1996). Each table is [head, width]; side 0 reaches right of the head, 1 left.

    `whole` is the best score of a head with all its dependents on that side, `by_edge` the same
    by its far edge, and `arc` that of a head up to a dependent.
    """
    size = len(scores)
    whole, by_edge, arc = np.zeros((3, 2, size, size), dtype=np.float32)
    for width in range(1, size):
        ends, back = (slice(size - width), slice(width, size)), slice(width - 1, None, -1)
        joined = (whole[0, ends[0], :width] + whole[1, ends[1], back]).max(axis=1)
        for side, (heads, edges) in enumerate((ends, ends[::-1])):
            arc[side, heads, width] = joined + scores.diagonal(width if side else -width)
            best = (arc[side, heads, 1 : width + 1] + by_edge[side, edges, back]).max(axis=1)
            whole[side, heads, width] = by_edge[side, edges, width] = best
    root = int((by_edge[1, 0] + by_edge[0, -1, ::-1] + scores.diagonal()).argmax())
    governors, pending = [root] * size, [(0, root, size - 1 - root), (1, root, root)]
    while pending:
        side, head, width = pending.pop()
        if width:
            step = -1 if side else 1
            rest = by_edge[side, head + step * width, width - 1 :: -1]
            reach = 1 + int((arc[side, head, 1 : width + 1] + rest).argmax())
            word = head + step * reach
            governors[word], left, right = head, min(head, word), max(head, word)
            split = int((whole[0, left, :reach] + whole[1, right, reach - 1 :: -1]).argmax())
            pending += [
                (side, word, width - reach),
                (0, left, split),
                (1, right, reach - 1 - split),
            ]
    return governors
