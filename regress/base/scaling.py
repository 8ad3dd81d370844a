"""``scale``, which learns its centres and spreads at the fit."""

import numpy as np

from regress.base.conversion import as_value
from regress.base.elements import elements, numbers_of, shape_of
from regress.base.labels import dimnames_of, names_of, with_dimnames, with_names
from regress.base.limits import in_formula
from regress.base.registry import Reach
from regress.base.sharing import shared
from regress.base.values import Floats, Logical, Matrix, Value, Vector, as_vector, flag
from regress.errors import DataError, FormulaError
from regress.numerics.descriptive import accurate_mean
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.labelled import AnnotatedMatrix

Standardisation = tuple[Floats, Floats]


@shared("scale", reach=Reach.LEARNED)
def scale(
    x: Vector, center: Vector = True, scale: Vector = True, *, _state: Standardisation | None = None
) -> tuple[AnnotatedMatrix, Standardisation]:
    """Centre each column and divide it by its standard deviation (R's ``scale``).

    Parameters
    ----------
    x : array-like, matrix or data frame
    center, scale : bool or array-like
        Whether to do so, or a number for each column. Missing values do not count.

    Returns
    -------
    NamedMatrix
        Its ``attributes`` hold the ``"scaled:center"`` and ``"scaled:scale"`` that were used.

    Examples
    --------
    >>> head(scale(data("cars")), 2)
             speed      dist
    [1,] -2.155969 -1.590260
    [2,] -2.155969 -1.279814
    """
    value = as_value(x, "x")
    matrix = value if isinstance(value, Matrix) else Matrix(numbers_of(value)[:, None])
    settings = {"center": elements(center, "center"), "scale": elements(scale, "scale")}
    if _state is None:
        columns = [column[~np.isnan(column)] for column in matrix.values.T]
        means = np.array([accurate_mean(c) if len(c) else NOT_A_NUMBER for c in columns])
        centres = scale_setting(settings["center"], "center", means, 0)
        squares = [
            np.sum((c - m) ** 2) / max(1, len(c) - 1) for c, m in zip(columns, centres, strict=True)
        ]
        _state = centres, scale_setting(settings["scale"], "scale", np.sqrt(squares), 1)
    cells = (matrix.values - _state[0]) / _state[1]
    if in_formula():
        if np.any(_state[1] == 0):
            raise DataError("scale() cannot divide by a spread of zero: the column is constant.")
        return Matrix(cells, matrix.names), _state  # type: ignore[return-value]
    cells[np.isnan(cells) & ~np.isnan(matrix.values)] = NOT_A_NUMBER
    rows, names = dimnames_of(x) if shape_of(x) else (names_of(x), None)
    result = AnnotatedMatrix(with_dimnames(cells, rows, names))
    result.attributes = {
        f"scaled:{name}": with_names(
            used.copy(), names if isinstance(given, Logical) else names_of(own)
        )
        for (name, given), used, own in zip(settings.items(), _state, (center, scale), strict=True)
        if not isinstance(given, Logical) or flag(given, name)
    }
    return result, _state


def scale_setting(argument: Value | None, name: str, learned: Floats, neutral: float) -> Floats:
    """``scale``'s `center` or `scale`: what was learned if TRUE, nothing if FALSE, or as given."""
    if argument is None or isinstance(argument, Logical):
        return learned if flag(argument, name, True) else np.full(len(learned), float(neutral))
    if len(given := as_vector(argument)) != len(learned):
        raise FormulaError(f"{name} needs one number for each of the {len(learned)} columns.")
    return given
