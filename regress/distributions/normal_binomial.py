"""The normal and binomial functions together."""

from regress.distributions import dbinom, dnorm, pbinom, pnorm, qbinom, qnorm

__all__ = ["dbinom", "dnorm", "pbinom", "pnorm", "qbinom", "qnorm"]
