"""Download a model and convert it to int8. `cache` runs this as a program."""

from __future__ import annotations

import logging
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
import transformers
from ctranslate2.converters import TransformersConverter
from onnxruntime.quantization import quantize_dynamic

from reteller.inference.pretrained.adapter import read_adapter
from reteller.inference.pretrained.cache import FAILED
from reteller.inference.pretrained.encoder import FILE

HEADS = {
    "generator": "AutoModelForSeq2SeqLM",
    "embedder": "AutoModel",
    "classifier": "AutoModelForSequenceClassification",
    "tagger": "AutoModelForTokenClassification",
}


def main(folder: Path, kind: str, name: str, revision: str, adapter: Path | None) -> None:
    print(f"reteller: fetching {name} and converting it; this happens once", file=sys.stderr)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
        model = getattr(transformers, HEADS[kind]).from_pretrained(
            name, revision=revision, use_safetensors=True, dtype=torch.float32
        )
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        print(f"can't get {name}; the first use needs a connection to the hub ({cause})")
        sys.exit(FAILED)
    if adapter:
        merge(adapter, model)
    if kind == "generator":
        _as_ctranslate2(model, tokenizer, folder)
    else:
        _as_onnx(model, tokenizer, folder)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    model.config.to_json_file(folder / "source.json", use_diff=False)


def merge(path: Path, model: Any) -> None:
    """W + scale × BA, for each layer that the adapter has."""
    scale, tensors = read_adapter(path).scale, safetensors.torch.load_file(path)
    for layer in {name.rpartition(".")[0] for name in tensors}:
        change = tensors[f"{layer}.B"].float() @ tensors[f"{layer}.A"].float()
        model.get_submodule(layer).weight.data += scale * change


def _as_ctranslate2(model: Any, tokenizer: Any, folder: Path) -> None:
    class Loaded(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *_: object, **__: object) -> Any:
            return model

        def load_tokenizer(self, *_: object, **__: object) -> Any:
            return tokenizer

    # The converter still reads this setting of BART's, which transformers 5 no longer saves.
    model.config.normalize_before = getattr(model.config, "normalize_before", False)
    Loaded(model.name_or_path).convert(str(folder), quantization="int8")


def _as_onnx(model: Any, tokenizer: Any, folder: Path) -> None:
    class FirstOutput(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, tokens: torch.Tensor) -> Any:
            return self.model(input_ids=tokens)[0]

    folder.mkdir()
    sample = tokenizer("A sentence to trace.", return_tensors="pt").input_ids
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch) / FILE
        torch.onnx.export(
            FirstOutput().eval(),
            (sample,),
            exact,
            input_names=["tokens"],
            dynamic_axes={"tokens": [1]},
            dynamo=False,
        )
        quantize_dynamic(exact, folder / FILE, per_channel=True, reduce_range=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    target, wanted, source, commit, *more = sys.argv[1:]
    main(Path(target), wanted, source, commit, Path(more[0]) if more else None)
