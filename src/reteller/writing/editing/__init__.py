"""Changes to a style, each proved against the example's table, and suggestions for them."""
