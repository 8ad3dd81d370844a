"""Models side by side, as in the R package modelsummary."""
