"""What a chart shows, as queries: its two axes, and the measure of each value."""
