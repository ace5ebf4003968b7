"""Fit the guard, and write the result into the package.

    python benchmarks/fit_guard.py adapter FILE EPOCHS      (of the entailment model)
    python benchmarks/fit_guard.py weights      (after that, or after any change to the features)

The adapter goes on from the package's, if there is one. The differences' weights are fitted on the
pairs that it was trained on. How much each of the two counts, and the threshold, are settled on
pairs that neither the adapter nor the word lists have seen.
"""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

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

FOLDER = Path(__file__).parent / "rewordings"
SIDES = ("faithful", "wrong")
RANK, SCALE, RATE, BATCH, WARM_UP = 8, 2.0, 5e-4, 4, 10
PENALTY = 1.0
KEPT = 0.82  # of faithful rewordings: a little over the four in five that are wanted


def adapter(file: str, epochs: str) -> None:
    """A faithful rewording and its source entail each other. A wrong one fails one way or both,
    and most often doesn't follow from the source."""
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
    weights = {PEFT_NAME.sub(r"\1.\2", name): own for name, own in trained(model).items()}
    if REWORDINGS.exists():
        for name, tensor in safetensors.torch.load_file(REWORDINGS).items():
            weights[name].data.copy_(tensor)
    rows = sorted(read_lines(Path(file)), key=lambda row: len(row["source"] + row["faithful"]))
    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    batches = [own for _ in range(int(epochs)) for own in chance.sample(batches, len(batches))]
    optimizer = torch.optim.AdamW(weights.values(), RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / WARM_UP, 1 - step / len(batches))
    )
    positions = model.deberta.encoder.get_rel_embedding().detach()
    for step, batch in enumerate(batches, 1):
        pairs = [(row["source"], row[side]) for row in batch for side in SIDES]
        both_ways = [way for pair in pairs for way in (pair, pair[::-1])]
        inputs = tokenizer(both_ways, padding=True, return_tensors="pt")
        keep_near_positions(model.deberta.encoder, positions, inputs.input_ids.shape[1])
        logits = model(input_ids=inputs.input_ids, attention_mask=inputs.attention_mask).logits
        entailed = logits.log_softmax(1)[:, model.config.label2id["entailment"]].view(-1, 2, 2)
        faithful, wrong = entailed.sum(2).T  # log chances that both ways hold
        refused = torch.log(-torch.expm1(torch.stack([wrong, entailed[:, 1, 0]]).clamp(max=-1e-6)))
        loss = -(faithful + refused.mean(0)).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        print(f"step {step} of {len(batches)}: loss {loss.item():.3f}", flush=True)
    tensors = {name: own.detach().half() for name, own in weights.items()}
    metadata = Adapter(ENTAILMENT, SCALE, revision).metadata
    write_atomically(REWORDINGS, safetensors.torch.save(tensors, metadata))


def keep_near_positions(encoder: Any, positions: Any, tokens: int) -> None:
    """DeBERTa attends to all 512 relative positions, though a short text has few of them."""
    middle = len(positions) // 2
    span = min(tokens, middle)
    encoder.get_rel_embedding = lambda: positions[middle - span : middle + span]
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = span


def found_in(pairs: Iterable[tuple[str, str]]) -> list[dict[str, Difference]]:
    return [weighing.features(differences(*map(content_of, pair))) for pair in pairs]


def sizes_of(found: list[dict[str, Difference]], names: list[str]) -> np.ndarray:
    return np.array([[own[name].size if name in own else 0 for name in names] for own in found])


def fit(sizes: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    """The bias, then the weights. None is negative: no difference makes a rewording truer."""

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
    rows = [row for name in ("development", "training") for row in read(name)]
    found = found_in((row[side], row["source"]) for row in rows for side in SIDES)
    names = sorted({name for own in found for name in own})
    first = fit(sizes_of(found, names), np.arange(len(found)) % 2)[1:]
    rows = read("calibration")
    pairs = [(row["rewording"], row["source"]) for row in rows]
    found, wrong = found_in(pairs), np.array([not row["faithful"] for row in rows])
    entailed = [weighing.features(weighing.entailments(*pair)) for pair in pairs]
    scores = np.c_[sizes_of(found, names) @ first, sizes_of(entailed, list(entailed[0]))]
    bias, *second = fit(scores, wrong)
    odds = bias + scores @ second
    odds[[not DECISIVE.isdisjoint(own) for own in found]] = odds.max() + 1
    threshold = np.quantile(odds[~wrong], KEPT)
    print(f"of the pairs that set the threshold, {np.mean(odds[wrong] > threshold):.3f} are caught")
    fitted = zip([*names, *entailed[0]], [*(second[0] * first), *second[1:]], strict=True)
    named = {name: round(weight, 3) for name, weight in fitted if weight >= 0.001}
    model = weighing.Fitted(round(bias, 3), named, round(threshold, 3))
    text = json.dumps(model._asdict(), indent=1, ensure_ascii=False) + "\n"
    write_atomically(Path(weighing.__file__).with_name(weighing.WEIGHTS), text.encode())


def read(name: str) -> list[dict[str, Any]]:
    return read_lines(FOLDER / f"{name}.jsonl")


if __name__ == "__main__":
    {"adapter": adapter, "weights": weights}[sys.argv[1]](*sys.argv[2:])
