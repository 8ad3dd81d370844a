"""The spline bases ``bs`` and ``ns``, whose knots are learned at the fit."""

from typing import Any

import numpy as np

from regress.arguments import checked_count, flag
from regress.base.bases import Basis, as_basis, check_width
from regress.base.elements import numbers_of
from regress.base.labels import names_of, with_names
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import Floats, Vector
from regress.errors import DataError, FormulaError, warn
from regress.numerics.descriptive import quantiles

_MAX_DEGREE = 100


def _learn_knots(
    function: str,
    x: Floats,
    inner_count: int | None,
    knots: Vector,
    boundary: Vector,
) -> Floats:
    """The lower boundary, the inner knots and the upper boundary."""
    present = x[np.isfinite(x)]
    ends = (
        np.sort(numbers_of(boundary, "Boundary_knots"))
        if boundary is not None
        else np.sort(present)[[0, -1] if len(present) else []]
    )
    if len(ends) != 2 or not -np.inf < ends[0] < ends[1] < np.inf:
        raise DataError(
            f"{function}() needs two different boundary knots, or a column that varies."
        )
    if knots is not None:
        inner = np.sort(numbers_of(knots, "knots"))
        check_width(len(inner), function)
        if not np.all((inner >= ends[0]) & (inner <= ends[1])):
            raise DataError(f"{function}()'s knots must lie between {ends[0]:g} and {ends[1]:g}.")
    else:
        if inner_count is not None and inner_count < 0:
            warn(f"df was too small for {function}(), and the smallest possible was used.")
        check_width(inner_count or 0, function)
        shares = np.linspace(0, 1, max(inner_count or 0, 0) + 2)[1:-1]
        inner = quantiles(present[(present >= ends[0]) & (present <= ends[1])], shares)
        inner = _off_the_boundary(function, inner, ends)
    return np.concatenate([ends[:1], inner, ends[1:]])


def _off_the_boundary(function: str, inner: Floats, ends: Floats) -> Floats:
    """Tied data can put a quantile on the boundary; R moves it an eighth of the way inward."""
    is_moved = False
    for end in ends:
        on_it = inner == end
        if not on_it.any():
            continue
        if on_it.all():
            raise DataError(
                f"all the knots of {function}() fall on its boundary, {end:g}; give knots =."
            )
        nearest = inner[~on_it][np.argmin(np.abs(inner[~on_it] - end))]
        inner, is_moved = np.where(on_it, end + (nearest - end) / 8, inner), True
    if is_moved:
        warn(f"{function}() moved knots that fell on the boundary to the inside.")
    return inner


def _padded(knots: Floats, degree: int) -> Floats:
    return np.pad(knots, degree, mode="edge")


@shared("bs", reach=Reach.LEARNED)
def bs(
    x: Vector,
    df: int | None = None,
    knots: Vector = None,
    degree: int = 3,
    intercept: bool = False,
    Boundary_knots: Vector = None,
    *,
    _state: Floats | None = None,
) -> tuple[Basis, Floats]:
    """The B-spline basis of piecewise polynomials (R's ``bs``).

    Parameters
    ----------
    x : array-like
    df : int, optional
        The number of columns. Without `knots`, that many knots are put at quantiles of `x`.
    knots : array-like, optional
        The inner knots.
    degree : int
    intercept : bool
        Whether the basis spans the constant.
    Boundary_knots : pair of float, optional
        By default the range of `x`.

    Returns
    -------
    Basis
        A matrix; ``predict(basis, newx)`` gives the same splines at other values.

    Examples
    --------
    >>> head(bs([1, 2, 3], degree=1, knots=2))
         1 2
    [1,] 0 0
    [2,] 1 0
    [3,] 0 1
    """
    numbers, first = numbers_of(x), 0 if flag("intercept", intercept) else 1
    order = checked_count("degree", degree, 1)
    if order > _MAX_DEGREE:
        raise FormulaError(f"the degree of bs() is at most {_MAX_DEGREE}.")
    if _state is None:
        inner_count = None if df is None else checked_count("df", df) - order - 1 + first
        _state = _learn_knots("bs", numbers, inner_count, knots, Boundary_knots)
    if np.any((numbers < _state[0]) | (numbers > _state[-1])):
        warn("some values lie beyond the boundary knots of bs(), where the basis is unreliable.")
    columns = _all_splines(numbers, _state, order)[:, first:]
    return _basis("bs", columns, x, knots, _state, degree=order, intercept=not first), _state


def _basis(name: str, columns: Floats, x: Any, given: Any, knots: Floats, **settings: Any) -> Any:
    names = names_of(given)
    order = None if names is None else names[np.argsort(numbers_of(given), kind="stable")]
    attributes = {
        "degree": settings.get("degree", 3),
        "knots": with_names(knots[1:-1].copy(), order),
        "Boundary.knots": knots[[0, -1]],
        "intercept": settings["intercept"],
        "class": [name, "basis", "matrix"],
    }
    return as_basis(columns, x, attributes, (name, settings, knots))


def _all_splines(x: Floats, knots: Floats, degree: int) -> Floats:
    """Every B-spline at `x`. An inner knot on a boundary adds one that is zero throughout."""
    from scipy.interpolate import BSpline

    start, stop = np.sum(knots == knots[0]) - 1, np.sum(knots < knots[-1]) + 1
    basis, is_finite = np.zeros((len(x), len(knots) + degree - 1)), np.isfinite(x)
    if is_finite.any():
        proper = _padded(knots[start:stop], degree)
        values = BSpline.design_matrix(x[is_finite], proper, degree, extrapolate=True)
        basis[is_finite, start : stop + degree - 1] = values.toarray()
    basis[~is_finite] = x[~is_finite, None]
    return basis


@shared("ns", reach=Reach.LEARNED)
def ns(
    x: Vector,
    df: int | None = None,
    knots: Vector = None,
    intercept: bool = False,
    Boundary_knots: Vector = None,
    *,
    _state: Floats | None = None,
) -> tuple[Basis, Floats]:
    """The basis of cubic splines that are straight beyond the boundary knots (R's ``ns``).

    The arguments and the result are those of `bs`.

    Examples
    --------
    >>> show(ns([1, 2, 3, 4], df=2).attributes["knots"])
    [1] 2.5
    """
    from scipy.interpolate import BSpline

    numbers, first = numbers_of(x), 0 if flag("intercept", intercept) else 1
    if _state is None:
        inner_count = None if df is None else checked_count("df", df) - 2 + first
        _state = _learn_knots("ns", numbers, inner_count, knots, Boundary_knots)
    if _state[1] == _state[0] or _state[-2] == _state[-1]:
        raise DataError("the knots of ns() must lie inside its boundary; leave out those on it.")
    # The cubic splines whose second derivative is zero at both ends, straight beyond them.
    picked = np.eye(len(_state) + 2)[:, first:]
    curvature = BSpline(_padded(_state, 3), picked, 3)(_state[[0, -1]], nu=2)
    natural = picked @ np.linalg.qr(curvature.T, "complete")[0][:, 2:]
    spline, inside = BSpline(_padded(_state, 3), natural, 3), numbers.clip(_state[0], _state[-1])
    columns = spline(inside) + (numbers - inside)[:, None] * spline(inside, nu=1)
    return _basis("ns", columns, x, knots, _state, intercept=not first), _state
