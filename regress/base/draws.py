"""Distribution functions, and random draws, which are made afresh at each fit."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from regress import distributions, rng
from regress.base.limits import check_size
from regress.base.registry import Reach, r_function
from regress.base.values import Value, as_vector, flag, flat, length, one_count, take


@r_function("sample", reach=Reach.COLUMN, is_random=True)
def _sample(
    x: Value,
    size: Value | None = None,
    replace: Value | None = None,
    prob: Value | None = None,
) -> Value:
    x = flat(x)
    is_count = isinstance(x, np.ndarray) and len(x) == 1 and x[0] >= 1
    check_size(population := one_count(x, "x") if is_count else length(x))
    check_size(count := population if size is None else one_count(size, "size"))
    weights = None if prob is None else as_vector(prob)
    drawn = rng.sample_int(population, count, flag(replace, "replace"), weights)
    return drawn if is_count else take(x, drawn.astype(np.intp) - 1)


def _untyped(function: Callable[..., Any]) -> inspect.Signature:
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([each.replace(annotation=Value) for each in parameters])


def _register_draw(draw: Callable[..., Any]) -> None:
    def function(n: Value, **parameters: Value | None) -> Value:
        check_size(count := one_count(n, "n") if length(n) == 1 else length(n))
        given = {name: as_vector(each) for name, each in parameters.items() if each is not None}
        return np.asarray(draw(count, **given))

    function.__signature__ = _untyped(draw)  # type: ignore[attr-defined]
    r_function(draw.__name__, reach=Reach.COLUMN, is_random=True)(function)


for _name in rng.__all__:
    if _name.startswith("r"):
        _register_draw(getattr(rng, _name))


def _register_distribution(compute: Callable[..., Any]) -> None:
    def function(**arguments: Value | None) -> Value:
        given = {
            name: flag(each, name) if name in ("lower_tail", "log_p", "log") else as_vector(each)
            for name, each in arguments.items()
            if each is not None
        }
        return np.asarray(compute(**given))

    function.__signature__ = _untyped(compute)  # type: ignore[attr-defined]
    r_function(compute.__name__, reach=Reach.ROW)(function)


for _name in distributions.__all__:
    if _name != "p_adjust":
        _register_distribution(getattr(distributions, _name))
