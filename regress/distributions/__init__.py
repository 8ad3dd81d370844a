"""The d, p and q functions, a file for each of R's families, and adjusted p-values."""

from regress.distributions.beta import dbeta, pbeta, qbeta
from regress.distributions.binom import dbinom, pbinom, qbinom
from regress.distributions.cauchy import dcauchy, pcauchy, qcauchy
from regress.distributions.chisq import dchisq, pchisq, qchisq
from regress.distributions.exp import dexp, pexp, qexp
from regress.distributions.f import df, pf, qf
from regress.distributions.gamma import dgamma, pgamma, qgamma
from regress.distributions.lnorm import dlnorm, plnorm, qlnorm
from regress.distributions.logis import dlogis, plogis, qlogis
from regress.distributions.nbinom import dnbinom, pnbinom, qnbinom
from regress.distributions.norm import dnorm, pnorm, qnorm
from regress.distributions.p_adjust_methods import p_adjust
from regress.distributions.pois import dpois, ppois, qpois
from regress.distributions.t import dt, pt, qt
from regress.distributions.tukey import ptukey, qtukey
from regress.distributions.unif import dunif, punif, qunif

__all__ = [
    "dbeta",
    "dbinom",
    "dcauchy",
    "dchisq",
    "dexp",
    "df",
    "dgamma",
    "dlnorm",
    "dlogis",
    "dnbinom",
    "dnorm",
    "dpois",
    "dt",
    "dunif",
    "p_adjust",
    "pbeta",
    "pbinom",
    "pcauchy",
    "pchisq",
    "pexp",
    "pf",
    "pgamma",
    "plnorm",
    "plogis",
    "pnbinom",
    "pnorm",
    "ppois",
    "pt",
    "ptukey",
    "punif",
    "qbeta",
    "qbinom",
    "qcauchy",
    "qchisq",
    "qexp",
    "qf",
    "qgamma",
    "qlnorm",
    "qlogis",
    "qnbinom",
    "qnorm",
    "qpois",
    "qt",
    "qtukey",
    "qunif",
]
