"""reteller."""
