"""``smooth.spline``: R's knots, scaling and search around a penalised spline."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from regress.arguments import checked_amount, checked_count, finite_numbers, flag, one_number
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.matrix_fits import Columns
from regress.fitting.written_call import keeps_call
from regress.models.smoothers.smooth_spline_fit import SmoothingSpline
from regress.results.display import NamedList

_SEARCH = {"low": -1.5, "high": 1.5, "tol": 1e-4, "eps": 2e-8, "maxit": 500}


@keeps_call()
def smooth_spline(
    x: Any,
    y: Any = None,
    w: Any = None,
    df: float | None = None,
    spar: float | None = None,
    lambda_: float | None = None,
    cv: bool = False,
    all_knots: Any = False,
    nknots: int | Callable[[int], int] | None = None,
    *,
    df_offset: float = 0,
    penalty: float = 1,
    control_spar: Mapping[str, float] | None = None,
    tol: float | None = None,
) -> SmoothingSpline:
    """Fit a cubic smoothing spline (R's ``smooth.spline``).

    Parameters
    ----------
    x, y : vector
        Without gaps. `x` alone is a table of the two, or a response to smooth against its index.
    w : vector, optional
    df, spar, lambda_ : float, optional
        The smoothness, as degrees of freedom, as R's scale-free parameter (usually from 0 to 1),
        or as the penalty itself. With none, cross-validation chooses it.
    cv : bool
        Whether that leaves out one point at a time, or is generalised.
    all_knots : bool or vector
        Whether every distinct x is a knot, even among 50 or more; or the knots, from 0 to 1.
    nknots : int or function, optional
    df_offset, penalty : float
        Generalised cross-validation counts ``df_offset + penalty * df`` degrees of freedom.
    control_spar : dict, optional
        The search for `spar`: its limits low and high, its precisions tol and eps, and maxit.
    tol : float, optional
        How close values of x must be to count as one; by default a millionth of their IQR.

    Returns
    -------
    SmoothingSpline

    Examples
    --------
    >>> cars = data("cars")
    >>> show(predict(smooth_spline(cars["speed"], cars["dist"], df=5), [10, 20])["y"], digits=3)
    [1] 21.6 56.8
    """
    from regress.models.smoothers.penalised_basis import PenalisedBasis, unsolvable

    x, y, given = _vectors(x, y, w)
    weights, cv = given * np.count_nonzero(given) / given.sum(), flag("cv", cv)
    if tol is None and not (tol := 1e-6 * float(np.ptp(np.quantile(x, [0.25, 0.75])))):
        raise DataError("most values of x are the same, so their IQR is 0. Give tol yourself.")
    bins = np.round((x - x.mean()) / checked_amount("tol", tol, zero_ok=False))
    _, first, places = np.unique(bins, return_index=True, return_inverse=True)
    if len(distinct := x[first]) < 4:
        raise DataError(f"a smoothing spline needs 4 distinct values of x, not {len(distinct)}.")
    if cv and len(distinct) < len(x):
        warn("cross-validation with repeated values of x is doubtful.")
    totals = np.bincount(places, weights).astype(float)
    divisors = np.where(totals > 0, totals, 1)
    means = np.bincount(places, weights * y) / divisors
    within = weights @ (y - means[places]) ** 2
    scaled = (distinct - distinct[0]) / np.ptp(distinct)
    basis = PenalisedBasis(_knots(scaled, all_knots, nknots), scaled, means, totals)

    if spar is not None and lambda_ is not None:
        raise ArgumentError("give spar or lambda_, not both.")
    if df is not None and not 1 < (df := one_number("df", df)) <= len(distinct):
        warn(f"df is not used: it must be above 1 and at most the {len(distinct)} distinct x.")
        df = None
    offset, cost = one_number("df_offset", df_offset), one_number("penalty", penalty)

    solve = cache(basis.solve)

    def criterion(lambda_: float) -> float:
        fit = solve(lambda_)
        misses, trace = means - fit.fitted, fit.leverages.sum()
        if df is not None:
            return float(3 + (df - trace) ** 2)
        if cv:
            return float((within + totals @ (misses / (1 - fit.leverages)) ** 2) / len(distinct))
        share = (offset + cost * trace) / totals.sum()
        return float((within + totals @ misses**2) / totals.sum() / (1 - share) ** 2)

    def lambda_at(spar: float) -> float:
        return float(basis.ratio * np.power(256.0, 3 * spar - 1))

    iterations = 0
    with np.errstate(all="ignore"):
        if lambda_ is not None:
            spar, lambda_ = math.nan, checked_amount("lambda_", lambda_)
        elif spar is not None:
            lambda_ = lambda_at(spar := one_number("spar", spar))
        else:
            spar, last, iterations = _search(lambda s: criterion(lambda_at(s)), control_spar)
            # R reports the best spar, but the fit at the last one that it tried.
            lambda_ = lambda_at(last)
        fit, least = solve(lambda_), criterion(lambda_at(spar) if iterations else lambda_)
        trace, misses = float(fit.leverages.sum()), y - fit.fitted[places]
        if not (iterations or 1.9 < trace < len(distinct) + 0.1):
            raise unsolvable(lambda_)
        own = (
            (fit.leverages / divisors)[places] * weights if cv else (offset + cost * trace) / len(x)
        )
        score = float(np.average((misses / (1 - own)) ** 2, weights=weights))
    spline = {"knot": basis.knots, "nk": len(fit.coefficients), "min": float(distinct[0])}
    return SmoothingSpline(
        x=distinct,
        y=fit.fitted,
        w=totals,
        yin=means,
        tol=tol,
        data=NamedList({"x": x, "y": y, "w": weights}),
        lev=fit.leverages,
        cv=cv,
        cv_crit=score,
        pen_crit=float(totals @ (means - fit.fitted) ** 2),
        crit=least,
        df=trace,
        spar=spar,
        ratio=basis.ratio,
        lambda_=lambda_,
        fit=NamedList({**spline, "range": float(np.ptp(distinct)), "coef": fit.coefficients}),
        _basis=basis,
        _places=places,
        _weights=weights,
        _iterations=iterations,
    )


def _vectors(x: Any, y: Any, w: Any) -> tuple[Floats, Floats, Floats]:
    if isinstance(x, str):
        raise ArgumentError('smooth_spline() takes vectors, as in (data["x"], data["y"]).')
    if y is None and isinstance(x, Mapping) and {"x", "y"} <= set(x):
        x, y = x["x"], x["y"]
    columns = Columns.of("x", x).complete("x")
    values, width = np.array(columns.values.T), columns.values.shape[1]
    if width > (2 if y is None else 1):
        raise DataError(f"x must be one vector, or a table of x and y, not {width} columns.")
    if y is not None:
        return values[0], np.array(columns.beside("y", y)), columns.weights("w", w)
    across = values[0] if width == 2 else np.arange(1.0, values.shape[1] + 1)
    return across, values[-1], columns.weights("w", w)


def _knots(x: Floats, all_knots: Any, nknots: Any) -> Floats:
    if np.ndim(all_knots):
        knots = finite_numbers("all_knots", all_knots)
        if len(knots) < 4 or np.any(np.diff(knots) <= 0) or knots[0] > 0 or knots[-1] < 1:
            raise ArgumentError("all_knots must be 4 or more knots that increase from 0 to 1.")
        return knots
    if flag("all_knots", all_knots):
        if nknots is not None:
            raise ArgumentError("give all_knots or nknots, not both.")
        return x
    nknots = _usual_knots if nknots is None else nknots
    count = checked_count("nknots", nknots(len(x)) if callable(nknots) else nknots, 4, len(x))
    return np.asarray(x[np.linspace(1, len(x), count).astype(int) - 1])


def _usual_knots(count: int) -> int:
    """As many as R takes: all up to 49, then on a log scale through these points."""
    if count < 50:
        return count
    if count >= 3200:
        return int(200 + (count - 3200) ** 0.2)
    return int(2 ** np.interp(count, [50, 200, 800, 3200], np.log2([50, 100, 140, 200])))


def _search(
    criterion: Callable[[float], float], control: Mapping[str, float] | None
) -> tuple[float, float, int]:
    """Brent's search at R's precision: the best spar, the last one tried, and how many were."""
    from scipy.optimize import fminbound

    given = _SEARCH | {
        choose("a key of control_spar", name, list(_SEARCH)): one_number(name, value)
        for name, value in (control or {}).items()
    }
    if not (given["low"] < given["high"] and given["tol"] > 0 and given["maxit"] >= 1):
        raise ArgumentError("control_spar needs low below high, and tol and maxit above 0.")
    tried: list[float] = []

    def trial(spar: float) -> float:
        tried.append(float(spar))
        try:
            return criterion(spar)
        except DataError:
            return 1e100

    best = 0.0
    # scipy's relative precision is fixed, so a second search makes up for it at the minimum.
    for _ in range(2):
        tried.clear()
        absolute = given["tol"] + 3 * (given["eps"] - math.sqrt(2.2e-16)) * abs(best)
        best = fminbound(trial, given["low"], given["high"], (), absolute, given["maxit"], disp=0)
    return float(best), tried[-1], len(tried)
