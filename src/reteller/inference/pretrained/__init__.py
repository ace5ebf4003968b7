"""Transformers from the Hugging Face hub or a folder, converted once and run without PyTorch.

They need the extra `rewrite`, so their modules are imported only when one is loaded.
"""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from reteller.errors import needing_extra

if TYPE_CHECKING:
    from reteller.inference.pretrained.encoder import Encoder
    from reteller.inference.pretrained.generator import Generator


@lru_cache
def load_encoder(
    kind: Literal["embedder", "classifier", "tagger"], model: str, adapter: Path | None = None
) -> Encoder:
    with needing_extra("rewrite"):
        from reteller.inference.pretrained.cache import converted
        from reteller.inference.pretrained.encoder import Encoder

    return Encoder(converted(kind, model, adapter))


def load_generator(model: str | Path) -> Generator:
    """`model` is a name on the hub, a folder, or an adapter's file."""
    with needing_extra("rewrite"):
        from reteller.inference.pretrained.adapter import read_adapter
        from reteller.inference.pretrained.cache import converted

    if isinstance(model, Path) and not model.is_dir():
        return _opened(converted("generator", read_adapter(model).base, model))
    return _opened(converted("generator", str(model)))


@lru_cache(maxsize=2)
def _opened(folder: Path) -> Generator:
    with needing_extra("rewrite"):
        from reteller.inference.pretrained.generator import Generator

    return Generator(folder)
