"""Results as tidy data frames, and data frames as tables for a report."""
