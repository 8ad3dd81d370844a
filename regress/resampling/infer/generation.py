"""``generate``: resamples, permutations and simulated draws."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import one_number
from regress.errors import ArgumentError, choose, did_you_mean, listing, warn
from regress.numerics.descriptive import accurate_mean
from regress.resampling.infer.draws import (
    Draws,
    Sampler,
    bootstrap,
    choose_levels,
    flip_signs,
    shuffle,
)
from regress.resampling.infer.steps import Null, Replicates, Specification, specification_of
from regress.resampling.infer.variables import response_numbers

MAX_REPS = 10_000_000

# The values to draw from, how to draw positions among them, and the columns that take them.
Scheme = tuple[pd.DataFrame, Sampler, dict[str, int]]


def generate(
    x: Any, reps: int = 1, type: str | None = None, variables: str | Iterable[str] | None = None
) -> Replicates:
    """Draw replicates of the data from R's random stream (infer's ``generate``).

    Parameters
    ----------
    x : Specification
        The result of `specify` or `hypothesize`.
    reps : int
        The number of replicates, at most 10 million.
    type : {"bootstrap", "permute", "draw"}, optional
        By default "permute" under independence, "draw" under a null for ``p``, else "bootstrap".
    variables : str or list of str, optional
        The columns to permute, each on its own; by default the response.

    Returns
    -------
    Replicates
        Its `head` and `to_frame` show the rows that `fit` and `calculate` use, but they are not
        all held in memory.

    Examples
    --------
    >>> set_seed(1)
    >>> specify(data("cars"), "dist ~ speed").generate(reps=1000, type="bootstrap").head(2)
       replicate  dist  speed
    1          1  22.0    7.0
    2          1  32.0   20.0
    """
    specification = specification_of(x, "generate")
    count = one_number("reps", reps)
    if not 1 <= count <= MAX_REPS or count % 1:
        raise ArgumentError(
            f"reps in generate() must be a whole number from 1 to {MAX_REPS:,}, not {reps!r}."
        )
    kind = _checked_type(type, specification.null)
    if variables is not None and (kind != "permute" or not specification.explanatory):
        warn('variables is only for type="permute" under null="independence"; leave it out.')
    if kind == "bootstrap":
        scheme = _resampled(specification)
    elif kind == "draw":
        scheme = _simulated(specification)
    elif specification.explanatory:
        scheme = _permuted(specification, variables)
    else:
        scheme = _flipped(specification)
    pool, sampler, slots = scheme
    draws = Draws(sampler, slots, len(specification), int(count))
    return Replicates(specification, kind, pool, draws)


def _checked_type(given: str | None, null: Null | None) -> str:
    expected = "bootstrap"
    if null and null.kind != "point":
        expected = "permute"
    elif null and null.parameter == "p":
        expected = "draw"
    if given is None:
        return expected
    # "simulate" is infer's earlier name.
    kind = choose(
        "type", "draw" if given == "simulate" else given, ("bootstrap", "permute", "draw")
    )
    if kind not in (expected, "bootstrap"):
        needed = 'null="independence"' if kind == "permute" else 'null="point", p=...'
        raise ArgumentError(
            f'type="{kind}" needs hypothesize({needed}) before generate(). '
            f'Add that step, or use type="{expected}".'
        )
    if expected == "draw" != kind:
        warn('A bootstrap takes no account of p; type="draw" simulates the null hypothesis.')
    return kind


def _resampled(specification: Specification) -> Scheme:
    pool, null = specification.frame, specification.null
    if null and null.parameter in ("mu", "med"):
        y = response_numbers(specification)
        centre = accurate_mean(y) if null.parameter == "mu" else np.median(y)
        pool = pd.DataFrame({specification.response: y - centre + null.value})
    return pool, bootstrap, dict.fromkeys(pool.columns, 0)


def _simulated(specification: Specification) -> Scheme:
    assert specification.null is not None
    response = specification.frame[specification.response]
    # infer draws from the levels in the order in which they first appear.
    levels = list(dict.fromkeys([*response.unique(), *response.cat.categories]))
    p = np.array([specification.null.value[level] for level in levels])
    pool = pd.DataFrame({specification.response: pd.Categorical(levels, dtype=response.dtype)})
    return pool, partial(choose_levels, p / np.cumsum(p)[-1]), {specification.response: 0}


def _flipped(specification: Specification) -> Scheme:
    y = response_numbers(specification)
    pool = pd.DataFrame({specification.response: np.concatenate([y, 0 - y])})
    return pool, flip_signs, {specification.response: 0}


def _permuted(specification: Specification, variables: Any) -> Scheme:
    columns = list(specification.frame.columns)
    if variables is None:
        variables = specification.response
    names = list(variables) if pd.api.types.is_list_like(variables) else [variables]
    for name in names or [None]:
        if not isinstance(name, str) or name not in columns:
            raise ArgumentError(
                f"variables must name columns from specify() ({listing(columns, 10)}), "
                f"not {name!r}.{did_you_mean(str(name), columns)}"
            )
    # They take their turns in the order of the data, not of the argument.
    slots = {name: slot for slot, name in enumerate(name for name in columns if name in names)}
    return specification.frame, partial(shuffle, len(slots)), slots
