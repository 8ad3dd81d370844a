"""What is worked out, and checked, once the scoring has ended."""

import math

import numpy as np

from regress.errors import listing, warn
from regress.fitting.call import ModelCall
from regress.models.generalized.distributions import Bernoulli, Binomial
from regress.models.generalized.families import Family
from regress.models.generalized.passes import Point
from regress.models.generalized.scoring import Scored, Scoring
from regress.models.generalized.separation import separating_terms
from regress.printing.numbers import undefined


def null_deviance(scoring: Scoring, call: ModelCall) -> float:
    """Of the model with the intercept and the offset alone, as far as it has them."""
    terms = scoring.source.design.terms
    if terms.intercept and (terms.offsets or "offset" in call.arguments):
        return scoring.restricted([0]).run().deviance
    if not terms.intercept:
        point = Point(np.zeros(scoring.source.design.width))
        return float(undefined(scoring.total(scoring.passes.deviance_at, point)))
    return float(scoring.total(scoring.passes.deviance_of_mean, scoring.mean_response))


def log_likelihood(scoring: Scoring, scored: Scored) -> float:
    """At the estimates, with any dispersion at the mean deviance."""
    distribution, weight = scoring.passes.distribution, scoring.totals.weight
    if isinstance(distribution, Bernoulli) and not scoring.totals.broken:
        return -scored.deviance / 2  # The saturated model of 0s and 1s has a likelihood of 1.
    dispersion = scored.deviance / distribution.dispersion_divisor(scoring.source.count, weight)
    if not dispersion and not distribution.has_known_dispersion:
        return math.inf
    value = float(scoring.total(scoring.passes.log_likelihood, scored.point, dispersion))
    if value == -math.inf:
        warn("the counts are not all whole, so the likelihood is zero; use quasipoisson.")
    return value


def warn_of_trouble(family: Family, scoring: Scoring, scored: Scored) -> None:
    """Say why the estimates or their errors are not to be trusted, if so."""
    if terms := separating_terms(scoring, scored):
        limits = "0 or 1" if isinstance(family.distribution, Binomial) else "0"
        warn(
            f"separation by {listing(terms)}: some fitted means go to {limits}, so the true "
            "estimates are infinite, and those shown and their Wald tests mean nothing. Use "
            'drop1(m, test="LRT"), merge levels, or leave a term out.'
        )
    elif not scored.converged:
        warn(f"the scoring did not converge in {scored.iterations} steps; raise maxit=.")
    elif scored.boundary:
        warn(
            f"the scoring stopped at the edge of the means that the {family.link} link allows, "
            "so the standard errors are unreliable. Try another link."
        )
    if family.family == "binomial" and scoring.totals.broken:
        warn(
            "the numbers of successes are not all whole. Give the trials as weights, or use "
            "quasibinomial."
        )
