"""Extractors, summaries, analysis of variance, intervals, predictions and tests."""

from regress.inference.extractors import (
    deviance,
    df_residual,
    fitted,
    formula,
    nobs,
    resid,
    residuals,
    sigma,
    weights,
)
from regress.inference.hypotheses import linearHypothesis
from regress.inference.likelihood import AIC, BIC, logLik
from regress.inference.matrices import contrasts, model_frame, model_matrix
from regress.inference.prediction import predict
from regress.inference.refitting import update
from regress.inference.short_summary import sumary
from regress.inference.simulation import simulate
from regress.inference.variance_tables import anova
from regress.inference.wald import coefci, coeftest

__all__ = [
    "AIC",
    "BIC",
    "anova",
    "coefci",
    "coeftest",
    "contrasts",
    "deviance",
    "df_residual",
    "fitted",
    "formula",
    "linearHypothesis",
    "logLik",
    "model_frame",
    "model_matrix",
    "nobs",
    "predict",
    "resid",
    "residuals",
    "sigma",
    "simulate",
    "sumary",
    "update",
    "weights",
]
