"""The fit statistics at the foot of a table: ``gof_map``, ``gof_omit`` and ``gof_function``."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.dispatch import NotApplicableError
from regress.errors import ArgumentError, did_you_mean, listing, warn
from regress.printing.containers import label_text
from regress.tables.modelsummary.cells import number_texts
from regress.tables.modelsummary.get_estimates import Column
from regress.tables.modelsummary.report import slopes_f
from regress.tables.modelsummary.terms import pattern, texts

Measures = dict[str, Callable[[], Any]]


class Statistic(NamedTuple):
    """A row: the name of its measure, its label and its format. Without one, all digits show."""

    raw: str
    clean: str
    fmt: Any = None


_USUAL = (
    Statistic("nobs", "Num.Obs.", 0),
    Statistic("r.squared", "R2", 3),
    Statistic("adj.r.squared", "R2 Adj.", 3),
    Statistic("r2.marginal", "R2 Marg.", 3),
    Statistic("r2.conditional", "R2 Cond.", 3),
    Statistic("aic", "AIC", 1),
    Statistic("bic", "BIC", 1),
    Statistic("icc", "ICC", 1),
    Statistic("logLik", "Log.Lik.", 3),
    Statistic("F", "F", 3),
    Statistic("rmse", "RMSE", 2),
    Statistic("vcov.type", "Std.Errors"),
)
_ON_REQUEST = (
    Statistic("deviance", "Deviance", 2),
    Statistic("r2.nagelkerke", "R2 Nagelkerke", 2),
    Statistic("r2.tjur", "R2 tjur", 2),
    Statistic("sigma", "Sigma", 3),
)
_KNOWN = {each.raw: each for each in (*_USUAL, *_ON_REQUEST)}


def gof_rows(
    columns: Sequence[Column], gof_map: Any, gof_omit: Any, gof_function: Any
) -> list[tuple[str, list[str]]]:
    """The label and the cells of each statistic that some model has."""
    measures = [_measures(column) | _added(gof_function, column.model) for column in columns]
    statistics = _chosen(gof_map, list(dict.fromkeys(name for each in measures for name in each)))
    if gof_omit is not None:
        search = pattern("gof_omit", gof_omit).search
        statistics = [each for each in statistics if not search(each.clean)]
    rows = ((each.clean, [_cell(own, each) for own in measures]) for each in statistics)
    return [(label, cells) for label, cells in rows if any(cells)]


def _measures(column: Column) -> Measures:
    errors = column.errors
    measures = dict(column.report.measures) if column.report else _glanced(column.model)
    if "F" in measures and errors.covariance is not None:
        measures["F"] = partial(slopes_f, column.model, errors.covariance)
    if not errors.give_f:
        measures.pop("F", None)
    return measures | {"vcov.type": lambda: errors.label}


def _glanced(result: Any) -> Measures:
    row = _constants(result.glance()) if hasattr(type(result), "glance") else {}
    row = {name.lower() if name.endswith("IC") else name: each for name, each in row.items()}
    return {each.raw: row[each.raw] for each in _USUAL if each.raw in row}


def _added(function: Any, model: Any) -> Measures:
    if function is not None and not callable(function):
        raise ArgumentError("gof_function must be a function of a model.")
    return {} if function is None else _constants(function(model))


def _constants(row: Any) -> Measures:
    if not isinstance(row, Mapping | pd.Series | pd.DataFrame) or any(
        np.size(value) != 1 for _, value in row.items()
    ):
        raise ArgumentError(
            "gof_function must give a dict of single values, or a frame of one row."
        )
    return {str(name): np.asarray(value).item for name, value in row.items()}


def _chosen(gof_map: Any, present: list[str]) -> list[Statistic]:
    others = [Statistic(name, name) for name in present if name not in _KNOWN]
    if gof_map is None:
        return [*_USUAL, *others]
    if isinstance(gof_map, str) and gof_map in ("all", "none"):
        return [*_KNOWN.values(), *others] if gof_map == "all" else []
    if pd.api.types.is_scalar(gof_map) and pd.isna(gof_map):
        return []
    if isinstance(gof_map, pd.DataFrame):
        gof_map = gof_map.to_dict("records")
    if isinstance(gof_map, Mapping):
        chosen = [_usual(raw)._replace(clean=str(clean)) for raw, clean in gof_map.items()]
    elif isinstance(gof_map, list | tuple) and all(isinstance(row, Mapping) for row in gof_map):
        if not all(set(Statistic._fields) <= set(row) for row in gof_map):
            raise ArgumentError("each row of gof_map needs raw, clean and fmt.")
        rows = [row for row in gof_map if not row.get("omit")]
        chosen = [Statistic(str(row["raw"]), str(row["clean"]), row["fmt"]) for row in rows]
    else:
        chosen = list(map(_usual, texts("gof_map", gof_map)))
    if absent := [each.raw for each in chosen if each.raw not in present]:
        warn(
            f"gof_map names {listing(absent)}, which none of the models reports."
            + (did_you_mean(absent[0], present) or " gof_function can add a statistic.")
        )
    return chosen


def _usual(raw: str) -> Statistic:
    return _KNOWN.get(raw, Statistic(raw, raw))


def _cell(measures: Measures, statistic: Statistic) -> str:
    try:
        value = measures[statistic.raw]() if statistic.raw in measures else None
    except NotApplicableError:
        return ""
    if pd.isna(value):
        return ""
    if statistic.fmt is None or not isinstance(value, Real):
        return label_text(value)
    return number_texts(np.array([value], float), statistic.fmt)[0]
