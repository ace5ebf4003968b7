"""Fit the guard on the development pairs, and write the result into the package.

    python benchmarks/fit_guard.py adapter      (of the entailment model: 12 minutes on one core)
    python benchmarks/fit_guard.py weights      (after that, or after any change to the features)

The adapter and the weights of the differences are fitted on the first three quarters of the pairs.
The last quarter settles how much each of the two counts, and the threshold.
"""

from __future__ import annotations

import json
import random
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from reteller.files import write_atomically
from reteller.inference.pretrained.adapter import Adapter
from reteller.inference.pretrained.revisions import revision_of
from reteller.lab.lines import read_lines
from reteller.rewriting.guard import weighing
from reteller.rewriting.guard.alignment import Difference
from reteller.rewriting.guard.content import content_of
from reteller.rewriting.guard.differences import differences
from reteller.rewriting.guard.rewordings import DECISIVE
from reteller.rewriting.models import ENTAILMENT, REWORDINGS

ROWS = read_lines(Path(__file__).parent / "rewordings" / "development.jsonl")
TRAINING, HELD_OUT = ROWS[: len(ROWS) * 3 // 4], ROWS[len(ROWS) * 3 // 4 :]
SIDES = ("faithful", "wrong")
RANK, SCALE, RATE, EPOCHS, BATCH, WARM_UP = 8, 2.0, 5e-4, 2, 4, 10
PENALTY = 1.0
KEPT = 0.82  # of faithful rewordings: a little over the four in five that are wanted


def adapter() -> None:
    """A faithful rewording and its source entail each other. A wrong one fails one way or both."""
    import peft
    import safetensors.torch
    import torch
    import transformers

    from reteller.lab.checkpoints import trained
    from reteller.lab.texts.simplifier import PEFT_NAME

    torch.manual_seed(0)
    chance, revision = random.Random(0), revision_of(ENTAILMENT)
    tokenizer = transformers.AutoTokenizer.from_pretrained(ENTAILMENT, revision=revision)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        ENTAILMENT, revision=revision, dtype=torch.float32
    )
    layers = r".*layer\.\d+\..*(_proj|dense)"
    settings = peft.LoraConfig(r=RANK, lora_alpha=SCALE * RANK, target_modules=layers)
    model = peft.get_peft_model(model, settings).get_base_model().eval()  # no dropout
    weights, steps = trained(model), EPOCHS * -(-len(TRAINING) // BATCH)
    optimizer = torch.optim.AdamW(weights.values(), RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / WARM_UP, 1 - step / steps)
    )
    for _ in range(EPOCHS):
        rows = chance.sample(TRAINING, len(TRAINING))
        for start in range(0, len(rows), BATCH):
            pairs = [
                (row["source"], row[side]) for row in rows[start : start + BATCH] for side in SIDES
            ]
            both_ways = [way for pair in pairs for way in (pair, pair[::-1])]
            inputs = tokenizer(both_ways, padding=True, return_tensors="pt")
            logits = model(input_ids=inputs.input_ids, attention_mask=inputs.attention_mask).logits
            entailed = logits.log_softmax(1)[:, model.config.label2id["entailment"]]
            faithful, wrong = entailed.view(-1, 2, 2).sum(2).T  # log chances that both ways hold
            loss = -(faithful + torch.log(-torch.expm1(wrong.clamp(max=-1e-6)))).mean()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    tensors = {PEFT_NAME.sub(r"\1.\2", name): own.detach().half() for name, own in weights.items()}
    metadata = Adapter(ENTAILMENT, SCALE, revision).metadata
    write_atomically(REWORDINGS, safetensors.torch.save(tensors, metadata))


def found_in(rows: list[dict[str, str]], tuned: Path | None) -> list[dict[str, Difference]]:
    pairs = ((row[side], row["source"]) for row in rows for side in SIDES)
    return [
        weighing.features(
            [*differences(*map(content_of, pair)), *weighing.entailments(*pair, tuned)]
        )
        for pair in pairs
    ]


def sizes_of(found: list[dict[str, Difference]], names: list[str]) -> np.ndarray:
    return np.array([[own[name].size if name in own else 0 for name in names] for own in found])


def fit(sizes: np.ndarray) -> np.ndarray:
    """The bias, then the weights. None is negative: no difference makes a rewording truer."""
    wrong = np.arange(len(sizes)) % 2

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = weights[0] + sizes @ weights[1:]
        errors = expit(odds) - wrong
        value = (
            np.sum(np.logaddexp(0, odds) - wrong * odds) + PENALTY * np.sum(weights[1:] ** 2) / 2
        )
        return value, np.r_[errors.sum(), sizes.T @ errors + PENALTY * weights[1:]]

    bounds = [(None, None), *[(0, None)] * sizes.shape[1]]
    return minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x


def weights() -> None:
    """The adapter knows its own pairs by heart, so there the model without it stands in."""
    found, entailments = found_in(TRAINING, None), ["not entailed", "says less"]
    names = sorted({name for own in found for name in own}.difference(entailments))
    first = fit(sizes_of(found, [*names, *entailments]))[1 : 1 + len(names)]
    found = found_in(HELD_OUT, REWORDINGS)
    scores = np.c_[sizes_of(found, names) @ first, sizes_of(found, entailments)]
    bias, *second = fit(scores)
    odds = bias + scores @ second
    odds[[not DECISIVE.isdisjoint(own) for own in found]] = odds.max() + 1
    threshold = np.quantile(odds[::2], KEPT)
    print(f"held out: faithful kept {KEPT:.2f}, wrong caught {np.mean(odds[1::2] > threshold):.3f}")
    fitted = zip([*names, *entailments], [*(second[0] * first), *second[1:]], strict=True)
    named = {name: round(weight, 3) for name, weight in fitted if weight >= 0.001}
    model = weighing.Fitted(round(bias, 3), named, round(threshold, 3))
    text = json.dumps(model._asdict(), indent=1, ensure_ascii=False) + "\n"
    write_atomically(Path(weighing.__file__).with_name(weighing.WEIGHTS), text.encode())


if __name__ == "__main__":
    {"adapter": adapter, "weights": weights}[sys.argv[1]]()
