"""``cv.glmnet``: the penalty that predicts best."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.special import logit

from regress.arguments import checked_count, flag
from regress.base.values import Floats
from regress.dispatch import Area
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.matrix_fits import MatrixFit, labelled_matrix
from regress.fitting.written_call import WrittenCall, keeps_call
from regress.models.penalized.conventions import Sample, fit_path
from regress.models.penalized.glmnet_fit import GlmnetFit, coefficients_at
from regress.models.penalized.glmnet_path import Request, glmnet
from regress.models.penalized.part_table import PartTable
from regress.models.penalized.paths import deviances, mean_of
from regress.models.penalized.sparse import SparseMatrix
from regress.printing.coefficients import anova_table_text
from regress.printing.numbers import summary_digits
from regress.progress import with_progress
from regress.results.labelled import NamedMatrix, NamedVector
from regress.rng.sampling import sample_int
from regress.tables.glance import one_row
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import penalized as plots
else:
    plots = Area("regress.plots.penalized")

_COMMON = {"mse": "Mean-Squared Error", "mae": "Mean Absolute Error"}
# Each family's measures, the default first.
_MEASURES = {
    "gaussian": {**_COMMON, "deviance": "Mean-squared Error"},
    "binomial": {
        "deviance": "Binomial Deviance",
        "class": "Misclassification Error",
        "auc": "AUC",
        **_COMMON,
    },
    "poisson": {"deviance": "Poisson Deviance", **_COMMON},
}
_OWN_ARGUMENTS = ("type_measure", "nfolds", "foldid", "grouped", "keep")


@dataclass(frozen=True, eq=False, repr=False)
class GlmnetValidation(MatrixFit):
    """The cross-validated error `cvm` at each lambda, and its standard error `cvsd`."""

    cvm: Floats
    cvsd: Floats
    name: NamedVector
    fit_preval: NamedMatrix | None
    foldid: np.ndarray | None
    _fit: GlmnetFit

    plot = plots.plot_cv_glmnet

    def _parts(self) -> dict[str, str]:
        return self._parts_in_order(
            "lambda cvm cvsd cvup cvlo nzero call name glmnet.fit fit.preval foldid lambda.min "
            "lambda.1se index"
        )

    @property
    def lambda_(self) -> Floats:
        """The penalties, from the largest down."""
        return self._fit.lambda_

    @property
    def cvup(self) -> Floats:
        """The error plus its standard error."""
        return self.cvm + self.cvsd

    @property
    def cvlo(self) -> Floats:
        """The error less its standard error."""
        return self.cvm - self.cvsd

    @property
    def nzero(self) -> NamedVector:
        """How many coefficients are not zero."""
        return NamedVector(self._fit.df, self._fit._steps)

    @property
    def glmnet_fit(self) -> GlmnetFit:
        """The path on all the rows."""
        passed = {k: v for k, v in self.call.arguments.items() if k not in _OWN_ARGUMENTS}
        return replace(self._fit, call=WrittenCall("glmnet", passed))

    @property
    def _chosen(self) -> list[int]:
        errors = -self.cvm if "auc" in self.name.index else self.cvm
        best = int(np.argmax(errors <= errors.min() + 1e-14 * abs(errors.min())))
        return [best, int(np.argmax(errors <= errors[best] + self.cvsd[best]))]

    @property
    def lambda_min(self) -> float:
        """The lambda with the least error."""
        return float(self.lambda_[self._chosen[0]])

    @property
    def lambda_1se(self) -> float:
        """The largest lambda whose error is within one standard error of that."""
        return float(self.lambda_[self._chosen[1]])

    @property
    def index(self) -> NamedMatrix:
        """The positions of those two, from 1."""
        return NamedMatrix({"Lambda": np.add(self._chosen, 1)}, ["min", "1se"])

    def _lambdas(self, s: Any) -> Any:
        if not isinstance(s, str):
            return s
        name = choose("s", s.replace("_", "."), ("lambda.1se", "lambda.min"))
        return NamedVector([self[name]], [name])

    def coef(self, s: Any = "lambda.1se", **options: Any) -> SparseMatrix:
        """The coefficients at "lambda.1se", "lambda.min" or any lambdas."""
        return self.glmnet_fit.coef(self._lambdas(s), **options)

    def predict(
        self, newx: Any = None, s: Any = "lambda.1se", type: str = "link", **options: Any
    ) -> Any:
        """Predictions at "lambda.1se", "lambda.min" or any lambdas, as for `glmnet`."""
        return self.glmnet_fit.predict(newx, self._lambdas(s), type, **options)

    def summary(self) -> PartTable:
        """The length and kind of each part, which is all that R's summary gives."""
        return PartTable.of(self)

    def tidy(self) -> pd.DataFrame:
        """A row for each lambda."""
        columns = {"lambda": self.lambda_, "estimate": self.cvm, "std.error": self.cvsd}
        columns |= {"conf.low": self.cvlo, "conf.high": self.cvup, "nzero": self._fit.df}
        return numbered(pd.DataFrame(columns))

    def glance(self) -> pd.DataFrame:
        """The two choices of lambda."""
        row = {"lambda.min": self.lambda_min, "lambda.1se": self.lambda_1se}
        return one_row({**row, "nobs": self._fit.nobs()})

    def __repr__(self) -> str:
        steps = np.arange(1, len(self.cvm) + 1)
        table = np.column_stack([self.lambda_, steps, self.cvm, self.cvsd, self._fit.df])
        names = ["Lambda", "Index", "Measure", "SE", "Nonzero"]
        body = anova_table_text(["min", "1se"], names, table[self._chosen], summary_digits())
        return f"\nCall:  {' '.join(self.call.lines)} \n\nMeasure: {self.name.iloc[0]} \n\n{body}"


@keeps_call(options_for=glmnet)
def cv_glmnet(
    x: Any,
    y: Any,
    weights: Any = None,
    offset: Any = None,
    lambda_: Any = None,
    type_measure: str = "default",
    nfolds: int = 10,
    foldid: Any = None,
    *,
    grouped: bool = True,
    keep: bool = False,
    **options: Any,
) -> GlmnetValidation:
    """Choose the penalty of `glmnet` by cross-validation (R's ``cv.glmnet``).

    Parameters
    ----------
    x, y, weights, offset, lambda_, **options
        As in `glmnet`, such as ``alpha`` and ``family``.
    type_measure : {"default", "mse", "deviance", "class", "auc", "mae"}
    nfolds : int
        The folds are drawn as R draws them. More folds than rows leave out one row at a time.
    foldid : vector, optional
        Or each row's fold.
    grouped : bool
        Whether the standard error comes from the means of the folds, or from the rows.
    keep : bool
        Whether to keep ``["foldid"]``, and each row's linear predictor in ``["fit.preval"]``.

    Returns
    -------
    GlmnetValidation
        With ``["lambda.min"]`` and ``["lambda.1se"]``, and `coef`, `predict` and `plot`.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> set_seed(1)
    >>> show(cv_glmnet(mtcars.drop(columns="mpg"), mtcars["mpg"])["lambda.1se"])
    [1] 1.399252
    """
    given = {"x": x, "y": y, "weights": weights, "offset": offset, "lambda_": lambda_}
    request = Request.read(given | options)
    sample, settings = request.sample, request.settings
    if settings.lambdas is not None and len(settings.lambdas) < 2:
        raise ArgumentError("cv_glmnet() needs more than one value of lambda_ to choose from.")
    names = _MEASURES[settings.family]
    measure = choose("type_measure", type_measure, ["default", *names])
    measure = next(iter(names)) if measure == "default" else measure
    grouped, keep = flag("grouped", grouped), flag("keep", keep)
    if foldid is None:
        count = len(sample.y)
        foldid = (sample_int(count) - 1) % checked_count("nfolds", nfolds, 3) + 1
    labels, folds = np.unique(request.x.beside("foldid", foldid), return_inverse=True)
    if len(labels) < 3:
        raise ArgumentError(f"cross-validation needs at least 3 folds, not {len(labels)}.")
    if measure == "auc" and len(folds) < 10 * len(labels):
        warn("the AUC needs 10 rows in each fold, so the deviance is used. Take fewer folds.")
        measure = "deviance"
    if grouped and len(folds) < 3 * len(labels):
        warn("grouped=False is used, as there are fewer than 3 rows in each fold.")
        grouped = False

    fit = request.fit()
    eta = np.empty((len(folds), len(fit.lambda_)))
    for k, label in enumerate(with_progress(labels, "folds")):
        try:
            path = fit_path(sample.take(folds != k), settings)
        except DataError as error:
            raise DataError(f"without fold {label:g}, {error}") from None
        rows, left_out = coefficients_at(path, fit.lambda_), sample.take(folds == k)
        eta[folds == k] = rows[:, 0] + left_out.x @ rows[:, 1:].T + left_out.offset[:, None]
    cvm, cvsd = _errors(settings.family, measure, sample, eta, folds, grouped)
    kept = labelled_matrix(eta, request.x.rows, fit._steps) if keep else None
    name = NamedVector([names[measure]], [measure])
    return GlmnetValidation(cvm, cvsd, name, kept, np.array(foldid) if keep else None, fit)


def _errors(
    family: str, measure: str, sample: Sample, eta: Floats, folds: np.ndarray, grouped: bool
) -> tuple[Floats, Floats]:
    """The mean error at each lambda, and its standard error."""
    weights = sample.weights
    if grouped or measure == "auc":
        parts = [folds == k for k in np.unique(folds[weights > 0])]
        errors = np.array([_fold_error(family, measure, sample, eta, rows) for rows in parts])
        weights = np.array([weights[rows].sum() for rows in parts])
    else:
        errors = _losses(family, measure, sample.y[:, None], eta)
    # A fold of one class has no AUC.
    if (is_known := ~np.isnan(errors[:, 0])).sum() < 2:
        raise DataError("fewer than two folds can be scored; take fewer folds.")
    errors, weights = errors[is_known], weights[is_known] / weights[is_known].sum()
    mean = weights @ errors
    return mean, np.sqrt(weights @ (errors - mean) ** 2 / (len(errors) - 1))


def _fold_error(family: str, measure: str, sample: Sample, eta: Floats, rows: Any) -> Floats:
    y, weights = sample.y[rows], sample.weights[rows]
    if measure == "auc":
        return np.array([_auc(y, weights, scores) for scores in eta[rows].T])
    return np.asarray(weights @ _losses(family, measure, y[:, None], eta[rows]) / weights.sum())


def _losses(family: str, measure: str, y: Floats, eta: Floats) -> Floats:
    is_binomial = family == "binomial"
    if measure == "class":
        return np.where(eta > 0, 1 - y, y)
    if measure == "deviance":
        # No probability counts as nearer than this to 0 or 1.
        return deviances(family, y, np.clip(eta, logit(1e-5), -logit(1e-5)) if is_binomial else eta)
    misses = np.abs(y - mean_of(family, eta))
    # Each of two classes has its own miss.
    return np.asarray((1 + is_binomial) * misses ** (2 if measure == "mse" else 1))


def _auc(y: Floats, weights: Floats, scores: Floats) -> float:
    """The chance that a success scores above a failure, with ties as halves."""
    ranks = np.unique(scores, return_inverse=True)[1]
    hits, misses = np.bincount(ranks, weights * y), np.bincount(ranks, weights * (1 - y))
    pairs = hits.sum() * misses.sum()
    return float(hits @ (misses.cumsum() - misses / 2) / pairs) if pairs else np.nan
