"""English as reports use it: tokens, numbers, periods, clauses and agreement."""
