"""Read a recap: its names, its figures, its predicates, and the words that are left."""
