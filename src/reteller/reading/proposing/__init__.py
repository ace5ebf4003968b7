"""Each kind of statement, proposed from a sentence and the readings of its figures."""
