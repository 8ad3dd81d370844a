"""What a generalised least-squares fit reports in `modelsummary`."""

import math
from functools import partial

import numpy as np

from regress.inference.loglik_aic import LogLikelihood
from regress.models.correlated.model import GlsModel
from regress.tables.modelsummary.report import Report, criteria, explained_share, shared_report


def report(x: GlsModel) -> Report:
    """As in R, AIC and BIC are from the full likelihood, which other families share."""
    shared = shared_report(x)
    del shared.measures["logLik"]
    shared.measures.update(criteria(x, partial(_full_likelihood, x)))
    shared.measures["r.squared"] = partial(explained_share, x)
    return Report(x.residual_df, shared.measures)


def _full_likelihood(model: GlsModel) -> LogLikelihood:
    """At the estimated structure, even if REML chose that."""
    own, count, free = model.logLik(), model.nobs(), model.residual_df
    if model.method == "ML":
        return own
    (root, dispersion), variance = model.covariance, model.sigma() ** 2
    determinant = np.log(root.diagonal() ** 2 * dispersion / variance).sum()
    restricted = free * (math.log(2 * math.pi * variance) + 1) - determinant
    full = count * (math.log(2 * math.pi * variance * free / count) + 1)
    return LogLikelihood(float(own + (restricted - full) / 2), own.df, count)
