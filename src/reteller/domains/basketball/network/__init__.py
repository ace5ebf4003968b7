"""The bi-aspect network on a game: it scores a casting, or writes a draft of its own."""
