"""Claims: spans of text tied to expressions over a table, and how to read and check them."""
