"""Predictions, with standard errors and intervals."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from regress.arguments import flag, one_number
from regress.base.conversion import as_value
from regress.base.values import Floats
from regress.design.blocks import DesignRows
from regress.design.frame import new_frame, one_column
from regress.design.table import Table
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.fitting.fit import LinearFit, checked_fit
from regress.fitting.partitioned.passes import is_dask
from regress.inference.intervals import pick_by_name, t_multiplier
from regress.inference.term_effects import term_effects
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.scope import caller_variables
from regress.numerics.triangle import column_norms, is_estimable, null_space
from regress.results.display import NamedList
from regress.results.labelled import AnnotatedVector, NamedMatrix, NamedVector, PlainVector
from regress.results.matching import check_order

Labeller = Callable[..., Any]


def predict(
    object: LinearFit,
    newdata: Any = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = math.inf,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: Any = None,
    *,
    pred_var: Any = None,
    weights: Any = None,
) -> Any:
    """The model's values for new rows, or for its own (R's ``predict``).

    Levels, knots, polynomials and means are those of the fit. A row with a gap gives NA.

    Parameters
    ----------
    object : model
    newdata : data frame or dict, optional
    se_fit : bool
        Whether to return standard errors too.
    scale, df : float, optional
        A residual standard error and its degrees of freedom, in place of the fit's.
    interval : {"none", "confidence", "prediction"}
        An interval for the mean, or for one new response.
    level : float
    type : {"response", "terms"}
        The whole prediction, or each term's centred part of it.
    terms : str, int or list, optional
        Which terms, for ``type="terms"``.
    pred_var, weights : float, array or str, optional
        The variance of the new responses, or their weights, for prediction intervals.

    Returns
    -------
    NamedVector, NamedMatrix or NamedList
        With an interval, the columns fit, lwr and upr. With `se_fit`, a list of ``fit``,
        ``se.fit``, ``df`` and ``residual.scale``. For Dask data, a lazy Series or frame.

    Examples
    --------
    >>> predict(lm("dist ~ speed", data("cars")), {"speed": [10, 20]}, interval="confidence")
           fit      lwr      upr
    1 21.74499 15.46192 28.02807
    2 61.06908 55.24729 66.89088
    """
    kind = choose("interval", interval, ("none", "confidence", "prediction"))
    is_by_term = choose("type", type, ("response", "terms")) == "terms"
    if isinstance(se_fit, str):
        raise ArgumentError(f'the third argument is se_fit; write interval="{se_fit}".')
    needs_errors = flag("se_fit", se_fit) or kind != "none"
    model = checked_fit(object, "predict", several_responses=True)
    if model.has_several_responses and (needs_errors or is_by_term):
        raise ArgumentError(
            "standard errors, intervals and terms need one response; fit each alone."
        )
    if terms is not None and not is_by_term:
        raise ArgumentError('terms goes with type="terms".')
    if kind != "prediction" and (pred_var is not None or weights is not None):
        raise ArgumentError('pred_var and weights go with interval="prediction".')
    if scale is None and df != math.inf:
        raise ArgumentError("df is the degrees of freedom of scale, which is not given.")

    variance = model.residual_variance if scale is None else one_number("scale", scale, 0) ** 2
    df = model.residual_df if scale is None else df
    has_errors = needs_errors if is_by_term else bool(se_fit)
    request = _Request(has_errors, kind, level, variance, df, pred_var, weights)
    is_lazy = is_dask(newdata) or (newdata is None and model.is_partitioned)
    if is_by_term:
        parts = _term_parts(model, newdata, terms, request)
    else:
        parts = (_lazy_parts if is_lazy else _response_parts)(model, newdata, request)
    if "se.fit" not in parts:
        return parts["fit"]
    return NamedList({**parts, "df": df, "residual.scale": math.sqrt(variance)})


@dataclass(frozen=True)
class _Request:
    """What is wanted beside the predictions, and the variances to work it out from."""

    has_errors: bool
    interval: str
    level: float
    variance: float
    df: float
    pred_var: Any
    weights: Any

    def margin(self, unscaled: Floats, model: LinearFit, rows: DesignRows, newdata: Any) -> Floats:
        spread = self.variance * unscaled
        if self.interval == "prediction":
            spread = spread + _noise(
                model, rows, newdata, self.variance, self.pred_var, self.weights
            )
        return t_multiplier(self.level, self.df) * np.sqrt(spread)


def _response_parts(model: LinearFit, newdata: Any, request: _Request) -> dict[str, Any]:
    rows, label = _rows_and_labeller(model, newdata)
    needs_errors = request.has_errors or request.interval != "none"
    values, unscaled = _linear_predictor(model, rows, needs_errors)
    doubtful = [] if newdata is None else _doubtful_rows(model, rows)
    if request.interval != "none":
        margin = request.margin(unscaled, model, rows, newdata)
        fit = label(np.hstack([values, values - margin, values + margin]), ["fit", "lwr", "upr"])
    elif model.has_several_responses:
        fit = label(values, model.response_labels)
    else:
        fit = label(values[:, 0], None)
        if len(doubtful):
            fit = AnnotatedVector(fit)
            fit.attributes = {"non-estim": NamedVector(np.add(doubtful, 1), fit.index[doubtful])}
    if not request.has_errors:
        return {"fit": fit}
    errors = label(np.sqrt(request.variance * unscaled[:, 0]), None)
    # Whether R's standard errors have names follows from the shapes that it happens to multiply.
    has_names = (
        (newdata is not None or "weights" in model.call.arguments)
        and model.rank > 1
        and len(errors) > 1
    )
    return {"fit": fit, "se.fit": errors if has_names else PlainVector(errors)}


def _term_parts(model: LinearFit, newdata: Any, terms: Any, request: _Request) -> dict[str, Any]:
    rows, label = _rows_and_labeller(model, newdata)
    effects, names = term_effects(model, rows), model.terms.labels
    chosen = np.arange(len(names)) if terms is None else pick_by_name(terms, names, "terms")
    values, unscaled = effects.values[:, chosen], effects.variances[:, chosen]
    columns = [names[j] for j in chosen]
    parts: dict[str, Any] = {"fit": effects.annotated(label(values, columns))}
    if request.has_errors:
        parts["se.fit"] = label(np.sqrt(request.variance * unscaled), columns)
    if request.interval != "none":
        margin = request.margin(unscaled, model, rows, newdata)
        parts["lwr"] = effects.annotated(label(values - margin, columns))
        parts["upr"] = effects.annotated(label(values + margin, columns))
    return parts


def _lazy_parts(model: LinearFit, newdata: Any, request: _Request) -> dict[str, Any]:
    from regress.fitting.partitioned.source import map_lazily, predictor_columns

    for name, given in (("pred_var", request.pred_var), ("weights", request.weights)):
        if given is not None and not isinstance(given, Real):
            raise ArgumentError(f"with Dask data, {name} must be one number.")

    def lazily(part: str) -> Any:
        if newdata is None:
            return model.lazily(_one_part, newdata=None, request=request, part=part)
        verb = partial(_one_part, model.without_rows(), request=request, part=part)
        return map_lazily(predictor_columns(model.recipe, newdata), verb)

    return {part: lazily(part) for part in ("fit", "se.fit")[: 1 + request.has_errors]}


def _one_part(model: LinearFit, newdata: Any, request: _Request, part: str) -> Any:
    return _response_parts(model, newdata, request)[part]


def _rows_and_labeller(model: LinearFit, newdata: Any) -> tuple[DesignRows, Labeller]:
    if newdata is None:
        return model.observations("predict").design_rows, model.by_row
    frame = new_frame(model.recipe, newdata)

    def label(values: Floats, columns: list[str] | None) -> Any:
        labels = frame.rows.labels
        return (
            NamedVector(values, labels) if columns is None else NamedMatrix(values, labels, columns)
        )

    return DesignRows(model.design, frame), label


def _linear_predictor(
    model: LinearFit, rows: DesignRows, needs_errors: bool
) -> tuple[Floats, Floats]:
    """The predictions, and if asked their variances in units of the error variance."""
    solution, count = model.solution, rows.frame.rows.count
    values = rows.times(solution.all_coefficients(model.design.width))
    unscaled = np.zeros((count, 1))
    with np.errstate(invalid="ignore"):
        for stretch, block in rows.blocks() if needs_errors else ():
            unscaled[stretch, 0] = np.sum((block[:, solution.kept] @ solution.inverse) ** 2, axis=1)
    offset = rows.frame.used(rows.frame.offset)
    return (values if offset is None else values + offset[:, None]), unscaled


def _doubtful_rows(model: LinearFit, rows: DesignRows) -> list[int]:
    """Warn of, and return, the rows whose prediction the data does not determine."""
    width = model.design.width
    if model.rank == width:
        return []
    null_basis = null_space(model.triangle, width, model.solution)
    norms = column_norms(model.triangle[:, :width])
    doubtful = [
        stretch.start + int(row)
        for stretch, block in rows.blocks()
        for row in np.flatnonzero(~is_estimable(block, null_basis, norms))
    ]
    if doubtful:
        warn(
            "the fit is rank-deficient, and the predictions for rows "
            f"{listing(rows.frame.rows.labels[doubtful])} depend on which columns were left out."
        )
    return doubtful


def _noise(
    model: LinearFit, rows: DesignRows, newdata: Any, variance: float, pred_var: Any, weights: Any
) -> Any:
    """The variance of each new response about its mean."""
    if newdata is None:
        warn("predictions on the current data refer to future responses.")
    if pred_var is not None and weights is not None:
        raise ArgumentError("give pred_var or weights, not both.")
    if pred_var is not None:
        return _per_new_row(pred_var, "pred_var", model, rows, newdata)
    with np.errstate(divide="ignore"):
        if weights is not None:
            return variance / _per_new_row(weights, "weights", model, rows, newdata)
        if "weights" not in model.call.arguments:
            return variance
        if newdata is None:
            warn("assuming a prediction variance inversely proportional to the weights of the fit.")
            return variance / np.reshape(model.observations("predict").weights, (-1, 1))  # type: ignore[arg-type]
    warn("assuming a constant prediction variance, though the fit is weighted; pass weights=.")
    return variance


def _per_new_row(given: Any, name: str, model: LinearFit, rows: DesignRows, newdata: Any) -> Floats:
    count = rows.frame.rows.count
    if isinstance(given, str):
        if newdata is None:
            raise ArgumentError(
                f"{name} is an expression, which needs newdata; or give the values."
            )
        variables = model.call.variables if model.call.is_sealed else caller_variables()
        expression = parse(given.strip().removeprefix("~"))
        value = Evaluator(Table(newdata), count, variables, Learned()).value(expression)
    else:
        if hasattr(given, "iloc"):
            check_order(given.index, rows.frame.rows.labels, name)
        value = as_value(given, name)
    numbers = one_column(value, name)
    if len(numbers) not in (1, count) or np.any(numbers < 0):
        raise DataError(
            f"{name} must be one number, or one for each of the {count} rows, and not negative."
        )
    return numbers[:, None]
