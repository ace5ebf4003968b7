"""Statements: what a clause asserts, and how it is told of another table."""
