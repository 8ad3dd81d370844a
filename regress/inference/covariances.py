"""A covariance matrix that the user supplies in place of the model's own."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import (
    numeric_array,
)
from regress.base.values import Floats
from regress.errors import ArgumentError, listing
from regress.fitting.fit import LinearFit
from regress.inference.extractors import vcov


def supplied_covariance(model: LinearFit, given: Any, **options: Any) -> tuple[Floats, bool]:
    """The covariance of the coefficients that are not aliased, and whether `given` had the rest.

    `given` is a matrix, or a function of the model and `options`. Labels are matched by name.
    """
    if options and not callable(given):
        raise ArgumentError(
            f"{listing(options)} would be passed to vcov=, which is not a function here."
            + " R's vcov. is spelled vcov." * ("vcov_" in options)
        )
    if given is None:
        return vcov(model, complete=False).to_numpy(), True
    matrix = given(model, **options) if callable(given) else given
    values = numeric_array("vcov", matrix, "a covariance matrix, or a function such as vcovHC")
    is_kept = ~np.isnan(model.with_aliased(model.solution.coefficients)).ravel(order="F")
    count = int(is_kept.sum())
    if values.shape not in ((count, count), (len(is_kept), len(is_kept))):
        raise ArgumentError(
            f"vcov must be a {count} x {count} matrix, with a row and a column for each "
            f"coefficient, but its shape is {values.shape}."
        )
    is_complete = len(values) == len(is_kept)
    if isinstance(matrix, pd.DataFrame):
        names = vcov(model, complete=is_complete).index
        values = values[np.ix_(_order(matrix.index, names), _order(matrix.columns, names))]
    if is_complete:
        values = values[np.ix_(is_kept, is_kept)]
    if np.any(values.diagonal() < 0):
        raise ArgumentError("vcov has a negative variance on its diagonal.")
    return values, is_complete


def _order(labels: pd.Index, names: pd.Index) -> Any:
    """Where each name stands among the labels; labels that are not text go by position."""
    if labels.inferred_type != "string" or list(labels) == list(names):
        return np.arange(len(names))
    if set(labels) != set(names) or not labels.is_unique:
        raise ArgumentError(
            f"vcov is labelled {listing(labels)}, but the coefficients are {listing(names)}. "
            "Compute it from this model."
        )
    return labels.get_indexer(names)
