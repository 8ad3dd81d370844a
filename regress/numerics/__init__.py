"""Numerical work on plain arrays: least squares, distributions and smoothing."""

from regress.numerics.distributions import dchisq, df, dt, pchisq, pf, pt, qchisq, qf, qt
from regress.numerics.normal_binomial import dbinom, dnorm, pbinom, pnorm, qbinom, qnorm

__all__ = [
    "dbinom",
    "dchisq",
    "df",
    "dnorm",
    "dt",
    "pbinom",
    "pchisq",
    "pf",
    "pnorm",
    "pt",
    "qbinom",
    "qchisq",
    "qf",
    "qnorm",
    "qt",
]
