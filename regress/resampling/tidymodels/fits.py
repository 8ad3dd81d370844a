"""parsnip's fits, and the columns that they predict."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

import regress
from regress.arguments import checked_level
from regress.base.values import Value, as_vector
from regress.design.table import Table, as_frame
from regress.dispatch import method_of, not_applicable, verb
from regress.distributions import qt
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.model import Model
from regress.models.linear.lm import LinearModel
from regress.results.records import Record
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.resampling.tidymodels.specifications import ModelSpec


@dataclass(frozen=True, eq=False, repr=False)
class ModelFit(Record):
    """A fitted specification (parsnip's ``model_fit``). `fit` is the `lm` or `glm` within.

    `predict` and `augment` are parsnip's. Every other verb goes to `fit`.
    """

    lvl: list[str] | None
    spec: "ModelSpec"
    fit: Model

    def predict(
        self, new_data: Any = None, type: str | None = None, level: float = 0.95
    ) -> pd.DataFrame:
        """A row of ``.pred`` columns for each new row (parsnip's ``predict``).

        Parameters
        ----------
        new_data : data frame or dict
        type : str, optional
            For a regression "numeric", "conf_int" or "pred_int"; for classes "class", "prob" or
            "conf_int". By default the first.
        level : float
            That of an interval.
        """
        kinds = ("class", "prob", "conf_int") if self.lvl else ("numeric", "conf_int", "pred_int")
        kind, level = choose("type", type or kinds[0], kinds), checked_level("level", level)
        frame = _new_rows(new_data)
        if self.fit.source.response_count > 1:
            raise DataError('.pred needs one response; fit each alone, or predict the ["fit"].')
        if self.lvl:
            columns = self._classes(frame, kind, level, *self.lvl)
        elif kind == "numeric":
            columns = {".pred": np.asarray(self.fit.predict(frame))}
        else:
            interval = "confidence" if kind == "conf_int" else "prediction"
            ends = np.asarray(self.fit.predict(frame, interval=interval, level=level))
            columns = {".pred_lower": ends[:, 1], ".pred_upper": ends[:, 2]}
        return numbered(pd.DataFrame(columns))

    def _classes(
        self, frame: pd.DataFrame, kind: str, level: float, first: str, second: str
    ) -> dict[str, Any]:
        model, link = self.fit, self.fit.link
        assert link is not None
        if kind == "conf_int":
            found = model.predict(frame, se_fit=True)
            margin = np.asarray(found["se.fit"]) * qt((1 + level) / 2, model.residual_df)
            low, high = (link.linkinv(np.asarray(found["fit"]) + s * margin) for s in (-1, 1))
            return {
                f".pred_lower_{first}": 1 - high,
                f".pred_upper_{first}": 1 - low,
                f".pred_lower_{second}": low,
                f".pred_upper_{second}": high,
            }
        p = np.asarray(model.predict(frame, type="response"))
        if kind == "prob":
            return {f".pred_{first}": 1 - p, f".pred_{second}": p}
        codes = np.where(np.isnan(p), -1, p >= 0.5)
        return {".pred_class": pd.Categorical.from_codes(codes, [first, second])}

    def predictions(self, frame: pd.DataFrame) -> pd.DataFrame:
        """All the columns that metrics ask for."""
        kinds = ("class", "prob") if self.lvl else ("numeric",)
        return pd.concat([self.predict(frame, kind) for kind in kinds], axis=1)

    def response_in(self, frame: pd.DataFrame) -> Value:
        """The response of these rows, on the scale of the predictions."""
        return self.fit.recipe.evaluate(self.fit.terms.variables[0], Table(frame))

    def augment(self, new_data: Any = None) -> pd.DataFrame:
        """The rows behind their predictions, and ``.resid`` if they have a numeric response."""
        frame = _new_rows(new_data)
        columns = self.predictions(frame)
        if not self.lvl:
            with suppress(DataError):
                columns[".resid"] = as_vector(self.response_in(frame)) - columns[".pred"]
        rest = numbered(frame.drop(columns=columns.columns, errors="ignore"))
        return pd.concat([columns, rest], axis=1)

    def extract_fit_engine(self) -> Model:
        """The `lm` or `glm` within."""
        return self.fit

    def extract_fit_parsnip(self) -> "ModelFit":
        """The fit itself."""
        return self

    def __repr__(self) -> str:
        return f"parsnip model object\n\n{self.fit!r}"


def _new_rows(new_data: Any) -> pd.DataFrame:
    if new_data is None:
        raise ArgumentError('give the rows as new_data=, or apply the verb to the model["fit"].')
    return as_frame(new_data, "new_data")


class _OfTheEngine:
    """A verb that goes to the model within, and to that of any other fit which it is given."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., Any]:
        @wraps(getattr(LinearModel, self.name))
        def forwarded(*args: Any, **options: Any) -> Any:
            model, *rest = (each.fit if isinstance(each, ModelFit) else each for each in args)
            method = method_of(type(model), self.name)
            if method is None:
                raise not_applicable(self.name, model)
            return method(model, *rest, **options)

        return forwarded.__get__(instance, owner)


for _name in {*dir(LinearModel)} & {*dir(regress)} - {*dir(ModelFit)}:
    setattr(ModelFit, _name, _OfTheEngine(_name))


def _no_fit(name: str, x: object) -> ArgumentError:
    return ArgumentError(
        f"{name}() takes the fit of linear_reg(), logistic_reg() or a workflow, not a "
        f"{type(x).__name__}."
    )


@verb
def extract_fit_engine(x: Any) -> Model:
    """The `lm` or `glm` within a fit (parsnip's ``extract_fit_engine``).

    Parameters
    ----------
    x : result of `fit` or `last_fit`

    Returns
    -------
    model

    Examples
    --------
    >>> extract_fit_engine(linear_reg().fit("dist ~ speed", data("cars")))["call"]
    stats::lm(formula = dist ~ speed, data = data)
    """
    raise _no_fit("extract_fit_engine", x)


@verb
def extract_fit_parsnip(x: Any) -> ModelFit:
    """The parsnip fit within a workflow (workflows' ``extract_fit_parsnip``).

    Parameters
    ----------
    x : fitted workflow, or result of `last_fit`

    Returns
    -------
    ModelFit

    Examples
    --------
    >>> trained = workflow("dist ~ speed", linear_reg()).fit(data("cars"))
    >>> extract_fit_parsnip(trained)["fit"]["call"]
    stats::lm(formula = ..y ~ ., data = data)
    """
    raise _no_fit("extract_fit_parsnip", x)
