"""``summary`` and ``sumary``, which every kind of result answers in its own way."""

from typing import TYPE_CHECKING, Any, overload

from regress.base.conversion import is_vector
from regress.dispatch import Fitted, not_applicable, verb
from regress.fitting.model import Model

if TYPE_CHECKING:
    from regress.models.linear.aov import AovModel
    from regress.models.linear.lm import LinearModel
    from regress.models.linear.summary import LinearSummary


@overload
def summary(object: "AovModel", **options: Any) -> Any: ...
@overload
def summary(object: "LinearModel", correlation: bool = False) -> "LinearSummary": ...
@overload
def summary(object: Any, *args: Any, **options: Any) -> Any: ...
@verb
def summary(object: Any, *args: Any, **options: Any) -> Any:
    """Summarise a model, a column, a data frame or another result (R's ``summary``).

    Parameters
    ----------
    object : model, array-like, data frame or result
    *args, **options
        Those of the result's own ``summary`` method: ``correlation=True`` adds the correlations of
        a model's estimates, `glm` takes ``dispersion=`` and marginal means ``infer=``. For data,
        ``maxsum=`` is the most lines that a factor takes.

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
    from regress.base.data_summary import summarise_data, summarise_list
    from regress.design.table import as_frame
    from regress.results.display import NamedList, PlainList

    has_models = isinstance(object, dict) and any(isinstance(e, Fitted) for e in object.values())
    if has_models or isinstance(object, NamedList | PlainList):
        return summarise_list(object, *args, **options)
    if isinstance(object, dict) or hasattr(type(object), "get_columns"):
        object = as_frame(object)
    first = object[0] if isinstance(object, list | tuple) and object else object
    if isinstance(object, str) or isinstance(first, Fitted) or not is_vector(object):
        raise not_applicable("summary", object)
    return summarise_data(object, *args, **options)


@verb
def sumary(object: Model, *args: Any, **options: Any) -> Any:  # noqa: ARG001
    """A shorter summary, as in Faraway's books (R's ``faraway::sumary``).

    Parameters
    ----------
    object : model
    *args, **options
        For `glm`, ``dispersion=``.

    Returns
    -------
    object
        With the parts of `summary`.

    Examples
    --------
    >>> sumary(lm("dist ~ speed", data("cars")))
                 Estimate Std. Error t value Pr(>|t|)
    (Intercept) -17.57909    6.75844 -2.6011  0.01232
    speed         3.93241    0.41551  9.4640 1.49e-12
    <BLANKLINE>
    n = 50, p = 2, Residual SE = 15.37959, R-Squared = 0.65
    """
    raise not_applicable("sumary", object)
