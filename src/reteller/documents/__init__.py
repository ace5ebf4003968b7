"""Text, Markdown and Word as blocks of prose: spans in, edits out."""
