"""The general functions that Python callers see."""

from regress.base.categories import cut, factor, levels, relevel
from regress.base.descriptive import cor, cov, mean, median, quantile, sd, var

__all__ = [
    "cor",
    "cov",
    "cut",
    "factor",
    "levels",
    "mean",
    "median",
    "quantile",
    "relevel",
    "sd",
    "var",
]
