"""``calculate`` and ``observe``: a statistic of the data, or of each replicate."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory, flag, numbers, one_number
from regress.base.values import Floats, Value
from regress.errors import ArgumentError, listing, warn
from regress.resampling.infer.catalogue import (
    BINARY,
    SEVERAL,
    Pair,
    pair_of,
    statistic_name,
    suited_statistic,
)
from regress.resampling.infer.hypotheses import hypothesize
from regress.resampling.infer.specification import level_name, specify
from regress.resampling.infer.steps import Null, Replicates, Specification, specification_of
from regress.resampling.infer.theory import degrees_of_freedom
from regress.resampling.infer.variables import Variables

Statistic = str | Callable[..., Any]

_OPTIONS: dict[str, Callable[[str, object], object]] = {
    "trim": one_number,
    "mu": one_number,
    "var_equal": flag,
    "correct": flag,
}
_PARAMETER_TESTED = {"mean": "mu", "t": "mu", "median": "med", "sd": "sigma"}


def calculate(
    x: Any, stat: Statistic | None = None, order: Sequence[Any] | None = None, **options: Any
) -> pd.DataFrame:
    """Compute a statistic, for each replicate if there are any (infer's ``calculate``).

    Parameters
    ----------
    x : Specification or Replicates
        The result of `specify`, `hypothesize` or `generate`.
    stat : str or callable
        "mean", "median", "sum", "sd", "prop", "count", "diff in means", "diff in medians",
        "diff in props", "ratio of means", "ratio of props", "odds ratio", "slope",
        "correlation", "t", "z", "F" or "Chisq". Or a function from one replicate's frame to a
        number; it also gets `order` if it has a parameter of that name.
    order : pair of levels, optional
        The levels of the explanatory variable: first minus second, or first over second.
    **options
        ``trim`` for "mean", ``mu`` and ``var_equal`` for "t", ``correct`` for "Chisq", or the
        further arguments of a function.

    Returns
    -------
    DataFrame
        The column ``stat``, after ``replicate`` for a named statistic of replicates.

    Examples
    --------
    >>> specify(data("ToothGrowth"), "len ~ supp").calculate("diff in means", order=["OJ", "VC"])
       stat
    1   3.7
    """
    specification = specification_of(x, "calculate", after_generate=True)
    if stat is None and options:
        raise ArgumentError(f"calculate() needs stat=, and was given {listing(options)}.")
    if callable(stat):
        return _table(_apply(stat, x, order, options), is_numbered=False)
    name, pair = statistic_name(stat), pair_of(specification, "calculate")
    measure = _measure(name, pair, specification, order, options)
    if isinstance(x, Replicates):
        variables = Variables(specification, x.pool)
        parts = [measure(*part) for batch in x.draws.batches() for part in variables.of(batch)]
    else:
        parts = [measure(1, pair.values)]
    table = _table(np.concatenate(parts), isinstance(x, Replicates))
    table.attrs["stat"] = name
    if specification.null and specification.null.parameter == "sigma":
        table.attrs["ignores_null"] = True
    table.attrs["has_null"] = specification.null is not None
    if name in ("t", "z", "F", "Chisq"):
        table.attrs["df"] = degrees_of_freedom(name, pair, bool(options.get("var_equal")))
    return table


def observe(
    x: Any,
    formula: Any = None,
    response: str | None = None,
    explanatory: str | None = None,
    success: object = None,
    null: str | None = None,
    p: float | Mapping[Any, float] | None = None,
    mu: float | None = None,
    med: float | None = None,
    sigma: float | None = None,
    stat: Statistic | None = None,
    order: Sequence[Any] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Compute an observed statistic in one step (infer's ``observe``).

    Parameters
    ----------
    x, formula, response, explanatory, success
        As for `specify`.
    null, p, mu, med, sigma
        As for `hypothesize`, which is called if any is given.
    stat, order, **options
        As for `calculate`.

    Returns
    -------
    DataFrame
        The column ``stat``.

    Examples
    --------
    >>> observe(data("cars"), response="dist", stat="mean")
        stat
    1  42.98
    """
    check_in_memory("observe", x)
    specification = specify(x, formula, response, explanatory, success)
    if any(each is not None for each in (null, p, mu, med, sigma)):
        specification = hypothesize(specification, null or "point", p, mu, med, sigma)
    return calculate(specification, stat, order, **options)


def _table(values: Floats, is_numbered: bool) -> pd.DataFrame:
    index = pd.RangeIndex(1, len(values) + 1)
    columns = {"replicate": np.array(index)} if is_numbered else {}
    return pd.DataFrame({**columns, "stat": values}, index)


def _apply(
    function: Callable[..., Any], x: Specification | Replicates, order: Any, options: dict[str, Any]
) -> Floats:
    """The user's own statistic."""
    # Some built-in functions have no signature to look at.
    takes_order = inspect.isfunction(function) and "order" in inspect.signature(function).parameters
    if takes_order or order is not None:
        options = {**options, "order": order}
    values = []
    for frame in x.frames() if isinstance(x, Replicates) else [x.to_frame()]:
        value = numbers("The value of the function given as stat", function(frame, **options))
        if len(value) != 1:
            raise ArgumentError(
                f"The function given as stat must return one number, not {len(value)}."
            )
        values.append(value[0])
    return np.array(values)


def _measure(
    name: str, pair: Pair, specification: Specification, order: Any, options: dict[str, Any]
) -> Callable[[int, dict[int, Value]], Floats]:
    """The statistic, as a function of a number of replicates and their variables."""
    function = suited_statistic(name, pair)
    arguments = _checked_options(name, function, options)
    if pair.x is None:
        arguments |= _null_value(name, pair, specification, arguments)
    first = _first_level(name, pair, order)
    success = None if name == "Chisq" else specification.success
    if pair.y.kind == BINARY and name != "Chisq" and success is None:
        raise ArgumentError(f'stat="{name}" needs success= in specify().')

    def measure(count: int, values: dict[int, Value]) -> Floats:
        arrays = [pair.y.array(values[0], count, success)]
        if pair.x:
            arrays.append(pair.x.array(values[pair.x.number], count, first))
        # A replicate that lacks a group, or has no spread, has no value.
        with np.errstate(all="ignore"):
            return function(*arrays, **arguments)

    return measure


def _checked_options(
    name: str, function: Callable[..., Floats], options: dict[str, Any]
) -> dict[str, Any]:
    known = [each for each in inspect.signature(function).parameters if each in _OPTIONS]
    # specify() has already removed what na_rm would.
    given = {option: value for option, value in options.items() if option != "na_rm"}
    if unknown := [option for option in given if option not in known]:
        takes = f"only {listing(known)}" if known else "no options"
        raise ArgumentError(f'stat="{name}" takes {takes} here, not {listing(unknown)}.')
    return {option: _OPTIONS[option](option, value) for option, value in given.items()}


def _null_value(
    name: str, pair: Pair, specification: Specification, arguments: dict[str, Any]
) -> dict[str, Any]:
    """What a statistic of one variable needs from the null hypothesis."""
    null = specification.null
    if null:
        _check_null(name, null, "mu" in arguments)
    if name not in ("t", "z", "Chisq") or "mu" in arguments:
        return {}
    levels = pair.y.levels or ()
    if null is None:
        assumed = {"t": "mu=0", "z": "p=0.5", "Chisq": "equal probabilities"}[name]
        warn(
            f'stat="{name}" needs a null hypothesis, and assumes {assumed}. '
            'Add hypothesize(null="point", ...) to choose it.'
        )
    if name == "t":
        return {"mu": null.value if null else 0.0}
    if name == "z":
        return {"p": null.value[specification.success] if null else 0.5}
    return {"p": np.array([null.value[each] if null else 1 / len(levels) for each in levels])}


def _check_null(name: str, null: Null, has_mu: bool) -> None:
    tested = _PARAMETER_TESTED.get(name, null.parameter)
    if (null.kind == "point" and tested != null.parameter) or (name == "t" and not null.parameter):
        raise ArgumentError(
            f'stat="{name}" goes with hypothesize(null="point", {tested}=...), but the null is '
            f"about {null.parameter or null.kind}. Change hypothesize(), or stat in calculate()."
        )
    if has_mu:
        raise ArgumentError("mu is in hypothesize() already; leave it out of calculate().")


def _first_level(name: str, pair: Pair, order: Any) -> str | None:
    """The level that comes first in a difference or a ratio."""
    if pair.x is None or pair.x.kind != BINARY or pair.y.kind == SEVERAL:
        if order is not None:
            warn(f'stat="{name}" is not a difference or a ratio here; leave order out.')
        return None
    levels = list(pair.x.levels or ())
    if order is None:
        warn(
            f"The levels of {pair.x.label} are compared in the order {levels[0]!r}, then "
            f"{levels[1]!r}. Give order={levels} to calculate() to say so."
        )
        order = levels
    given = [level_name(level) for level in order] if pd.api.types.is_list_like(order) else []
    if sorted(given) != sorted(levels):
        raise ArgumentError(
            f"order must list the two levels of {pair.x.label}, as {levels} or {levels[::-1]}, "
            f"not {order!r}."
        )
    return None if name == "Chisq" else given[0]
