"""``lmer``, and the verbs that only mixed models have."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_amount, flag, numeric_column
from regress.dispatch import verb
from regress.errors import DataError
from regress.fitting.call import ModelCall
from regress.models.mixed.model import SINGULAR, MixedModel
from regress.results.labelled import NamedVector
from regress.results.matching import check_order


def lmer(
    formula: Any,
    data: Any = None,
    REML: bool | None = None,
    control: Any = None,
    start: Any = None,
    *,
    subset: Any = None,
    weights: Any = None,
    na_action: str | None = None,
    offset: Any = None,
    contrasts: Mapping[str, Any] | None = None,
    env: Mapping[str, Any] | None = None,
) -> MixedModel:
    """Fit a linear mixed model (lme4's ``lmer``).

    Parameters
    ----------
    formula : str
        As in `lm`, with random terms: ``(1 | g)`` for an intercept for each level of g,
        ``(x | g)`` for a slope too, ``(x || g)`` for the two uncorrelated, and ``(1 | a/b)`` for b
        nested in a. Terms on different factors may be crossed.
    data, subset, weights, na_action, offset, contrasts, env
        As in `lm`.
    REML : bool, default True
        False fits by maximum likelihood.
    control : result of `lmerControl`, optional
    start : array-like, optional
        Where the search starts, laid out as ``getME(m, "theta")``.

    Returns
    -------
    MixedModel

    Examples
    --------
    >>> m = lmer("Reaction ~ Days + (Days | Subject)", data("sleepstudy", package="lme4"))
    >>> fixef(m)
    (Intercept)        Days
      251.40510    10.46729
    """
    return MixedModel.fit_call(ModelCall.record(lmer, locals()))


@verb
def fixef(object: MixedModel, add_dropped: bool = False) -> NamedVector:
    """The fixed effects (lme4's ``fixef``); with `add_dropped`, NA for the aliased ones.

    Examples
    --------
    >>> fixef(lmer("bright ~ (1 | operator)", data("pulp")))
    (Intercept)
           60.4
    """
    estimates: NamedVector = object.coefficients
    return estimates if flag("add_dropped", add_dropped) else estimates.iloc[object.kept]


@verb
def isSingular(x: MixedModel, tol: float = SINGULAR) -> bool:
    """Whether a variance is zero, or a correlation perfect (lme4's ``isSingular``).

    That is so if some combination of a term's effects moves the response by less than `tol`
    residual standard deviations, whatever the units of the variables.

    Examples
    --------
    >>> isSingular(lmer("bright ~ (1 | operator)", data("pulp")))
    False
    """
    return min(x.spreads) < checked_amount("tol", tol)


@verb
def refitML(x: MixedModel) -> MixedModel:
    """The model fitted by maximum likelihood (lme4's ``refitML``).

    Examples
    --------
    >>> round(deviance(refitML(lmer("bright ~ (1 | operator)", data("pulp")))), 3)
    16.512
    """
    return x.by_likelihood


@verb
def refit(object: MixedModel, newresp: Any = None) -> MixedModel:
    """The model fitted to another response, such as one from `simulate` (lme4's ``refit``).

    `newresp` has a value for each row used or for each row of the data, on the scale of the
    formula's left side.

    Examples
    --------
    >>> m = lmer("bright ~ (1 | operator)", data("pulp"))
    >>> fixef(refit(m, data("pulp")["bright"] + 10))
    (Intercept)
           70.4
    """
    if newresp is None:
        return object
    rows, response = object.setup.rows.frame.rows, numeric_column("newresp", newresp)
    if len(response) not in (rows.count, len(rows.index)):
        raise DataError(f"newresp has {len(response)} values, but the fit has {rows.count} rows.")
    is_whole = len(response) != rows.count
    if isinstance(newresp, pd.Series | pd.DataFrame):
        check_order(newresp.index, rows.index if is_whole else rows.labels, "newresp")
    response = np.array(response[rows.part()] if is_whole else response)
    if not np.isfinite(response).all():
        raise DataError("newresp must have a finite value in every row of the fit.")
    return object.with_response(response)


@verb
def REMLcrit(object: MixedModel) -> float:
    """Minus twice the restricted log-likelihood, at the estimates (lme4's ``REMLcrit``).

    Examples
    --------
    >>> round(REMLcrit(lmer("bright ~ (1 | operator)", data("pulp"))), 3)
    18.626
    """
    return object.criterion(is_reml=True)


@verb
def ngrps(object: MixedModel) -> NamedVector:
    """The number of levels of each grouping factor (lme4's ``ngrps``).

    Examples
    --------
    >>> ngrps(lmer("bright ~ (1 | operator)", data("pulp")))
    operator
           4
    """
    return NamedVector({term.name: term.count for term in object.random})
