"""Lay the table of a match or a race out in one way, however its files have it."""
