"""How well each number of components predicts: ``MSEP``, ``RMSEP`` and ``R2``."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.values import Floats, array_of
from regress.design.table import Table
from regress.dispatch import Area, checked_model
from regress.errors import ArgumentError, DataError, choose
from regress.models.components.model import ComponentModel
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text, named_vector_text, vector_text
from regress.printing.numbers import asked_digits, format_numbers
from regress.results.arrays import NamedArray
from regress.results.records import Record

if TYPE_CHECKING:
    from regress.plots import components as plots
else:
    plots = Area("regress.plots.components")


@dataclass(frozen=True, eq=False, repr=False)
class PredictionErrors(Record):
    """`val` has a measure by estimate, response and model; `comps` numbers the models."""

    val: NamedArray
    type: str
    comps: np.ndarray

    plot = plots.plot_errors

    def tidy(self) -> pd.DataFrame:
        """A row for each value."""
        return self.val.as_data_frame(self.type, stringsAsFactors=False)

    def __repr__(self) -> str:
        estimates, responses, models = (label_texts(each or ()) for each in self.val.dimnames)
        digits, sections = asked_digits.get() or 4, []
        for j, response in enumerate(responses):
            table = self.val.values[:, j]
            if table.size == 1:
                text = vector_text(format_numbers(table[0], digits)).replace("] ", "]  ")
            elif 1 in table.shape:
                names = models if len(table) == 1 else estimates
                text = named_vector_text(names, format_numbers(table.ravel(), digits), gap=2)
            else:
                cells = [format_numbers(column, digits) for column in table.T]
                text = matrix_text(estimates, models, cells, gap=2)
            sections.append(f"\nResponse: {response} \n{text}" if len(responses) > 1 else text)
        return "\n".join(sections)


def MSEP(
    object: ComponentModel,
    estimate: Any = None,
    newdata: Any = None,
    ncomp: Any = None,
    *,
    intercept: bool = True,
) -> PredictionErrors:
    """The mean squared error of prediction for each number of components (R's ``MSEP``).

    Parameters
    ----------
    object : result of `pcr` or `plsr`
    estimate : str or list, optional
        Of "train", "CV", "adjCV" (corrected for bias) and "test", or "all". By default "test" if
        there is `newdata`, else those of cross-validation if there was any, else "train".
    newdata : data frame, optional
        The test set, with its response. Rows with gaps are left out.
    ncomp : int or vector, optional
    intercept : bool
        Whether to start with the model of no components.

    Returns
    -------
    PredictionErrors

    Examples
    --------
    >>> MSEP(pcr("mpg ~ wt + hp", data=data("mtcars")))
    (Intercept)      1 comps      2 comps
         35.189       13.987        6.095
    """
    return _measured(
        "MSEP", checked_model(object, "MSEP", ComponentModel), estimate, newdata, ncomp, intercept
    )


def RMSEP(
    object: ComponentModel,
    estimate: Any = None,
    newdata: Any = None,
    ncomp: Any = None,
    *,
    intercept: bool = True,
) -> PredictionErrors:
    """The root of `MSEP`, with the same arguments (R's ``RMSEP``).

    Examples
    --------
    >>> RMSEP(plsr("mpg ~ disp + hp + wt", data=data("mtcars"), validation="LOO"))
           (Intercept)  1 comps  2 comps  3 comps
    CV           6.123    3.209    3.278    2.858
    adjCV        6.123    3.206    3.273    2.851
    """
    model = checked_model(object, "RMSEP", ComponentModel)
    errors = _measured("RMSEP", model, estimate, newdata, ncomp, intercept)
    return replace(errors, val=errors.val.holding(np.sqrt(errors.val.values)))


def R2(
    object: ComponentModel,
    estimate: Any = None,
    newdata: Any = None,
    ncomp: Any = None,
    *,
    intercept: bool = True,
) -> PredictionErrors:
    """One less `MSEP` over the variance of the response, without "adjCV" (R's ``R2``).

    Examples
    --------
    >>> R2(pcr("mpg ~ wt + hp", data=data("mtcars")))
    (Intercept)      1 comps      2 comps
         0.0000       0.6025       0.8268
    """
    return _measured(
        "R2", checked_model(object, "R2", ComponentModel), estimate, newdata, ncomp, intercept
    )


def _measured(
    kind: str, model: ComponentModel, estimate: Any, newdata: Any, ncomp: Any, intercept: bool
) -> PredictionErrors:
    known = ["train", "CV", *["adjCV"] * (kind != "R2"), "test"]
    lacking = {"test": "newdata"} if newdata is None else {}
    if model.validation is None:
        lacking |= dict.fromkeys(("CV", "adjCV"), 'a fit with validation="CV" or "LOO"')
    if estimate is None:
        estimate = "test" if newdata is not None else known[1:-1] if model.validation else "train"
    names = [choose("estimate", each, ["all", *known]) for each in np.ravel(estimate).tolist()]
    names = [name for name in known if name not in lacking] if "all" in names else names
    sizes = [0] * flag("intercept", intercept) + [k + 1 for k in model._chosen("ncomp", ncomp)]
    values = []
    for name in names:
        if name in lacking:
            raise ArgumentError(f'estimate="{name}" needs {lacking[name]}.')
        x, y = held_out_rows(model, newdata) if name == "test" else (model._x, model._y)
        errors = _mean_squares(model, name, x, y)[:, sizes]
        if kind == "R2":
            errors = 1 - errors / _squares(y, y.mean(axis=0)[:, None])
        values.append(errors)
    models = tuple(f"{k} comps" if k else "(Intercept)" for k in sizes)
    labels, titles = (tuple(names), model._responses, models), ("estimate", "response", "model")
    return PredictionErrors(NamedArray(np.array(values), labels, titles), kind, np.array(sizes))


def _squares(y: Floats, predictions: Floats) -> Floats:
    return np.asarray(np.mean((predictions - y[:, :, None]) ** 2, axis=0))


def _mean_squares(model: ComponentModel, name: str, x: Floats, y: Floats) -> Floats:
    """By response and number of components, from none."""
    null = _squares(y, model._y.mean(axis=0)[:, None])
    errors = _squares(y, model.components.predictions(x))
    if model.validation and name in ("CV", "adjCV"):
        # With no components, R always leaves out one row at a time.
        null = null * (len(y) / (len(y) - 1)) ** 2
        correction = errors - model.validation.adjustment if name == "adjCV" else 0
        errors = _squares(y, model.validation.predictions) + correction
    return np.hstack([null, errors])


def held_out_rows(model: ComponentModel, newdata: Any) -> tuple[Floats, Floats]:
    """X and the responses of the new rows that have no gap."""
    response = model.recipe.evaluate(model.terms.variables[0], Table(newdata))
    x = model._new_rows(newdata)[0]
    y = np.reshape(array_of(response), (len(x), -1)).astype(float)
    if not (is_complete := np.isfinite(np.hstack([x, y])).all(axis=1)).any():
        raise DataError("newdata has no row without a gap.")
    return x[is_complete], y[is_complete]
