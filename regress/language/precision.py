"""Columns of single precision, whose 0.2 is a little more than the 0.2 of a formula."""

from typing import Any

import numpy as np

from regress.base.precision import is_short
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


def in_one_precision(left: Value, right: Value) -> tuple[Value, Value]:
    """Two sides of a comparison, with doubles rounded as the other side's numbers were."""
    if isinstance(left, np.ndarray) and isinstance(right, np.ndarray):
        if is_short(left) and right.dtype == float:
            return left, _rounded_like(right, left)
        if is_short(right) and left.dtype == float:
            return _rounded_like(left, right), right
    return left, right


def _rounded_like(doubles: Any, short: Any) -> Any:
    rounded = doubles.astype(short.dtype)
    return np.where(np.isinf(rounded) | (rounded == 0), doubles, rounded)
