"""The faithfulness guard: why a candidate can't stand for its source, if it can't."""
