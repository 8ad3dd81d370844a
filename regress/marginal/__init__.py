"""Estimated marginal means and their contrasts, as in R's emmeans package."""
