"""The general functions that Python callers see."""

from regress.base.categories import cut, factor, levels, relevel
from regress.base.descriptive import cor, cov, mean, median, quantile, sd, var
from regress.base.multivariate_normal import mvrnorm

__all__ = [
    "cor",
    "cov",
    "cut",
    "factor",
    "levels",
    "mean",
    "median",
    "mvrnorm",
    "quantile",
    "relevel",
    "sd",
    "var",
]
