"""The kinds of statement that only a report on a match or a race has."""
