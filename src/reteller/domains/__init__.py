"""Domains add knowledge to the core: table formats, vocabulary, predicates and trained models."""
