"""Packaged models, run with ONNX Runtime."""
