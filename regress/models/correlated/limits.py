"""``intervals``: confidence limits for all the parameters of a fit."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from regress.arguments import checked_level
from regress.base.values import Floats
from regress.dispatch import not_applicable, verb
from regress.distributions import qchisq
from regress.errors import DataError, choose
from regress.fitting.model import MarginalInference
from regress.inference.confint import standard_errors, t_multiplier
from regress.models.correlated.likelihood import gradient, hessian
from regress.models.correlated.model import GlsModel
from regress.models.linear.named_tables import NamedTables
from regress.printing.numbers import format_number
from regress.results.labelled import AnnotatedMatrix, AnnotatedVector, NamedMatrix, NamedVector

_COLUMNS = ["lower", "est.", "upper"]
_TITLES = {
    "coef": "Coefficients:",
    "corStruct": "Correlation structure:",
    "varStruct": "Variance function:",
    "sigma": "Residual standard error:",
}


@dataclass(frozen=True, eq=False, repr=False)
class Intervals(NamedTables):
    """The limits of each kind of parameter, as ``x["coef"]``."""

    level: float

    def __getitem__(self, name: str) -> Any:
        table = super().__getitem__(name)
        title = next(_TITLES[key] for key, each in self.tables.items() if each is table)
        labelled = (AnnotatedVector if table.ndim == 1 else AnnotatedMatrix)(table)
        labelled.attributes = {"label": title}
        return labelled

    def __repr__(self) -> str:
        heading = f"Approximate {format_number(100 * self.level)}% confidence intervals"
        return "\n\n".join([heading, *(f" {_TITLES[k]}\n{v!r}" for k, v in self.tables.items())])


@verb
def intervals(object: Any, level: float = 0.95, which: str = "all") -> Intervals:  # noqa: ARG001
    """Confidence intervals for the parameters of a `gls` fit (nlme's ``intervals``).

    Those of the coefficients come from the t distribution. The others come from the curvature of
    the likelihood, on a scale where the parameter has no bounds.

    Parameters
    ----------
    object : model
    level : float
    which : {"all", "var-cov", "coef"}

    Returns
    -------
    Intervals
        With the parts ``coef``, ``corStruct``, ``varStruct`` and ``sigma`` that apply.

    Examples
    --------
    >>> round(intervals(gls("Employed ~ GNP", data("longley"), corAR1()))["corStruct"], 2)
        lower est. upper
    Phi -0.32 0.32  0.76
    """
    raise not_applicable("intervals", object)


def intervals_gls(object: GlsModel, level: float = 0.95, which: str = "all") -> Intervals:
    """Confidence intervals for the coefficients, the structures and sigma."""
    level, kind = checked_level("level", level), choose("which", which, ("all", "var-cov", "coef"))
    tables = {}
    if kind != "var-cov":
        reach = t_multiplier(level, object.residual_df) * standard_errors(object)
        ends = object.coefficient_matrix + np.outer(reach, [-1, 0, 1])
        tables["coef"] = NamedMatrix(ends, list(object.design.names), _COLUMNS)
    return Intervals(tables if kind == "coef" else tables | _of_errors(object, level), level)


def _of_errors(model: GlsModel, level: float) -> dict[str, Any]:
    likelihood, sigma = model.likelihood(), model.sigma()
    if not len(likelihood.free):
        low, high = qchisq([(1 + level) / 2, (1 - level) / 2], likelihood.df) / likelihood.df
        return {"sigma": NamedVector(sigma / np.sqrt([low, 1, high]), _COLUMNS)}
    centre = np.append(likelihood.free, math.log(sigma))
    reach = t_multiplier(level, math.inf) * np.sqrt(parameter_covariance(model).diagonal())
    points, tables = centre + np.outer([-1, 0, 1], reach), {}
    with np.errstate(over="ignore"):
        structures = zip(*(likelihood.structures(point[:-1]) for point in points), strict=True)
        for name, ends in zip(("corStruct", "varStruct"), structures, strict=True):
            if ends[1] is not None and len(ends[1].free):
                columns = [each.coef(False) for each in ends]
                tables[name] = NamedMatrix(np.column_stack(columns), columns[0].index, _COLUMNS)
        return tables | {"sigma": NamedVector(np.exp(points[:, -1]), _COLUMNS)}


def parameter_covariance(model: GlsModel) -> Floats:
    """That of the free parameters and then the log of sigma."""
    likelihood = model.likelihood()
    free, units, df = likelihood.free, likelihood.units, likelihood.df
    curvature = hessian(lambda point: likelihood.value(point * units), free / units)
    if not np.isfinite(curvature).all() or np.any(np.linalg.eigvalsh(curvature) < 1e-5):
        raise DataError(
            "the likelihood is flat around the estimates of the errors' parameters, so these have "
            'no intervals. Simplify the structure, or ask for which="coef".'
        )
    # Sigma was profiled out. It follows the other parameters, with a variance of its own besides.
    slopes = gradient(lambda point: likelihood.log_sigma(point * units), free / units)
    moves = np.vstack([np.diag(units), slopes])
    covariance = moves @ np.linalg.solve(curvature, moves.T)
    covariance[-1, -1] += 1 / (2 * df)
    return np.asarray(covariance)


def marginal_inference(model: GlsModel, mode: str | None) -> MarginalInference:
    """The degrees of freedom of marginal means: by default Satterthwaite's, as in emmeans."""
    count = len(model.likelihood().free)
    usual = "satterthwaite" if count else "df.error"
    method = choose("mode", mode or usual, ("satterthwaite", "df.error", "asymptotic"))
    if method == "satterthwaite":
        df = partial(_satterthwaite, model, parameter_covariance(model))
        return MarginalInference(model.covariance, df, method)
    fixed = model.residual_df - count if method == "df.error" else math.inf
    return MarginalInference(model.covariance, partial(_constant, fixed), method)


def _constant(df: float, _: Floats) -> float:
    return df


def _satterthwaite(model: GlsModel, covariance: Floats, combinations: Floats) -> Floats:
    """Two over the variance of the log of each combination's estimated variance."""
    likelihood = model.likelihood()

    def log_variances(point: Floats) -> Floats:
        factor = likelihood.whitened(point[:-1] * likelihood.units).triangle[:-1, :-1]
        roots = solve_triangular(factor, combinations.T, trans="T", check_finite=False)
        return np.asarray(2 * point[-1] + np.log(np.sum(roots**2, axis=0)))

    with np.errstate(divide="ignore", invalid="ignore"):
        slopes = gradient(log_variances, np.append(likelihood.free / likelihood.units, 0))
    slopes /= np.append(likelihood.units, 1)[:, None]
    return np.asarray(2 / np.sum(slopes * (covariance @ slopes), axis=0))
