"""How a family reads its response, and what it refuses."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress.base.collation import sort_text
from regress.base.values import Coded, Floats, Matrix, Text, Value, array_of
from regress.design.frame import ModelFrame
from regress.design.text_checks import check_text
from regress.errors import DataError, listing
from regress.fitting.observations import Observations, ResponseReader, numeric_response
from regress.models.generalized.distributions import Binomial
from regress.models.generalized.families import Family
from regress.printing.numbers import format_number


def response_reader(family: Family, response: Value, label: str) -> ResponseReader:
    """The reader of a response like this one, which has just the levels in use."""
    is_binomial = isinstance(family.distribution, Binomial)
    if is_binomial and isinstance(response, Coded):
        return Reader(family, label, _two_levels(response, label))
    if is_binomial and isinstance(response, Matrix) and response.values.shape[1] > 2:
        raise DataError(
            f"a binomial response has two columns, successes and failures, but {label} has "
            f"{response.values.shape[1]}."
        )
    numeric_response(response, label, several=is_binomial)
    return Reader(family, label)


def _two_levels(response: Coded, label: str) -> tuple[str, ...]:
    levels = response.levels
    if isinstance(response, Text):
        check_text(label, levels, len(levels))
        levels = tuple(sort_text(levels))
    if len(levels) == 1:
        raise DataError(
            f"{label} is {levels[0]!r} in every row used, so there is nothing to model."
        )
    if len(levels) > 2:
        raise DataError(
            f"a binomial response has two levels, but {label} has {len(levels)}: "
            f'{listing(levels)}. Name the success, as in I({label} == "{levels[-1]}"), '
            "or use a subset with two of them."
        )
    return levels


@dataclass(frozen=True)
class Reader:
    """Gives the second of two `levels` a 1, and two columns of counts as shares with weights."""

    family: Family
    label: str
    levels: tuple[str, ...] = ()

    def __call__(self, frame: ModelFrame) -> tuple[NDArray[Any], Floats | None]:
        """The response and the weights, on all rows of the frame."""
        given = frame.variables[0]
        if isinstance(given, Coded):
            return given.codes_in(self.levels), frame.weights
        values = array_of(given)
        if values.ndim == 1 or values.shape[1] == 1:
            self._check(frame, values.ravel(), self.family.distribution.limits[1])
            return values.ravel(), frame.weights
        for counts in values.T:
            self._check(frame, counts, np.inf)
        trials = values.sum(axis=1, dtype=float)
        shares = np.divide(values[:, 0], trials, out=np.zeros(len(trials)), where=trials > 0)
        return shares, trials if frame.weights is None else trials * frame.weights

    def _check(self, frame: ModelFrame, values: NDArray[Any], highest: float) -> None:
        distribution, used = self.family.distribution, values[frame.rows.part()]
        lowest, may_reach = distribution.limits[0], distribution.reaches_limits
        is_outside = (used < lowest if may_reach else used <= lowest) | (used > highest)
        if not is_outside.any():
            return
        first = int(is_outside.argmax())
        rule = "must not be negative" if may_reach else "must be positive, not zero or negative"
        advice = ""
        if highest == 1:
            rule = "must lie between 0 and 1"
            advice = " For counts of successes write cbind(successes, failures)."
        raise DataError(
            f"the response of the {self.family.family} family {rule}, but {self.label} is "
            f"{format_number(float(used[first]))} in row {frame.rows.labels[first]}.{advice}"
        )


def trials_of(rows: Observations, stripe: slice) -> Floats | None:
    """The number of trials behind each share: that of ``cbind``, or else the weight."""
    given = array_of(rows.frame.variables[0])
    if given.ndim == 2 and given.shape[1] == 2:
        return np.asarray(given[rows.frame.rows.part(stripe)].sum(axis=1), float)
    return None if rows.weights is None else rows.weights[stripe]
