"""The best subsets of the columns of a model matrix, as the leaps package finds them."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from string import ascii_lowercase
from typing import Any, ParamSpec

import numpy as np

from regress.arguments import checked_count
from regress.base.conversion import as_value
from regress.base.values import Matrix
from regress.design.formulas import as_formula
from regress.design.spec import INTERCEPT
from regress.design.table import as_frame
from regress.dispatch import checked_model
from regress.errors import ArgumentError, DataError, choose, did_you_mean, listing, warn
from regress.fitting.call import BY_ROW, r_name
from regress.fitting.written_call import WrittenArgument, WrittenCall
from regress.language.parser import parse
from regress.language.scope import ArgumentText
from regress.models.linear.lm import LinearModel
from regress.models.linear.search import Candidate
from regress.models.linear.sums import Problem
from regress.models.subsets.branch_and_bound import REALLY_BIG_WORK_LIMIT, WORK_LIMIT, exhaustive
from regress.models.subsets.paths import (
    Leaders,
    backward,
    forward,
    independent_columns,
    offer_leading,
    replacing,
)
from regress.models.subsets.results import Subsets
from regress.numerics.triangle import Floats, column_norms

METHODS = ("exhaustive", "backward", "forward", "seqrep")
# leaps' limit on an exhaustive search without really.big, and ours with it.
MAX_VARIABLES = 50
MAX_REALLY_BIG_VARIABLES = 250
MAX_NBEST = 1000

Parameters = ParamSpec("Parameters")


def _recording_call(function: Callable[Parameters, Subsets]) -> Callable[Parameters, Subsets]:
    """The Call line shows which arguments were named, and in what order."""
    parameters = list(inspect.signature(function).parameters)

    @wraps(function)
    def recording(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Subsets:
        subsets = function(*args, **kwargs)
        given = dict(zip(parameters, args, strict=False)) | kwargs
        if is_matrix(given["x"]):
            return subsets
        arguments = {
            name: _written(recording, name, value, r_name(name) if name in kwargs else None)
            for name, value in given.items()
        }
        return replace(subsets, call=WrittenCall("regsubsets_formula", arguments))

    return recording


def _written(
    function: Callable[..., Any], name: str, value: Any, label: str | None
) -> WrittenArgument:
    if name == "x":
        return WrittenArgument(label, ArgumentText.of(as_formula(value).node))
    if name in BY_ROW and isinstance(value, str):
        return WrittenArgument(label, ArgumentText.of(parse(value)))
    return WrittenArgument.of(function, name, value, label)


@_recording_call
def regsubsets(
    x: Any,
    data: Any = None,
    weights: Any = None,
    nbest: int = 1,
    nvmax: int | None = 8,
    force_in: Any = None,
    force_out: Any = None,
    intercept: bool = True,
    method: str = "exhaustive",
    really_big: bool = False,
    nested: bool | None = None,
    *,
    y: Any = None,
    subset: Any = None,
) -> Subsets:
    """The subsets of each size with the least residual sum of squares (leaps' ``regsubsets``).

    Each column of the model matrix is a variable of its own, so a factor's dummies may part.

    Parameters
    ----------
    x : formula, or matrix or data frame of numbers
        The largest model, or its predictors.
    data, y : data frame; array-like
        The data for a formula, or the response for a matrix. Either may come second.
    weights, subset : str or array-like, optional
        As in `lm`.
    nbest : int
        How many subsets of each size to keep.
    nvmax : int or None
        The largest size; None for all.
    force_in, force_out : list, optional
        Columns for every subset or for none: names, positions from 1, or a boolean mask.
    intercept : bool
    method : {"exhaustive", "backward", "forward", "seqrep"}
        The last swaps one variable at a time for another, for as long as that helps.
    really_big : bool
        Allows an exhaustive search of over 50 variables, or one that takes over a minute.
    nested : bool, optional
        Whether a forward or backward search keeps to its path, as it does if `nbest` is 1.
        Otherwise the first column, the first two and so on are candidates too.

    Returns
    -------
    Subsets
        For `summary`, `coef`, `predict`, `plot` and `tidy`. The summary has the parts `which`,
        `rsq`, `rss`, `adjr2`, `cp`, `bic` and `outmat`.

    Examples
    --------
    >>> subsets = regsubsets("Fertility ~ .", data("swiss"))
    >>> show(summary(subsets)["bic"])
    [1] -19.60287 -28.61139 -35.65643 -37.23388 -34.55301
    >>> coef(subsets, 2)
    (Intercept)   Education    Catholic
     74.2336892  -0.7883293   0.1109210
    """
    method, nbest = choose("method", method, METHODS), checked_count("nbest", nbest, 1)
    if nbest > MAX_NBEST:
        raise ArgumentError(f"nbest is {nbest:,}, and the limit is {MAX_NBEST:,}.")
    model, names = _full_model(x, data, y, weights=weights, subset=subset)
    start = int(model.terms.intercept)
    intercept = bool(intercept and start)
    forced = _chosen("force_in", force_in, names)
    barred = _chosen("force_out", force_out, names)
    if both := [names[j] for j in forced if j in barred]:
        raise ArgumentError(f"{listing(both)} cannot be in both force_in and force_out.")
    free = [j for j in range(len(names)) if j not in forced and j not in barred]
    if method == "exhaustive":
        _check_size(len(free), really_big)

    order = [*forced, *free, *barred]
    xnames = [INTERCEPT] * intercept + [names[j] for j in order]
    columns = [0] * intercept + [start + j for j in order]
    problem = Candidate.of(model).problem.part(columns)
    first = intercept + len(forced)
    dependent = _dependent_columns(problem, xnames, first)
    largest = len(names) - len(dependent)
    largest = largest if nvmax is None else min(largest, checked_count("nvmax", nvmax, 1))
    searched = problem.part(range(first + len(free)))
    room = min(largest - len(forced), searched.solve().rank - first)
    if room < 1:
        raise ArgumentError(
            f"there is nothing to choose: {len(forced)} variables are forced in, {len(free)} are "
            f"free, and a subset can have at most {largest}. Add variables or raise nvmax."
        )
    leaders, triangle = Leaders(room, nbest), _free_triangle(searched, first)
    if nested and method in ("exhaustive", "seqrep"):
        raise ArgumentError('nested=True goes with method="forward" or "backward".')
    if method == "exhaustive":
        exhaustive(triangle, leaders, REALLY_BIG_WORK_LIMIT if really_big else WORK_LIMIT)
    elif method == "seqrep":
        replacing(triangle, leaders)
    else:
        is_nested = nbest == 1 if nested is None else nested
        _follow_path(triangle, leaders, method, is_nested, len(forced))
    subsets = [
        [*range(first), *sorted(first + int(j) for j in subset)]
        for ranking in leaders.by_size
        for _, subset in ranking
    ]
    return Subsets(
        *(xnames, intercept, [names[j] for j in forced], [names[j] for j in barred], nbest, method),
        *(model.source.row_count, largest, dependent, problem, subsets),
        *(model.without_rows(), columns, is_matrix(x)),
    )


def is_matrix(x: Any) -> bool:
    """Whether `x` is the predictors, and not a formula."""
    return isinstance(x, np.ndarray | list | dict) or hasattr(x, "columns")


def _full_model(x: Any, data: Any, y: Any, **by_row: Any) -> tuple[LinearModel, list[str]]:
    """The fit on every column, and the names of those other than the intercept."""
    if isinstance(x, LinearModel):
        raise ArgumentError("regsubsets() takes no model: write regsubsets(formula(model), data).")
    if not is_matrix(x):
        if y is not None:
            raise ArgumentError("y goes with a matrix of predictors; a formula has its response.")
        model = LinearModel.on_behalf_of(regsubsets, x, data=data, **by_row)
        names = list(model.design.names[model.terms.intercept :])
        return checked_model(model, "regsubsets", LinearModel), names
    if (data is None) == (y is None) or isinstance(data, str):
        raise ArgumentError('write regsubsets("y ~ .", data), or regsubsets(matrix, response).')
    matrix = as_value(x if isinstance(x, np.ndarray | list) else as_frame(x, "x"), "x")
    if not isinstance(matrix, Matrix):
        raise DataError("x must be a matrix or data frame of numbers, with a column a variable.")
    response = data if y is None else y
    model = LinearModel.on_behalf_of(
        regsubsets, "y ~ x", data={"x": matrix.values, "y": response}, **by_row
    )
    width = matrix.values.shape[1]
    unnamed = ascii_lowercase[:width] if width <= 26 else [f"X{j + 1}" for j in range(width)]
    return checked_model(model, "regsubsets", LinearModel), list(matrix.names or unnamed)


def _chosen(argument: str, given: Any, names: Sequence[str]) -> list[int]:
    """The columns that `given` picks, from 0 and in the order of the model matrix."""
    picks = [] if given is None else np.ravel(np.array(given, dtype=object)).tolist()
    if picks and all(isinstance(pick, bool | np.bool_) for pick in picks):
        if len(picks) != len(names):
            raise ArgumentError(f"{argument} has {len(picks)} values for {len(names)} variables.")
        return [j for j, pick in enumerate(picks) if pick]
    for pick in picks:
        if pick not in names and pick not in range(1, len(names) + 1):
            raise ArgumentError(
                f"{argument} has {pick!r}, but the columns are {listing(names, 10)}, "
                f"or 1 to {len(names)}.{did_you_mean(str(pick), names)}"
            )
    return [j for j, name in enumerate(names) if name in picks or j + 1 in picks]


def _check_size(count: int, really_big: bool) -> None:
    limit = MAX_REALLY_BIG_VARIABLES if really_big else MAX_VARIABLES
    if count > limit:
        raise DataError(
            f"an exhaustive search of {count} variables would take too long; the limit is {limit}. "
            'Use method="forward" or method="backward".'
            + " For small subsets try really_big=True."
            * (count <= MAX_REALLY_BIG_VARIABLES)
        )


def _dependent_columns(problem: Problem, names: list[str], forced: int) -> list[str]:
    aliased = np.setdiff1d(np.arange(problem.width), problem.solve().kept)
    if stuck := [names[j] for j in aliased if j < forced]:
        raise DataError(
            f"force_in has {listing(stuck)}, which other forced columns determine; leave it out."
        )
    dependent = [names[j] for j in aliased]
    if dependent:
        warn(
            f"{len(dependent)} linear dependencies found: {listing(dependent)} can be written in "
            "terms of earlier columns."
        )
    return dependent


def _free_triangle(problem: Problem, first: int) -> Floats:
    """The columns from `first` on, in units of their length, less what the earlier ones explain."""
    lengths = column_norms(problem.triangle)
    return (problem.triangle / np.where(lengths > 0, lengths, 1))[first:, first:]


def _follow_path(
    triangle: Floats, leaders: Leaders, method: str, is_nested: bool, forced: int
) -> None:
    search = forward if method == "forward" else backward
    search(triangle, leaders)
    if is_nested:
        return
    on_path = [ranking[:1] for ranking in leaders.by_size]
    offer_leading(triangle, independent_columns(triangle), leaders)
    if method == "backward":
        backward(triangle, leaders, is_nested=False)
    rankings = enumerate(zip(on_path, leaders.by_size, strict=True), forced)
    if beaten := [size for size, (before, after) in rankings if before != after[:1]]:
        warn(
            f"with {listing(beaten, 20)} variables a model of leading columns was better than "
            f"the {method} search's, and is reported. nested=True keeps to the search."
        )
