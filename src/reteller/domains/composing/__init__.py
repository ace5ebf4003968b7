"""Compose a whole recap of any game: its stories, their order, its names and its length."""
