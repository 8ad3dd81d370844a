"""Draws from the multivariate normal distribution (``mvrnorm``)."""

from typing import Any

import numpy as np
from scipy import linalg

from regress.arguments import checked_amount, finite_numbers, flag, number_array
from regress.errors import ArgumentError
from regress.results.arrays import NamedArray
from regress.rng import rnorm
from regress.rng.arguments import draw_count


def mvrnorm(
    n: int = 1, mu: Any = None, Sigma: Any = None, tol: float = 1e-6, empirical: bool = False
) -> Any:
    """Draw from the multivariate normal distribution (``mvrnorm`` of R's MASS).

    Independent normal numbers are stretched along the eigenvectors of `Sigma`, whose signs are
    those of the LAPACK routine that R uses.

    Parameters
    ----------
    n : int
        How many to draw.
    mu, Sigma : array-like
        The means and the covariance matrix. The names of either name the variables.
    tol : float
        How far below 0 an eigenvalue may be, relative to the largest.
    empirical : bool
        Whether the sample itself is to have exactly this mean and covariance.

    Returns
    -------
    ndarray, NamedMatrix or NamedVector
        A row for each draw, or one vector if `n` is 1.

    Examples
    --------
    >>> set_seed(1)
    >>> x = mvrnorm(100, [2, 5], [[1, 0.5], [0.5, 1]], empirical=True)
    >>> x.mean(axis=0).round(6).tolist()
    [2.0, 5.0]
    """
    count, means = draw_count("n", n), finite_numbers("mu", mu)
    covariance, size = np.atleast_2d(number_array("Sigma", Sigma)), len(means)
    if not size or covariance.shape != (size, size) or not np.isfinite(covariance).all():
        raise ArgumentError(f"Sigma must hold {size} by {size} finite numbers, as mu has {size}.")
    if abs(covariance - covariance.T).max() > 1e-7 * abs(covariance).max():
        raise ArgumentError("Sigma must be symmetric.")
    variances, axes = (part[..., ::-1] for part in linalg.eigh(covariance, driver="evr"))
    if variances[-1] < -checked_amount("tol", tol) * abs(variances[0]):
        raise ArgumentError("Sigma is not positive definite, so no variables have that covariance.")
    if flag("empirical", empirical) and count <= size:
        raise ArgumentError(f"empirical=True needs more than {size} draws, not {count}.")
    z = rnorm(count * size).reshape(count, size, order="F")
    if empirical:
        z -= z.mean(axis=0)
        z = z @ linalg.svd(z, full_matrices=False)[2].T
        z /= z.std(axis=0, ddof=1)
    drawn = means + z @ (axes * np.sqrt(np.maximum(variances, 0))).T
    given = NamedArray.of(mu)
    names = (given.dimnames[0] if given.ndim == 1 else None) or NamedArray.of(Sigma).dimnames[0]
    return (
        NamedArray(drawn[0], (names,)) if count == 1 else NamedArray(drawn, (None, names))
    ).result()
