"""RotoWire: its corpus, labels, metrics and systems."""
