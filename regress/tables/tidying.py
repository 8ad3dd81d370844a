"""One row for each term or test, with broom's columns."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level
from regress.fitting.fit import LinearFit
from regress.inference.intervals import t_multiplier
from regress.inference.model_summary import LinearSummary, ResponseSummaries, summary
from regress.inference.wald import CoefficientTests
from regress.results.labelled import AnovaTable
from regress.tables.anova_frames import tidy_anova
from regress.tables.dispatch import call_with, numbered, own_method, unsupported

_COLUMNS = ["estimate", "std.error", "statistic", "p.value"]


def tidy(
    x: Any, conf_int: bool | None = None, conf_level: float | None = None, **options: Any
) -> pd.DataFrame:
    """The coefficients of a model, or the rows of a test, as a data frame (broom's ``tidy``).

    Parameters
    ----------
    x : model, summary, ANOVA table or other result
    conf_int : bool, optional
        Whether to add the columns ``conf.low`` and ``conf.high``.
    conf_level : float, optional
        The level of those intervals; 0.95 by default.
    **options
        For a model, ``exponentiate=True`` gives the exponentials of the estimates and intervals.
        For other results, those of their own ``tidy`` method.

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
    asked = {"conf_int": conf_int, "conf_level": conf_level}
    options |= {name: value for name, value in asked.items() if value is not None}
    if own := own_method(x, tidy):
        return call_with(own, "tidy", x, options)
    if isinstance(x, LinearFit | LinearSummary | ResponseSummaries | CoefficientTests):
        return call_with(_tidy_coefficients, "tidy", x, options)
    if isinstance(x, AnovaTable):
        return call_with(tidy_anova, "tidy", x, options)
    raise unsupported("tidy", x, "a model, an ANOVA table or the result of a test")


def _tidy_coefficients(
    x: Any, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    level = checked_level("conf_level", conf_level)
    summarised = summary(x) if isinstance(x, LinearFit) else x
    if isinstance(summarised, ResponseSummaries):
        frames = {
            name.removeprefix("Response "): _tidy_coefficients(each, conf_int, level, exponentiate)
            for name, each in summarised.items()
        }
        return numbered(pd.concat(frames, names=["response"]).reset_index("response"))
    if isinstance(x, CoefficientTests):
        table, df = x, x.df
    else:
        table, df = summarised.coefficients, summarised.df[1]
    if isinstance(x, LinearFit):
        # broom keeps the aliased coefficients of a model, but not those of a summary.
        table = pd.DataFrame(x.with_aliased(table.to_numpy()), list(x.design.names))
    columns = dict(zip(_COLUMNS, table.to_numpy().T, strict=True))
    frame = numbered(pd.DataFrame({"term": list(table.index), **columns}))
    if conf_int:
        margins = t_multiplier(level, df) * frame["std.error"]
        frame["conf.low"] = frame["estimate"] - margins
        frame["conf.high"] = frame["estimate"] + margins
    if exponentiate:
        scaled = frame.columns.intersection(["estimate", "conf.low", "conf.high"])
        with np.errstate(over="ignore"):
            frame[scaled] = np.exp(frame[scaled])
    return frame
