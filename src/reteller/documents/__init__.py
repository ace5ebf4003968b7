"""Text and Markdown as blocks of prose: spans in, edits out."""
