"""``lda`` and ``qda``, as in Ripley (1996), Pattern Recognition and Neural Networks, chapter 3."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from scipy.special import softmax

from regress.arguments import finite_numbers
from regress.base.data_summary import ListSummary, summarise_list
from regress.base.factors import as_factor
from regress.base.values import Floats, Matrix, Value
from regress.design.blocks import DesignRows
from regress.design.frame import ModelFrame, new_frame
from regress.design.recipe import Recipe
from regress.dispatch import Area
from regress.errors import ArgumentError, DataError, listing, warn
from regress.fitting.call import ModelCall
from regress.fitting.observations import Observations, ResponseReader
from regress.fitting.predictive import PredictiveModel
from regress.language.deparser import deparse_lines
from regress.language.syntax import Argument
from regress.printing.numbers import round_decimals
from regress.results.arrays import NamedArray
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix, NamedVector

if TYPE_CHECKING:
    from regress.plots import discriminants as plots
else:
    plots = Area("regress.plots.discriminants")

# The default in MASS's manual: a direction with less spread than this counts as none.
_TOLERANCE = 1e-4


def _codes(frame: ModelFrame) -> tuple[Floats, None]:
    """The response, as positions among the classes that occur."""
    used = as_factor(frame.variable(0))[0].used_levels()
    return as_factor(frame.variables[0])[0].codes_in(used).astype(float)[:, None], None


def _predictors(rows: DesignRows, has_intercept: bool) -> Floats:
    return rows.matrix()[:, has_intercept:]


@dataclass(frozen=True, eq=False, repr=False)
class DiscriminantModel(PredictiveModel):
    """Normal classes. `spheres` turn deviations from each class's mean into standard scores."""

    prior: NamedVector
    counts: NamedVector
    means: NamedMatrix
    spheres: tuple[Floats, ...]

    @classmethod
    def response_reader(cls, call: ModelCall, response: Value, label: str) -> ResponseReader:
        """Any vector names the classes."""
        if isinstance(response, Matrix):
            raise DataError(f"{call.name}() takes one column of classes, unlike {label}.")
        return _codes

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> Self:
        """Find each class's mean, and the spread about it."""
        terms, codes = source.design.terms, source.response()[:, 0].astype(int)
        levels = as_factor(source.frame.variable(0))[0].used_levels()
        x, names = _predictors(source.design_rows, terms.intercept), source.design.names
        if terms.offsets or not x.shape[1] or len(levels) < 2:
            raise DataError(f"{call.name}() needs a predictor, two or more classes, and no offset.")
        counts, given = np.bincount(codes), call.argument("prior")
        prior = counts / len(x) if given is None else finite_numbers("prior", given)
        if len(prior) != len(levels) or (prior < 0).any() or round(prior.sum(), 5) != 1:
            raise ArgumentError(f"prior must have shares that add up to 1, for {listing(levels)}.")
        centres = np.array([x[codes == k].mean(axis=0) for k in range(len(levels))])
        means = NamedMatrix(centres, levels, list(names[terms.intercept :]))
        spheres = cls._spheres(x - centres[codes], codes, means)
        shares = NamedVector(prior, levels, copy=True)
        return cls(call, source, recipe, shares, NamedVector(counts, levels), means, spheres)

    @staticmethod
    def _spheres(deviations: Floats, codes: Any, means: NamedMatrix) -> tuple[Floats, ...]:
        spheres = []
        for k, level in enumerate(means.index):
            rows = deviations[codes == k]
            is_enough = len(rows) > rows.shape[1] and np.ptp(rows, axis=0).all()
            if not is_enough or _sphere(rows, len(rows) - 1).shape[1] < rows.shape[1]:
                raise DataError(
                    f"in class {level!r} the rows are too few, or collinear, for qda()."
                )
            spheres.append(np.linalg.inv(np.linalg.qr(rows / np.sqrt(len(rows) - 1), mode="r")))
        return tuple(spheres)

    def _log_densities(self, x: Floats) -> Floats:
        return np.column_stack(
            [
                np.linalg.slogdet(sphere)[1] - np.sum(((x - mean) @ sphere) ** 2, axis=1) / 2
                for mean, sphere in zip(self.means.to_numpy(), self.spheres, strict=True)
            ]
        )

    def _scores(self, x: Floats, labels: pd.Index) -> dict[str, Any]:  # noqa: ARG002
        return {}

    def predict(self, newdata: Any = None) -> NamedList:
        """The likeliest ``class`` of each row, the ``posterior`` of each, and lda's ``x``."""
        rows = self.observations("predict").design_rows if newdata is None else None
        rows = DesignRows(self.design, new_frame(self.recipe, newdata)) if rows is None else rows
        x, labels = _predictors(rows, self.terms.intercept), rows.frame.rows.labels
        with np.errstate(divide="ignore", invalid="ignore"):
            chances = softmax(self._log_densities(x) + np.log(self.prior.to_numpy()), axis=1)
        is_known = np.isfinite(x).all(axis=1)
        chances[~is_known] = np.nan
        codes = np.where(is_known, chances.argmax(axis=1), -1)
        return NamedList(
            {
                "class": pd.Categorical.from_codes(codes, self.prior.index),
                "posterior": NamedMatrix(chances, labels, self.prior.index),
                **self._scores(x, labels),
            }
        )

    def part_makers(self) -> dict[str, Callable[[], Any] | None]:
        """The parts of MASS's list."""
        shared = super().part_makers()
        return {
            "prior": self.prior.copy,
            "counts": self.counts.copy,
            "means": self.means.copy,
            **self._own_parts(),
            "N": lambda: int(self.counts.sum()),
            **{name: shared[name] for name in ("call", "terms", "xlevels")},
            "na.action": None if self.na_action() is None else self.na_action,
        }

    def _own_parts(self) -> dict[str, Callable[[], Any]]:
        numbers = tuple(str(j + 1) for j in range(self.means.shape[1]))
        labels = tuple(self.means.columns), numbers, tuple(self.prior.index)
        return {
            "scaling": lambda: NamedArray(np.dstack(self.spheres), labels),
            "ldet": lambda: -2 * np.linalg.slogdet(self.spheres)[1],
            "lev": lambda: np.array(self.prior.index, object),
        }

    def summary(self) -> ListSummary:
        """The size and kind of each part, which is all that R shows."""
        stand_ins = {"call": np.zeros(len(self.call.node.arguments) + 1), "terms": np.zeros(3)}
        table = summarise_list({name: stand_ins.get(name, self[name]) for name in self})
        table.loc[["call", "terms"], ["Class", "Mode"]] = [["-none-", "call"], ["terms", "call"]]
        return table

    def __repr__(self) -> str:
        # MASS leaves the formula without its name.
        first, *rest = (node := self.call.node).arguments
        call = "\n".join(deparse_lines(replace(node, arguments=(Argument(first.value), *rest))))
        return (
            f"Call:\n{call}\n\nPrior probabilities of groups:\n{self.prior!r}\n\n"
            f"Group means:\n{self.means!r}"
        )


def _sphere(deviations: Floats, df: int) -> Floats:
    """A matrix whose product with the rows has the identity for its covariance."""
    spreads = deviations.std(axis=0, ddof=1)
    _, sizes, turn = np.linalg.svd(deviations / spreads / np.sqrt(df), full_matrices=False)
    return np.asarray((turn[sizes > _TOLERANCE] / spreads).T / sizes[sizes > _TOLERANCE])


@dataclass(frozen=True, eq=False, repr=False)
class LinearDiscriminants(DiscriminantModel):
    """Classes that share one covariance."""

    plot = plots.plot_discriminants

    @staticmethod
    def _spheres(deviations: Floats, codes: Any, means: NamedMatrix) -> tuple[Floats, ...]:  # noqa: ARG004
        is_flat = np.abs(deviations).max(axis=0) <= 1e-12 * np.abs(means.to_numpy()).max(axis=0)
        if is_flat.any():
            raise DataError(f"{listing(means.columns[is_flat])} is constant within each class.")
        sphere = _sphere(deviations, len(deviations) - len(means))
        if sphere.shape[1] < len(sphere):
            warn("variables are collinear.")
        return (sphere,)

    @property
    def _centre(self) -> Floats:
        return np.asarray(self.prior.to_numpy() @ self.means.to_numpy())

    def _directions(self) -> tuple[Floats, Floats]:
        """The discriminants, and the ratio of the spread between classes to that within."""
        weights = np.sqrt(self.counts.sum() * self.prior.to_numpy() / (len(self.prior) - 1))
        between = weights[:, None] * (self.means.to_numpy() - self._centre) @ self.spheres[0]
        _, sizes, turn = np.linalg.svd(between, full_matrices=False)
        kept = sizes >= _TOLERANCE * sizes[0]
        return self.spheres[0] @ turn[kept].T, sizes[kept]

    def coef(self) -> NamedMatrix:
        """The coefficients of the linear discriminants."""
        scaling = self._directions()[0]
        names = [f"LD{j + 1}" for j in range(scaling.shape[1])]
        return NamedMatrix(scaling, self.means.columns, names)

    def _log_densities(self, x: Floats) -> Floats:
        places = (self.means.to_numpy() - self._centre) @ self.spheres[0]
        scores = (x - self._centre) @ self.spheres[0]
        return np.asarray(scores @ places.T - np.sum(places**2, axis=1) / 2)

    def _scores(self, x: Floats, labels: pd.Index) -> dict[str, Any]:
        scaling = self.coef()
        return {"x": NamedMatrix((x - self._centre) @ scaling.to_numpy(), labels, scaling.columns)}

    def _own_parts(self) -> dict[str, Callable[[], Any]]:
        levels = super()._own_parts()["lev"]
        return {"scaling": self.coef, "lev": levels, "svd": lambda: self._directions()[1]}

    def __repr__(self) -> str:
        scaling, squares = self.coef(), self._directions()[1] ** 2
        text = f"{super().__repr__()}\n\nCoefficients of linear discriminants:\n{scaling!r}"
        shares = NamedVector(round_decimals(squares / squares.sum(), 4), scaling.columns)
        return text + f"\n\nProportion of trace:\n{shares!r}" * (len(shares) > 1)


def lda(
    formula: Any,
    data: Any = None,
    *,
    prior: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> LinearDiscriminants:
    """Linear discriminant analysis (MASS's ``lda``).

    Parameters
    ----------
    formula, data, subset, na_action, env
        As in `lm`. The response names the classes.
    prior : list of float, optional
        The probability of each class; by default its share of the rows.

    Examples
    --------
    >>> show(predict(lda("Species ~ .", data("iris")))["class"][:2])
    [1] setosa setosa
    Levels: setosa versicolor virginica
    """
    return LinearDiscriminants.fit_call(ModelCall.record(lda, locals()))


def qda(
    formula: Any,
    data: Any = None,
    *,
    prior: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    env: Mapping[str, Any] | None = None,
) -> DiscriminantModel:
    """As `lda`, with a covariance for each class (MASS's ``qda``).

    Examples
    --------
    >>> qda("Species ~ .", data("iris"))["N"]
    150
    """
    return DiscriminantModel.fit_call(ModelCall.record(qda, locals()))
