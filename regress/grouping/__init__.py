"""Tables of counts, and statistics by group. Some take formulas, so they stand above design/."""
