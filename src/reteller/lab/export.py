"""Write trained networks as ONNX, so that they run without PyTorch."""

from __future__ import annotations

import hashlib
import io
import json
import tempfile
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from reteller.files import write_atomically
from reteller.inference.biaspect import FORMAT_VERSION, MEMORY, STATE
from reteller.inference.sessions import DECODER, ENCODER
from reteller.inference.sources import START, Vocabulary
from reteller.lab.settings import BiAspectPreset
from reteller.networks.biaspect import BiAspectNetwork, Table
from reteller.networks.decoder import Memory


class _Traced(nn.Module):
    def __init__(self, network: nn.Module, function: Callable[..., Sequence[Tensor]]) -> None:
        super().__init__()
        self.network, self.function = network, function

    def forward(self, *inputs: Tensor) -> Sequence[Tensor]:
        return self.function(*inputs)


def export(
    network: nn.Module,
    function: Callable[..., Sequence[Tensor]],
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    metadata: Mapping[str, str],
    path: Path,
    *,
    int8: bool = False,
) -> None:
    """`function` runs `network` on such `inputs`, whose sizes may differ later."""
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # only the tracing exporter keeps an LSTM one node
        torch.onnx.export(
            _Traced(network, function).eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: list(range(tensor.dim())) for name, tensor in inputs.items()},
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    if int8:
        model = _quantised(model)
    else:
        _store_in_half_precision(model)
    onnx.helper.set_model_props(model, dict(metadata))
    write_atomically(path, model.SerializeToString())


def stamped(version: int, weights: Tensor) -> dict[str, str]:
    """Metadata which shows that two files are halves of one network."""
    stamp = hashlib.sha256(weights.detach().numpy().tobytes()).hexdigest()
    return {"version": str(version), "stamp": stamp}


def export_biaspect(
    network: BiAspectNetwork,
    vocabulary: Vocabulary,
    preset: BiAspectPreset,
    sample: tuple[Table, Tensor],
    folder: Path,
) -> None:
    """`sample` is a table and an example."""

    def encode(fields: Tensor, example: Tensor) -> list[Tensor]:
        memory, state, pointers, selection = network.encode(fields, example)
        return [*memory, *state, pointers.exp(), selection.sigmoid()]

    def step(last: Tensor, words: Tensor, *others: Tensor) -> list[Tensor]:
        memory, state = Memory(*others[: len(MEMORY)]), others[len(MEMORY) :]
        predicted, state = network.step(last, state, words, memory)
        return [predicted, *state]

    (fields, record_words), example = sample
    with torch.no_grad():
        memory, state, _, _ = network.cpu().eval().encode(fields, example)
    both = stamped(FORMAT_VERSION, network.embedding.weight)
    kept = STATE[: len(state)]
    inputs = {"last": torch.full_like(example[:, :1, 0], START), "record_words": record_words}
    inputs |= dict(zip((*MEMORY, *kept), (*memory, *state), strict=True))
    following = ["predicted", *(f"next_{name}" for name in kept)]
    export(network, step, inputs, following, both, folder / DECODER)
    metadata = both | {
        "task": preset.task,
        "placeholders": json.dumps(preset.data.view.features),
        "masks": json.dumps(preset.data.view.masks),
        "players": json.dumps(preset.data.players),
        "casts": json.dumps({"selection", "pointing"} <= preset.training.stages[-1].weights.keys()),
        "search": json.dumps(asdict(preset.decoding)),
        "entries": json.dumps(vocabulary.entries, separators=(",", ":")),
        "written": str(vocabulary.written),
    }
    inputs, outputs = (
        {"fields": fields, "example": example},
        [*MEMORY, *kept, "pointers", "selection"],
    )
    export(network, encode, inputs, outputs, metadata, folder / ENCODER)


def _quantised(model: onnx.ModelProto) -> onnx.ModelProto:
    """Weights in 7 bits of 8, since some processors' sums overflow with the eighth."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "int8.onnx"
        quantize_dynamic(model, path, per_channel=True, reduce_range=True)
        return onnx.load(path)


def _store_in_half_precision(model: onnx.ModelProto) -> None:
    """Halve the file. The runtime casts the weights back once, as it loads them."""
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT:
            name, half = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
