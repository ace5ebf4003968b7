"""Open an ONNX file that carries its format's version as metadata."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf

from reteller.errors import InputError


def open_session(path: Path, version: int) -> tuple[Any, dict[str, str]]:
    """The session, and the file's metadata."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # inputs are tiny, and one thread is repeatable
    try:
        session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from error
    except (Fail, InvalidArgument, InvalidProtobuf) as error:
        raise InputError(f"{path} is not an ONNX model") from error
    metadata = session.get_modelmeta().custom_metadata_map
    if (found := metadata.get("version")) != str(version):
        raise InputError(f"{path} has format version {found}, not {version}")
    return session, metadata
