"""The d, p and q functions, and p-values adjusted for multiple comparisons."""

from regress.distributions.multiplicity import p_adjust
from regress.distributions.normal_binomial import dbinom, dnorm, pbinom, pnorm, qbinom, qnorm
from regress.distributions.studentized_range import ptukey, qtukey
from regress.distributions.t_f_chisq import dchisq, df, dt, pchisq, pf, pt, qchisq, qf, qt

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
