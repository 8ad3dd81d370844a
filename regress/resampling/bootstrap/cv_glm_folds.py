"""``cv_glm``: the error of prediction, estimated by leaving out groups of rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, numbers
from regress.base.values import Floats, Positions
from regress.design.table import as_frame
from regress.dispatch import checked_model
from regress.errors import ArgumentError, DataError, RegressError, warn
from regress.fitting.model import Model
from regress.fitting.repeating import repeated_call
from regress.fitting.written_call import WrittenCall, keeps_call
from regress.language.parser import parse
from regress.language.syntax import Call, Node, walk
from regress.models.generalized.model import GeneralizedModel
from regress.models.linear.lm import LinearModel
from regress.progress import with_progress
from regress.resampling.strata import members
from regress.results.display import ListRecord
from regress.rng.indices import without_replacement
from regress.rng.stream import live_stream

Cost = Callable[[Any, Any], Any]

# Functions whose value for a row does not depend on which other rows are there.
_BY_ROW = frozenset(
    {"I", "abs", "as.factor", "cos", "exp", "factor", "ifelse", "log", "log10", "log1p", "log2"}
    | {"offset", "pmax", "pmin", "sin", "sqrt"}
)


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(ListRecord):
    """`delta` has the estimate, and the same adjusted for fitting to fewer rows than all."""

    call: WrittenCall
    K: int
    delta: Floats


@keeps_call()
def cv_glm(
    data: Any, glmfit: Model, cost: Cost | None = None, K: int | None = None
) -> CrossValidation:
    """Estimate a model's error of prediction by cross-validation (boot's ``cv.glm``).

    The folds are R's. Leaving out one row at a time takes just one fit of a linear model.

    Parameters
    ----------
    data : data frame
        The rows that the model was fitted to.
    glmfit : model
        From `glm`, `lm` or another family that can predict.
    cost : function, optional
        Takes arrays of responses and of their predictions, and returns their mean error. By
        default the mean square.
    K : int, optional
        The number of folds; by default, one for each row.

    Returns
    -------
    CrossValidation
        With the parts `call`, `K` and `delta`.

    Examples
    --------
    >>> cars = data("cars")
    >>> show(cv_glm(cars, glm("dist ~ speed", data=cars))["delta"])
    [1] 246.4054 246.2067
    """
    if isinstance(data, Model):
        raise ArgumentError("the data comes first: write cv_glm(data, model).")
    frame, model = as_frame(data), checked_model(glmfit, "cv_glm", Model)
    if not (cost is None or callable(cost)):
        raise ArgumentError("cost must be a function. For the number of folds write K=.")
    count, refit = _fold_count(K, len(frame)), _refitter(model, frame)
    y = _responses(model, len(frame))
    whole = refit(np.arange(len(frame)))
    if not np.array_equal(_responses(whole, len(frame)), y):
        raise DataError("data is not what the model was fitted to: its responses differ.")

    def error(rows: Any, predictions: Floats) -> float:
        if cost is None:
            return float(np.mean((y[rows] - predictions) ** 2))
        found = numbers("the result of cost", cost(y[rows].copy(), predictions))
        if len(found) != 1:
            raise ArgumentError(f"cost must return one number, a mean, not {len(found)}.")
        return float(found[0])

    n = len(frame)
    folds = without_replacement(live_stream(), count * -(-n // count), n)[0] % count
    fitted, everything = _one_for_each_row(whole.fitted()), slice(None)
    shortcut = _deletions(whole, y - fitted) if count == n else None
    if shortcut and cost is None:
        left_out, overall = shortcut.mean_squares(y - fitted)
    else:
        left_out = overall = 0.0
        for rows in with_progress(members(folds), "folds", count):
            if shortcut:
                predictions = fitted - shortcut.basis @ shortcut.changes[rows[0]]
            else:
                predictions = _predictions(refit, frame, rows)
            left_out += error(rows, predictions[rows]) * len(rows) / n
            overall += error(everything, predictions) * len(rows) / n
    adjusted = left_out + error(everything, fitted) - overall
    return CrossValidation(WrittenCall(), count, np.array([left_out, adjusted]))


def _fold_count(K: Any, n: int) -> int:
    """The nearest number of folds that can be about equal in size."""
    asked = n if K is None else checked_count("K", K, 2)
    if not 2 <= asked <= n:
        raise ArgumentError(f"there cannot be {max(asked, 2)} folds of {n} rows.")
    possible = np.round(n / np.arange(1, n // 2 + 1))
    count = int(possible[np.argmin(np.abs(possible - asked))])
    if count != asked:
        warn(f"K has been set to {count}, for folds of about equal size.")
    return count


def _responses(model: Model, count: int) -> Floats:
    rows = model.observations("cv_glm")
    if rows.response_count > 1:
        raise DataError("cv_glm() needs a model with one response.")
    if rows.row_count != count:
        raise DataError(
            f"data has {count} rows, but the model uses {rows.row_count}. Drop the rows with "
            "missing values or outside the subset, and give the rest to both the fit and cv_glm()."
        )
    return np.array(rows.response()[:, 0], float)


def _one_for_each_row(predictions: Any) -> Floats:
    values = np.asarray(predictions, float)
    if values.size != len(values):
        raise DataError(
            "cv_glm() needs one prediction for each row, and this model gives several, as for "
            "several lambdas or numbers of components."
        )
    return values.ravel()


def _refitter(model: Model, frame: pd.DataFrame) -> Callable[[Positions], Model]:
    """The model's call on some of the rows, and on their weights if those came as a vector."""
    call = repeated_call(model, None, has_new_data=True)
    weights: Any = call.arguments.get("weights")

    def refit(rows: Positions) -> Model:
        arguments = {**call.arguments, "data": frame.take(rows)}
        if np.shape(weights) == (len(frame),):
            arguments["weights"] = np.asarray(weights)[rows]
        return model.fit_call(replace(call, arguments=arguments))

    return refit


def _predictions(
    refit: Callable[[Positions], Model], frame: pd.DataFrame, rows: Positions
) -> Floats:
    """For all rows, from a fit without these."""
    try:
        model = refit(np.delete(np.arange(len(frame)), rows))
        if model.source.row_count > len(frame) - len(rows):
            raise DataError("the model's variables are not columns of data, so none is left out.")
        options: dict[str, Any] = {} if model.link is None else {"type": "response"}
        predictions = _one_for_each_row(model.predict(frame, **options))
        if np.isnan(predictions).any():
            raise DataError("it predicts NA for some rows, as outside the range of a smoother.")
        return predictions
    except RegressError as error:
        where = f"row {frame.index[rows[0]]}" + f" and {len(rows) - 1} more" * (len(rows) > 1)
        raise DataError(f"the fit that leaves out {where} fails: {error}") from error


@dataclass(frozen=True)
class _Deletions:
    """Without row i, the fitted values fall by ``basis @ changes[i]``."""

    basis: Floats
    changes: Floats

    def mean_squares(self, residuals: Floats) -> tuple[float, float]:
        """The mean square error of these fits on the rows that they lack, and on all rows."""
        own = residuals + np.einsum("ij,ij->i", self.basis, self.changes)
        squares = np.sum(self.changes @ (self.basis.T @ self.basis) * self.changes, axis=1)
        totals = residuals @ residuals + 2 * self.changes @ (self.basis.T @ residuals) + squares
        return float(np.mean(own**2)), float(totals.mean() / len(residuals))


def _deletions(model: Model, residuals: Floats) -> _Deletions | None:
    """The fits without each row, from the hat values, if those give what refitting would."""
    if isinstance(model, GeneralizedModel):
        if (model.family().family, model.link.name) != ("gaussian", "identity"):
            return None
    elif not isinstance(model, LinearModel):
        return None
    if not _keeps_its_columns(model):
        return None
    rows = model.observations("cv_glm")
    basis = np.vstack([x @ model.solution.inverse for _, x in rows.blocks(model.solution)])
    weights = 1.0 if rows.weights is None else rows.weights
    rest = 1 - weights * np.sum(basis**2, axis=1)
    # A row that alone settles a coefficient takes a level or a column with it.
    if rest.min() < 1e-6:
        return None
    return _Deletions(basis, basis * (weights * residuals / rest)[:, None])


def _keeps_its_columns(model: Model) -> bool:
    """Whether X spans the same without any one row. Knots move; whole polynomials do not."""
    terms = model.terms
    in_products = {i for term in terms.terms if len(term) > 1 for i in term}
    nodes: list[Node] = []
    for i, node in enumerate(terms.variables):
        is_poly = isinstance(node, Call) and node.function == "poly"
        nodes += list(walk(node))[is_poly and terms.intercept and i not in in_products :]
    by_row = (model.call.arguments.get(name) for name in ("weights", "offset", "subset"))
    nodes += [part for text in by_row if isinstance(text, str) for part in walk(parse(text))]
    return all(node.function in _BY_ROW for node in nodes if isinstance(node, Call))
