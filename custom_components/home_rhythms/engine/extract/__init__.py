"""State changes in; events, readings and observed time out."""
