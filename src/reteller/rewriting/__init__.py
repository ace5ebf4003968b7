"""Summarise and simplify: propose candidates, keep the faithful, take the most relevant."""
