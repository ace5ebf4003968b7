"""Summarisation and simplification: corpora, metrics, and the two models that are trained."""
