"""The plain parts of a fit: coefficients, residuals, fitted values, sizes and variances."""

import math
from typing import Any, overload

import numpy as np

from regress.base.values import Floats
from regress.design.formulas import Formula, as_formula
from regress.dispatch import not_applicable, verb
from regress.errors import choose
from regress.fitting.model import Model
from regress.inference.predict import means_of
from regress.printing.numbers import NOT_A_NUMBER
from regress.results.labelled import NamedMatrix


@overload
def coef(object: Model, *args: Any, **options: Any) -> Any: ...
@overload
def coef(object: Any, *args: Any, **options: Any) -> Any: ...
@verb
def coef(object: Model, *args: Any, **options: Any) -> Any:  # noqa: ARG001
    """The estimated coefficients (R's ``coef``).

    Parameters
    ----------
    object : model, summary or search of subsets
    *args, **options
        For a model, ``complete=False`` leaves out the aliased coefficients. For `regsubsets`,
        the size of the model.

    Returns
    -------
    NamedVector or NamedMatrix
        Index it by name, ``coef(m)["speed"]``, or from 0 with ``.iloc``.

    Examples
    --------
    >>> coef(lm("dist ~ speed", data("cars")))
    (Intercept)       speed
     -17.579095    3.932409
    """
    raise not_applicable("coef", object)


coefficients = coef


@verb
def residuals(object: Model, type: str = "response") -> Any:
    """What the model leaves unexplained in each row (R's ``residuals``).

    Parameters
    ----------
    object : model
    type : {"response", "working", "deviance", "pearson", "partial"}
        The first is the response less the fitted value, and the second that on the scale of the
        linear predictor. The next two are scaled by each row's variance; "deviance" is the default
        for `glm`. Partial residuals add back each term's effect, one column a term.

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
    choose("type", type, ("response",))
    means = object.without_gaps(object.fitted()).to_numpy()
    return object.by_row(object.observations("residuals").response()[:, 0] - means)


resid = residuals


@verb
def fitted(object: Model) -> Any:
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
    return object.lazily(fitted) if object.is_partitioned else object.by_row(means_of(object))


fitted_values = fitted


@verb
def weights(object: Model) -> Floats | None:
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
    given = object.observations("weights").weights
    return None if given is None else np.array(object.by_row(given))


@verb
def vcov(object: Model, *args: Any, **options: Any) -> NamedMatrix:  # noqa: ARG001
    """The estimated covariance matrix of the coefficients (R's ``vcov``).

    Parameters
    ----------
    object : model or search of subsets
    *args, **options
        As for `coef`.

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> vcov(lm("dist ~ speed", data("cars")))
                (Intercept)      speed
    (Intercept)   45.676514 -2.6588234
    speed         -2.658823  0.1726509
    """
    raise not_applicable("vcov", object)


@verb
def sigma(object: Model) -> Any:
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
    df = object.residual_df
    return math.sqrt(object.deviance() / df) if df else NOT_A_NUMBER


@verb
def deviance(object: Model) -> Any:
    """The deviance; for least squares, the weighted residual sum of squares (R's ``deviance``).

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
    raise not_applicable("deviance", object)


@overload
def df_residual(object: Model) -> int: ...
@overload
def df_residual(object: Any, *args: Any, **options: Any) -> Any: ...
@verb
def df_residual(object: Model) -> int:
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
    return object.residual_df


@verb
def nobs(object: Model) -> int:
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
    return int(object.source.count)


@verb
def formula(x: Model | Formula | str) -> Formula:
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
    return x.terms.formula if isinstance(x, Model) else as_formula(x)
