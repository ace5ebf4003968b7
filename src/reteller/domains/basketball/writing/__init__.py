"""Tell a recap that was read of another game."""
