"""Designed experiments: tables of sums of squares, tables of means and Tukey's comparisons."""

from regress.experiments.adjusted_sums import Anova
from regress.experiments.mean_tables import model_tables
from regress.experiments.tukey import TukeyHSD

__all__ = ["Anova", "TukeyHSD", "model_tables"]
