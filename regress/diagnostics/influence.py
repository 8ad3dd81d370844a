"""Leverage, scaled residuals and the influence of each row.

Rows of weight zero are left out of every result. Under ``na.exclude`` a row with missing values
is kept: it has no leverage and moves nothing, and its residuals are NA.
"""

from regress.diagnostics.deletion import Deletions
from regress.dispatch import verb
from regress.errors import choose
from regress.fitting.least_squares import LeastSquaresFit
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix, NamedVector


@verb
def hatvalues(model: LeastSquaresFit) -> NamedVector:
    """The leverage of each row: the diagonal of the hat matrix (R's ``hatvalues``).

    Parameters
    ----------
    model : model

    Returns
    -------
    NamedVector
        Between 0 and 1, and adding up to the number of coefficients.

    Examples
    --------
    >>> hatvalues(lm("dist ~ speed", data("cars"))).head(3)
             1          2          3
    0.11486131 0.11486131 0.07150365
    """
    each = Deletions(model, "hatvalues")
    return each.vector(each.leverage, excluded=0.0)


@verb
def rstandard(model: LeastSquaresFit, *, type: str = "sd.1") -> NamedVector:
    """Each residual over its standard error (R's ``rstandard``).

    Parameters
    ----------
    model : model
    type : {"sd.1", "predictive"}
        The second gives the leave-one-out prediction errors, whose squares add up to PRESS.

    Returns
    -------
    NamedVector
        NaN for a row of leverage 1.

    Examples
    --------
    >>> rstandard(lm("dist ~ speed", data("cars"))).head(3)
             1          2          3
     0.2660415  0.8189327 -0.4013462
    """
    is_predictive = choose("type", type, ("sd.1", "predictive")) == "predictive"
    each = Deletions.of(model, "rstandard", df_needed=1)
    return each.vector(each.predictive if is_predictive else each.standardized)


@verb
def rstudent(model: LeastSquaresFit) -> NamedVector:
    """Each residual over its standard error as estimated without that row (R's ``rstudent``).

    Parameters
    ----------
    model : model

    Returns
    -------
    NamedVector
        Each has a t distribution if the model is right. NaN for a row of leverage 1.

    Examples
    --------
    >>> rstudent(lm("dist ~ speed", data("cars"))).head(3)
             1          2          3
     0.2634500  0.8160784 -0.3978115
    """
    each = Deletions.of(model, "rstudent", df_needed=2)
    return each.vector(each.studentized)


@verb
def cooks_distance(model: LeastSquaresFit) -> NamedVector:
    """How far the fitted values move when each row is left out (R's ``cooks.distance``).

    Parameters
    ----------
    model : model

    Returns
    -------
    NamedVector
        NaN for a row of leverage 1.

    Examples
    --------
    >>> cooks_distance(lm("dist ~ speed", data("cars"))).head(3)
              1           2           3
    0.004592312 0.043513991 0.006202350
    """
    each = Deletions.of(model, "cooks_distance", df_needed=1)
    return each.vector(each.cooks_distance)


@verb
def dffits(model: LeastSquaresFit) -> NamedVector:
    """How far each row moves its own fitted value, in standard errors (R's ``dffits``).

    Parameters
    ----------
    model : model

    Returns
    -------
    NamedVector
        NaN for a row of leverage 1.

    Examples
    --------
    >>> dffits(lm("dist ~ speed", data("cars"))).head(3)
              1           2           3
     0.09490289  0.29397684 -0.11039550
    """
    each = Deletions.of(model, "dffits", df_needed=2)
    return each.vector(each.dffits)


@verb
def dfbeta(model: LeastSquaresFit) -> NamedMatrix:
    """The coefficients less those fitted without each row (R's ``dfbeta``).

    Parameters
    ----------
    model : model

    Returns
    -------
    NamedMatrix
        One column for each coefficient that is not aliased.

    Examples
    --------
    >>> dfbeta(lm("dist ~ speed", data("cars"))).head(3)
      (Intercept)       speed
    1   0.6442855 -0.03618868
    2   1.9832484 -0.11139649
    3  -0.7329737  0.03927647
    """
    each = Deletions(model, "dfbeta")
    return each.matrix(each.dfbeta, model.kept_names)


@verb
def dfbetas(model: LeastSquaresFit) -> NamedMatrix:
    """How far each row moves each coefficient, in standard errors (R's ``dfbetas``).

    Parameters
    ----------
    model : model

    Returns
    -------
    NamedMatrix
        One column for each coefficient that is not aliased.

    Examples
    --------
    >>> dfbetas(lm("dist ~ speed", data("cars"))).head(3)
      (Intercept)       speed
    1  0.09440188 -0.08624563
    2  0.29242487 -0.26715961
    3 -0.10749794  0.09369281
    """
    each = Deletions.of(model, "dfbetas", df_needed=2)
    return each.matrix(each.dfbetas, model.kept_names)


@verb
def covratio(model: LeastSquaresFit) -> NamedVector:
    """How leaving out each row scales the determinant of `vcov` (R's ``covratio``).

    Parameters
    ----------
    model : model

    Returns
    -------
    NamedVector
        Above 1 for a row that makes the estimates more precise.

    Examples
    --------
    >>> covratio(lm("dist ~ speed", data("cars"))).head(3)
           1        2        3
    1.174881 1.145655 1.115801
    """
    each = Deletions.of(model, "covratio", df_needed=2)
    return each.vector(each.covratio)


@verb
def lm_influence(model: LeastSquaresFit, do_coef: bool = True) -> NamedList:
    """The quantities from which the influence measures are made (R's ``lm.influence``).

    Parameters
    ----------
    model : model
    do_coef : bool
        Whether to include the changes in the coefficients.

    Returns
    -------
    NamedList
        ``hat``, the leverages; ``coefficients``, as from `dfbeta`; ``sigma``, the residual
        standard error without each row; and ``wt.res``, the weighted residuals.

    Examples
    --------
    >>> lm_influence(lm("dist ~ speed", data("cars")))["sigma"].head(3)
           1        2        3
    15.53088 15.43338 15.51624
    """
    each = Deletions(model, "lm_influence")
    changes = {"coefficients": each.matrix(each.dfbeta, model.kept_names)} if do_coef else {}
    return NamedList(
        {
            "hat": each.vector(each.leverage, excluded=0.0),
            **changes,
            "sigma": each.vector(each.sigma, excluded=each.overall_sigma),
            "wt.res": each.vector(each.residuals),
        }
    )


@verb
def influence(model: LeastSquaresFit, do_coef: bool = True) -> NamedList:
    """The same as `lm_influence`; a glm has ``dev.res`` and ``pear.res`` (R's ``influence``).

    Parameters
    ----------
    model : model
    do_coef : bool

    Returns
    -------
    NamedList

    Examples
    --------
    >>> names(influence(lm("dist ~ speed", data("cars"))))
    ['hat', 'coefficients', 'sigma', 'wt.res']
    """
    return model.lm_influence(do_coef)
