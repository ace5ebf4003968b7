"""What each figure may stand for, found by its value and by the words near it."""
