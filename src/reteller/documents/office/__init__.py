"""Word and PowerPoint files. Nothing here is imported until such a file is met."""
