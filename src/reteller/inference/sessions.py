"""Open an ONNX file that carries its format's version as metadata."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf

from reteller.errors import InputError

ENCODER, DECODER = "encoder.onnx", "decoder.onnx"


def open_session(path: Path, version: int) -> tuple[Any, dict[str, str]]:
    """The session, and the file's metadata. Its format may be `version`, or an earlier one."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # inputs are tiny, and one thread is repeatable
    try:
        path.open("rb").close()  # the runtime's own errors don't give the system's cause
        session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from error
    except (Fail, InvalidArgument, InvalidProtobuf) as error:
        raise InputError(f"{path} is not an ONNX model") from error
    metadata = session.get_modelmeta().custom_metadata_map
    if (found := metadata.get("version")) not in map(str, range(1, version + 1)):
        raise InputError(f"{path} has format version {found}, and the newest known is {version}")
    return session, metadata


def open_halves(folder: Path, version: int) -> tuple[Any, Any, dict[str, str]]:
    """A folder's encoder and decoder, and the encoder's metadata."""
    encoder, metadata = open_session(folder / ENCODER, version)
    decoder, others = open_session(folder / DECODER, version)
    if metadata.get("stamp") != others.get("stamp"):
        raise InputError(f"{folder} holds the halves of two networks: run train again")
    return encoder, decoder, metadata
