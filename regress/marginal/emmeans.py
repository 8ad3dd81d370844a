"""``emmeans``, ``contrast`` and ``regrid``."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from regress.arguments import one_number
from regress.dispatch import verb
from regress.errors import ArgumentError
from regress.fitting.model import Model
from regress.marginal.averaging import average
from regress.marginal.estimates import MarginalEstimates, MarginalList
from regress.marginal.grid import reference_grid
from regress.marginal.linear import LinearFunctions
from regress.marginal.report import READERS, Report
from regress.marginal.scales import scale_of
from regress.marginal.specs import as_names, check_names, is_several, read_specs

_DESCRIPTIONS = {
    **dict.fromkeys(("pairwise", "revpairwise"), "pairwise differences"),
    **dict.fromkeys(
        ("trt.vs.ctrl", "trt.vs.ctrl1", "trt.vs.ctrlk", "dunnett"), "differences from control"
    ),
    "poly": "polynomial contrasts",
    "consec": "changes between consecutive levels",
    "eff": "effects",
}


@verb
def emmeans(
    object: Model,
    specs: Any,
    by: Any = None,
    *,
    contr: Any = None,
    weights: Any = "equal",
    offset: float | None = None,
    at: Mapping[str, Any] | None = None,
    cov_reduce: Callable[[Any], Any] | bool = True,
    mode: str | None = None,
    lmer_df: str | None = None,
    **options: Any,
) -> Any:
    """Estimated marginal means (``emmeans`` of R's emmeans package).

    The model predicts at every combination of its factors' levels, with each covariate at its
    mean, and the predictions are averaged over the variables that `specs` leaves out.

    Parameters
    ----------
    object : model
    specs : str or list of str
        ``"~ a"``, ``"~ a * b"``, ``"~ a | b"``, or names. A left side, as in ``"pairwise ~ a"``,
        names a family of contrasts to add. A list or dict of formulas gives a result for each.
    by : str or list of str, optional
        Variables that split the table, like those after ``|``.
    contr : str or dict, optional
        Contrasts to add, as the `method` of `contrast`.
    weights : {"equal", "proportional", "outer", "cells", "flat"} or array-like
        How the levels that are averaged over count.
    offset : float, optional
        A value in place of the model's offset.
    at : dict, optional
        The values of covariates, or the levels of factors, to use.
    cov_reduce : function or bool
        What to use in place of a covariate's mean; False keeps all its values.
    mode, lmer_df : str, optional
        Two names for the way to find degrees of freedom, where a family has several. For `lmer`
        they are "kenward-roger", "satterthwaite" and "asymptotic".
    **options
        Defaults for the summary: ``type="response"``, ``level``, ``infer``, ``adjust``, ``null``
        and ``side``. With contrasts, ``adjust`` and the options of `contrast` go to them alone.

    Returns
    -------
    MarginalEstimates or MarginalList
        Pass it to `summary`, `confint`, `pairs`, `contrast`, `tidy` or `plot`. With contrasts, it
        has the parts ``["emmeans"]`` and ``["contrasts"]``.

    Examples
    --------
    >>> emmeans(lm("breaks ~ wool + tension", data("warpbreaks")), "~ tension")
     tension emmean   SE df lower.CL upper.CL
     L         36.4 2.74 50     30.9     41.9
     M         26.4 2.74 50     20.9     31.9
     H         21.7 2.74 50     16.2     27.2
    <BLANKLINE>
    Results are averaged over the levels of: wool
    Confidence level used: 0.95
    """
    if is_several(specs):
        given = {"weights": weights, "offset": offset, "at": at, "cov_reduce": cov_reduce}
        return _several(specs, partial(emmeans, object, by=by, contr=contr, **given, **options))
    model, asked = object, read_specs(specs)
    if asked.by and by is not None:
        raise ArgumentError("give the groups after | or in by, not both.")
    if asked.method and contr is not None:
        raise ArgumentError("give the contrasts before ~ or in contr, not both.")
    if mode is not None and lmer_df is not None:
        raise ArgumentError("give mode or lmer_df, not both.")
    groups = list(dict.fromkeys(asked.by)) or as_names(by, "by")
    grid = reference_grid(model, at, cov_reduce)
    check_names(asked.names, list(grid.axes), "specs")
    check_names(groups, list(grid.axes), "by")

    averages = average(grid, asked.names, groups, "equal" if weights is None else weights)
    offsets = averages.offset
    if offset is not None:
        offsets = np.where(np.isnan(offsets), np.nan, one_number("offset", offset))
    means = MarginalEstimates(
        averages.labels,
        LinearFunctions(model, averages.linear, offsets, model.marginal_inference(mode or lmer_df)),
        Report(by=averages.by),
        averages.averaged_over,
        scale_of(model),
    )
    method = asked.method or contr
    if method is None:
        return means.updated(**options)
    shared = {name: options[name] for name in READERS if name in options and name != "adjust"}
    contrasts = means.contrast(method, **options)
    return MarginalList({"emmeans": means.updated(**shared), "contrasts": contrasts})


def _several(specs: Any, compute: Callable[[Any], Any]) -> MarginalList:
    """The results of several formulas, under their keys or under R's descriptions."""
    parts = {}
    for key, spec in specs.items() if isinstance(specs, Mapping) else ((None, s) for s in specs):
        result, asked = compute(spec), read_specs(spec)
        what = " | ".join(", ".join(names) for names in (asked.names, asked.by) if names)
        if not isinstance(result, MarginalList):
            parts[key or f"emmeans of {what}"] = result
            continue
        # R heads the labels of these contrasts with a number.
        contrasts, number = result.contrasts, str(1 + bool(asked.by))
        contrasts = replace(contrasts, labels=contrasts.labels.rename(columns={"contrast": number}))
        kind = _DESCRIPTIONS.get(asked.method or "", "contrasts")
        parts[f"{key} emmeans" if key else f"emmeans of {what}"] = result.emmeans
        parts[f"{key} contrasts" if key else f"{kind} of {what}"] = contrasts
    return MarginalList(parts)


@verb
def contrast(object: Any, method: Any = "eff", **options: Any) -> MarginalEstimates:  # noqa: ARG001
    """Contrasts of marginal means (``contrast`` of R's emmeans package).

    Parameters
    ----------
    object : result of `emmeans` or of `contrast`
    method : str or dict
        "pairwise", "revpairwise", "trt.vs.ctrl", "trt.vs.ctrlk", "consec", "mean_chg", "eff",
        "del.eff", "poly", "helmert" or "identity"; or a list of coefficients for each label.
    **options
        For the family: ``ref`` (the control, by name or position from 1), ``reverse``,
        ``exclude``, ``include`` and ``max_degree``. ``by`` gives other groups to compare within,
        and ``simple`` the variables to compare instead. ``name`` heads the labels.
        ``ratios=False`` keeps differences of logarithms as they are. The rest are defaults for
        the summary, such as ``adjust``.

    Returns
    -------
    MarginalEstimates

    Examples
    --------
    >>> means = emmeans(lm("weight ~ group", data("PlantGrowth")), "group")
    >>> contrast(means, {"treated - control": [-1, 0.5, 0.5]})
     contrast          estimate    SE df t.ratio p.value
     treated - control   0.0615 0.241 27   0.255  0.8009
    """
    raise _not_means(object, "contrast")


@verb
def regrid(object: Any) -> MarginalEstimates:
    """Move marginal means to the scale of the response (``regrid`` of R's emmeans package).

    Contrasts of the result are differences on that scale, with standard errors by the delta method.

    Parameters
    ----------
    object : result of `emmeans`

    Returns
    -------
    MarginalEstimates

    Examples
    --------
    >>> means = emmeans(lm("log(breaks) ~ wool", data("warpbreaks")), "wool")
    >>> contrast(regrid(means), "pairwise")
     contrast estimate   SE df t.ratio p.value
     A - B        3.89 3.04 52   1.281  0.2057
    """
    raise _not_means(object, "regrid")


def _not_means(x: Any, name: str) -> ArgumentError:
    return ArgumentError(
        f"{name}() needs the result of emmeans(), not a value of type {type(x).__name__}. "
        f'Write {name}(emmeans(model, "~ group")).'
    )
