"""Covariances of the coefficients that hold when errors are correlated within clusters."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.conversion import as_value
from regress.base.values import Floats, Positions, Value, array_of, is_missing, length, take
from regress.design.formulas import is_formula
from regress.diagnostics.sandwiches import Estimating
from regress.dispatch import verb
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.side_frames import side_frame
from regress.results.labelled import NamedMatrix
from regress.results.matching import check_order

_MAX_WAYS = 8


@verb
def vcovCL(
    x: LeastSquaresFit,
    cluster: Any = None,
    type: str | None = None,
    sandwich: bool = True,
    fix: bool = False,
    *,
    cadjust: bool = True,
    multi0: bool = False,
) -> NamedMatrix:
    """The covariance when errors are correlated within clusters (sandwich's ``vcovCL``).

    Parameters
    ----------
    x : model
    cluster : str, array-like, data frame or dict, optional
        A formula such as ``"~ firm"`` or ``"~ firm + year"``, or the variables themselves. By
        default each row is a cluster.
    type : {"HC0", "HC1", "HC2", "HC3"}, optional
        "HC1", the default for `lm`, multiplies by (n - 1) / (n - k). "HC2" and "HC3" allow for
        each cluster's leverage (Bell and McCaffrey 2002).
    sandwich : bool
        False gives only the middle of the sandwich.
    fix : bool
        Whether to set negative eigenvalues, which several ways of clustering can give, to zero.
    cadjust : bool
        Whether to multiply by G / (G - 1), for G clusters.
    multi0 : bool
        Whether the crossing of several ways is replaced by single rows, with no adjustment.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> vcovCL(lm("weight ~ Time", data("ChickWeight")), "~ Chick")
                (Intercept)      Time
    (Intercept)    4.296688 -0.945001
    Time          -0.945001  0.281155
    """
    usual = "HC1" if x.call.name == "lm" else "HC0"
    kind = choose("type", usual if type is None else type, ("HC0", "HC1", "HC2", "HC3", "HC"))
    parts, ways = Estimating(x, "vcovCL"), _clusters(x, cluster)
    prior = x.observations("vcovCL").weights
    counts = slice(None) if prior is None else prior > 0
    products, scores = np.zeros((x.rank, x.rank)), parts.scores
    replaces_last = flag("multi0", multi0) and len(ways) > 1
    for size in range(1, len(ways) + 1 - replaces_last):
        for crossed in combinations(ways, size):
            codes = np.unique(np.column_stack(crossed), axis=0, return_inverse=True)[1].ravel()
            count = len(np.unique(codes[counts]))
            sums = _sums(scores, codes)
            factor = count / (count - 1) if flag("cadjust", cadjust) else 1
            if kind in ("HC2", "HC3"):
                sums = _without_leverage(parts, sums, codes, 0.5 if kind == "HC2" else 1)
                factor *= (count - 1) / count
            products -= (-1) ** size * factor * sums.T @ sums
    if kind == "HC1":
        products *= (parts.count - 1) / x.residual_df
    if replaces_last:
        products -= (-1) ** len(ways) * scores.T @ scores
    covariance = parts.covariance(products, sandwich)
    if flag("fix", fix):
        values, axes = np.linalg.eigh(covariance)
        if values[0] < 0:
            covariance.iloc[:, :] = axes * np.maximum(values, 0) @ axes.T
    return covariance


def _sums(rows: Floats, codes: Positions) -> Floats:
    return np.column_stack([np.bincount(codes, column) for column in rows.T])


def _without_leverage(parts: Estimating, sums: Floats, codes: Positions, power: float) -> Floats:
    """Each cluster's scores with its residuals times ``(I - H)^-power``, in k x k matrices."""
    if parts.model.call.name == "rlm":
        raise ArgumentError('"HC2" and "HC3" need a hat matrix, which a fit from rlm() lacks.')
    basis = np.concatenate([block for _, block in parts.model.basis_blocks("vcovCL")])
    blocks = np.split(basis[np.argsort(codes, kind="stable")], np.cumsum(np.bincount(codes))[:-1])
    rotated, is_lone = sums @ parts.root, False
    for score, block in zip(rotated, blocks, strict=True):
        _, roots, axes = np.linalg.svd(block, full_matrices=False)
        room = 1 - roots**2
        is_lone |= bool(room[0] < 1e-8)
        # Where a cluster has a coefficient to itself, its score is zero and stays so.
        score[:] = axes.T @ (np.where(room < 1e-8, np.inf, room) ** -power * (axes @ score))
    if is_lone:
        warn("some coefficients rest on one cluster, and their standard errors are too small.")
    return np.asarray(rotated @ parts.model.solution.factor)


def _clusters(model: LeastSquaresFit, given: Any) -> list[Positions]:
    """For each way of clustering, the number of each row's cluster."""
    rows = model.observations("vcovCL")
    if given is None:
        return [np.arange(rows.row_count)]
    if is_formula(given):
        frame = side_frame(model, given, None, "vcovCL")
        named = {label: frame.variable(i) for i, label in enumerate(frame.terms.variable_labels)}
    else:
        if isinstance(given, list | tuple) and given and np.ndim(given[0]):
            given = {f"cluster {i}": each for i, each in enumerate(given, 1)}
        several = given if isinstance(given, Mapping | pd.DataFrame) else {"cluster": given}
        named = {name: _on_rows(model, each, str(name)) for name, each in several.items()}
    if not 0 < len(named) <= _MAX_WAYS:
        raise ArgumentError(f'cluster takes 1 to {_MAX_WAYS} variables, as in "~ firm + year".')
    ways = []
    for name, value in named.items():
        if array_of(value).ndim > 1 or is_missing(value).any():
            raise DataError(f"{name} must be one column, with no missing value in the rows used.")
        ways.append(np.unique(array_of(value), return_inverse=True)[1])
        if not np.ptp(ways[-1] if rows.weights is None else ways[-1][rows.weights > 0]):
            raise DataError(f"{name} has only one level in the rows used; it takes two clusters.")
    return ways


def _on_rows(model: LeastSquaresFit, given: Any, name: str) -> Value:
    """A variable of the data's rows or of those used, on those used."""
    rows, value = model.observations("vcovCL").frame.rows, as_value(given, name)
    if length(value) not in (rows.count, len(rows.index)):
        raise DataError(f"{name} has {length(value)} values, but the model has {rows.count} rows.")
    is_whole = length(value) == len(rows.index)
    if isinstance(given, pd.Series):
        check_order(given.index, rows.index if is_whole else rows.labels, name)
    return take(value, rows.part()) if is_whole else value
