"""The condition number of a matrix, exact or estimated."""

import math
from typing import Any

import numpy as np
import scipy.linalg

from regress.arguments import flag
from regress.base.algebra.householder import QR, qr, qr_R
from regress.base.algebra.operands import finite_matrix
from regress.base.values import Floats
from regress.results.records import Record


def kappa(z: Any, exact: bool = False) -> float:
    """The condition number (R's ``kappa``).

    Parameters
    ----------
    z : matrix, result of `qr`, or model
    exact : bool
        True gives the ratio of the largest singular value to the smallest that is not zero.
        The default is R's quick estimate, which may be several times that or less.

    Returns
    -------
    float

    Examples
    --------
    >>> show(kappa(model_matrix("~ speed", data("cars")), exact=True))
    [1] 50.71291
    """
    if isinstance(z, Record) and not isinstance(z, QR):
        z = z["qr"]
    if flag("exact", exact):
        values = scipy.linalg.svdvals(
            finite_matrix(qr_R(z) if isinstance(z, QR) else z, "z").values
        )
        return float(values[0] / values[values > 0][-1]) if values[0] else math.inf
    if not isinstance(z, QR):
        matrix = finite_matrix(z, "z").values
        z = qr(matrix if len(matrix) >= matrix.shape[1] else matrix.T)
    upper = qr_R(z).to_numpy()
    return _estimate(upper[:, : len(upper)])


def _estimate(upper: Floats) -> float:
    """The 1-norm estimate of Cline, Moler, Stewart and Wilkinson (1979).

    It solves T'y = e, choosing each sign in e to make y grow, and then Tz = y.
    """
    if not upper.diagonal().all():
        return math.inf
    sums, sign = np.zeros(len(upper)), 1.0
    for k, row in enumerate(upper):
        sign = -math.copysign(1, sums[k]) if sums[k] else sign
        steps = np.array([sign, -sign]) - sums[k]
        ahead = sums[k + 1 :] + np.outer(steps / row[k], row[k + 1 :])
        best = np.argmax(np.abs(steps) + np.abs(ahead).sum(axis=1))
        sums[k], sums[k + 1 :] = steps[best] / row[k], ahead[best]
    solution = scipy.linalg.solve_triangular(upper, sums)
    return float(np.linalg.norm(upper, 1) * np.abs(solution).sum() / np.abs(sums).sum())
