"""Where the user asks the scoring to start."""

from typing import Any

import numpy as np

from regress.arguments import finite_numbers
from regress.base.values import as_vector
from regress.errors import ArgumentError, listing
from regress.fitting.call import ModelCall
from regress.fitting.links import Link
from regress.fitting.observations import Observations
from regress.language.parser import parse
from regress.language.syntax import Node
from regress.models.generalized.passes import Point

_BY_ROW = ("etastart", "mustart")


def starting_variables(call: ModelCall) -> tuple[Node, ...]:
    """The starting values that are R expressions, and so belong in the model frame."""
    given = (call.arguments.get(name) for name in _BY_ROW)
    return tuple(parse(each) for each in given if isinstance(each, str))


def starting_point(call: ModelCall, source: Any, link: Link) -> Point:
    """The start that the call gives, or else the family's own."""
    names = [name for name in ("start", *_BY_ROW) if name in call.arguments]
    if not names:
        return Point()
    if len(names) > 1:
        raise ArgumentError(f"give one kind of start, not {listing(names)}.")
    name, given = names[0], call.arguments[names[0]]
    if name == "start":
        values, columns = finite_numbers(name, given), source.design.names
        if len(values) != len(columns):
            raise ArgumentError(
                f"start needs {len(columns)} values, for {listing(columns)}, not {len(values)}."
            )
        return Point(values.copy())
    if not isinstance(source, Observations):
        raise ArgumentError(f"with Dask data, give start= in place of {name}=.")
    rows = source.frame.rows
    if isinstance(given, str):
        values = as_vector(source.variable(parse(given)))
    elif len(values := np.asarray(given, float).ravel()) == len(rows.index):
        values = values[rows.part()].copy()
    else:
        raise ArgumentError(
            f"{name} has {len(values)} values, but there are {len(rows.index)} rows."
        )
    with np.errstate(all="ignore"):
        return Point(values=values if name == "etastart" else link.linkfun(values))
