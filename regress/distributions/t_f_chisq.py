"""The t, F and chi-squared functions together."""

from regress.distributions import dchisq, df, dt, pchisq, pf, pt, qchisq, qf, qt

__all__ = ["dchisq", "df", "dt", "pchisq", "pf", "pt", "qchisq", "qf", "qt"]
