"""Fit the weights by which the reader ranks the readings of a figure."""
