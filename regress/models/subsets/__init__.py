"""The best subsets of a linear model (leaps)."""
