"""``glmnet``: from its arguments to the fitted path."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from regress.arguments import (
    checked_amount,
    checked_count,
    checked_level,
    finite_numbers,
    flag,
    numbers,
)
from regress.base.conversion import as_value
from regress.base.factors import as_factor
from regress.base.values import Floats, array_of
from regress.dispatch import refuse_unknown_keywords
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.fitting.matrix_fits import Columns
from regress.fitting.written_call import keeps_call
from regress.models.penalized.conventions import Sample, Settings, fit_path
from regress.models.penalized.glmnet_fit import GlmnetFit
from regress.models.penalized.paths import Penalty

_CONTROLS: dict[str, Callable[[str, Any], float]] = {
    "thresh": partial(checked_amount, zero_ok=False),
    "maxit": partial(checked_count, lowest=1),
    "dfmax": checked_count,
    "fdev": checked_amount,
    "devmax": checked_amount,
    "mnlam": partial(checked_count, lowest=1),
}


@keeps_call()
def glmnet(
    x: Any,
    y: Any,
    family: str = "gaussian",
    weights: Any = None,
    offset: Any = None,
    alpha: float = 1,
    nlambda: int = 100,
    lambda_min_ratio: float | None = None,
    lambda_: Any = None,
    standardize: bool = True,
    intercept: bool = True,
    thresh: float | None = None,
    dfmax: int | None = None,
    *,
    exclude: Any = None,
    penalty_factor: Any = 1,
    lower_limits: Any = -np.inf,
    upper_limits: Any = np.inf,
    maxit: int | None = None,
    control: Mapping[str, float] | None = None,
) -> GlmnetFit:
    """Fit the lasso, ridge regression or the elastic net over many penalties (R's ``glmnet``).

    Parameters
    ----------
    x : matrix or numeric data frame
        Without gaps; `model_matrix` makes one from a formula. A constant column gets zeros.
    y : vector
        For the binomial, two values (the second is the success) or two columns of counts (the
        second counts the successes).
    family : {"gaussian", "binomial", "poisson"}
    weights, offset : vector, optional
    alpha : float
        From 0 for ridge regression to 1 for the lasso.
    nlambda, lambda_min_ratio : optional
        The most lambdas, and the smallest as a share of the largest: by default 0.0001, or 0.01
        if x has more columns than rows.
    lambda_ : float or vector, optional
        The lambdas themselves.
    standardize, intercept : bool
        Coefficients are on the scale of x either way.
    thresh, maxit : optional
        When coordinate descent hands over to exact solves. They change the time, not the answer.
    dfmax : int, optional
        The path ends once more coefficients than this are not zero.
    exclude : int or vector, optional
        Columns to leave out, counted from 1.
    penalty_factor, lower_limits, upper_limits : float or vector
        For each column, a multiple of the penalty and the limits of its coefficient.
    control : dict, optional
        Any of thresh, maxit and dfmax, and R's rules for ending the path: fdev, devmax and mnlam.

    Returns
    -------
    GlmnetFit

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> coef(glmnet(mtcars[["wt", "hp", "drat"]], mtcars["mpg"], lambda_=2))
    4 x 1 sparse Matrix of class "dgCMatrix"
                         s0
    (Intercept) 30.57841194
    wt          -2.62583799
    hp          -0.01390582
    drat         .
    """
    return Request.read(locals()).fit()


class Request(NamedTuple):
    """The arguments of `glmnet`, checked."""

    x: Columns
    sample: Sample
    settings: Settings
    classes: tuple[str, ...] | None
    has_offset: bool

    @classmethod
    def read(cls, arguments: Mapping[str, Any]) -> "Request":
        """From any of them, by name."""
        refuse_unknown_keywords(glmnet, arguments, "glmnet()")
        defaults = {n: each.default for n, each in inspect.signature(glmnet).parameters.items()}
        given = defaults | dict(arguments)
        if isinstance(given["x"], str):
            raise ArgumentError("glmnet() takes a matrix: write x = model_matrix(formula, data).")
        x = Columns.of("x", given["x"]).complete("x")
        settings = _settings(given, x.values.shape[1])
        weights, classes = x.weights("weights", given["weights"]), None
        if settings.family == "binomial":
            y, trials, classes = _proportions(x, given["y"])
            weights = weights * trials
        else:
            y = x.beside("y", given["y"])
        if settings.family == "poisson" and y.min() < 0:
            raise DataError("a Poisson y must not be negative.")
        has_offset = given["offset"] is not None
        offset = x.beside("offset", given["offset"]) if has_offset else np.zeros(len(y))
        return cls(x, Sample(x.values, y, weights, offset), settings, classes, has_offset)

    def fit(self) -> GlmnetFit:
        """The path on all the rows."""
        path, rows = fit_path(self.sample, self.settings), len(self.sample.y)
        return GlmnetFit(path, self.settings, self.x.names, self.has_offset, self.classes, rows)


def _settings(given: Mapping[str, Any], width: int) -> Settings:
    if not isinstance(given["family"], str):
        raise ArgumentError('family must be text: "gaussian", "binomial" or "poisson".')
    lambdas, ratio = given["lambda_"], given["lambda_min_ratio"]
    if lambdas is not None:
        lambdas = np.sort(finite_numbers("lambda_", lambdas))[::-1]
        if not len(lambdas) or lambdas[-1] < 0:
            raise ArgumentError("lambda_ must be one or more numbers, none negative.")
    controls = {name: given[name] for name in _CONTROLS if given.get(name) is not None}
    if not isinstance(given["control"], Mapping | None):
        raise ArgumentError('control must be a dict, such as {"thresh": 1e-12}.')
    for name, value in (given["control"] or {}).items():
        controls[choose("a key of control", name, list(_CONTROLS))] = value
    checked: dict[str, Any] = {name: _CONTROLS[name](name, v) for name, v in controls.items()}
    penalty = _penalty(given, width)
    if not (penalty.lower.all() and penalty.upper.all()):
        checked["fdev"] = 0  # A fit that is held at zero may look flat and still gain later.
    return Settings(
        choose("family", given["family"], ("gaussian", "binomial", "poisson")),
        penalty,
        lambdas,
        checked_count("nlambda", given["nlambda"], 1, 100_000),
        None if ratio is None else checked_level("lambda_min_ratio", ratio),
        flag("standardize", given["standardize"]),
        flag("intercept", given["intercept"]),
        **checked,
    )


def _penalty(given: Mapping[str, Any], width: int) -> Penalty:
    def by_column(name: str, sign: int) -> Floats:
        values = numbers(name, given[name])
        if len(values) not in (1, width) or not np.all(sign * values >= 0):
            raise ArgumentError(
                f"{name} must be one number or one for each of the {width} columns of x, "
                f"none {'below' if sign > 0 else 'above'} zero."
            )
        return np.resize(values, width)

    if (alpha := checked_amount("alpha", given["alpha"])) > 1:
        raise ArgumentError(f"alpha must lie from 0 (ridge) to 1 (the lasso), not {alpha:g}.")
    factors = by_column("penalty_factor", 1)
    for column in () if given["exclude"] is None else numbers("exclude", given["exclude"]):
        factors[checked_count("exclude", column, 1, width) - 1] = np.inf
    if not factors.any():
        raise ArgumentError("penalty_factor must not be zero for every column.")
    return Penalty(alpha, factors, by_column("lower_limits", -1), by_column("upper_limits", 1))


def _proportions(x: Columns, y: Any) -> tuple[Floats, Floats | float, tuple[str, ...]]:
    """The share of successes in each row, the number of trials, and the names of the classes."""
    x.check_beside("y", y)
    if np.ndim(y) == 2 and np.shape(y)[1] == 2:
        counts = Columns.of("y", y).complete("y")
        if counts.values.min() < 0:
            raise DataError("the counts in y must not be negative.")
        trials = counts.values.sum(axis=1)
        return counts.values[:, 1] / np.where(trials, trials, 1), trials, counts.names or ("1", "2")
    value = as_value(np.ravel(y) if np.ndim(y) == 2 and np.shape(y)[1] == 1 else y, "y")
    factor = as_factor(value)[0]
    codes = array_of(factor.lookup(np.arange(len(factor.levels), dtype=float), np.nan))
    if np.isnan(codes).any():
        raise DataError("y has missing values. Drop those rows first.")
    present, sizes = np.unique(codes, return_counts=True)
    classes = tuple(factor.levels[int(code)] for code in present)
    if len(classes) != 2:
        raise DataError(f"a binomial y needs two values, not {len(classes)}: {listing(classes)}.")
    if sizes.min() < 2:
        raise DataError(f"y has only one row of the class {classes[sizes.argmin()]!r}.")
    if sizes.min() < 8:
        warn(f"y has fewer than 8 rows of the class {classes[sizes.argmin()]!r}.")
    return (codes == present[1]).astype(float), 1.0, classes
