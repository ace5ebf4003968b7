"""Train the annotator: its data, its losses and its export."""
