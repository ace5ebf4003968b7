"""A reader for each format of table. Each gives grids of text."""
