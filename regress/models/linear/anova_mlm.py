"""Analysis of variance for several responses at once."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.linalg import eigvalsh
from scipy.special import fdtrc

from regress.base.values import Floats
from regress.design.spec import INTERCEPT
from regress.errors import DataError, choose
from regress.models.linear.lm import LinearModel
from regress.results.labelled import AnovaTable

_TESTS = ("Pillai", "Wilks", "Hotelling-Lawley", "Roy")
_NO_TEST = (math.nan,) * 5


def _test(name: str, hypothesis: Floats, df: int, model: LinearModel) -> tuple[float, ...]:
    """The statistic, its approximate F, the degrees of freedom of that, and the p-value."""
    error, error_df, p = model.solution.residual_products, model.residual_df, len(hypothesis)
    spreads = np.sqrt(error.diagonal())
    if not spreads.all() or np.linalg.matrix_rank(error / np.outer(spreads, spreads), 1e-12) < p:
        raise DataError(
            f"the residuals of the {p} responses are linearly dependent; "
            "leave out a response, or use more rows."
        )
    roots = eigvalsh(hypothesis, error)
    s, m, n = min(p, df), (abs(p - df) - 1) / 2, (error_df - p - 1) / 2
    if name == "Pillai":
        value = np.sum(roots / (1 + roots))
        ratio, top, bottom = value / (s - value), s * (2 * m + s + 1), s * (2 * n + s + 1)
    elif name == "Wilks":  # Rao's approximation.
        value, squares = np.prod(1 / (1 + roots)), p**2 + df**2 - 5
        power = math.sqrt(((p * df) ** 2 - 4) / squares) if squares > 0 else 1
        ratio, top = value ** (-1 / power) - 1, p * df
        bottom = (error_df - (p - df + 1) / 2) * power - (p * df - 2) / 2
    elif name == "Hotelling-Lawley":
        value = np.sum(roots)
        ratio, top, bottom = value / s, s * (2 * m + s + 1), 2 * (s * n + 1)
    else:
        value = ratio = np.max(roots)
        top, bottom = max(p, df), error_df - max(p, df) + df
    f_value = ratio * bottom / top
    return value, f_value, top, bottom, fdtrc(top, bottom, f_value)


def _test_columns(name: str, tests: Sequence[tuple[float, ...]]) -> dict[str, Floats]:
    labels = (name, "approx F", "num Df", "den Df", "Pr(>F)")
    return dict(zip(labels, np.array(tests).T, strict=True))


def multivariate_table(model: LinearModel, test: str | None, heading: str) -> AnovaTable:
    """Each term, the intercept too, tested after those before it."""
    name = choose("test", test, _TESTS)
    terms = np.array(model.design.assign)[model.solution.kept]
    labels, df, tests = [], [], []
    for term in np.unique(terms):
        effects = model.solution.effects[terms == term]
        labels.append((INTERCEPT, *model.terms.labels)[term])
        df.append(len(effects))
        tests.append(_test(name, effects.T @ effects, len(effects), model))
    columns = {"Df": [*df, model.residual_df], **_test_columns(name, [*tests, _NO_TEST])}
    return AnovaTable.build(columns, [*labels, "Residuals"], heading)


def compare_multivariate(
    models: Sequence[LinearModel], test: str | None, heading: str
) -> AnovaTable:
    """Each model tested against the one before it."""
    name = choose("test", test, _TESTS)
    residual_df = np.array([model.residual_df for model in models])
    products = [model.solution.residual_products for model in models]
    largest = models[int(np.argmin(residual_df))]
    tests = [
        _test(name, np.sign(df) * change, abs(df), largest) if df else _NO_TEST
        for df, change in zip(np.diff(residual_df), np.diff(products, axis=0), strict=True)
    ]
    columns = {
        "Res.Df": residual_df,
        "Df": np.diff(residual_df, prepend=np.nan),
        "Gen.var.": np.abs(np.linalg.det(products)) ** (1 / len(products[0])) / residual_df,
        **_test_columns(name, [_NO_TEST, *tests]),
    }
    return AnovaTable.build(columns, range(1, len(models) + 1), heading)
