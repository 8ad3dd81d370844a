"""Contrast matrices: how the levels of a factor become columns."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from regress.base.conversion import as_value, to_python
from regress.base.factors import as_factor
from regress.base.limits import MAX_COLUMNS
from regress.base.registry import Reach, r_function
from regress.base.values import (
    Coded,
    Factor,
    Floats,
    Matrix,
    Value,
    as_numbers,
    length,
    one_count,
    one_string,
    strings_of,
)
from regress.errors import ArgumentError, DataError
from regress.printing.containers import label_text
from regress.printing.layout import column_positions, row_positions
from regress.results.labelled import NamedMatrix
from regress.settings import CONTRAST_NAMES, contrast_name

# R's limit.
_MAX_POLYNOMIAL_LEVELS = 95
_MAX_LEVELS_IN_FORMULA = 1000


@dataclass(frozen=True)
class Choice:
    """A coding, by R's name or as a matrix, cut or filled to `count` columns."""

    coding: str | Matrix
    count: int | None = None


def choice_from(coding: Any) -> Choice:
    """One entry of ``contrasts=``: a name, a ``contr_`` function or a matrix."""
    if isinstance(coding, str) or callable(coding):
        return Choice(contrast_name(coding))
    is_nested = isinstance(coding, list | tuple) and all(np.ndim(row) == 1 for row in coding)
    if is_nested and len(set(map(len, coding))) > 1:
        raise ArgumentError("the rows of a contrast matrix must have one length.")
    given = as_value(np.array(coding, object) if is_nested else coding, "contrasts")
    # R takes a matrix as it is, and completes a vector with further contrasts.
    return Choice(_as_columns(given), given.values.shape[1] if isinstance(given, Matrix) else None)


def _as_columns(value: Value) -> Matrix:
    matrix = value if isinstance(value, Matrix) else Matrix(as_numbers(value)[:, None])
    return replace(matrix, values=matrix.values.copy())


def contrast_matrix(choice: Choice, levels: tuple[str, ...], variable: str) -> Matrix:
    """The coding of these levels: one row for each."""
    if isinstance(choice.coding, str):
        matrix = _named(choice.coding, levels)
    else:
        matrix = choice.coding
        _check_matrix(matrix.values, len(levels), variable)
    given = matrix.values.shape[1]
    count = min(choice.count or len(levels) - 1, max(given, len(levels) - 1))
    if given >= count:
        return Matrix(matrix.values[:, :count], matrix.names and matrix.names[:count])
    # R fills the rest with columns orthogonal to the constant and to those given.
    basis = np.linalg.qr(np.column_stack([np.ones(len(levels)), matrix.values]), "complete")[0]
    names = matrix.names and matrix.names + ("",) * (count - given)
    return Matrix(np.column_stack([matrix.values, basis[:, given + 1 : count + 1]]), names)


def _check_matrix(matrix: Floats, count: int, variable: str) -> None:
    if len(matrix) != count:
        raise DataError(
            f"the contrast matrix for {variable} has {len(matrix)} rows, "
            f"but {count} levels are in use."
        )
    if not matrix.size or not np.isfinite(matrix).all():
        raise DataError(f"the contrast matrix for {variable} is empty or has missing values.")


def _named(name: str, levels: tuple[str, ...], base: int = 1) -> Matrix:
    if name in ("contr.treatment", "contr.SAS"):
        # The default coding needs no library, and formulaic takes long to import.
        left_out = base - 1 if name == "contr.treatment" else len(levels) - 1
        columns = np.delete(np.eye(len(levels)), left_out, axis=1)
        return Matrix(columns, levels[:left_out] + levels[left_out + 1 :])
    if name == "contr.poly":
        return _polynomial(np.arange(1.0, len(levels) + 1))

    from formulaic.transforms.contrasts import HelmertContrasts, SumContrasts

    coding = SumContrasts() if name == "contr.sum" else HelmertContrasts()
    return Matrix(coding.get_coding_matrix(list(range(len(levels)))).to_numpy(float))


def _polynomial(scores: Floats) -> Matrix:
    """Each degree is the last times the scores, less its part along all the lower degrees."""
    if len(scores) > _MAX_POLYNOMIAL_LEVELS:
        raise DataError(
            f"polynomial contrasts work for at most {_MAX_POLYNOMIAL_LEVELS} levels, not "
            f"{len(scores)}; make the factor unordered."
        )
    centred = (scores - scores.mean()) / np.ptp(scores)
    basis = np.full((len(scores), len(scores)), len(scores) ** -0.5)
    for degree in range(1, len(scores)):
        lower, column = basis[:, :degree], centred * basis[:, degree - 1]
        # The three-term recurrence alone drifts from about 20 levels; twice is enough here.
        for _ in range(2):
            column = column - lower @ (column @ lower)
        basis[:, degree] = column / np.linalg.norm(column)
    # A zero, as in the middle of an odd degree, must not print as rounding noise.
    if np.array_equal(centred, -centred[::-1]):
        basis = (basis + basis[::-1] * (-1) ** np.arange(len(scores))) / 2
    names = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, len(scores)))]
    return Matrix(basis[:, 1:], tuple(names[: len(scores) - 1]))


def _levels_from(n: int | Iterable[object]) -> tuple[str, ...]:
    if isinstance(n, Real) and 2 <= float(n) <= MAX_COLUMNS:
        return tuple(str(i + 1) for i in range(int(float(n))))
    if isinstance(n, Iterable) and 2 <= len(levels := tuple(map(label_text, n))) <= MAX_COLUMNS:
        return levels
    raise ArgumentError(f"n must be a number of levels from 2 to {MAX_COLUMNS:,}, or the levels.")


def _labelled(matrix: Matrix, rows: Iterable[str]) -> NamedMatrix:
    columns = matrix.names or column_positions(matrix.values.shape[1])
    return NamedMatrix(matrix.values, list(rows), list(columns))


def contr_treatment(n: int | Iterable[object], base: int = 1) -> NamedMatrix:
    """Compare each level with a baseline (R's ``contr.treatment``).

    Parameters
    ----------
    n : int or sequence
        The number of levels, or the levels.
    base : int
        The baseline's position, from 1.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> contr_treatment(3)
      2 3
    1 0 0
    2 1 0
    3 0 1
    """
    levels = _levels_from(n)
    if base not in range(1, len(levels) + 1):
        raise ArgumentError(f"base must be a position from 1 to {len(levels)}, not {base!r}.")
    return _labelled(_named("contr.treatment", levels, int(base)), levels)


def contr_SAS(n: int | Iterable[object]) -> NamedMatrix:
    """Compare each level with the last (R's ``contr.SAS``).

    Parameters
    ----------
    n : int or sequence
        The number of levels, or the levels.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> contr_SAS(["a", "b"])
      a
    a 1
    b 0
    """
    return _labelled(_named("contr.SAS", levels := _levels_from(n)), levels)


def contr_sum(n: int | Iterable[object]) -> NamedMatrix:
    """Effects that sum to zero (R's ``contr.sum``).

    Parameters
    ----------
    n : int or sequence
        The number of levels, or the levels.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> contr_sum(3)
      [,1] [,2]
    1    1    0
    2    0    1
    3   -1   -1
    """
    return _labelled(_named("contr.sum", levels := _levels_from(n)), levels)


def contr_helmert(n: int | Iterable[object]) -> NamedMatrix:
    """Compare each level with the mean of those before it (R's ``contr.helmert``).

    Parameters
    ----------
    n : int or sequence
        The number of levels, or the levels.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> contr_helmert(3)
      [,1] [,2]
    1   -1   -1
    2    1   -1
    3    0    2
    """
    return _labelled(_named("contr.helmert", levels := _levels_from(n)), levels)


def contr_poly(n: int | Iterable[object], scores: Iterable[float] | None = None) -> NamedMatrix:
    """Linear, quadratic and higher trends over ordered levels (R's ``contr.poly``).

    Parameters
    ----------
    n : int or sequence
        The number of levels, or the levels.
    scores : sequence of float, optional
        Where the levels lie; equally spaced by default.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> contr_poly(2)
                 .L
    [1,] -0.7071068
    [2,]  0.7071068
    """
    count = len(_levels_from(n))
    places = np.arange(1.0, count + 1) if scores is None else as_numbers(as_value(scores, "scores"))
    if places.shape != (count,) or len(set(places)) != count or not np.isfinite(places).all():
        raise ArgumentError(f"scores must be {count} different numbers.")
    return _labelled(_polynomial(places), row_positions(count))


def _count_or_levels(n: Value) -> Any:
    count = one_count(n, "n") if length(n) == 1 else length(n)
    if count > _MAX_LEVELS_IN_FORMULA:
        raise ArgumentError(
            f"a contrast matrix in a formula has at most {_MAX_LEVELS_IN_FORMULA:,} rows."
        )
    return count if length(n) == 1 else strings_of(n)


@r_function("contr.treatment", reach=Reach.COLUMN)
def _treatment(n: Value, base: Value | None = None) -> Any:
    return contr_treatment(_count_or_levels(n), 1 if base is None else one_count(base, "base"))


@r_function("contr.poly", reach=Reach.COLUMN)
def _poly(n: Value, scores: Value | None = None) -> Any:
    return contr_poly(_count_or_levels(n), None if scores is None else to_python(scores))


r_function("contr.sum", reach=Reach.COLUMN)(lambda n: contr_sum(_count_or_levels(n)))
r_function("contr.helmert", reach=Reach.COLUMN)(lambda n: contr_helmert(_count_or_levels(n)))
r_function("contr.SAS", reach=Reach.COLUMN)(lambda n: contr_SAS(_count_or_levels(n)))

_SHORT_NAMES = [name.removeprefix("contr.") for name in CONTRAST_NAMES]
_PYTHON_NAMES = [name.replace(".", "_") for name in CONTRAST_NAMES]


@r_function("C", reach=Reach.LEARNED, words={"contr": _SHORT_NAMES + _PYTHON_NAMES})
def _with_contrasts(
    object: Value,
    contr: Value | None = None,
    how_many: Value | None = None,
    *,
    base: Value | None = None,
    _state: tuple[str, ...] | None = None,
) -> tuple[Factor, tuple[str, ...]]:
    factor, levels = as_factor(object, _state=_state)
    coding: str | Matrix = "contr.poly" if factor.ordered else "contr.treatment"
    if isinstance(contr, Coded):
        name = one_string(contr, "contr")
        coding = contrast_name(f"contr.{name}" if name in _SHORT_NAMES else name)
    elif contr is not None:
        coding = _as_columns(contr)
    if base is not None:
        if coding != "contr.treatment":
            raise ArgumentError("base goes with treatment contrasts only.")
        coding = _as_columns(as_value(contr_treatment(levels, one_count(base, "base"))))
    count = None if how_many is None else one_count(how_many, "how.many", 1)
    return replace(factor, contrasts=Choice(coding, count)), levels
