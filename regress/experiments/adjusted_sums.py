"""Sums of squares of types II and III, which do not depend on the order of the terms."""

import json
import sys
from collections.abc import Iterator

import numpy as np
from scipy.linalg import LinAlgError, cholesky, solve_triangular

from regress.arguments import flag
from regress.base.values import Positions
from regress.design.spec import INTERCEPT, variable_name
from regress.diagnostics.influence import hatvalues
from regress.diagnostics.robust_covariance import vcovHC
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.fitting.fit import LinearFit, checked_fit
from regress.inference.variance_tables import f_test, response_heading
from regress.numerics.triangle import select, solve
from regress.results.labelled import AnovaTable

_TYPES = {"2": "II", "II": "II", "3": "III", "III": "III"}


def Anova(
    mod: LinearFit,
    error: LinearFit | None = None,
    type: int | str = "II",
    white_adjust: bool | str = False,
    *,
    singular_ok: bool | None = None,
) -> AnovaTable:
    """F tests of each term after the others (car's ``Anova``).

    Parameters
    ----------
    mod : model
    error : model, optional
        The model whose residuals give the error variance; by default `mod`.
    type : {"II", "III", 2, 3}
        Type II tests a term after all others except the interactions that contain it. Type III
        tests it after all others; factors that interact then need contrasts that sum to zero.
    white_adjust : bool or {"hc3", "hc0", "hc1", "hc2", "hc4"}
        Whether to give Wald tests that allow for unequal variances; True is "hc3".
    singular_ok : bool, optional
        Whether aliased coefficients are allowed; by default they are for type II alone.

    Returns
    -------
    AnovaTable
        A DataFrame that prints as in R.

    Examples
    --------
    >>> Anova(lm("mpg ~ wt + factor(am)", data("mtcars")))
    Anova Table (Type II tests)
    <BLANKLINE>
    Response: mpg
               Sum Sq Df F value    Pr(>F)
    wt         442.58  1 46.1151 1.867e-07 ***
    factor(am)   0.00  1  0.0002    0.9879
    Residuals  278.32 29
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    """
    model = checked_fit(mod, "Anova")
    if isinstance(error, int | str):
        raise ArgumentError(f"the second argument is a model for the error; write type={error!r}.")
    if white_adjust and error is not None:
        raise ArgumentError("white_adjust estimates the variances itself; leave out error.")
    error = _error_model(model if error is None else checked_fit(error, "Anova"))
    kind = _kind(model, type)
    is_aliased = model.rank < model.design.width
    if kind == "III":
        _check_contrasts(model)
    singular_ok = kind == "II" if singular_ok is None else flag("singular_ok", singular_ok)
    if white_adjust:
        return _wald_table(model, kind, "hc3" if white_adjust is True else white_adjust)
    if is_aliased and not singular_ok:
        raise _aliasing_error(model, "Use type=2, or pass singular_ok=True.")

    extra_sum = _by_comparison if is_aliased else _by_projection
    tests = {
        label: extra_sum(model, tested, ignored)
        for label, tested, ignored in _hypotheses(model, kind)
        if label != INTERCEPT or not is_aliased
    }
    sums, df = np.array(list(tests.values())).reshape(-1, 2).T
    f_values, p_values = np.where(
        df > 0, f_test(sums, df, error.residual_variance, error.residual_df), np.nan
    )
    if kind == "II":
        sums[df == 0] = np.nan
    columns = {
        "Sum Sq": [*sums, error.residual_ss],
        "Df": [*df.astype(int), error.residual_df],
        "F value": [*f_values, np.nan],
        "Pr(>F)": [*p_values, np.nan],
    }
    heading = f"Anova Table (Type {kind} tests)\n\n{response_heading(model)}"
    return AnovaTable.build(columns, [*tests, "Residuals"], heading)


def _wald_table(model: LinearFit, kind: str, estimator: str) -> AnovaTable:
    """The same hypotheses, tested with a heteroscedasticity-consistent covariance."""
    estimator = choose("white_adjust", estimator, ("hc3", "hc0", "hc1", "hc2", "hc4"))
    model.observations("Anova")
    if model.rank < model.design.width:
        raise _aliasing_error(model, "white_adjust needs a model without them.")
    if hatvalues(model).max() > 1 - 1e-8:
        raise DataError(
            "white_adjust cannot estimate the variance of a row with leverage 1, such as the only "
            "row of a cell. Leave out that row, or merge its level with another."
        )
    covariance = vcovHC(model, estimator.upper()).to_numpy()
    labels, statistics, df = [], [], []
    for label, tested, ignored in _hypotheses(model, kind):
        columns = [*ignored, *tested]
        try:
            root = cholesky(covariance[np.ix_(columns, columns)], lower=True)
        except LinAlgError:
            raise DataError(
                f"white_adjust cannot test {label}: its robust covariance is singular, as when a "
                "cell's responses are all equal."
            ) from None
        scores = solve_triangular(root, model.solution.coefficients[columns], lower=True)
        labels.append(label)
        statistics.append(np.sum(scores[len(ignored) :] ** 2))
        df.append(len(tested))
    f_values, p_values = f_test(statistics, df, 1, model.residual_df)
    table = {
        "Df": [*df, model.residual_df],
        "F": [*f_values, np.nan],
        "Pr(>F)": [*p_values, np.nan],
    }
    heading = f"Analysis of Deviance Table (Type {kind} tests)\n\n{response_heading(model)}"
    return AnovaTable.build(table, [*labels, "Residuals"], heading)


def _aliasing_error(model: LinearFit, remedy: str) -> DataError:
    aliased = (name for name in model.design.names if name not in model.kept_names)
    return DataError(f"there are aliased coefficients in the model: {listing(aliased)}. {remedy}")


def _error_model(model: LinearFit) -> LinearFit:
    if not model.residual_df:
        raise DataError(
            "residual df = 0, so there is no error to test against. Leave out a term, such as "
            "the highest interaction."
        )
    # Residuals this much smaller than the response are what rounding leaves of a perfect fit.
    if model.residual_ss <= (100 * sys.float_info.epsilon) ** 2 * np.sum(model.solution.effects**2):
        raise DataError("the residual sum of squares is 0 (within rounding error).")
    return model


def _kind(model: LinearFit, type: object) -> str:
    if str(type) not in _TYPES:
        raise ArgumentError(
            f'type must be 2, 3, "II" or "III", not {type!r}. For type I use anova().'
        )
    if not model.design.width:
        raise DataError("the model has no terms to test.")
    if not model.terms.terms and _TYPES[str(type)] == "II":
        warn("the model contains only an intercept: Type III test substituted.")
        return "III"
    return _TYPES[str(type)]


def _check_contrasts(model: LinearFit) -> None:
    """Refuse contrasts under which a main effect is the effect at one level of another factor."""
    terms, design = model.terms, model.design
    interacting = {i for term in terms.terms if len(term) > 1 for i in term}
    uncentred = {
        variable_name(terms, i): None
        for pieces in design.pieces
        for i, coding in pieces
        if i in interacting
        and coding is not None
        and len(coding) < len(design.levels[i])
        and np.any(np.abs(np.nansum(coding, axis=1)) > 1e-8 * np.nansum(np.abs(coding), axis=1))
    }
    if uncentred:
        codings = {variable_name(terms, i): "contr.sum" for i in design.levels}
        raise DataError(
            "type III tests of a model with an interaction need contrasts that sum to zero, and "
            f"those of {listing(uncentred)} do not: as with treatment contrasts, each main effect "
            "would be tested at a baseline level only. Use type=2, or fit the model with "
            f"contrasts={json.dumps(codings, ensure_ascii=False)}"
        )


def _hypotheses(model: LinearFit, kind: str) -> Iterator[tuple[str, Positions, Positions]]:
    """Each row's label, the columns of X that it tests, and those that its test ignores."""
    assign, terms = np.array(model.design.assign), list(map(set, model.terms.terms))
    if kind == "III" and model.terms.intercept:
        yield INTERCEPT, np.arange(1), np.arange(0)
    for number, (label, term) in enumerate(zip(model.terms.labels, terms, strict=True), 1):
        above = [i for i, other in enumerate(terms, 1) if other > term] if kind == "II" else []
        yield label, np.flatnonzero(assign == number), np.flatnonzero(np.isin(assign, above))


def _by_projection(model: LinearFit, tested: Positions, ignored: Positions) -> tuple[float, int]:
    """The extra sum of squares and its degrees of freedom, when no column is aliased.

    The rows of the inverse triangle for some columns span just what the fit loses without them.
    """
    basis = np.linalg.qr(model.solution.inverse[[*ignored, *tested]].T)[0][:, len(ignored) :]
    return float(np.sum((basis.T @ model.solution.effects) ** 2)), len(tested)


def _by_comparison(model: LinearFit, tested: Positions, ignored: Positions) -> tuple[float, int]:
    """The same from a fit with the `tested` columns last, which decides the aliasing anew."""
    width = model.design.width
    others = np.setdiff1d(np.arange(width), [*tested, *ignored])
    triangle = select(model.triangle, [*others, *tested, width])
    solution = solve(triangle, len(triangle) - 1, model.source.count, model.call.tolerance)
    effects = solution.effects[solution.kept >= len(others)]
    return float(np.sum(effects**2)), len(effects)
