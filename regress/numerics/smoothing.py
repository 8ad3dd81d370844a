"""Cleveland's (1979, 1981) robust locally weighted regression."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regress.errors import ArgumentError, DataError
from regress.numerics.triangle import Floats

# A cell holds at most this fraction of the points, and of their range.
_CELLS = 2000


def lowess_fit(
    x: ArrayLike,
    y: ArrayLike,
    f: float = 2 / 3,
    iterations: int = 3,
    delta: float | None = None,
    is_coarse: bool = False,
) -> tuple[Floats, Floats]:
    """`x` in increasing order, and the smooth of `y` there, as R's ``lowess`` gives them.

    Each local line uses the share `f` of the points. Points within `delta` (by default 1% of the
    range of `x`) of the last fitted one are interpolated. If it `is_coarse`, as will do for a
    picture, a crowd of points is pooled in narrow cells, and x has only the fitted places.
    """
    x, y = np.asarray(x, float), np.asarray(y, float)
    if x.ndim != 1 or x.shape != y.shape or not x.size:
        raise DataError(f"lowess needs x and y of one length, not shapes {x.shape} and {y.shape}.")
    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise DataError("lowess cannot use missing or infinite values; drop those points first.")
    delta = 0.01 * np.ptp(x) if delta is None else delta
    if not (0 < f < np.inf and iterations >= 0 and delta >= 0):
        raise ArgumentError(
            f"lowess needs f > 0, iter >= 0 and delta >= 0, not {f}, {iterations} and {delta}."
        )
    order = np.argsort(x, kind=None if is_coarse else "stable")
    x, y = x[order], y[order]
    anchors = _anchors(x, delta)
    radii = _radii(x, x[anchors], min(max(int(f * len(x) + 1e-7), 2), len(x)))

    starts = _cell_starts(x) if is_coarse and len(x) > 10 * _CELLS else None

    def smooth(robustness: Floats) -> Floats:
        across, up, weights = (
            (x, y, robustness) if starts is None else _pooled(x, y, robustness, starts)
        )
        places = zip(x[anchors], y[anchors], radii, strict=True)
        fits = [_local_fit(across, up, weights, *each) for each in places]
        return np.asarray(np.interp(x, x[anchors], fits))

    fitted = smooth(np.ones(len(x)))
    for _ in range(int(iterations)):
        residuals = np.abs(y - fitted)
        cutoff = 6 * np.median(residuals)
        # With most points fitted exactly, the weights would follow rounding error.
        if cutoff <= 1e-7 * residuals.mean():
            break
        fitted = smooth(taper(residuals / cutoff, 2))
    return (x, fitted) if starts is None else (x[anchors], fitted[anchors])


def _cell_starts(x: Floats) -> NDArray[np.intp]:
    by_width = x.searchsorted(np.linspace(x[0], x[-1], _CELLS + 1))
    return np.union1d(by_width, np.arange(0, len(x), len(x) // _CELLS))


def _pooled(
    x: Floats, y: Floats, weights: Floats, starts: NDArray[np.intp]
) -> tuple[Floats, Floats, Floats]:
    """Each cell's weighted means of x and y, and its total weight."""
    total, across, up = (
        np.add.reduceat(each, starts) for each in (weights, weights * x, weights * y)
    )
    divisor, ends = np.where(total > 0, total, 1), np.append(starts[1:], len(x)) - 1
    return np.clip(across / divisor, x[starts], x[ends]), up / divisor, total


def _anchors(x: Floats, delta: float) -> list[int]:
    """Where a line is fitted: at each step, the furthest point within `delta` of the last."""
    anchors = [0]
    while (here := x[anchors[-1]]) < x[-1]:
        past_ties, past_delta = x.searchsorted([here, here + delta], side="right")
        anchors.append(max(past_ties, past_delta - 1))
    return anchors


def _radii(x: Floats, centres: Floats, span: int) -> Floats:
    """The distance from each centre to the furthest of its `span` nearest points."""
    first = np.searchsorted((x[:-span] + x[span:]) / 2, centres)
    radii: Floats = np.maximum(centres - x[first], x[first + span - 1] - centres)
    return radii


def _local_fit(
    x: Floats, y: Floats, robustness: Floats, at: float, own: float, radius: float
) -> float:
    near = slice(x.searchsorted(at - radius), x.searchsorted(at + radius, side="right"))
    offsets = x[near] - at
    weights = robustness[near] * (taper(np.abs(offsets) / radius, 3) if radius else 1)
    if not (total := weights.sum()):
        return float(own)
    weights /= total
    centre = (weights * offsets).sum()
    offsets -= centre
    variance = (weights * offsets * offsets).sum()
    # Points too close together to give a slope give their mean.
    if np.sqrt(variance) > 0.001 * (x[-1] - x[0]):
        weights *= 1 - centre / variance * offsets
    return float((weights * y[near]).sum())


def taper(u: Floats, power: int) -> Floats:
    """The bisquare or tricube weight ``(1 - u**power)**power``, with Cleveland's cut-offs."""
    # Products are several times quicker than numpy's general power.
    inner = 1 - u * u * (u if power == 3 else 1)
    weights = inner * inner * (inner if power == 3 else 1)
    weights[u <= 0.001] = 1
    weights[u > 0.999] = 0
    return weights
