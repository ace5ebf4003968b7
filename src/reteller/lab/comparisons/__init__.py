"""`reteller compare`: every system of one of the papers' tables, side by side."""
