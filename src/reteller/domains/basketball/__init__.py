"""Basketball: box scores, a trained reader of recaps, and what recaps assert in words."""
