"""One row for each term or test, with broom's columns."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level
from regress.dispatch import not_applicable, verb
from regress.fitting.model import Model
from regress.inference.coeftest import CoefficientTests, wald_table
from regress.inference.confint import standard_errors

_COLUMNS = ["estimate", "std.error", "statistic", "p.value"]


@verb
def tidy(x: Any, *args: Any, **options: Any) -> pd.DataFrame:  # noqa: ARG001
    """The coefficients of a model, or the rows of a test, as a data frame (broom's ``tidy``).

    Parameters
    ----------
    x : model, summary, ANOVA table or other result
    *args, **options
        For a model, ``conf_int=True`` adds the columns ``conf.low`` and ``conf.high``, at
        ``conf_level`` (0.95), and ``exponentiate=True`` gives the exponentials of the estimates
        and intervals. For other results, those of their own ``tidy`` method.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(tidy(lm("dist ~ speed", data("cars"))))
             term   estimate std.error statistic      p.value
    1 (Intercept) -17.579095 6.7584402 -2.601058 1.231882e-02
    2       speed   3.932409 0.4155128  9.463990 1.489836e-12
    """
    raise not_applicable("tidy", x)


def tidy_model(
    x: Model, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """The Wald test of each coefficient, and the model's own intervals."""
    level, estimates = checked_level("conf_level", conf_level), x.estimates()
    values = estimates.to_numpy()
    table = wald_table(values, standard_errors(x), x.test_df, tuple(estimates.index))
    table = pd.DataFrame(np.where(np.isnan(values)[:, None], np.nan, table), table.index)
    return coefficient_frame(table, x.confint(level=level) if conf_int else None, exponentiate)


def tidy_tests(
    x: CoefficientTests,
    conf_int: bool = False,
    conf_level: float = 0.95,
    exponentiate: bool = False,
) -> pd.DataFrame:
    """The table of `coeftest`."""
    level = checked_level("conf_level", conf_level)
    return coefficient_frame(x, x.confint(level=level) if conf_int else None, exponentiate)


def coefficient_frame(table: pd.DataFrame, ends: Any, exponentiate: bool) -> pd.DataFrame:
    """Estimates, errors, statistics and p-values, and any intervals, under broom's names."""
    columns = dict(zip(_COLUMNS, table.to_numpy().T, strict=False))
    if ends is not None:
        columns["conf.low"], columns["conf.high"] = np.reshape(np.asarray(ends), (-1, 2)).T
    frame = numbered(pd.DataFrame({"term": list(table.index), **columns}))
    if exponentiate:
        scaled = frame.columns.intersection(["estimate", "conf.low", "conf.high"])
        with np.errstate(over="ignore"):
            frame[scaled] = np.exp(frame[scaled])
    return frame


def numbered(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with its rows labelled from 1, as R's are."""
    return frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
