"""Predictions, with standard errors and intervals."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, overload

import numpy as np

from regress.arguments import flag, one_number
from regress.base.conversion import as_value
from regress.base.values import Floats
from regress.design.blocks import DesignRows
from regress.design.frame import new_frame, one_column
from regress.design.table import Table
from regress.dispatch import checked_model, not_applicable, verb
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.fitting.least_squares import LeastSquaresFit
from regress.fitting.links import Link
from regress.fitting.model import Covariance, Model
from regress.fitting.partitioned.passes import is_dask
from regress.inference.confint import pick_by_name, t_multiplier
from regress.inference.term_effects import term_effects
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.scope import caller_variables
from regress.results.display import NamedList
from regress.results.labelled import AnnotatedVector, NamedMatrix, NamedVector, PlainVector
from regress.results.matching import check_order

Labeller = Callable[..., Any]


@overload
def predict(object: Model, newdata: Any = None) -> Any: ...
@overload
def predict(object: Any, *args: Any, **options: Any) -> Any: ...
@verb
def predict(
    object: Model,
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
    type : {"response", "link", "terms"}
        The mean response, the linear predictor, or each term's centred part of that. For `glm` the
        default is "link", and the arguments are ``newdata, type, se_fit, dispersion, terms``.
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
    type = choose("type", type, ("response", "link", "terms"))
    is_by_term = type == "terms"
    if isinstance(se_fit, str):
        raise ArgumentError(f'the third argument is se_fit; write interval="{se_fit}".')
    needs_errors = flag("se_fit", se_fit) or kind != "none"
    model = object
    if model.source.response_count > 1 and (needs_errors or is_by_term):
        raise ArgumentError(
            "standard errors, intervals and terms need one response; fit each alone."
        )
    if terms is not None and not is_by_term:
        raise ArgumentError('terms goes with type="terms".')
    if kind != "prediction" and (pred_var is not None or weights is not None):
        raise ArgumentError('pred_var and weights go with interval="prediction".')
    if scale is None and df != math.inf:
        raise ArgumentError("df is the degrees of freedom of scale, which is not given.")

    variance, covariance = 1.0, model.covariance if needs_errors else None
    if isinstance(model, LeastSquaresFit):
        variance = model.dispersion if scale is None else one_number("scale", scale, 0) ** 2
        covariance = covariance if scale is None else Covariance(model.solution.inverse, variance)
    elif scale is not None or kind == "prediction":
        raise not_applicable("predict", model, " with scale= or a prediction interval")
    df = model.test_df if scale is None else df
    has_errors = needs_errors if is_by_term else bool(se_fit)
    link = model.link if type == "response" else None
    request = _Request(has_errors, kind, level, covariance, variance, df, link, pred_var, weights)
    is_lazy = is_dask(newdata) or (newdata is None and model.is_partitioned)
    if is_by_term:
        parts = _term_parts(model, newdata, terms, request)
    else:
        parts = (_lazy_parts if is_lazy else _response_parts)(model, newdata, request)
    if "se.fit" not in parts:
        return parts["fit"]
    return NamedList({**parts, "df": df, "residual.scale": math.sqrt(variance)})


def predict_lm(object: LeastSquaresFit, *args: Any, **options: Any) -> Any:
    """`predict` under the name of its method; for a glm, on the link scale (R's ``predict.lm``).

    Parameters
    ----------
    object : model
    *args, **options
        As in `predict`.

    Returns
    -------
    NamedVector, NamedMatrix or NamedList

    Examples
    --------
    >>> show(float(predict_lm(lm("dist ~ speed", data("cars")), {"speed": 10})))
    [1] 21.74499
    """
    model = checked_model(object, "predict", LeastSquaresFit)
    if model.link is not None and options.get("type", "response") == "response":
        options["type"] = "link"
    return Model.predict(model, *args, **options)


@dataclass(frozen=True)
class _Request:
    """What is wanted beside the predictions, and the variances to work it out from."""

    has_errors: bool
    interval: str
    level: float
    covariance: Covariance | None
    variance: float
    df: float
    link: Link | None
    pred_var: Any
    weights: Any

    def margin(self, spread: Floats, model: Model, rows: DesignRows, newdata: Any) -> Floats:
        if self.interval == "prediction":
            spread = spread + _noise(
                model, rows, newdata, self.variance, self.pred_var, self.weights
            )
        return t_multiplier(self.level, self.df) * np.sqrt(spread)


def _response_parts(model: Model, newdata: Any, request: _Request) -> dict[str, Any]:
    rows, label = _rows_and_labeller(model, newdata)
    values, spread = _linear_predictor(model, rows), _variances(model, rows, request.covariance)
    errors = np.sqrt(spread[:, 0])
    back = np.asarray if request.link is None else request.link.linkinv
    doubtful = [] if newdata is None else doubtful_rows(model, rows)
    if request.interval != "none":
        margin = request.margin(spread, model, rows, newdata)
        ends = back(np.hstack([values - margin, values + margin]))
        ends = np.sort(ends, axis=1) if request.link else ends  # A link may turn them round.
        fit = label(np.hstack([back(values), ends]), ["fit", "lwr", "upr"])
    elif model.source.response_count > 1:
        fit = label(values, list(model.coefficients.columns))
    else:
        fit = label(back(values[:, 0]), None)
        if len(doubtful):
            fit = AnnotatedVector(fit)
            fit.attributes = {"non-estim": NamedVector(np.add(doubtful, 1), fit.index[doubtful])}
    if not request.has_errors:
        return {"fit": fit}
    if request.link:
        errors = errors * np.abs(request.link.mu_eta(values[:, 0]))
    errors = label(errors, None)
    # Whether R's standard errors have names follows from the shapes that it happens to multiply.
    is_weighted = "weights" in model.call.arguments or model.link is not None
    has_names = (newdata is not None or is_weighted) and model.rank > 1 and len(errors) > 1
    has_names |= request.link is not None
    return {"fit": fit, "se.fit": errors if has_names else PlainVector(errors)}


def _term_parts(model: Model, newdata: Any, terms: Any, request: _Request) -> dict[str, Any]:
    rows, label = _rows_and_labeller(model, newdata)
    root, dispersion = request.covariance or Covariance(np.zeros((model.rank, 0)), 1.0)
    effects, names = term_effects(model, rows, root), model.terms.labels
    chosen = np.arange(len(names)) if terms is None else pick_by_name(terms, names, "terms")
    values, spread = effects.values[:, chosen], dispersion * effects.variances[:, chosen]
    columns = [names[j] for j in chosen]
    parts: dict[str, Any] = {"fit": effects.annotated(label(values, columns))}
    if request.has_errors:
        parts["se.fit"] = label(np.sqrt(spread), columns)
    if request.interval != "none":
        margin = request.margin(spread, model, rows, newdata)
        parts["lwr"] = effects.annotated(label(values - margin, columns))
        parts["upr"] = effects.annotated(label(values + margin, columns))
    return parts


def _lazy_parts(model: Model, newdata: Any, request: _Request) -> dict[str, Any]:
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


def _one_part(model: Model, newdata: Any, request: _Request, part: str) -> Any:
    return _response_parts(model, newdata, request)[part]


def _rows_and_labeller(model: Model, newdata: Any) -> tuple[DesignRows, Labeller]:
    if newdata is None:
        return model.observations("predict").design_rows, model.by_row
    frame = new_frame(model.recipe, newdata)

    def label(values: Floats, columns: list[str] | None) -> Any:
        labels = frame.rows.labels
        return (
            NamedVector(values, labels) if columns is None else NamedMatrix(values, labels, columns)
        )

    return DesignRows(model.design, frame), label


def _linear_predictor(model: Model, rows: DesignRows) -> Floats:
    values = rows.times(np.nan_to_num(model.coefficient_matrix, posinf=np.inf, neginf=-np.inf))
    offset = rows.frame.used(rows.frame.offset)
    return values if offset is None else values + offset[:, None]


def means_of(model: Model) -> Floats:
    """The mean response of each row used."""
    values = _linear_predictor(model, model.observations("fitted").design_rows)[:, 0]
    return values if model.link is None else model.link.linkinv(values)


def _variances(model: Model, rows: DesignRows, covariance: Covariance | None) -> Floats:
    """The variance of each row's linear predictor, as a column; zeros if none is wanted."""
    variances = np.zeros((rows.frame.rows.count, 1))
    if covariance is None:
        return variances
    with np.errstate(invalid="ignore"):
        for stretch, block in rows.blocks():
            variances[stretch, 0] = np.sum((block[:, model.kept] @ covariance.root) ** 2, axis=1)
    return variances * covariance.dispersion


def doubtful_rows(model: Model, rows: DesignRows) -> list[int]:
    """Warn of, and return, the rows whose prediction the data does not determine."""
    if model.rank == model.design.width:
        return []
    doubtful = [
        stretch.start + int(row)
        for stretch, block in rows.blocks()
        for row in np.flatnonzero(~model.is_estimable(block))
    ]
    if doubtful:
        warn(
            "the fit is rank-deficient, and the predictions for rows "
            f"{listing(rows.frame.rows.labels[doubtful])} depend on which columns were left out."
        )
    return doubtful


def _noise(
    model: Model, rows: DesignRows, newdata: Any, variance: float, pred_var: Any, weights: Any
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


def _per_new_row(given: Any, name: str, model: Model, rows: DesignRows, newdata: Any) -> Floats:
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
