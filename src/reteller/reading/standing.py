"""Whether a sentence is standing text, such as a definition or a greeting, or news of one occasion.

A logistic model over its words and its place. `reteller.lab.ranker.standing` fits it.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from reteller.documents.document import Block, Document, Part
from reteller.language.clauses import Sentence
from reteller.language.tokens import NUMBER, TIME, Token
from reteller.language.words import stem

WEIGHTS = Path(__file__).parent / "standing.json"


def standing_probability(sentence: Sentence, block: Block, document: Document) -> float:
    weights = _weights()
    score = sum(weights.get(name, 0) for name in features_of(sentence, block, document))
    return 1 / (1 + math.exp(-score))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights


def features_of(sentence: Sentence, block: Block, document: Document) -> set[str]:
    return {"any", *_of_its_words(sentence), *_of_its_place(sentence, block, document)}


def _of_its_words(sentence: Sentence) -> Iterator[str]:
    tokens = sentence.tokens
    words = [_kind_of(token) for token in tokens]
    tags = {token.tag for token in tokens}
    yield f"past {'VBD' in tags}, dated {TIME in words}, counted {NUMBER in words}"
    yield from (f"word {stem(word)}" for word in words)
    yield from (f"words {a} {b}" for a, b in pairwise(["^", *words]))
    yield from (f"tag {token.tag}" for token in tokens)
    yield from (f"tags {a.word if a.is_finite else a.tag} {b.tag}" for a, b in pairwise(tokens))
    yield f"first verb {next((token.tag for token in tokens if token.is_finite), 'none')}"
    yield f"opens with {tokens[0].tag}"
    yield f"figures {min(3, sum(token.tag == NUMBER for token in tokens))}"
    yield f"length {min(len(tokens) // 5, 5)}"


def _kind_of(token: Token) -> str:
    """A weekday may be any week's, and digits that start with 0 measure nothing."""
    if token.tag == TIME:
        return "a weekday" if token.word.rstrip("s").endswith("day") else TIME
    if token.tag == NUMBER:
        return "a code" if re.match(r"0\d", token.text) else NUMBER
    return token.word


def _of_its_place(sentence: Sentence, block: Block, document: Document) -> Iterator[str]:
    if len(document.blocks) < 3:
        return
    prose, span = document.prose, sentence.span
    others = prose[block.span.start : span.start] + prose[span.end : block.span.end]
    figures = len(re.findall(r"\d[\d,.]*", others))
    yield f"figures beside it {min(figures, 3) if others.strip() else 'alone'}"
    yield f"in tenth {min(9, 10 * block.span.start // len(prose))}"
    yield from [f"is a {block.part.name.lower()}"] * (block.part is not Part.PARAGRAPH)
