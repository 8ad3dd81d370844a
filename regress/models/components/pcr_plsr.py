"""``pcr`` and ``plsr``, and the verbs that take their components out."""

from collections.abc import Mapping
from typing import Any

from regress.dispatch import not_applicable, verb
from regress.fitting.call import ModelCall
from regress.models.components.matrices import Loadings, Scores
from regress.models.components.model import ComponentModel
from regress.results.labelled import NamedVector


def pcr(
    formula: Any,
    ncomp: int | None = None,
    *,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    method: str | None = None,
    scale: Any = None,
    center: bool | None = None,
    validation: str | None = None,
    segments: Any = None,
    segment_type: str | None = None,
    length_seg: int | None = None,
    env: Mapping[str, Any] | None = None,
) -> ComponentModel:
    """Regress on the first principal components of the predictors (pls's ``pcr``).

    Parameters
    ----------
    formula, data, subset, na_action, env
        As in `lm`; there may be several responses. As in R, `data` must be named.
    ncomp : int, optional
        The most components to fit; by default, all.
    method : {"svdpc"}
    scale : bool or vector, default False
        Whether to divide each predictor by its standard deviation, anew in each segment.
    center : bool, default True
    validation : {"none", "CV", "LOO"}
    segments : int or list, default 10
        For "CV", how many segments, or the rows of each, counted from 1.
    segment_type : {"random", "consecutive", "interleaved"}
    length_seg : int, optional
        Or how long the segments are.

    Returns
    -------
    ComponentModel

    Examples
    --------
    >>> coef(pcr("mpg ~ disp + hp + wt", data=data("mtcars"), scale=True), ncomp=1)
    , , 1 comps
    <BLANKLINE>
               mpg
    disp -2.049783
    hp   -1.859877
    wt   -1.949431
    <BLANKLINE>
    """
    return ComponentModel.fit_call(ModelCall.record(pcr, locals()))


def plsr(
    formula: Any,
    ncomp: int | None = None,
    *,
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    method: str | None = None,
    scale: Any = None,
    center: bool | None = None,
    validation: str | None = None,
    segments: Any = None,
    segment_type: str | None = None,
    length_seg: int | None = None,
    env: Mapping[str, Any] | None = None,
) -> ComponentModel:
    """Partial least squares regression, with the arguments of `pcr` (pls's ``plsr``).

    The methods "kernelpls" (the default), "widekernelpls" and "oscorespls" are R's ways to one
    answer. So is "simpls" for one response, with scores of unit length.

    Examples
    --------
    >>> explvar(plsr("mpg ~ disp + hp + wt", 1, data=data("mtcars"))).round(2)
    Comp 1
     92.76
    """
    return ComponentModel.fit_call(ModelCall.record(plsr, locals()))


@verb
def explvar(object: Any) -> NamedVector:
    """The percentage of the variance of X in each component of `pcr` or `plsr` (``explvar``).

    Examples
    --------
    >>> explvar(pcr("mpg ~ disp + hp + wt", data=data("mtcars"), scale=True))
      Comp 1   Comp 2   Comp 3
    85.40589 11.73925  2.85486
    """
    raise not_applicable("explvar", object)


@verb
def loadings(object: Any) -> Loadings:
    """How each predictor depends on the components of `pcr` or `plsr` (R's ``loadings``).

    Examples
    --------
    >>> loadings(pcr("mpg ~ disp + hp + wt", data=data("mtcars"), scale=True))["Comp 1"]
         disp        hp        wt
    0.6054746 0.5493793 0.5758323
    """
    raise not_applicable("loadings", object)


@verb
def scores(object: Any) -> Scores:
    """The rows along each component of `pcr` or `plsr` (R's ``scores``).

    Examples
    --------
    >>> scores(pcr("mpg ~ disp + hp + wt", 2, data=data("mtcars"))).shape
    (32, 2)
    """
    raise not_applicable("scores", object)
