"""``fit``: a linear model for the data, or for each replicate."""

from typing import Any

import numpy as np
import pandas as pd

from regress.errors import ArgumentError, DataError
from regress.resampling.solvers import fit_frame, replicate_coefficients
from regress.resampling.specification import levels_of
from regress.resampling.steps import Replicates, Specification, specification_of


def fit(x: Any, *args: Any, **kwargs: Any) -> Any:
    """Fit the specified model, to each replicate if there are any (infer's and parsnip's ``fit``).

    Parameters
    ----------
    x : Specification, Replicates or LinearRegression
        The result of `specify`, `hypothesize`, `generate` or `linear_reg`.
    *args, **kwargs
        For `linear_reg`, the formula and the data.

    Returns
    -------
    DataFrame or LinearModel
        The columns ``replicate`` (after `generate`), ``term`` and ``estimate``. An estimate that
        a replicate cannot give, as when it lacks a level, is NaN. For `linear_reg`, the model.

    Examples
    --------
    >>> set_seed(1)
    >>> fit(specify(data("cars"), "dist ~ speed").generate(reps=2, type="bootstrap")).shape
    (4, 3)
    """
    if isinstance(x, pd.DataFrame) or not callable(getattr(x, "fit", None)):
        specification_of(x, "fit")
    return x.fit(*args, **kwargs)


def fit_each(x: Any, *args: Any, **kwargs: Any) -> pd.DataFrame:
    """The coefficients for the data, or for each replicate (infer's ``fit``)."""
    specification = specification_of(x, "fit", after_generate=True)
    if args or kwargs:
        raise ArgumentError(
            "After specify(), fit() takes no arguments: it fits the formula by least squares."
        )
    _check_response(specification)
    if isinstance(x, Replicates):
        names, estimates = replicate_coefficients(x)
        columns = {"replicate": np.arange(1, len(estimates) + 1).repeat(len(names))}
    else:
        model = fit_frame(specification, specification.frame)
        names, estimates = model.design.names, model.with_aliased(model.solution.coefficients).T
        columns = {}
    terms = pd.Series(["intercept" if name == "(Intercept)" else name for name in names])
    each_term = terms.array.take(np.tile(np.arange(len(names)), len(estimates)))
    table = pd.DataFrame(
        {**columns, "term": each_term, "estimate": estimates.ravel()},
        pd.RangeIndex(1, estimates.size + 1),
    )
    table.attrs["has_null"] = specification.null is not None
    return table


def _check_response(specification: Specification) -> None:
    if levels_of(specification.frame[specification.response]):
        raise DataError(
            f"fit() needs a numeric response, but {specification.response} is categorical, and "
            'logistic regression is not supported. Use calculate(), with stat="diff in props" or '
            '"Chisq", or change the response in specify().'
        )
