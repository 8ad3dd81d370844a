"""Wald tests of the terms of one `gls` fit, and likelihood ratios between several."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtrc, fdtrc

from regress.arguments import flag, numeric_array
from regress.base.values import Floats
from regress.design.spec import INTERCEPT
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.model import Model
from regress.inference import anova as shared
from regress.inference.confint import pick_by_name
from regress.inference.loglik_aic import LogLikelihood
from regress.language.scope import ArgumentText
from regress.models.correlated.model import GlsModel
from regress.models.linear.lm import LinearModel
from regress.printing.containers import label_texts
from regress.printing.layout import are_positions, matrix_text
from regress.printing.numbers import format_numbers, round_decimals, zap_small
from regress.results.labelled import AnovaTable, NamedMatrix, NamedVector


class NlmeTable(AnovaTable):
    """A table that prints as nlme's do, with p-values to four decimals and no stars."""

    def __repr__(self) -> str:
        columns = [_cells(name, self[name].to_numpy()) for name in self.columns]
        body = matrix_text(label_texts(self.index), list(self.columns), columns)
        return f"{self.heading}\n{body}" if self.heading else body


def _cells(name: str, values: Any) -> list[str]:
    if name == "Test":
        return list(values)
    values = round_decimals(values, 4) if name == "p-value" else zap_small(values)
    known = values[~np.isnan(values)]
    texts = format_numbers(known)
    if name == "p-value":
        texts = ["<.0001" if p == 0 else text for p, text in zip(known, texts, strict=True)]
    cells = iter(texts)
    return ["" if np.isnan(value) else next(cells) for value in values]


def anova(
    object: GlsModel,
    *others: Any,
    test: bool = True,
    type: str = "sequential",
    Terms: Any = None,
    L: Any = None,
) -> NlmeTable:
    """R's ``anova.gls``.

    For one model, each term is tested after those before it, or with ``type="marginal"`` after all
    the others; or the `Terms` are tested together, or the combinations `L` of the coefficients.
    Several models, which may include fits by `lm`, are compared by their likelihoods.
    """
    is_marginal = choose("type", type, ("sequential", "marginal")) == "marginal"
    is_tested = flag("test", test)
    if others:
        if is_marginal or Terms is not None or L is not None:
            raise ArgumentError("type, Terms and L are for the tests of one model.")
        return _compared([object, *others], is_tested)
    if not is_tested or is_marginal + (Terms is not None) + (L is not None) > 1:
        raise ArgumentError("give one of type, Terms and L; test is for comparing models.")
    spans = {INTERCEPT: slice(0, 1)} if object.terms.intercept else {}
    spans |= dict(zip(object.terms.labels, object.design.spans, strict=True))
    heading, each = f"Denom. DF: {object.residual_df} ", np.eye(object.rank)
    # A term's rows of the triangle are its effects after the terms before it.
    rows = each if is_marginal else object.estimate.solution.factor
    tested = {label: rows[span] for label, span in spans.items()}
    if Terms is not None:
        labels = [list(spans)[j] for j in np.unique(pick_by_name(Terms, list(spans), "Terms"))]
        tested = {"1": np.vstack([each[spans[label]] for label in labels])}
        heading += f"\n F-test for: {', '.join(labels)} "
    elif L is not None:
        tested = {"1": _combinations(L, object.design.names)}
        heading += (
            f"\n F-test for linear combination(s)\n{_shown(tested['1'], object.design.names)}"
        )
    root, variance = object.covariance
    effects = object.estimate.solution.effects[:, 0]
    df = np.array([len(matrix) for matrix in tested.values()])
    sums = [np.sum((effects @ np.linalg.qr((m @ root).T)[0]) ** 2) for m in tested.values()]
    values = sums / df / variance
    columns = {"numDF": df, "F-value": values, "p-value": fdtrc(df, object.residual_df, values)}
    return NlmeTable.build(columns, list(tested), heading)


def _combinations(given: Any, names: Sequence[str]) -> Floats:
    """A row for each combination, and a column for each coefficient."""
    if isinstance(given, Mapping | pd.Series):
        given = pd.DataFrame([dict(given)])
    values = np.atleast_2d(numeric_array("L", given, "a vector, a matrix or a dict of numbers"))
    if values.ndim > 2 or values.shape[1] > len(names) or not np.isfinite(values).all():
        raise ArgumentError(f"L must have finite numbers for at most {len(names)} coefficients.")
    is_named = isinstance(given, pd.DataFrame) and not are_positions(given.columns)
    places = pick_by_name(list(given.columns), names, "L") if is_named else range(values.shape[1])
    matrix = np.zeros((len(values), len(names)))
    matrix[:, places] = values
    if np.linalg.matrix_rank(matrix) < len(matrix):
        raise ArgumentError("the rows of L must be independent, and not zero.")
    return matrix


def _shown(matrix: Floats, names: Sequence[str]) -> str:
    table = NamedMatrix(matrix, range(1, len(matrix) + 1), names).loc[:, matrix.any(axis=0)]
    return repr(table if len(table) > 1 else NamedVector(table.iloc[0]))


def _compared(given: list[Any], is_tested: bool) -> NlmeTable:
    models = shared.comparable(given, "anova", Model)
    if not all(isinstance(model, GlsModel | LinearModel) for model in models):
        raise ArgumentError("anova() compares a fit by gls() with others by gls() or lm().")
    methods = {model.method for model in models if isinstance(model, GlsModel)}
    if len(methods) > 1:
        raise DataError("the models must all be fitted by REML, or all by ML.")
    is_reml = methods == {"REML"}
    if is_reml and len({frozenset(model.design.names) for model in models}) > 1:
        warn('REML cannot compare models with different terms; fit them with method="ML".')
    fits: list[LogLikelihood] = [
        model.logLik(REML=is_reml) if isinstance(model, LinearModel) else model.logLik()
        for model in models
    ]
    values, df = np.array(fits), np.array([each.df for each in fits], int)
    columns: dict[str, Any] = {
        "Model": np.arange(1, len(models) + 1),
        "df": df,
        "AIC": 2 * df - 2 * values,
        "BIC": df * np.log([each.nobs for each in fits]) - 2 * values,
        "logLik": values,
    }
    steps = np.abs(np.diff(df, prepend=df[0]))
    if is_tested and steps.any():
        ratios = np.where(steps, 2 * np.abs(np.diff(values, prepend=0)), np.nan)
        columns["Test"] = [f"{i} vs {i + 1}" if step else "" for i, step in enumerate(steps)]
        columns |= {"L.Ratio": ratios, "p-value": chdtrc(steps, ratios)}
    names = [str(ArgumentText(shared.anova, place, model)) for place, model in enumerate(models)]
    return NlmeTable.build(columns, names, "")
