"""What every sandwich covariance is made of (Zeileis 2006)."""

import numpy as np

from regress.arguments import flag
from regress.base.values import Floats
from regress.dispatch import verb
from regress.errors import DataError
from regress.fitting.least_squares import LeastSquaresFit
from regress.results.labelled import NamedMatrix


class Estimating:
    """The estimating equations of a fit: each row of `x` times its weighted residual."""

    def __init__(self, model: LeastSquaresFit, verb: str) -> None:
        rows = model.observations(verb)
        if rows.response_count > 1:
            raise DataError(f"{verb}() needs one response; fit each alone.")
        if not model.residual_df or not model.rank:
            raise DataError(f"{verb}() needs coefficients, and more rows than coefficients.")
        self.model, self.count = model, rows.count
        self.weights, self.root = model.estimating_parts()
        self.x = rows.design_rows.matrix()[:, model.kept]
        self.residuals = model.residual_matrix[:, 0] * (1 if self.weights is None else self.weights)

    @property
    def scores(self) -> Floats:
        """Each row's part in the equations."""
        return np.asarray(self.x * self.residuals[:, None])

    def covariance(self, products: Floats, has_bread: bool = True) -> NamedMatrix:
        """The sandwich around the variance of the summed scores; or else sandwich's meat."""
        if flag("sandwich", has_bread):
            values = self.root @ (self.root.T @ products @ self.root) @ self.root.T
        else:
            values = products / self.count / self._dispersion**2
        names = list(self.model.kept_names)
        return NamedMatrix((values + values.T) / 2, names, names)

    @property
    def _dispersion(self) -> float:
        """What sandwich divides the scores of a glm by. It cancels against the bread."""
        if self.model.link is None or self.model.has_known_dispersion:
            return 1.0
        return float(self.residuals @ self.residuals / np.sum(np.asarray(self.weights)))


@verb
def sandwich(x: LeastSquaresFit, *, adjust: bool = False) -> NamedMatrix:
    """The plain sandwich covariance of the coefficients (sandwich's ``sandwich``).

    Parameters
    ----------
    x : model
    adjust : bool
        Whether to multiply by n / (n - k).

    Returns
    -------
    NamedMatrix
        That of `vcovHC` with the type "HC0", or with `adjust` "HC1".

    Examples
    --------
    >>> sandwich(lm("dist ~ speed", data("cars")))
                (Intercept)      speed
    (Intercept)   30.712347 -2.0735934
    speed         -2.073593  0.1589464
    """
    parts = Estimating(x, "sandwich")
    scores, factor = parts.scores, parts.count / x.residual_df if flag("adjust", adjust) else 1
    return parts.covariance(scores.T @ scores * factor)
