"""The models of a table or plot, and the numbers for each of their terms."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.dispatch import NotApplicableError
from regress.errors import ArgumentError
from regress.fitting.model import Model
from regress.inference.coeftest import wald_table
from regress.inference.confint import standard_errors, t_multiplier
from regress.tables.modelsummary.covariances import Errors, errors_of, listed_kinds
from regress.tables.modelsummary.report import Report
from regress.tables.tidy import tidy

TESTS = ["estimate", "std.error", "statistic", "p.value"]
ENDS = ["conf.low", "conf.high"]
QUANTITIES = [*TESTS, *ENDS, "df.error", "conf.level"]


@dataclass(frozen=True)
class Column:
    """One model under one kind of errors. A result that is no model has no `report`.

    `estimates` has the `QUANTITIES` of each term. The `spreads` among them come last in a table.
    """

    name: str
    model: Any
    report: Report | None
    errors: Errors
    estimates: pd.DataFrame

    @property
    def spreads(self) -> list[str]:
        """The terms that are no coefficients."""
        return list(self.report.spreads) if self.report else []

    @property
    def interactions(self) -> set[str]:
        """The terms whose colons join variables."""
        if self.report is None:
            return {term for term in self.estimates.index if ":" in term}
        design = self.model.design
        joint = {k for k, term in enumerate(design.terms.terms, 1) if len(term) > 1}
        return {name for name, k in zip(design.names, design.assign, strict=True) if k in joint}


def columns_of(models: Any, vcov: Any, level: float | None, exponentiate: Any) -> list[Column]:
    """A column for each model, or for each kind of errors of one model, at this `level`."""
    named, kinds = _named(models), listed_kinds(vcov)
    if len(named) == 1 and len(kinds) > 1:
        named *= len(kinds)
    kinds = for_each("vcov", kinds, len(named))
    powers = for_each("exponentiate", np.ravel(np.array(exponentiate, object)).tolist(), len(named))
    columns = []
    for j, ((name, model), (label, kind)) in enumerate(zip(named, kinds, strict=True)):
        report, errors = _report_of(model), errors_of(model, kind, label)
        table = _of_model(model, report, errors, level) if report else _of_result(model, level)
        table = table.reindex(columns=QUANTITIES).assign(**{"conf.level": level or math.nan})
        if flag("exponentiate", powers[j]):
            with np.errstate(over="ignore", invalid="ignore"):
                table[["estimate", *ENDS]] = np.exp(table[["estimate", *ENDS]])
                table["std.error"] *= table["estimate"]
        for term, value in report.spreads.items() if report else ():
            table.loc[term, "estimate"] = value
        columns.append(Column(f"({j + 1})" if name is None else name, model, report, errors, table))
    return columns


def for_each(name: str, given: list[Any], count: int) -> list[Any]:
    """One value for each of `count` models, from one for all or one for each."""
    if len(given) not in (1, count):
        raise ArgumentError(
            f"{name} takes one value, or one for each of the {count} models, not {len(given)}."
        )
    return given * (count // len(given))


def _named(models: Any) -> list[tuple[str | None, Any]]:
    named: list[tuple[str | None, Any]] = [(None, models)]
    # Some results are mappings of their parts.
    if not hasattr(type(models), "tidy"):
        if isinstance(models, Mapping):
            named = [(str(name), model) for name, model in models.items()]
        elif isinstance(models, list | tuple):
            named = [(None, model) for model in models]
    for _, model in named or [(None, models)]:
        if not hasattr(type(model), "tidy"):
            raise ArgumentError(
                'models must be a model, a list of them or a dict such as {"Base": m1, "Full": m2}'
                f", and holds a value of type {type(model).__name__}."
            )
    return named


def _report_of(model: Any) -> Report | None:
    if not isinstance(model, Model):
        return None
    if model.source.response_count > 1:
        raise ArgumentError("a column holds one response; fit a model to each, and list them.")
    model._admit("modelsummary")
    return model._report()


def _of_model(model: Model, report: Report, errors: Errors, level: float | None) -> pd.DataFrame:
    values = model.coefficient_matrix[model.kept, 0]
    spreads = np.full(model.rank, np.nan)
    if errors.covariance is not None:
        spreads = np.sqrt(errors.covariance.diagonal())
    else:
        with suppress(NotApplicableError):
            spreads = standard_errors(model)[model.estimates().notna().to_numpy()]
    tests = wald_table(values, spreads, report.df, model.kept_names).to_numpy()
    table = pd.DataFrame(tests, list(model.kept_names), TESTS).assign(**{"df.error": report.df})
    if level and report.intervals and errors.covariance is None:
        table[ENDS] = np.reshape(np.asarray(report.intervals(level)), (-1, 2))[model.kept]
    elif level:
        table[ENDS] = values[:, None] + np.outer(spreads, [-1, 1]) * t_multiplier(level, report.df)
    return table


def _of_result(result: Any, level: float | None) -> pd.DataFrame:
    table = tidy(result, conf_int=True, conf_level=level) if level else tidy(result)
    if not {"term", "estimate"} <= set(table) or not table["term"].is_unique:
        raise ArgumentError(
            f"a value of type {type(result).__name__} has no table of one estimate for each term."
        )
    return table.set_index("term").dropna(subset="estimate")
