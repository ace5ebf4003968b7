"""Read a report on a match, a race or an election against its own table."""
