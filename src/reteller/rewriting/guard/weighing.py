"""The odds that a rewording changes a fact: a logistic model over named features."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from reteller.rewriting.guard.alignment import Difference
from reteller.rewriting.models import REWORDINGS, entailment_odds

WEIGHTS = "weights.json"
SCALE = 5  # log odds over this are about as large as the other features
NOT_ENTAILED = "the source doesn't entail it"
SAYS_LESS = "it doesn't say all that the source does"


class Fitted(NamedTuple):
    bias: float
    weights: dict[str, float]
    threshold: float  # of the log odds, above which a whole rewording is refused


@cache
def fitted() -> Fitted:
    return Fitted(**json.loads(files(__package__).joinpath(WEIGHTS).read_text("utf-8")))


def entailments(candidate: str, source: str, adapter: Path | None = REWORDINGS) -> list[Difference]:
    """A rewording follows from its source, and the source from it."""
    return [
        Difference(
            "not entailed", NOT_ENTAILED, -entailment_odds(source, candidate, adapter) / SCALE
        ),
        Difference("says less", SAYS_LESS, -entailment_odds(candidate, source, adapter) / SCALE),
    ]


def features(found: Iterable[Difference]) -> dict[str, Difference]:
    """The largest of each kind. Markers are each rare, so they share a weight as well."""
    largest: dict[str, Difference] = {}
    for difference in found:
        verb, _, _ = difference.kind.partition(" ")
        for name in (difference.kind, *([f"{verb} a marker"] if verb in ("adds", "loses") else [])):
            if name not in largest or difference.size > largest[name].size:
                largest[name] = difference
    return largest


def weighed(found: Iterable[Difference]) -> tuple[float, str]:
    """The log odds, and the objection that does most for them."""
    model = fitted()
    terms = [
        (model.weights.get(name, 0) * own.size, own.objection)
        for name, own in features(found).items()
    ]
    return model.bias + sum(weight for weight, _ in terms), max(terms)[1]
