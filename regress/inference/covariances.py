"""A covariance matrix that the user supplies in place of the model's own."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import (
    numeric_array,
)
from regress.base.values import Floats
from regress.errors import ArgumentError, listing
from regress.fitting.model import Model


def supplied_covariance(model: Model, given: Any, **options: Any) -> tuple[Floats, bool]:
    """The covariance of the coefficients that are not aliased, and whether `given` had the rest.

    `given` is a matrix, or a function of the model and `options`. Labels are matched by name.
    """
    if options and not callable(given):
        raise ArgumentError(
            f"{listing(options)} would be passed to vcov=, which is not a function here."
            + " R's vcov. is spelled vcov." * ("vcov_" in options)
        )
    matrix = (
        model.vcov() if given is None else given(model, **options) if callable(given) else given
    )
    estimates = model.estimates()
    values = numeric_array("vcov", matrix, "a covariance matrix, or a function such as vcovHC")
    is_kept = estimates.notna().to_numpy()
    # The estimates of an aov lack the aliased coefficients, which a given matrix may have.
    if len(values) == model.design.width > len(is_kept):
        estimates = model.coefficients
        is_kept = estimates.notna().to_numpy()
    count = int(is_kept.sum())
    if values.shape not in ((count, count), (len(is_kept), len(is_kept))):
        raise ArgumentError(
            f"vcov must be a {count} x {count} matrix, with a row and a column for each "
            f"coefficient, but its shape is {values.shape}."
        )
    is_complete = len(values) == len(is_kept)
    if isinstance(matrix, pd.DataFrame):
        names = estimates.index if is_complete else estimates.index[is_kept]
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
