"""Estimated marginal means and their contrasts, as in R's emmeans package."""

from regress.marginal.verbs import contrast, emmeans, regrid

__all__ = ["contrast", "emmeans", "regrid"]
