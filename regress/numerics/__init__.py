"""Numerical work on plain arrays: least squares, distributions and smoothing."""

from regress.numerics.distributions import dchisq, df, dt, pchisq, pf, pt, qchisq, qf, qt
from regress.numerics.multiplicity import p_adjust
from regress.numerics.normal_binomial import dbinom, dnorm, pbinom, pnorm, qbinom, qnorm
from regress.numerics.studentized_range import ptukey, qtukey

__all__ = [
    "dbinom",
    "dchisq",
    "df",
    "dnorm",
    "dt",
    "p_adjust",
    "pbinom",
    "pchisq",
    "pf",
    "pnorm",
    "pt",
    "ptukey",
    "qbinom",
    "qchisq",
    "qf",
    "qnorm",
    "qt",
    "qtukey",
]
