"""Text: editing it, searching it, and writing values as it."""
