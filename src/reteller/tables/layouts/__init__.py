"""From a grid of text to a sheet: find its header, periods, units, sections and totals."""
