"""One function for two callers: formulas take its R value, and Python gets pandas or numpy."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, get_args

import numpy as np
import pandas as pd

from regress.base.elements import in_pandas
from regress.base.labels import as_result
from regress.base.registry import Reach, r_function
from regress.base.values import Factor, Logical, Matrix, Text, Value
from regress.errors import ArgumentError, FormulaError
from regress.results.labelled import NamedMatrix

Parameters = ParamSpec("Parameters")
_IN_PYTHON: dict[object, object] = {
    Factor: pd.Categorical,
    Text: np.ndarray | str,
    Logical: np.ndarray | bool,
    Matrix: NamedMatrix,
    Value: Any,
}


def shared(
    *names: str, reach: Reach, **details: Any
) -> Callable[[Callable[Parameters, Any]], Callable[Parameters, Any]]:
    """Enter a function in the table as `r_function` does, and return it as Python calls it.

    Its data are read with `elements` or `as_value`, which take either caller's. It may return
    an R value or a Python one. Single values give a single value, if it works row by row.
    """

    def share(implementation: Callable[Parameters, Any]) -> Callable[Parameters, Any]:
        return for_python(r_function(*names, reach=reach, **details)(implementation), reach)

    return share


def for_python(
    implementation: Callable[Parameters, Any], reach: Reach = Reach.COLUMN
) -> Callable[Parameters, Any]:
    """`implementation` as Python calls it. Used alone, it marks one that formulas do not need."""

    @wraps(implementation)
    def function(*args: Any, **kwargs: Any) -> Any:
        given = {name: in_pandas(each) for name, each in kwargs.items()}
        try:
            with np.errstate(all="ignore"):
                result = implementation(*map(in_pandas, args), **given)
                result = result[0] if reach is Reach.LEARNED else result
                return _delivered(result, reach, (*args, *kwargs.values()))
        except FormulaError as error:
            raise ArgumentError(*error.args) from None

    function.__signature__ = _python_signature(implementation, reach)  # type: ignore[attr-defined]
    return function


def _delivered(value: Any, reach: Reach, arguments: tuple[Any, ...]) -> Any:
    result = as_result(value)
    if not isinstance(result, np.ndarray | pd.arrays.BooleanArray | pd.arrays.DatetimeArray):
        return result
    if reach in (Reach.ROW, Reach.FIRST):
        is_single = all(map(pd.api.types.is_scalar, arguments[: None if reach is Reach.ROW else 1]))
    else:
        is_single = reach is Reach.SUMMARY and result is not value
    if is_single and result.shape == (1,):
        single = pd.Timestamp(result[0]) if result.dtype.kind == "M" else result.tolist()[0]
        return pd.NA if single is None else single
    # Writing to a result must not change the caller's data.
    is_borrowed = (
        any(result is each for each in arguments) or getattr(result, "base", 0) is not None
    )
    return result.copy() if is_borrowed else result


def _python_signature(implementation: Callable[..., Any], reach: Reach) -> inspect.Signature:
    own = inspect.signature(implementation)
    result = get_args(own.return_annotation)[0] if reach is Reach.LEARNED else own.return_annotation
    return own.replace(
        parameters=[each for name, each in own.parameters.items() if name != "_state"],
        return_annotation=_IN_PYTHON.get(result, result),
    )
