"""Where the paths of `lars` turn."""

import warnings

import numpy as np

from regress.base.values import Floats
from regress.models.penalized.quadratic import LARS_SCALE, quietly, without_dust

# A correlation this small, beside the size of the response, is rounding error.
_NOTHING = 1e-13


def knots_of(x: Floats, y: Floats, kind: str, steps: int, use_gram: bool) -> Floats:
    """A row of coefficients for each knot, from all zeros on."""
    from sklearn.linear_model import lars_path, orthogonal_mp

    x_scale, y_scale = np.linalg.norm(x, axis=0).max(), np.linalg.norm(y)
    x, y = x / x_scale, y / y_scale
    if kind == "stepwise":
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # Of low rank.
            path = orthogonal_mp(x, y, n_nonzero_coefs=steps, return_path=True)
        path = np.vstack([np.zeros(x.shape[1]), np.reshape(path, (x.shape[1], -1)).T])
    elif kind == "lasso":
        options = {"Gram": "auto" if use_gram else None, "alpha_min": _NOTHING * LARS_SCALE}
        with quietly():
            path = lars_path(x, y * LARS_SCALE * len(y), max_iter=steps, method=kind, **options)[2]
        path = without_dust(path.T / (LARS_SCALE * len(y)))
    else:
        path = _equiangular(x, y, steps, is_monotone=kind == "forward.stagewise")
    return np.asarray(path * y_scale / x_scale)


def _equiangular(x: Floats, y: Floats, steps: int, is_monotone: bool) -> Floats:
    """Head for least squares on the active columns until another is as correlated as they are.

    scikit-learn's "lar" leaves this path once a coefficient crosses zero, and it has no stagewise.
    """
    from scipy.optimize import nnls

    if len(x) > x.shape[1]:
        triangle = np.asarray(np.linalg.qr(np.column_stack([x, y]), "r"))[:-1]
        x, y = triangle[:, :-1], triangle[:, -1]
    knots, active = [np.zeros(x.shape[1])], np.array([np.abs(y @ x).argmax()])
    while len(knots) <= steps:
        residuals = y - x @ knots[-1]
        slopes, move = residuals @ x, np.zeros(x.shape[1])
        if is_monotone:
            signs = np.sign(slopes[active])
            move[active] = signs * nnls(x[:, active] * signs, residuals, maxiter=99 * len(x))[0]
            active = active[move[active] != 0]
        else:
            move[active] = np.linalg.lstsq(x[:, active], residuals, rcond=None)[0]
        top, rates = np.abs(slopes).max(), x @ move @ x
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = np.array([(top - slopes) / (top - rates), (top + slopes) / (top + rates)])
        # A column that the active ones explain has nothing left at the end of the step.
        shares[:, np.abs(slopes - rates) < _NOTHING] = shares[:, active] = np.inf
        shares = np.where(shares > 1e-10, shares, np.inf).min(axis=0)
        knots.append(knots[-1] + min(shares.min(), 1) * move)
        if shares.min() >= 1:
            break
        active = np.append(active, np.flatnonzero(shares <= shares.min() * (1 + 1e-10)))
    return np.array(knots)
