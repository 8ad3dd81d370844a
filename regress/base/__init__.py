"""R's general functions, each written once, for Python callers and for formulas alike."""

from regress.base.descriptive import cor, cov, mean, median, quantile, sd, var

__all__ = ["cor", "cov", "mean", "median", "quantile", "sd", "var"]
