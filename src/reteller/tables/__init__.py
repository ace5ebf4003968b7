"""Tables as cells addressed by row, column and period, and the files that hold them."""
