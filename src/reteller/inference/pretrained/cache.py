"""Where converted models are kept. A folder there is whole, or it isn't there."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_cache_path

from reteller.errors import ModelError
from reteller.files import make_folder
from reteller.inference.pretrained.adapter import read_adapter
from reteller.inference.pretrained.revisions import revision_of

Kind = Literal["generator", "embedder", "classifier", "tagger"]
LAYOUT = 1  # raise it to have every model converted again
CONVERTER = "reteller.inference.pretrained.converting"
FAILED = 3  # the converter's exit code when its last line says why


def converted(kind: Kind, model: str, adapter: Path | None = None) -> Path:
    """`model` is a name on the hub, or a folder.

    Another process converts it, so that this one never holds PyTorch or the full weights.
    """
    cache = make_folder(Path(os.environ.get("RETELLER_CACHE") or user_cache_path("reteller")))
    revision = read_adapter(adapter).revision if adapter else revision_of(model)
    folder = cache / f"{Path(model).name}-{_key(kind, model, revision, adapter)}"
    if not folder.exists():
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _convert([kind, model, revision, *([str(adapter)] if adapter else [])], folder)
    return folder


def _key(kind: Kind, model: str, revision: str, adapter: Path | None) -> str:
    files = sorted(Path(model).glob("*.safetensors"))
    states = [(str(file.resolve()), file.stat().st_mtime_ns) for file in files]
    key = hashlib.sha256(repr([LAYOUT, kind, model, revision, states]).encode())
    key.update(adapter.read_bytes() if adapter else b"")
    return key.hexdigest()[:12]


def _convert(arguments: list[str], folder: Path) -> None:
    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)  # of an interrupted run
    command = [sys.executable, "-P", "-m", CONVERTER, str(draft), *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    if done.returncode == FAILED:
        raise ModelError(done.stdout.splitlines()[-1])
    if done.returncode:
        raise ModelError(f"converting {arguments[1]} stopped with code {done.returncode}")
    draft.rename(folder)
