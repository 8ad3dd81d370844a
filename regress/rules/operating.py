"""R's operators on any Python values: by position, recycled, in doubles, and with NA."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.base.elements import is_frame
from regress.base.operators import apply_binary, apply_unary, recycle
from regress.base.values import as_vector, is_missing
from regress.errors import DataError
from regress.inference.loglik_aic import LogLikelihood
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.arrays import NamedArray
from regress.rules.cells import Cells


def binary(symbol: str, left: Any, right: Any) -> Any:
    """The result has the shape and labels of a matrix among the two, or else the first names."""
    operands = Cells.of(left), Cells.of(right)
    shapes = {each.shape for each in operands if each.ndim > 1 and each.size != 1}
    value = apply_binary(symbol, operands[0].value, operands[1].value)
    if isinstance(value, np.ndarray) and np.isnan(value).any():
        was_missing = np.logical_or(*recycle(*(is_missing(each.value) for each in operands)))
        value = np.where(np.isnan(value) & ~was_missing, NOT_A_NUMBER, value)
    plain = Cells.vector(value)
    if len(shapes) > 1 or any(np.prod(shape or 1) != plain.size for shape in shapes):
        sizes = (" x ".join(map(str, each.shape or (1,))) for each in operands)
        raise DataError(f"sizes {' and '.join(sizes)} do not fit.")
    fitting = [each for each in operands if each.size == plain.size] or [plain]
    model = max(fitting, key=lambda each: (each.ndim, any(each.layout.dimnames)))
    result = replace(model, value=value).result()
    frame = next((each for each in (left, right) if is_frame(each)), None)
    if frame is not None and isinstance(value, np.ndarray):
        return pd.DataFrame(np.asarray(result), frame.index, frame.columns)
    return classed_like(result, left, right)


def classed_like(result: Any, *operands: Any) -> Any:
    """A number computed from a log-likelihood still prints as one in R."""
    source = next((each for each in operands if isinstance(each, LogLikelihood)), None)
    if source is None or not isinstance(result, float):
        return result
    return LogLikelihood(result, source.df, source.nobs)


def unary(symbol: str, x: Any) -> Any:
    """``-x`` or ``!x``."""
    cells = Cells.of(x)
    return (
        binary("*", x, -1)
        if is_frame(x) or (symbol == "-" and isinstance(x, LogLikelihood))
        else replace(cells, value=apply_unary(symbol, cells.value)).result()
    )


def member_of(x: Any, table: Any) -> Any:
    """``x %in% table``, which keeps no names."""
    cells = Cells.of(x)
    found = Cells.vector(apply_binary("%in%", cells.value, Cells.of(table).value))
    return (replace(found, shape=None) if cells.shape is None else found).result()


def product(left: Any, right: Any) -> Any:
    """``left %*% right``, always a matrix. A vector stands whichever way fits."""
    first, second = Cells.of(left), Cells.of(right)
    options = ((a, b) for a in _as_matrices(first, (1, -1)) for b in _as_matrices(second, (-1, 1)))
    fitting = next(((a, b) for a, b in options if a.shape[1] == len(b)), None)
    if fitting is None:
        raise DataError(f"non-conformable arguments: sizes {first.shape} and {second.shape}.")
    rows = first.layout.dimnames[0] if first.ndim == 2 else None
    columns = second.layout.dimnames[1] if second.ndim == 2 else None
    return NamedArray(fitting[0] @ fitting[1], (rows, columns)).result()


def _as_matrices(cells: Cells, preferred: tuple[int, int]) -> list[Any]:
    shapes = [cells.shape] if cells.ndim == 2 else [preferred, preferred[::-1]]
    return [as_vector(cells.value).reshape(shape or 1, order="F") for shape in shapes]
