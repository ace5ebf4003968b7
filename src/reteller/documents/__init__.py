"""Text, Markdown, Word and PowerPoint as blocks of prose: spans in, edits out."""
