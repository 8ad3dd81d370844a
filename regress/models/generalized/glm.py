"""``glm``: from its call to the fitted model."""

from collections.abc import Mapping
from typing import Any

from regress.fitting.call import ModelCall
from regress.models.generalized.model import GeneralizedModel


def glm(
    formula: Any,
    family: Any = None,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    start: Any = None,
    etastart: Any = None,
    mustart: Any = None,
    offset: Any = None,
    control: Any = None,
    *,
    x: bool | None = None,
    singular_ok: bool | None = None,
    contrasts: Mapping[str, Any] | None = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    trace: bool | None = None,
    env: Mapping[str, Any] | None = None,
) -> GeneralizedModel:
    """Fit a generalised linear model (R's ``glm``).

    Parameters
    ----------
    formula : str
        A binomial response may be 0 and 1, logical, a factor or text with two values (the second
        is the success), ``cbind(successes, failures)``, or a proportion with the trials as weights.
    family : family, function or str, default gaussian
        Such as ``binomial``, ``"binomial"`` or ``binomial(link="probit")``.
    data, weights, subset, na_action, offset, singular_ok, contrasts, env
        As in `lm`.
    start : array-like, optional
        Coefficients to start from.
    etastart, mustart : str or array-like, optional
        Or a linear predictor, or a mean, for each row.
    control : result of `glm_control` or dict, optional
    x : bool, default False
        Whether the model has the part ``["x"]``, its model matrix.
    epsilon, maxit, trace : optional
        The parts of `control`, given by themselves.

    Returns
    -------
    GeneralizedModel

    Examples
    --------
    >>> coef(glm("am ~ wt", binomial, data("mtcars")))
    (Intercept)          wt
       12.04037    -4.02397
    """
    return GeneralizedModel.fit_call(ModelCall.record(glm, locals()))
