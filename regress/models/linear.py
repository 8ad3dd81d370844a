"""``lm`` and the model that it returns."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from regress import inference
from regress.design.spec import variable_name
from regress.errors import UnknownKeyError
from regress.fitting.call import ModelCall
from regress.fitting.fit import LinearFit
from regress.fitting.fitter import fit_call
from regress.inference import extractors, intervals, model_summary
from regress.inference.matrices import contrasts_of
from regress.inference.summary_text import fit_text
from regress.language.scope import caller_variables
from regress.results.binding import Area
from regress.results.display import NamedList
from regress.results.records import match_part

if TYPE_CHECKING:
    from regress import classical, diagnostics, experiments, marginal, plots, selection, tables
else:
    classical, diagnostics = Area("regress.classical"), Area("regress.diagnostics")
    experiments, plots = Area("regress.experiments"), Area("regress.plots")
    marginal = Area("regress.marginal")
    selection, tables = Area("regress.selection"), Area("regress.tables")


def _without_padding(model: LinearFit, per_row: Any) -> Any:
    """R's ``m$residuals`` has only the rows used, even under na.exclude."""
    if model.is_partitioned or len(per_row) == model.source.row_count:
        return per_row
    return per_row[model.observations("residuals").frame.rows.is_complete]


# R's m$name, for each name.
_PARTS: dict[str, Callable[[LinearFit], Any]] = {
    "coefficients": lambda m: m.coefficients,
    "residuals": lambda m: _without_padding(m, inference.residuals(m)),
    "rank": lambda m: m.rank,
    "fitted.values": lambda m: _without_padding(m, inference.fitted(m)),
    "assign": lambda m: np.array(m.design.assign),
    "weights": lambda m: None if (w := m.observations("weights").weights) is None else w.copy(),
    "df.residual": lambda m: m.residual_df,
    "contrasts": lambda m: NamedList(contrasts_of(m.design)),
    "xlevels": lambda m: NamedList(
        {variable_name(m.terms, i): list(levels) for i, levels in m.design.levels.items()}
    ),
    "call": lambda m: m.call,
    "model": inference.model_frame,
}
_OF_THE_SUMMARY = ("r.squared", "adj.r.squared", "sigma", "fstatistic", "cov.unscaled")


class LinearModel(LinearFit):
    """A fitted linear model, as `lm` returns it (R's class ``lm``).

    Every verb is a method too: ``m.confint()`` is ``confint(m)``. R's ``m$name`` is ``m["name"]``.

    Examples
    --------
    >>> m = lm("dist ~ speed", data("cars"))
    >>> m["df.residual"], m.df_residual()
    (48, 48)
    """

    coef = extractors.coef
    confint = intervals.confint
    summary = model_summary.summary
    vcov = extractors.vcov

    AIC = inference.AIC
    BIC = inference.BIC
    anova = inference.anova
    deviance = inference.deviance
    df_residual = inference.df_residual
    fitted = inference.fitted
    formula = inference.formula
    logLik = inference.logLik
    model_frame = inference.model_frame
    model_matrix = inference.model_matrix
    nobs = inference.nobs
    predict = inference.predict
    residuals = inference.residuals
    sigma = inference.sigma
    simulate = inference.simulate
    sumary = inference.sumary
    update = inference.update
    weights = inference.weights
    coefci = inference.coefci
    coeftest = inference.coeftest
    linearHypothesis = inference.linearHypothesis

    bptest = diagnostics.bptest
    cooks_distance = diagnostics.cooks_distance
    covratio = diagnostics.covratio
    dfbeta = diagnostics.dfbeta
    dfbetas = diagnostics.dfbetas
    dffits = diagnostics.dffits
    dwtest = diagnostics.dwtest
    hatvalues = diagnostics.hatvalues
    influence_measures = diagnostics.influence_measures
    lm_influence = diagnostics.lm_influence
    ncvTest = diagnostics.ncvTest
    outlierTest = diagnostics.outlierTest
    resettest = diagnostics.resettest
    rstandard = diagnostics.rstandard
    rstudent = diagnostics.rstudent
    vcovHC = diagnostics.vcovHC
    vif = diagnostics.vif

    add1 = selection.add1
    drop1 = selection.drop1
    extractAIC = selection.extractAIC
    step = selection.step

    leveneTest = classical.leveneTest
    Anova = experiments.Anova
    TukeyHSD = experiments.TukeyHSD
    model_tables = experiments.model_tables
    emmeans = marginal.emmeans

    augment = tables.augment
    glance = tables.glance
    tidy = tables.tidy

    abline = plots.abline
    avPlots = plots.avPlots
    boxcox = plots.boxcox
    confidenceEllipse = plots.confidenceEllipse
    plot = plots.plot
    plot_fit = plots.plot_fit
    termplot = plots.termplot

    _slips: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("params", "coef_", "intercept_"), "m.coef() or coef(m)"),
        "rsquared": "summary(m).r_squared",
        "r_squared": "summary(m).r_squared",
        "rsquared_adj": "summary(m).adj_r_squared",
        "bse": 'summary(m).coefficients["Std. Error"]',
        "tvalues": 'summary(m).coefficients["t value"]',
        "pvalues": 'summary(m).coefficients["Pr(>|t|)"]',
        "fvalue": "summary(m).fstatistic",
        "f_pvalue": "summary(m).f_p_value",
        "resid": "m.residuals() or residuals(m)",
        **dict.fromkeys(("fittedvalues", "fitted_values"), "m.fitted() or fitted(m)"),
        "conf_int": "m.confint() or confint(m)",
        "cov_params": "m.vcov() or vcov(m)",
        "df_resid": "m.df_residual() or df_residual(m)",
        "ssr": "m.deviance() or deviance(m)",
        "llf": "m.logLik() or logLik(m)",
        "get_prediction": 'predict(m, newdata, interval="confidence")',
        "get_influence": "influence_measures(m)",
        "fit": "m alone: lm() has already fitted it",
    }

    def _parts(self) -> dict[str, str]:
        return {name: name for name in (*_PARTS, *self.attachments)}

    def __getitem__(self, name: str) -> Any:
        if name in _OF_THE_SUMMARY:
            raise UnknownKeyError(f'{name!r} is a part of the summary: summary(m)["{name}"].')
        if name in ("qr", "effects", "terms"):
            raise UnknownKeyError(
                f"the model keeps no {name!r}; see model_matrix(m) and formula(m)."
            )
        name = match_part(name, list(self))
        return _PARTS[name](self) if name in _PARTS else self.attachments[name]

    def __dir__(self) -> list[str]:
        """The verbs, without the workings that they share."""
        workings = {*vars(LinearFit), *vars(self)} - {"rank", "call", "coefficients"}
        return [name for name in super().__dir__() if name[0] == "_" or name not in workings]

    def __repr__(self) -> str:
        return fit_text(self)


def lm(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: str | None = None,
    *,
    singular_ok: bool = True,
    contrasts: Mapping[str, Any] | None = None,
    offset: Any = None,
    tol: float | None = None,
    env: Mapping[str, Any] | None = None,
) -> LinearModel:
    """Fit a linear model by least squares (R's ``lm``).

    Parameters
    ----------
    formula : str
        An R formula, such as ``"y ~ x + log(z) * group"``.
    data : data frame or dict, optional
        From pandas, Polars or Dask. Names that it lacks are the caller's variables.
    subset : str or boolean mask, optional
        The rows to use. A string is an R expression, such as ``"x > 0"`` or ``"-c(1, 5)"``.
    weights : str or array-like, optional
        Inversely proportional to each row's variance.
    na_action : {"na.omit", "na.exclude", "na.fail"}, default "na.omit"
        Rows with missing values are dropped; or dropped but given NA in residuals and fitted
        values; or refused.
    singular_ok : bool
        Whether a column that depends on earlier ones gets NA, or is refused.
    contrasts : dict, optional
        For each factor named, a coding such as ``"contr.sum"``, or a matrix.
    offset : str or array-like, optional
        A term whose coefficient is known to be 1.
    tol : float, default 1e-7
        How nearly dependent a column must be to count as aliased.
    env : dict, optional
        Variables and functions for the formula, in place of the caller's. Pass ``{}`` for a
        formula from someone you do not trust.

    Returns
    -------
    LinearModel

    Examples
    --------
    >>> cars = data("cars")
    >>> lm("dist ~ speed", cars)
    <BLANKLINE>
    Call:
    lm(formula = dist ~ speed, data = cars)
    <BLANKLINE>
    Coefficients:
    (Intercept)        speed
        -17.579        3.932
    <BLANKLINE>
    """
    call = ModelCall.record(
        lm,
        formula,
        caller_variables(env),
        env is not None,
        data=data,
        subset=subset,
        weights=weights,
        na_action=na_action,
        singular_ok=None if singular_ok else False,
        contrasts=contrasts,
        offset=offset,
        tol=tol,
    )
    return fit_call(call, LinearModel)
