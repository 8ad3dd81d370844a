"""The named families of contrasts: their labels, coefficients and usual adjustment."""

import inspect
import math
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.arguments import flag, numbers
from regress.base.conversion import as_value
from regress.base.values import Floats, as_text
from regress.errors import ArgumentError, choose, did_you_mean, listing
from regress.inference.confint import pick_by_name
from regress.marginal.averaging import check_size
from regress.marginal.report import READERS
from regress.printing.numbers import format_number

Contrasts = Iterator[tuple[str, Floats]]


class Family(NamedTuple):
    """Contrasts among some means: a row of `coefficients` for each label."""

    labels: list[str]
    coefficients: Floats
    adjust: str = "none"


def level_names(labels: pd.DataFrame) -> list[str]:
    """Each row's name within a contrast; a number follows its variable's name, as in ``cyl4``."""
    columns = []
    for name, column in labels.items():
        text = as_text(as_value(column))
        words = [text.levels[code] for code in text.values]
        is_numbers = pd.to_numeric(pd.Series(words), errors="coerce").notna().all()
        columns.append([f"{name}{word}" for word in words] if is_numbers else words)
    return [" ".join(parts) for parts in zip(*columns, strict=True)]


def family_of(method: Any, levels: list[str], options: Mapping[str, Any]) -> Family:
    """The contrasts among `levels` that `method` names or lists."""
    if isinstance(method, list | tuple) and method and all(map(np.ndim, method)):
        method = {_written(each): each for each in method}
    if isinstance(method, Mapping | pd.DataFrame):
        _check_options("your own", options, [])
        return _custom(dict(method.items()), levels)
    if not isinstance(method, str):
        raise ArgumentError(
            'method is a name such as "pairwise", or coefficients under their labels, such as '
            '{"A vs B": [1, -1, 0]}.'
        )
    name = choose("method", method.replace("_", "."), list(_FAMILIES))
    build, adjust = _FAMILIES[name]
    known = list(inspect.signature(build).parameters)[1:]
    _check_options(name, options, [*known, "exclude", "include"])
    chosen = _chosen(levels, options.get("exclude"), options.get("include"))
    settings = {key: value for key, value in options.items() if key in known}
    if "reverse" in settings:
        flag("reverse", settings["reverse"])
    if "ref" in known:
        default = {"trt.vs.ctrlk": len(levels)}.get(name, 1)
        reference = _places(settings.get("ref", default), levels, "ref")
        if not set(reference) <= set(chosen):
            raise ArgumentError("a reference level is excluded; choose another with ref=.")
        settings["ref"] = [chosen.index(place) for place in reference]
    if len(chosen) < 2 and name != "identity":
        raise ArgumentError(
            f"contrasts need two or more means, and there is only {listing(levels)}. "
            "For a covariate, give its values with at=."
        )
    shown = [f"({levels[i]})" if re.search("[-+*/]", levels[i]) else levels[i] for i in chosen]
    rows = list(build(shown, **settings))
    coefficients = np.zeros((len(rows), len(levels)))
    coefficients[:, chosen] = [row for _, row in rows]
    return Family([label for label, _ in rows], coefficients, adjust)


def _written(coefficients: Any) -> str:
    """R's label for a contrast that has none."""
    return f"c({', '.join(format_number(each, 15) for each in numbers('method', coefficients))})"


def _check_options(name: str, options: Mapping[str, Any], known: list[str]) -> None:
    for option in options:
        if option not in known:
            raise ArgumentError(
                f"{name} contrasts take no argument {option!r}."
                + did_you_mean(option, [*known, *READERS, "method", "simple", "name", "ratios"])
            )


def _places(which: Any, levels: list[str], argument: str) -> list[int]:
    return list(dict.fromkeys(pick_by_name(which, levels, argument).tolist()))


def _chosen(levels: list[str], exclude: Any, include: Any) -> list[int]:
    if exclude is not None and include is not None:
        raise ArgumentError("give exclude or include, not both.")
    if include is not None:
        return sorted(_places(include, levels, "include"))
    excluded = [] if exclude is None else _places(exclude, levels, "exclude")
    return [place for place in range(len(levels)) if place not in excluded]


def _custom(method: dict[str, Any], levels: list[str]) -> Family:
    if not method:
        raise ArgumentError('method is empty; write it as {"A vs B": [1, -1, 0]}.')
    rows = [as_value(given, f"the contrast {label!r}") for label, given in method.items()]
    for label, row in zip(method, rows, strict=True):
        if not (isinstance(row, np.ndarray) and len(row) == len(levels) and np.isfinite(row).all()):
            raise ArgumentError(
                f"the contrast {label!r} must be {len(levels)} numbers, one for each of "
                f"{listing(levels, 8)}."
            )
    return Family([str(label) for label in method], np.array(rows, dtype=float))


def _difference(levels: list[str], first: list[int], second: list[int]) -> tuple[str, Floats]:
    """The average of the `first` levels less that of the `second`."""
    row = np.zeros(len(levels))
    row[first], row[second] = 1 / len(first), -1 / len(second)
    sides = ([levels[i] for i in side] for side in (first, second))
    return " - ".join(s[0] if len(s) == 1 else f"avg({','.join(s)})" for s in sides), row


def _pairwise(levels: list[str], reverse: bool = False) -> Contrasts:
    count = len(levels)
    check_size(math.comb(count, 2), count)
    backwards = ((i, j) for i in range(count) for j in range(i))
    for i, j in backwards if reverse else combinations(range(count), 2):
        yield _difference(levels, [i], [j])


def _revpairwise(levels: list[str]) -> Contrasts:
    return _pairwise(levels, reverse=True)


def _against_control(levels: list[str], ref: list[int], reverse: bool = False) -> Contrasts:
    if len(ref) in (0, len(levels)):
        raise ArgumentError("ref must name some of the levels, and leave some to compare.")
    for i in range(len(levels)):
        if i not in ref:
            yield _difference(levels, ref, [i]) if reverse else _difference(levels, [i], ref)


def _consecutive(levels: list[str], reverse: bool = False) -> Contrasts:
    for i, j in pairwise(range(len(levels))):
        yield _difference(levels, [i], [j]) if reverse else _difference(levels, [j], [i])


def _mean_changes(levels: list[str], reverse: bool = False) -> Contrasts:
    places = list(range(len(levels)))
    for i, j in pairwise(places):
        row = _difference(levels, places[j:], places[:j])[1]
        yield f"{levels[i]}|{levels[j]}", -row if reverse else row


def _helmert(levels: list[str]) -> Contrasts:
    for i in range(1, len(levels)):
        yield f"{levels[i]} vs earlier", i * _difference(levels, [i], list(range(i)))[1]


def _identity(levels: list[str]) -> Contrasts:
    return zip(levels, np.eye(len(levels)), strict=True)


def _effects(levels: list[str]) -> Contrasts:
    return ((f"{level} effect", row - 1 / len(levels)) for level, row in _identity(levels))


def _deleted_effects(levels: list[str]) -> Contrasts:
    return ((label, row * len(levels) / (len(levels) - 1)) for label, row in _effects(levels))


def _polynomials(levels: list[str], max_degree: int = 6) -> Contrasts:
    """The whole numbers of the published tables, by the recurrence of Gram's polynomials."""
    if not isinstance(max_degree, int | np.integer) or not 1 <= max_degree <= 20:
        raise ArgumentError(f"max_degree must be a whole number from 1 to 20, not {max_degree!r}.")
    count = len(levels)
    scores = np.array(range(1 - count, count, 2), dtype=object)
    before, current = 0 * scores, 0 * scores + 1
    for n in range(min(max_degree, count - 1)):
        following = (2 * n + 1) * scores * current - n * (count**2 - n**2) * before
        before, current = current, following // (n + 1)
        label = ("linear", "quadratic", "cubic", "quartic")[n] if n < 4 else f"degree {n + 1}"
        yield label, (current // math.gcd(*current)).astype(float)


_FAMILIES: dict[str, tuple[Callable[..., Contrasts], str]] = {
    "pairwise": (_pairwise, "tukey"),
    "revpairwise": (_revpairwise, "tukey"),
    "tukey": (_pairwise, "tukey"),
    "trt.vs.ctrl": (_against_control, "dunnettx"),
    "trt.vs.ctrl1": (_against_control, "dunnettx"),
    "trt.vs.ctrlk": (_against_control, "dunnettx"),
    "dunnett": (_against_control, "dunnettx"),
    "consec": (_consecutive, "mvt"),
    "mean.chg": (_mean_changes, "mvt"),
    "eff": (_effects, "fdr"),
    "del.eff": (_deleted_effects, "fdr"),
    "poly": (_polynomials, "none"),
    "helmert": (_helmert, "none"),
    "identity": (_identity, "none"),
}
