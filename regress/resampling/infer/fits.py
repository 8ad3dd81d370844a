"""``fit``: a model for the data, or for each replicate."""

from typing import Any

import numpy as np
import pandas as pd

from regress.base.labels import GROUPS
from regress.resampling.infer.generalized import generalized_coefficients
from regress.resampling.infer.solvers import fit_frame, replicate_coefficients
from regress.resampling.infer.specification import levels_of
from regress.resampling.infer.steps import Replicates, specification_of


def fit(x: Any, *args: Any, **kwargs: Any) -> Any:
    """Fit the specified model, to each replicate if there are any (infer's and parsnip's ``fit``).

    Parameters
    ----------
    x : Specification, Replicates, ModelSpec or Workflow
        The result of `specify`, `hypothesize`, `generate`, `linear_reg`, `logistic_reg` or
        `workflow`.
    *args, **kwargs
        After `specify`, ``family=`` as in `glm`; by default binomial for a response of two levels.
        For `linear_reg` and `logistic_reg`, the formula and the data; for a workflow, the data.

    Returns
    -------
    DataFrame, ModelFit or Workflow
        The columns ``replicate`` (after `generate`), ``term`` and ``estimate``. An estimate that
        a replicate cannot give, as when it lacks a level, is NaN. Otherwise the fit.

    Examples
    --------
    >>> set_seed(1)
    >>> fit(specify(data("cars"), "dist ~ speed").generate(reps=2, type="bootstrap")).shape
    (4, 3)
    """
    if isinstance(x, pd.DataFrame) or not callable(getattr(x, "fit", None)):
        specification_of(x, "fit")
    return x.fit(*args, **kwargs)


def fit_each(x: Any, *, family: Any = None) -> pd.DataFrame:
    """The coefficients for the data, or for each replicate (infer's ``fit``)."""
    specification = specification_of(x, "fit", after_generate=True)
    columns = {}
    if family is not None or levels_of(specification.frame[specification.response]):
        names, estimates = generalized_coefficients(x, specification, family)
    elif isinstance(x, Replicates):
        names, estimates = replicate_coefficients(x)
    else:
        model = fit_frame(specification, specification.frame)
        names, estimates = model.design.names, model.coefficient_matrix.T
    if isinstance(x, Replicates):
        columns = {"replicate": np.arange(1, len(estimates) + 1).repeat(len(names))}
    terms = pd.Series(["intercept" if name == "(Intercept)" else name for name in names])
    each_term = terms.array.take(np.tile(np.arange(len(names)), len(estimates)))
    table = pd.DataFrame(
        {**columns, "term": each_term, "estimate": estimates.ravel()},
        pd.RangeIndex(1, estimates.size + 1),
    )
    table.attrs["has_null"] = specification.null is not None
    table.attrs[GROUPS] = ("replicate",)
    return table
