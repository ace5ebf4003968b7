"""Find what a chart shows: its axes by their labels, and its measures by their values."""
