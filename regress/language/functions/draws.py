"""Random draws inside a formula, which are made afresh at each fit."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from regress import rng
from regress.language.functions.registry import Reach, r_function
from regress.language.values import Matrix, Value, as_vector, flag, length, one_count, take


@r_function("sample", reach=Reach.COLUMN, is_random=True)
def _sample(
    x: Value,
    size: Value | None = None,
    replace: Value | None = None,
    prob: Value | None = None,
    *,
    _check_size: Callable[[float], None],
) -> Value:
    x = as_vector(x) if isinstance(x, Matrix) else x
    is_count = isinstance(x, np.ndarray) and len(x) == 1 and x[0] >= 1
    population = one_count(x, "x") if is_count else length(x)
    _check_size(count := population if size is None else one_count(size, "size"))
    weights = None if prob is None else as_vector(prob)
    drawn = rng.sample_int(population, count, flag(replace, "replace"), weights)
    return drawn if is_count else take(x, drawn.astype(np.intp) - 1)


def _register(draw: Callable[..., Any]) -> None:
    def function(
        n: Value, _check_size: Callable[[float], None], **parameters: Value | None
    ) -> Value:
        _check_size(count := one_count(n, "n") if length(n) == 1 else length(n))
        given = {name: as_vector(each) for name, each in parameters.items() if each is not None}
        return np.asarray(draw(count, **given))

    own = inspect.signature(draw)
    check = inspect.Parameter("_check_size", inspect.Parameter.KEYWORD_ONLY)
    function.__signature__ = own.replace(parameters=[*own.parameters.values(), check])  # type: ignore[attr-defined]
    r_function(draw.__name__, reach=Reach.COLUMN, is_random=True)(function)


for _name in rng.__all__:
    if _name.startswith("r"):
        _register(getattr(rng, _name))
