"""What a link function is, for the verbs that serve any model."""

from collections.abc import Callable
from dataclasses import dataclass

from regress.base.values import Floats


@dataclass(frozen=True)
class Link:
    """R's ``link-glm``: from means to the linear predictor and back, and the slope of the way back.

    `response_name` is what a mean is called in a table, such as "prob" or "rate".
    """

    name: str
    linkfun: Callable[[Floats], Floats]
    linkinv: Callable[[Floats], Floats]
    mu_eta: Callable[[Floats], Floats]
    response_name: str = "response"
