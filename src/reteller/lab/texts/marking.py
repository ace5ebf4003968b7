"""Choose the simplifier's training pairs, and mark each with how far it went."""

from __future__ import annotations

import math
import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from reteller.language.spans import Span
from reteller.language.tokens import split_sentences
from reteller.language.words import FUNCTION_WORDS
from reteller.rewriting.controls import Controls
from reteller.rewriting.guard.rewordings import new_share
from reteller.rewriting.guard.words import NEGATION, digits_in, marker_kinds

Pair = tuple[str, str]

STEP = 5  # percent
WORDS = range(6, 61)  # of a source
LENGTHS = range(40, 135)  # of a target, in percent of its source
MOST_NEW_TERMS = 0.5  # beyond this share, a target is more likely misaligned than reworded
DEBRIS = re.compile(r"[âÃÂ\\]|^[a-z]|, ?,|\(\W|\. [a-z]")  # of a lost encoding, or of markup
COPIES_KEPT, CUTS_KEPT = 0.03, 0.3  # these teach little, and Wikipedia's pairs are full of them


def marked(pairs: Sequence[Pair], chance: random.Random, *, mined: bool = True) -> Iterator[Pair]:
    counts = Counter(word for pair in pairs for text in pair for word in _words(text))
    ranks = {word: math.log(2 + rank) for rank, (word, _) in enumerate(counts.most_common())}
    for source, target in pairs:
        controls = controls_of(source, target, ranks)
        is_copy = _words(source) == _words(target)
        is_cut = set(_words(target)) <= set(_words(source)) and not controls.splits
        is_drawn = chance.random() < (COPIES_KEPT if is_copy else CUTS_KEPT if is_cut else 1)
        is_sized = len(source.split()) in WORDS and controls.length in LENGTHS
        is_sound = not mined or (
            new_share(target, source) <= MOST_NEW_TERMS and not DEBRIS.search(target)
        )
        if is_drawn and is_sized and is_sound and is_faithful(source, target):
            yield controls.before(source), target


def controls_of(source: str, target: str, ranks: Mapping[str, float]) -> Controls:
    had, said = Counter(_words(source)), Counter(_words(target))
    before, after = _rarity(source, ranks), _rarity(target, ranks)
    shares = (
        len(target) / len(source),
        (had & said).total() / max(1, said.total()),
        after / before if before and after else 1,
    )
    length, wording, rarity = (STEP * round(100 * share / STEP) for share in shares)
    first, last = (len(split_sentences(text, Span(0, len(text)))) for text in (source, target))
    return Controls(length, wording, rarity, max(0, last - first))


def is_faithful(source: str, target: str) -> bool:
    """A model that is shown new numbers and names learns to invent them."""
    names = {name.lower() for name in re.findall(r"(?<=[\w,] )[A-Z][a-z]+", target)}
    return (
        digits_in(target) <= digits_in(source)
        and names <= {*_words(source), *FUNCTION_WORDS}
        and (NEGATION in marker_kinds(target)) == (NEGATION in marker_kinds(source))
        and target.rstrip("\"'”’)").endswith((".", "!", "?"))
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.lower())


def _rarity(text: str, ranks: Mapping[str, float]) -> float:
    """The upper quartile of its words' log ranks. Names can't be simplified, and don't count."""
    words = [w for w in re.findall(r"\b[a-z]+\b", text) if w not in FUNCTION_WORDS and w in ranks]
    return float(np.quantile([ranks[word] for word in words], 0.75)) if words else 0.0
