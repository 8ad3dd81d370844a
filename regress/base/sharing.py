"""One function for two callers: formulas take its R value, and Python gets pandas or numpy."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, get_args

import numpy as np
import pandas as pd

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

    Its data are read with `as_value`, which takes either caller's. It may return an R value or
    a Python one. Single values give a single value, if it works row by row.
    """

    def share(implementation: Callable[Parameters, Any]) -> Callable[Parameters, Any]:
        r_function(*names, reach=reach, **details)(implementation)

        @wraps(implementation)
        def for_python(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Any:
            try:
                with np.errstate(all="ignore"):
                    result = implementation(*args, **kwargs)
            except FormulaError as error:
                raise ArgumentError(*error.args) from None
            result = as_result(result[0] if reach is Reach.LEARNED else result)
            is_single = isinstance(result, np.ndarray) and result.shape == (1,)
            if is_single and reach in (Reach.ROW, Reach.FIRST):
                data = (*args, *kwargs.values())[: None if reach is Reach.ROW else 1]
                return result.tolist()[0] if all(map(pd.api.types.is_scalar, data)) else result
            return result

        for_python.__signature__ = _python_signature(implementation, reach)  # type: ignore[attr-defined]
        return for_python

    return share


def _python_signature(implementation: Callable[..., Any], reach: Reach) -> inspect.Signature:
    own = inspect.signature(implementation)
    result = get_args(own.return_annotation)[0] if reach is Reach.LEARNED else own.return_annotation
    return own.replace(
        parameters=[each for name, each in own.parameters.items() if name != "_state"],
        return_annotation=_IN_PYTHON.get(result, result),
    )
