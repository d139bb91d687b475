"""Teachers' files: lists of formulas to check, and sheets of answers to mark."""
