"""Columns of single precision, whose 0.2 is a little more than the 0.2 of a formula."""

from typing import Any

import numpy as np

from regress.base.values import Value

COMPARING = frozenset({"==", "!=", "<", ">", "<=", ">=", "%in%"})
# The functions whose result jumps at a typed number, or that write numbers as labels.
SEPARATING = frozenset(
    {
        *("cut", "findInterval", "match", "round", "signif"),
        *("factor", "as.factor", "ordered", "as.ordered", "C", "interaction", "reorder", "addNA"),
        *("as.character", "paste", "paste0"),
    }
)


def _is_short(thing: object) -> bool:
    return isinstance(thing, np.ndarray) and thing.dtype.kind == "f" and thing.itemsize < 8


def in_one_precision(left: Value, right: Value) -> tuple[Value, Value]:
    """Two sides of a comparison, with doubles rounded as the other side's numbers were."""
    if isinstance(left, np.ndarray) and isinstance(right, np.ndarray):
        if _is_short(left) and right.dtype == float:
            return left, _rounded_like(right, left)
        if _is_short(right) and left.dtype == float:
            return _rounded_like(left, right), right
    return left, right


def _rounded_like(doubles: Any, short: Any) -> Any:
    rounded = doubles.astype(short.dtype)
    return np.where(np.isinf(rounded) | (rounded == 0), doubles, rounded)


def as_typed(arguments: list[Any]) -> list[Any]:
    """Arguments of which one is in single precision, with its numbers as the decimals they show.

    The same numbers among the other arguments, as in ``cut(x, quantile(x))``, move with them.
    """
    short = next((each.dtype for each in arguments if _is_short(each)), None)
    if short is None:
        return arguments

    def typed(numbers: Any) -> Any:
        distinct, places = np.unique(numbers, return_inverse=True)
        rounded = distinct.astype(short)
        return np.where(rounded == distinct, rounded.astype(str).astype(float), distinct)[places]

    return [
        typed(each) if isinstance(each, np.ndarray) and each.dtype.kind == "f" else each
        for each in arguments
    ]
