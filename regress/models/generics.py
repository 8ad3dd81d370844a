"""Verbs that several kinds of result share. Each kind has a method of the same name."""

from typing import Any, overload

import pandas as pd

from regress.base.conversion import is_vector
from regress.base.data_summary import summarise_data
from regress.design.table import as_frame
from regress.errors import ArgumentError
from regress.inference.model_summary import LinearSummary
from regress.models.linear import LinearModel
from regress.models.variance_analysis import AovModel


def _method(object: Any, verb: str) -> Any:
    if isinstance(object, pd.Series | pd.DataFrame) and not hasattr(type(object), verb):
        object = object.to_numpy()  # A column named like the verb is no method.
    if isinstance(object, list | tuple) and object and hasattr(object[0], verb):
        raise ArgumentError(f"{verb}() takes one model, not a list: [{verb}(m) for m in models].")
    if not hasattr(type(object), verb):
        advice = " Fit it first with lm(formula, data)." if isinstance(object, str) else ""
        raise ArgumentError(
            f"{verb}() needs a model, not a value of type {type(object).__name__}.{advice}"
        )
    return getattr(object, verb)


@overload
def summary(object: AovModel, **options: Any) -> Any: ...
@overload
def summary(object: LinearModel, correlation: bool = False) -> LinearSummary: ...
@overload
def summary(object: Any, correlation: bool = False, **options: Any) -> Any: ...
def summary(object: Any, correlation: bool = False, **options: Any) -> Any:
    """Summarise a model, a column, a data frame or another result (R's ``summary``).

    Parameters
    ----------
    object : model, array-like, data frame or result
    correlation : bool
        For a model, whether to print the correlations of the estimates too.
    **options
        Those of the result's own ``summary`` method, such as ``infer=`` for marginal means. For
        data, ``maxsum=`` is the most lines that a factor takes.

    Returns
    -------
    object
        It prints as in R. A model's has the parts ``s.r_squared`` or ``s["r.squared"]``, and
        likewise `coefficients`, `sigma`, `adj_r_squared`, `fstatistic`, `df`, `cov_unscaled`.

    Examples
    --------
    >>> show(summary(lm("dist ~ speed", data("cars")))["r.squared"])
    [1] 0.6510794
    >>> summary(data("cars")["dist"])
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
       2.00   26.00   36.00   42.98   56.00  120.00
    """
    if correlation is not False:
        options["correlation"] = correlation
    if hasattr(type(object), "summary"):
        return object.summary(**options)
    if isinstance(object, dict) or hasattr(type(object), "get_columns"):
        return summarise_data(as_frame(object), **options)
    is_models = isinstance(object, list | tuple) and object and hasattr(object[0], "summary")
    if is_vector(object) and not is_models and not isinstance(object, str):
        return summarise_data(object, **options)
    return _method(object, "summary")(**options)


def coef(object: Any, *args: Any, **options: Any) -> Any:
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
    return _method(object, "coef")(*args, **options)


coefficients = coef


def vcov(object: Any, *args: Any, **options: Any) -> Any:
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
    return _method(object, "vcov")(*args, **options)


def confint(object: Any, parm: Any = None, level: float = 0.95, **options: Any) -> Any:
    """Confidence intervals for coefficients or for marginal means (R's ``confint``).

    Parameters
    ----------
    object : model or result of `emmeans`
    parm : str, int or list, optional
        Which coefficients, by name or by position from 1; all by default.
    level : float
    **options
        For marginal means, those of their own ``confint`` method, such as ``adjust=``.

    Returns
    -------
    NamedMatrix or table

    Examples
    --------
    >>> confint(lm("dist ~ speed", data("cars")))
                     2.5 %    97.5 %
    (Intercept) -31.167850 -3.990340
    speed         3.096964  4.767853
    """
    if parm is not None:
        options["parm"] = parm
    return _method(object, "confint")(level=level, **options)
