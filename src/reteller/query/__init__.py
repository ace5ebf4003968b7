"""Queries: values worked out from a table, with their cells, formulas and glosses."""
