"""From a text and its table to statements, and an account of every word."""
