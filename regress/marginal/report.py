"""The choices that shape a summary: intervals or tests, level, adjustment, groups and scale."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level
from regress.base.conversion import as_value
from regress.base.values import Logical, Positions
from regress.errors import ArgumentError, choose, did_you_mean
from regress.marginal.adjustments import adjustment_name
from regress.marginal.specs import as_names

_SIDES = {
    **dict.fromkeys(("-1", "-", "<", "left"), -1),
    **dict.fromkeys(("1", "+", ">", "right"), 1),
    **dict.fromkeys(("0", "2", "!=", "=", "two-sided", "both"), 0),
}
_TYPES = ("link", "lp", "linear.predictor", "response", "mu", "unlink")


@dataclass(frozen=True)
class Report:
    """The arguments of R's ``summary.emmGrid``. `infer` asks for intervals, and for tests."""

    infer: tuple[bool, bool] = (True, False)
    level: float = 0.95
    adjust: str = "none"
    by: tuple[str, ...] = ()
    type: str = "link"
    null: tuple[float, ...] = (0.0,)
    side: int = 0

    def updated(self, options: dict[str, Any]) -> "Report":
        """The report with the user's `options`. None keeps a setting, but clears `by`."""
        for name in options:
            if name not in READERS:
                raise ArgumentError(
                    f"marginal means take no argument {name!r}." + did_you_mean(name, READERS)
                )
        changes: dict[str, Any] = {
            name: READERS[name](value)
            for name, value in options.items()
            if value is not None or name == "by"
        }
        return replace(self, **changes)


def _infer(given: Any) -> tuple[bool, bool]:
    value = as_value(given, "infer")
    if not isinstance(value, Logical) or len(value.values) not in (1, 2):
        raise ArgumentError("infer takes True, False, or a pair of them: [intervals, tests].")
    return bool(value.values[0]), bool(value.values[-1])


def _null(given: Any) -> tuple[float, ...]:
    value = as_value(given, "null")
    if not isinstance(value, np.ndarray) or not np.isfinite(value).all():
        raise ArgumentError(f"null must be a number or a list of numbers, not {given!r}.")
    return tuple(value.astype(float))


READERS: dict[str, Any] = {
    "infer": _infer,
    "level": partial(checked_level, "level"),
    "adjust": adjustment_name,
    "by": lambda given: tuple(as_names(given, "by")),
    "type": lambda given: "link" if choose("type", given, _TYPES) in _TYPES[:3] else "response",
    "null": _null,
    "side": lambda given: _SIDES[choose("side", str(given), list(_SIDES))],
}


def groups_of(labels: pd.DataFrame, by: tuple[str, ...], sort: bool = True) -> list[Positions]:
    """The rows of each combination of the `by` variables; the first varies fastest.

    Unless `sort`, each variable's values keep the order in which they first appear.
    """
    if not by:
        return [np.arange(len(labels))]
    if not sort:
        labels = pd.DataFrame({name: labels[name].factorize()[0] for name in by})
    numbers = labels.groupby(list(reversed(by)), observed=True).ngroup().to_numpy()
    return np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))[:-1])
