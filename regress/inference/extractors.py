"""The plain parts of a fit: coefficients, residuals, fitted values, sizes and variances."""

from typing import Any

import numpy as np

from regress.base.values import Floats
from regress.design.formulas import Formula, as_formula
from regress.errors import choose
from regress.fitting.fit import LinearFit, checked_fit
from regress.inference.term_effects import term_effects
from regress.printing.numbers import NOT_A_NUMBER, undefined
from regress.results.labelled import NamedMatrix, NamedVector


def coef(object: LinearFit, complete: bool = True) -> Any:
    """The estimated coefficients (R's ``coef``).

    Parameters
    ----------
    object : model
    complete : bool
        Whether aliased coefficients are included, as NA.

    Returns
    -------
    NamedVector
        Or a matrix with a column for each of several responses.

    Examples
    --------
    >>> lm("dist ~ speed", data("cars")).coef()
    (Intercept)       speed
     -17.579095    3.932409
    """
    model = checked_fit(object, "coef", several_responses=True)
    return model.coefficients if complete else model.coefficients.iloc[model.solution.kept]


def residuals(object: LinearFit, type: str = "working") -> Any:
    """What the model leaves unexplained in each row (R's ``residuals``).

    Parameters
    ----------
    object : model
    type : {"working", "response", "deviance", "pearson", "partial"}
        The first two are the response less the fitted value. The next two are those times the
        root of the weight. Partial residuals add back each term's effect, one column a term.

    Returns
    -------
    NamedVector or NamedMatrix
        Labelled like the data's rows. For Dask data, a lazy Series.

    Examples
    --------
    >>> residuals(lm("dist ~ speed", data("cars"))).head(3)
            1         2         3
     3.849460 11.849460 -5.947766
    """
    kind = choose("type", type, ("working", "response", "deviance", "pearson", "partial"))
    model = checked_fit(object, "residuals", several_responses=kind != "partial")
    if kind == "partial":
        effects = term_effects(model, model.observations("residuals").design_rows)
        partial = effects.values + model.residual_matrix
        return effects.annotated(model.by_row(partial, list(model.terms.labels)))
    if model.is_partitioned:
        return model.lazily(residuals, type=kind)
    if kind in ("deviance", "pearson"):
        return model.by_response(model.observations("residuals").weighted(model.residual_matrix))
    return model.by_response(model.residual_matrix)


resid = residuals


def fitted(object: LinearFit) -> Any:
    """The model's value for each row, offset included (R's ``fitted``).

    Parameters
    ----------
    object : model

    Returns
    -------
    NamedVector or NamedMatrix
        Labelled like the data's rows. For Dask data, a lazy Series.

    Examples
    --------
    >>> fitted(lm("dist ~ speed", data("cars"))).head(3)
            1         2         3
    -1.849460 -1.849460  9.947766
    """
    model = checked_fit(object, "fitted", several_responses=True)
    if model.is_partitioned:
        return model.lazily(fitted)
    return model.by_response(model.observations("fitted").response() - model.residual_matrix)


def weights(object: LinearFit) -> Floats | None:
    """The weights of the rows, or None if there are none (R's ``weights``).

    Parameters
    ----------
    object : model

    Returns
    -------
    ndarray or None

    Examples
    --------
    >>> show(weights(lm("dist ~ speed", data("cars"), weights="1 / speed"))[:3])
    [1] 0.2500000 0.2500000 0.1428571
    """
    model = checked_fit(object, "weights", several_responses=True)
    given = model.observations("weights").weights
    return None if given is None else np.array(model.by_row(given))


def vcov(object: LinearFit, complete: bool = True) -> NamedMatrix:
    """The estimated covariance matrix of the coefficients (R's ``vcov``).

    Parameters
    ----------
    object : model
    complete : bool
        Whether aliased coefficients are included, as NA.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> lm("dist ~ speed", data("cars")).vcov()
                (Intercept)      speed
    (Intercept)   45.676514 -2.6588234
    speed         -2.658823  0.1726509
    """
    model = checked_fit(object, "vcov", several_responses=True)
    unscaled, names = model.solution.unscaled_covariance, list(model.kept_names)
    if complete:
        unscaled, names = (
            model.with_aliased(model.with_aliased(unscaled).T),
            list(model.design.names),
        )
    errors = _error_covariance(model)
    if model.has_several_responses:
        responses = model.source.response_names or [""] * len(errors)
        names = [f"{response}:{name}" for response in responses for name in names]
    is_aliased = np.isnan(np.kron(np.ones(errors.shape), unscaled))
    return NamedMatrix(
        np.where(is_aliased, np.nan, undefined(np.kron(errors, unscaled))), names, names
    )


def _error_covariance(model: LinearFit) -> Floats:
    products = model.solution.residual_products
    return products / model.residual_df if model.residual_df else products + NOT_A_NUMBER


def _per_response(model: LinearFit, values: Floats) -> Any:
    if not model.has_several_responses:
        return float(values[0])
    names = model.source.response_names
    return NamedVector(values, list(names), copy=True) if names else np.array(values)


def sigma(object: LinearFit) -> Any:
    """The residual standard error (R's ``sigma``).

    Parameters
    ----------
    object : model

    Returns
    -------
    float
        Or a vector, for several responses.

    Examples
    --------
    >>> show(sigma(lm("dist ~ speed", data("cars"))))
    [1] 15.37959
    """
    model = checked_fit(object, "sigma", several_responses=True)
    return _per_response(model, undefined(np.sqrt(_error_covariance(model).diagonal())))


def deviance(object: LinearFit) -> Any:
    """The weighted residual sum of squares (R's ``deviance``).

    Parameters
    ----------
    object : model

    Returns
    -------
    float
        Or a vector, for several responses.

    Examples
    --------
    >>> show(deviance(lm("dist ~ speed", data("cars"))))
    [1] 11353.52
    """
    model = checked_fit(object, "deviance", several_responses=True)
    return _per_response(model, model.solution.residual_products.diagonal())


def df_residual(object: LinearFit) -> int:
    """The residual degrees of freedom (R's ``df.residual``).

    Parameters
    ----------
    object : model

    Returns
    -------
    int

    Examples
    --------
    >>> df_residual(lm("dist ~ speed", data("cars")))
    48
    """
    return checked_fit(object, "df_residual", several_responses=True).residual_df


def nobs(object: LinearFit) -> int:
    """The number of rows used, not counting those of weight zero (R's ``nobs``).

    Parameters
    ----------
    object : model

    Returns
    -------
    int

    Examples
    --------
    >>> nobs(lm("Ozone ~ Wind", data("airquality")))
    116
    """
    return int(checked_fit(object, "nobs", several_responses=True).source.count)


def formula(x: LinearFit | Formula | str) -> Formula:
    """A model's formula, with any ``.`` written out (R's ``formula``).

    Parameters
    ----------
    x : model or str

    Returns
    -------
    Formula
        It prints as in R, and `lm` takes it in place of text.

    Examples
    --------
    >>> formula(lm("Volume ~ .", data("trees")))
    Volume ~ Girth + Height
    """
    return x.terms.formula if isinstance(x, LinearFit) else as_formula(x)
