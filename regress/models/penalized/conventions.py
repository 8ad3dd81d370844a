"""glmnet's conventions around the solver: its scaling, its lambdas and where its path ends."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from regress.base.values import Floats
from regress.errors import DataError
from regress.models.penalized.paths import Likelihood, Penalty, Squares
from regress.models.penalized.quadratic import Minimiser

# The first fit is at this lambda, which is why R shows ridge coefficients near 1e-36 there.
_BIG = 9.9e35


class Sample(NamedTuple):
    """The rows of a fit. A binomial y is a proportion."""

    x: Floats
    y: Floats
    weights: Floats
    offset: Floats

    def take(self, rows: np.ndarray) -> "Sample":
        """Some of the rows."""
        return Sample(*(each[rows] for each in self))


@dataclass(frozen=True)
class Settings:
    """All that a fit needs beside its rows. An infinite penalty factor excludes a column."""

    family: str
    penalty: Penalty
    lambdas: Floats | None
    nlambda: int
    min_ratio: float | None
    standardize: bool
    intercept: bool
    thresh: float = 1e-7
    maxit: int = 100_000
    dfmax: float = np.inf
    fdev: float = 1e-5
    devmax: float = 0.999
    mnlam: int = 5

    def ends_path(self, ratios: list[float], b: Floats) -> bool:
        """Whether to stop, given the shares of deviance explained so far."""
        if self.lambdas is not None or len(ratios) < max(self.mnlam, 2):
            return False
        now = ratios[-1]
        if self.family == "poisson":
            is_flat = now - ratios[-self.mnlam] < 10 * self.fdev * now
        else:
            is_flat = now - ratios[-2] < self.fdev * (now if self.family == "gaussian" else 1)
        if self.dfmax < len(b) and np.count_nonzero(b) > self.dfmax:
            return True
        return (is_flat and self.fdev > 0) or now > self.devmax


class Path(NamedTuple):
    """A row of coefficients for each lambda, the intercept first, on the scale of the data."""

    lambdas: Floats
    coefficients: Floats
    ratios: Floats
    null_deviance: float
    passes: int


def fit_path(sample: Sample, settings: Settings) -> Path:
    """Standardise, solve at each lambda, and scale back."""
    family, total = settings.family, sample.weights.sum()
    weights, y, offset = sample.weights / total, sample.y, sample.offset
    x, used, centres, scales = _standardised(sample.x, weights, settings)
    y_centre, y_scale = 0.0, 1.0
    if family == "gaussian":
        y, offset = y - offset, np.zeros(len(y))
        y_centre = float(weights @ y) * settings.intercept
        y_scale = float(np.sqrt(weights @ (y - y_centre) ** 2))
        if y_scale <= 1e-14 * abs(y_centre):
            raise DataError("y is constant, so there is nothing to fit.")
        y = (y - y_centre) / y_scale
    elif not weights @ y or (family == "binomial" and not weights @ (1 - y)):
        raise DataError(f"y has only one value, {y[weights > 0][0]:g}, so there is nothing to fit.")

    penalty, basis = _scaled_penalty(settings.penalty, used, scales / y_scale), None
    if penalty.alpha == 0 and penalty.is_plain and x.shape[1] > len(x):
        # Ridge coefficients lie in the span of the rows.
        basis = np.linalg.qr(x.T)[0]
        x, penalty = x @ basis, penalty.on(np.arange(len(x)))
    width, by = x.shape[1], Minimiser(settings.thresh, settings.maxit)
    if family != "gaussian" and settings.intercept:
        x, penalty = np.column_stack([x, np.ones(len(x))]), penalty.with_intercept()
    problem = (
        Squares(x, y, weights, penalty, by)
        if family == "gaussian" and width <= len(x)
        else Likelihood(family, x, y, weights, offset, penalty, by)
    )
    start, null = np.zeros(x.shape[1]), 1.0
    if family != "gaussian":
        last = np.arange(width, x.shape[1])
        empty = Likelihood(family, x[:, last], y, weights, offset, penalty.on(last), by)
        start[last], null = next(empty.solutions(np.zeros(1), start[last]))

    start, left = next(problem.solutions(np.array([_BIG]), start))
    if settings.lambdas is None:
        slope = problem.slope(start)[:width]
        factors = penalty.factors[:width] if basis is None else np.ones(len(basis))
        lambdas = _lambdas(slope if basis is None else basis @ slope, factors, sample, settings)
        rows, ratios = [start], [max(1 - left / null, 0)]
    else:
        lambdas, rows, ratios = settings.lambdas / y_scale, [], []
    for b, left in problem.solutions(lambdas[len(rows) :], start):
        rows.append(b)
        ratios.append(max(1 - left / null, 0))
        if settings.ends_path(ratios, b[:width]):
            break

    path, coefficients = np.array(rows), np.zeros((len(rows), 1 + sample.x.shape[1]))
    slopes = (path[:, :width] if basis is None else path[:, :width] @ basis.T) * y_scale / scales
    coefficients[:, 0] = y_centre + path[:, width:].sum(axis=1) - slopes @ centres
    coefficients[:, 1 + used] = slopes
    shown = lambdas[: len(rows)] * y_scale if settings.lambdas is None else settings.lambdas
    return Path(shown, coefficients, np.array(ratios), null * total * y_scale**2, by.passes)


def _standardised(
    x: Floats, weights: Floats, settings: Settings
) -> tuple[Floats, np.ndarray, Floats, Floats]:
    """The columns that vary and are not excluded, their places, centres and scales."""
    counted = x if weights.all() else x[weights > 0]
    used = np.flatnonzero((counted != counted[0]).any(axis=0) & (settings.penalty.factors < np.inf))
    if not len(used):
        raise DataError("every column of x is constant or excluded.")
    x = x if len(used) == x.shape[1] else x[:, used]
    centres = weights @ x
    centred, scales = x - centres, np.ones(len(used))
    if settings.standardize:
        scales = np.sqrt(np.einsum("i,ij,ij->j", weights, centred, centred))
    if not settings.intercept:
        return x / scales, used, 0 * centres, scales
    centred /= scales
    return centred, used, centres, scales


def _scaled_penalty(penalty: Penalty, used: np.ndarray, scales: Floats) -> Penalty:
    """The factors average 1 over all columns, with an excluded one counted as 1."""
    mean = np.where(np.isinf(penalty.factors), 1, penalty.factors).mean()
    own = penalty.on(used)
    return replace(
        own, factors=own.factors / mean, lower=own.lower * scales, upper=own.upper * scales
    )


def _lambdas(slope: Floats, factors: Floats, sample: Sample, settings: Settings) -> Floats:
    """Even steps on a log scale, down from where the first coefficient leaves zero."""
    largest = np.max(np.abs(slope[factors > 0]) / factors[factors > 0], initial=0)
    if not largest:
        raise DataError("no penalised column of x is correlated with y; give lambda_ yourself.")
    ratio = settings.min_ratio or (0.01 if len(sample.x) < sample.x.shape[1] else 1e-4)
    shares = max(ratio, 1e-6) ** np.linspace(0, 1, settings.nlambda)
    return np.asarray(largest / max(settings.penalty.alpha, 1e-3) * shares)
