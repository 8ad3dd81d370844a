"""New responses from a generalised linear model, in the form in which the response was given."""

import numpy as np
import pandas as pd
from scipy.special import digamma, polygamma

from regress.arguments import checked_count
from regress.base.values import Floats, Matrix
from regress.dispatch import not_applicable
from regress.errors import warn
from regress.models.generalized.distributions import NegativeBinomial, Poisson
from regress.models.generalized.model import GeneralizedModel
from regress.models.generalized.response import Reader
from regress.rng.stream import seeded


def simulate(object: GeneralizedModel, nsim: int = 1, seed: int | None = None) -> pd.DataFrame:
    """A column for each set of responses; two for successes and failures."""
    family, rows = object.error_family, object.observations("simulate")
    nsim, weights = checked_count("nsim", nsim, 1), object.prior_weights
    if family.is_quasi:
        raise not_applicable(
            "simulate", object, f" of the {family.family} family, which has no distribution"
        )
    if isinstance(family.distribution, Poisson | NegativeBinomial) and np.any(weights != 1):
        warn("the weights have no part in the counts that are drawn.")
    dispersion = 1 / gamma_shape(object) if family.family == "Gamma" else object.dispersion
    with seeded(seed):
        draws = family.distribution.draw(object.means, weights, nsim, dispersion).reshape(nsim, -1)
    columns = {}
    given, levels = (
        rows.frame.variables[0],
        rows.reader.levels if isinstance(rows.reader, Reader) else (),
    )
    for number, each in enumerate(draws, 1):
        if levels:
            columns[f"sim_{number}"] = pd.Categorical.from_codes(each.astype(int), levels)
        elif isinstance(given, Matrix) and given.values.shape[1] == 2:
            successes = np.round(each * weights)
            for j, counts in enumerate((successes, weights - successes)):
                columns[f"sim_{number}.{(given.names or ('1', '2'))[j]}"] = counts.astype(int)
        else:
            columns[f"sim_{number}"] = each
    return pd.DataFrame(columns, rows.frame.rows.labels)


def gamma_shape(model: GeneralizedModel) -> float:
    """The shape of greatest likelihood, by Newton's method from an approximation to it."""
    weights: Floats = model.prior_weights
    mean_deviance = model.deviance() / model.residual_df
    shape = (6 + 2 * mean_deviance) / (mean_deviance * (6 + mean_deviance))
    for _ in range(50):
        shapes = weights * shape
        score = weights @ (np.log(shapes) - digamma(shapes)) - model.deviance() / 2
        step = score / (weights**2 @ (polygamma(1, shapes) - 1 / shapes))
        shape += step
        if abs(step) < 1e-12 * shape:
            break
    return float(shape)
