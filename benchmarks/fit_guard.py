"""Fit the guard's weights on the development pairs, and write them into the package.

    python benchmarks/fit_guard.py

The threshold is set on scores from cross-validation, which are also what is printed.
"""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from reteller.files import write_atomically
from reteller.lab.lines import read_lines
from reteller.rewriting.guard import weighing
from reteller.rewriting.guard.content import content_of
from reteller.rewriting.guard.differences import differences
from reteller.rewriting.guard.rewordings import DECISIVE

PAIRS = Path(__file__).parent / "rewordings" / "development.jsonl"
FOLDS, PENALTY = 6, 1.0
KEPT = 0.82  # of faithful rewordings: a little over the four in five that are wanted


def features_of(rewording: str, source: str) -> dict[str, float]:
    found = differences(content_of(rewording), content_of(source))
    named = weighing.features([*found, *weighing.entailments(rewording, source)])
    return {name: float(difference.size) for name, difference in named.items()}


def fit(sizes: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    """The bias, then the weights. None is negative: no difference makes a rewording truer."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = weights[0] + sizes @ weights[1:]
        errors = expit(odds) - wrong
        value = np.sum(np.logaddexp(0, odds) - wrong * odds) + PENALTY * np.sum(weights[1:] ** 2) / 2
        return value, np.r_[errors.sum(), sizes.T @ errors + PENALTY * weights[1:]]

    bounds = [(None, None), *[(0, None)] * sizes.shape[1]]
    return minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x


def main() -> None:
    rows = read_lines(PAIRS)
    found = [features_of(row[side], row["source"]) for row in rows for side in ("faithful", "wrong")]
    names = sorted({name for own in found for name in own})
    sizes = np.array([[own.get(name, 0) for name in names] for own in found])
    wrong, folds = np.arange(len(found)) % 2, np.arange(len(found)) * FOLDS // len(found)
    odds = np.zeros(len(found))
    for fold in range(FOLDS):
        weights = fit(sizes[folds != fold], wrong[folds != fold])
        odds[folds == fold] = weights[0] + sizes[folds == fold] @ weights[1:]
    odds[[not DECISIVE.isdisjoint(own) for own in found]] = odds.max() + 1
    threshold = float(np.quantile(odds[wrong == 0], KEPT))
    print(f"faithful kept {KEPT:.3f}, wrong caught {np.mean(odds[wrong == 1] > threshold):.3f}")
    bias, *weights = fit(sizes, wrong).round(3).tolist()
    named = {name: weight for name, weight in zip(names, weights, strict=True) if weight}
    model = weighing.Fitted(bias, named, round(threshold, 3))
    text = json.dumps(model._asdict(), indent=1, ensure_ascii=False) + "\n"
    write_atomically(Path(weighing.__file__).with_name(weighing.WEIGHTS), text.encode())


if __name__ == "__main__":
    main()
