"""A-then-B patterns, beside the textbook recipe."""
