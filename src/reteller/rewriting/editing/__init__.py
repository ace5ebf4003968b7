"""Edits that make a sentence plainer: those that are safe by construction, and the model's."""
