"""Corpora, training, export and metrics (extra: train)."""
