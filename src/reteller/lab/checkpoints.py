"""A run's whole state as one safetensors file, replaced atomically."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

import safetensors.torch
from pydantic import BaseModel
from torch import Tensor, nn
from torch.optim import Optimizer

from reteller.errors import InputError
from reteller.files import write_atomically

FORMAT_VERSION = 1
FILE = "checkpoint.safetensors"


class Position(BaseModel):
    """How far a run has come. Batches and dropout are seeded from it, so nothing else is kept."""

    stage: int = 0
    epoch: int = 0  # over all stages
    stage_epoch: int = 0
    batch: int = 0
    step: int = 0
    best_loss: float | None = None  # of this stage, on the validation data
    stale_epochs: int = 0
    seconds: float = 0.0
    hardware: list[str] = []  # all that it has run on
    figures: dict[str, float] = {}  # measured as each stage ended


def trained(model: nn.Module) -> dict[str, Tensor]:
    """A frozen pretrained model is not stored."""
    return {name: weights for name, weights in model.named_parameters() if weights.requires_grad}


def save(path: Path, model: nn.Module, optimiser: Optimizer, position: Position, run: str) -> None:
    """`run` identifies the settings and the data, so that no other run goes on from here."""
    tensors = {f"model/{name}": tensor.detach() for name, tensor in trained(model).items()}
    for number, state in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{number}/{name}": tensor for name, tensor in state.items()}
    metadata = {"version": str(FORMAT_VERSION), "run": run, "position": position.model_dump_json()}
    stored = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    write_atomically(path, safetensors.torch.save(stored, metadata))


def load(path: Path, model: nn.Module, optimiser: Optimizer, run: str) -> Position:
    tensors, metadata = _read(path)
    if metadata["run"] != run:
        raise InputError(f"{path} is of a run with other settings or data: use another folder")
    model.load_state_dict(_under("model/", tensors), strict=False)
    states: dict[int, dict[str, Tensor]] = defaultdict(dict)
    for name, tensor in _under("optimiser/", tensors).items():
        number, _, key = name.partition("/")
        states[int(number)][key] = tensor
    optimiser.load_state_dict(optimiser.state_dict() | {"state": states})
    return Position.model_validate_json(metadata["position"])


def load_weights(path: Path, model: nn.Module) -> None:
    """Those of another run, to start from."""
    model.load_state_dict(_under("model/", _read(path)[0]), strict=False)


def _read(path: Path) -> tuple[dict[str, Tensor], dict[str, str]]:
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        if (version := metadata.get("version")) != str(FORMAT_VERSION):
            raise InputError(f"{path} has format version {version}, not {FORMAT_VERSION}")
        return safetensors.torch.load_file(path), metadata
    except (OSError, safetensors.SafetensorError) as error:
        raise InputError(f"can't read {path} as a checkpoint: {error}") from error


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): t for name, t in tensors.items() if name.startswith(prefix)}
