"""The minimum of ``b'Gb / 2 - c'b + sum(l1 * |b|)``, to rounding error.

scikit-learn finds which coefficients are not zero. Coordinate descent can take millions of passes
to settle their digits where columns are correlated, so linear solves on those columns finish.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dposv

from regress.base.values import Floats
from regress.errors import DataError

# Gradients are of columns and a response of unit variance.
SLACK = 1e-12
# When more coefficients than this want to move, coordinate descent is quicker than taking each.
_CROWD = 8
# scikit-learn's LARS has absolute tolerances, which a response this large makes harmless.
LARS_SCALE = 2.0**40


@contextmanager
def quietly() -> Iterator[None]:
    """Without scikit-learn's warnings about convergence, which the caller checks itself."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        yield


def without_dust(knots: Floats) -> Floats:
    """A LARS path, a row for each knot, with exact zeros where a coefficient leaves."""
    sizes = np.abs(knots)
    knots[1:][sizes[1:] < 1e-13 * sizes[:-1]] = 0
    return knots


def lasso_path(gram: Floats, c: Floats, lambdas: Floats) -> Floats:
    """A row of coefficients for each lambda, read off the straight pieces of the LARS path."""
    from sklearn.linear_model import lars_path_gram

    with quietly():
        turns, _, knots = lars_path_gram(
            c * LARS_SCALE,
            gram,
            n_samples=1,
            max_iter=8 * len(c),
            alpha_min=lambdas.min() * LARS_SCALE,
            method="lasso",
        )
    return between(-turns / LARS_SCALE, without_dust(knots.T / LARS_SCALE), -lambdas)


def between(places: Floats, rows: Floats, wanted: Floats) -> Floats:
    """Interpolate between `rows`, which stand at increasing `places`; beyond them, the nearest."""
    position = np.interp(wanted, places, np.arange(len(places)))
    left, right = np.floor(position).astype(int), np.ceil(position).astype(int)
    share = (position - left)[:, None]
    return np.asarray(rows[left] * (1 - share) + rows[right] * share)


@dataclass
class Minimiser:
    """Solves such problems, and counts its passes. The settings are those of coordinate descent."""

    thresh: float
    maxit: int
    passes: int = 0

    def __call__(
        self, gram: Floats, c: Floats, l1: Floats, lower: Floats, upper: Floats, start: Floats
    ) -> Floats:
        """The minimum between these limits."""
        b, is_smooth, has_descended = start.copy(), l1 == 0, False
        signs = np.sign(b)
        is_free = ((b != 0) | is_smooth) & (lower < b) & (b < upper)
        for _ in range(100 + 50 * len(b)):
            self.passes += 1
            if len(free := is_free.nonzero()[0]):
                step = _solved(gram[free][:, free], (c - gram @ b - l1 * signs)[free])
                # A penalised coefficient stops at zero, where its slope changes.
                walls = np.where(step > 0, upper[free], lower[free])
                walls[(step * signs[free] < 0) & ~is_smooth[free]] = 0
                room = np.abs(walls - b[free]) / np.maximum(np.abs(step), 1e-200)
                if (share := room.min()) < 1:
                    b[free] = np.where(room == share, walls, b[free] + share * step)
                    is_free[free[room == share]] = False
                    continue
                b[free] += step
            slope = c - gram @ b - l1 * np.sign(b)
            gains = np.abs(slope) - l1 * (b == 0)
            gains[is_free | (b == np.where(slope > 0, upper, lower))] = 0
            if (best := gains.max(initial=0)) <= SLACK * max(1, np.abs(b).max(initial=0)):
                return b
            if not has_descended and not is_smooth.all() and np.sum(gains > 0) > _CROWD:
                b, has_descended = np.clip(self._descended(gram, c, l1, b), lower, upper), True
                signs, is_free = np.sign(b), ((b != 0) | is_smooth) & (lower < b) & (b < upper)
            else:
                # Of columns that repeat each other the first enters, as in R.
                j = np.argmax(gains >= best * (1 - 1e-6))
                signs[j], is_free[j] = np.sign(b[j] or slope[j]), True
        raise DataError("the penalised fit did not converge; the columns are too nearly dependent.")

    def _descended(self, gram: Floats, c: Floats, l1: Floats, start: Floats) -> Floats:
        from sklearn.linear_model import enet_path

        # It has one penalty for all, so each column is divided by its own.
        scales = np.maximum(l1, 1e-6 * l1.max()) / l1.max()
        with quietly():
            # Given the products, it reads only the shape of X and the norm of y.
            _, path, _, passes = enet_path(
                np.zeros((1, len(c)), order="F"),
                np.array([max(1.0, 2 * np.sqrt(abs(c @ start)))]),
                l1_ratio=1,
                alphas=[l1.max()],
                precompute=np.ascontiguousarray(gram / np.outer(scales, scales)),
                Xy=c / scales,
                coef_init=start * scales,
                check_input=False,
                return_n_iter=True,
                tol=self.thresh,
                max_iter=self.maxit,
            )
        self.passes += passes[0]
        return np.asarray(path[:, 0] / scales)


def _solved(gram: Floats, slope: Floats) -> Floats:
    root, step, failure = dposv(gram, slope)
    if failure or (root.diagonal() ** 2 < 1e-14 * gram.diagonal()).any():
        # Along a flat direction this gives a long step, which ends when a coefficient is zero.
        step = np.linalg.solve(gram + np.diag(1e-11 * gram.diagonal() + 1e-100), slope)
    return np.asarray(step)
