"""tidymodels' spelling of ``lm``."""

from dataclasses import dataclass
from typing import Any

from regress.errors import ArgumentError
from regress.models.linear.lm import LinearModel


@dataclass(frozen=True, repr=False)
class LinearRegression:
    """A linear regression that is yet to be fitted."""

    def set_engine(self, engine: str) -> "LinearRegression":
        """The specification with this engine, which must be ``"lm"`` (parsnip's ``set_engine``)."""
        return linear_reg(engine=engine)

    def set_mode(self, mode: str) -> "LinearRegression":
        """The specification in this mode, which must be regression (parsnip's ``set_mode``)."""
        return linear_reg(mode=mode)

    def fit(self, formula: Any, data: Any) -> LinearModel:
        """The model that ``lm(formula, data)`` gives (parsnip's ``fit``)."""
        return LinearModel.on_behalf_of(LinearRegression.fit, formula, data=data)

    def __repr__(self) -> str:
        return "Linear Regression Model Specification (regression)\n\nComputational engine: lm \n"


def linear_reg(mode: str = "regression", engine: str = "lm") -> LinearRegression:
    """Specify a linear regression, to be fitted with ``.fit()`` (parsnip's ``linear_reg``).

    Parameters
    ----------
    mode : {"regression"}
    engine : {"lm"}

    Returns
    -------
    LinearRegression
        Its ``fit(formula, data)`` returns the model that `lm` does.

    Examples
    --------
    >>> linear_reg().fit("dist ~ speed", data=data("cars")).coef()
    (Intercept)       speed
     -17.579095    3.932409
    """
    if (mode, engine) != ("regression", "lm"):
        raise ArgumentError(
            f'only mode="regression" with engine="lm" is supported, not {mode!r} with {engine!r}. '
            "For penalised regression use scikit-learn."
        )
    return LinearRegression()
