"""The simplifier as a job for the trainer: a low-rank adapter on a pretrained transformer."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from reteller.errors import InputError, ModelError
from reteller.files import write_atomically
from reteller.inference.pretrained.adapter import Adapter, read_adapter
from reteller.inference.pretrained.revisions import revision_of
from reteller.lab.checkpoints import trained
from reteller.lab.settings import SimplifierPreset
from reteller.lab.texts.corpus import detokenised, read_texts
from reteller.lab.texts.marking import Pair, marked
from reteller.lab.trainer import Examples, Job, accelerator, has_bf16
from reteller.networks.relevance import RelevantTransformer
from reteller.rewriting.proposers import ADAPTER

SCALE = 2.0  # of the adapter's change to a layer
PEFT_NAME = re.compile(r"(.*)\.lora_([AB])\.default\.weight")


def simplifier_job(preset: SimplifierPreset, data: Path) -> Job:
    train, valid = _splits(preset, data)
    tokenizer, model = _adapted(preset)
    adapter = {PEFT_NAME.sub(r"\1.\2", name): weights for name, weights in trained(model).items()}
    if preset.start:
        _start_from(Path(preset.start) / ADAPTER, adapter, preset)

    def export(folder: Path) -> dict[str, float]:
        tensors = {name: weights.detach().half().cpu() for name, weights in adapter.items()}
        metadata = Adapter(preset.base, SCALE, revision_of(preset.base)).metadata
        write_atomically(folder / ADAPTER, safetensors.torch.save(tensors, metadata))
        return {}

    examples = _examples(train, tokenizer), _examples(valid, tokenizer)
    return Job(RelevantTransformer(model, dropout=preset.dropout), examples[0], export, examples[1])


def _start_from(path: Path, adapter: Mapping[str, torch.Tensor], preset: SimplifierPreset) -> None:
    base, earlier = read_adapter(path).base, safetensors.torch.load_file(path)
    shapes = [{name: part.shape for name, part in own.items()} for own in (earlier, adapter)]
    if base != preset.base or shapes[0] != shapes[1]:
        raise InputError(f"{path} is no adapter of rank {preset.rank} on {preset.base}")
    for name, weights in adapter.items():
        weights.data.copy_(earlier[name])


def _splits(preset: SimplifierPreset, data: Path) -> tuple[list[Pair], list[Pair]]:
    chance, repeats = random.Random(preset.training.seed), dict[Pair, int]()
    for corpus in preset.corpora:
        pairs = [
            (_plain(pair.source), _plain(target))
            for pair in read_texts(data / corpus.folder, corpus.split)
            for target in pair.targets
        ]
        repeats |= dict.fromkeys(marked(pairs, chance, mined=corpus.mined), corpus.repeats)
    if len(repeats) <= preset.held_out:
        raise InputError(
            f"{data} has {len(repeats)} usable pairs, and {preset.held_out} are held out"
        )
    shuffled = chance.sample(list(repeats), len(repeats))
    valid, train = shuffled[: preset.held_out], shuffled[preset.held_out :]
    return [pair for pair in train for _ in range(repeats[pair])], valid


def _plain(text: str) -> str:
    return detokenised(" ".join(text.split()))


def _adapted(preset: SimplifierPreset) -> tuple[Any, Any]:
    import peft  # with transformers it takes seconds, which no other job should pay
    import transformers

    # Frozen weights in bf16 spare autocast from converting them at every step.
    is_half = preset.training.bf16 and has_bf16(accelerator().device)
    revision = revision_of(preset.base)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(preset.base, revision=revision)
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            preset.base,
            revision=revision,
            use_safetensors=True,
            dtype=torch.bfloat16 if is_half else torch.float32,
        )
    except (OSError, ValueError) as error:
        raise ModelError(f"can't get {preset.base}: {str(error).splitlines()[0]}") from error
    rank = preset.rank
    settings = peft.LoraConfig(r=rank, lora_alpha=SCALE * rank, target_modules="all-linear")
    return tokenizer, peft.get_peft_model(model, settings).get_base_model()


def _examples(pairs: Sequence[Pair], tokenizer: Any) -> Examples:
    sources, targets = (tokenizer(list(texts)).input_ids for texts in zip(*pairs, strict=True))

    def batch(places: Sequence[int]) -> list[torch.Tensor]:
        padded = (
            tokenizer.pad({"input_ids": [texts[n] for n in places]}, return_tensors="pt")
            for texts in (sources, targets)
        )
        return [tensor for side in padded for tensor in (side.input_ids, side.attention_mask)]

    return Examples([len(s) + len(t) for s, t in zip(sources, targets, strict=True)], batch)
