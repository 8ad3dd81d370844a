"""The spline bases ``bs`` and ``ns``, whose knots are learned at the fit."""

import numpy as np

from regress.base.bases import check_width, numbered
from regress.base.registry import Reach, r_function
from regress.base.values import Floats, Matrix, Value, as_vector, flag, one_count
from regress.errors import DataError, FormulaError, warn
from regress.numerics.descriptive import quantiles

_MAX_DEGREE = 100


def _learn_knots(
    function: str,
    x: Floats,
    inner_count: int | None,
    knots: Value | None,
    boundary: Value | None,
) -> Floats:
    """The lower boundary, the inner knots and the upper boundary."""
    present = x[np.isfinite(x)]
    ends = (
        np.sort(as_vector(boundary))
        if boundary is not None
        else np.sort(present)[[0, -1] if len(present) else []]
    )
    if len(ends) != 2 or not -np.inf < ends[0] < ends[1] < np.inf:
        raise DataError(
            f"{function}() needs two different boundary knots, or a column that varies."
        )
    if knots is not None:
        inner = np.sort(as_vector(knots))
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


@r_function("bs", reach=Reach.LEARNED)
def _b_splines(
    x: Value,
    df: Value | None = None,
    knots: Value | None = None,
    degree: Value | None = None,
    intercept: Value | None = None,
    Boundary_knots: Value | None = None,
    *,
    _state: Floats | None = None,
) -> tuple[Matrix, Floats]:
    numbers, first = as_vector(x), 0 if flag(intercept, "intercept") else 1
    order = 3 if degree is None else one_count(degree, "degree", 1)
    if order > _MAX_DEGREE:
        raise FormulaError(f"the degree of bs() is at most {_MAX_DEGREE}.")
    if _state is None:
        inner_count = None if df is None else one_count(df, "df") - order - 1 + first
        _state = _learn_knots("bs", numbers, inner_count, knots, Boundary_knots)
    if np.any((numbers < _state[0]) | (numbers > _state[-1])):
        warn("some values lie beyond the boundary knots of bs(), where the basis is unreliable.")
    return numbered(_all_splines(numbers, _state, order)[:, first:]), _state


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


@r_function("ns", reach=Reach.LEARNED)
def _natural_splines(
    x: Value,
    df: Value | None = None,
    knots: Value | None = None,
    intercept: Value | None = None,
    Boundary_knots: Value | None = None,
    *,
    _state: Floats | None = None,
) -> tuple[Matrix, Floats]:
    from scipy.interpolate import BSpline

    numbers, first = as_vector(x), 0 if flag(intercept, "intercept") else 1
    if _state is None:
        inner_count = None if df is None else one_count(df, "df") - 2 + first
        _state = _learn_knots("ns", numbers, inner_count, knots, Boundary_knots)
    if _state[1] == _state[0] or _state[-2] == _state[-1]:
        raise DataError("the knots of ns() must lie inside its boundary; leave out those on it.")
    # The cubic splines whose second derivative is zero at both ends, straight beyond them.
    picked = np.eye(len(_state) + 2)[:, first:]
    curvature = BSpline(_padded(_state, 3), picked, 3)(_state[[0, -1]], nu=2)
    natural = picked @ np.linalg.qr(curvature.T, "complete")[0][:, 2:]
    spline, inside = BSpline(_padded(_state, 3), natural, 3), numbers.clip(_state[0], _state[-1])
    return numbered(spline(inside) + (numbers - inside)[:, None] * spline(inside, nu=1)), _state
