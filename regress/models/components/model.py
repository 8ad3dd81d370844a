"""The model that `pcr` and `plsr` fit (R's class ``mvr``)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from regress.arguments import checked_count, finite_numbers, flag, numbers
from regress.base.values import Floats, Value
from regress.design.blocks import DesignRows
from regress.design.frame import new_frame
from regress.design.recipe import Recipe
from regress.dispatch import Area
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.call import ModelCall
from regress.fitting.matrix_fits import labelled_matrix, labelled_vector, new_columns
from regress.fitting.observations import Observations, ResponseReader, numeric_response
from regress.fitting.predictive import PredictiveModel
from regress.language.deparser import deparse_lines
from regress.models.components.directions import Components, Method
from regress.models.components.matrices import Loadings, Scores
from regress.models.components.segments import Validation, segments_of, validate
from regress.printing.containers import label_texts
from regress.printing.layout import are_positions
from regress.results.arrays import NamedArray
from regress.results.display import NamedList
from regress.results.labelled import NamedMatrix, NamedVector
from regress.tables.augment import new_rows, with_fit, with_predictions
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.models.components import summary as summaries
    from regress.plots import biplots
    from regress.plots import components as plots
else:
    biplots = Area("regress.plots.biplots")
    plots, summaries = Area("regress.plots.components"), Area("regress.models.components.summary")

_ALGORITHMS = {
    "pcr": {"svdpc": "singular value decomposition"},
    "plsr": {
        "kernelpls": "kernel",
        "widekernelpls": "wide kernel",
        "simpls": "simpls",
        "oscorespls": "orthogonal scores",
    },
}


@dataclass(frozen=True, eq=False, repr=False)
class ComponentModel(PredictiveModel):
    """Regressions on 1, 2, ... components. Arrays go by row, response and number of components."""

    method: Method
    components: Components
    validation: Validation | None
    # The rows of the data that are not used. R calls them all missing, also outside a subset.
    left_out: int

    biplot = biplots.biplot_mvr
    plot = plots.plot_mvr
    summary = summaries.summarise

    @classmethod
    def fit_call(cls, call: ModelCall) -> Self:
        """Fit the model that `call` describes."""
        if hasattr(call.argument("ncomp"), "columns"):
            raise ArgumentError(f"the second argument of {call.name}() is ncomp; write data=.")
        return super().fit_call(call)

    @classmethod
    def response_reader(cls, call: ModelCall, response: Value, label: str) -> ResponseReader:  # noqa: ARG003
        """There may be several responses."""
        return numeric_response(response, label, several=True)

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> "ComponentModel":
        """Cross-validate if asked, then fit all the rows."""
        x, y = _predictors(source.design_rows), source.response()
        method, asked = _method(call, source), call.argument("ncomp")
        if source.design.terms.offsets:
            raise ArgumentError(f"{call.name}() takes no offset; subtract it from the response.")
        if (most := min(len(x) - 1, x.shape[1])) < 1:
            raise DataError(f"{call.name}() needs a predictor and at least two rows.")
        count = most if asked is None else checked_count("ncomp", asked, 1, most)
        if segments := segments_of(call, len(x)):
            if (room := len(x) - max(map(len, segments.rows)) - 1) < 1:
                raise DataError("too few rows are left when a segment is taken out.")
            if room < count and asked is not None:
                warn(f"ncomp is reduced to {room}, the most that can be cross-validated.")
            count = min(count, room)
        fit = method.fit(x, y, count)
        if fit.count < count:
            warn(f"the predictors have rank {fit.count}, so there are only so many components.")
        checked = validate(method, x, y, fit.count, segments) if segments else None
        left_out = len(source.frame.rows.index) - len(x)
        return cls(call, source, recipe, method, fit, checked, left_out)

    @property
    def ncomp(self) -> int:
        """The number of components."""
        return self.components.count

    @cached_property
    def _x(self) -> Floats:
        return _predictors(self.observations("predict").design_rows)

    @property
    def _y(self) -> Floats:
        return self.observations("residuals").response()

    @property
    def _responses(self) -> tuple[str, ...]:
        if (count := self.source.response_count) == 1:
            return (self.terms.variable_labels[0],)
        names = self.observations("predict").response_names or [""] * count
        return tuple(name or f"Y{j}" for j, name in enumerate(names, 1))

    @property
    def _component_names(self) -> list[str]:
        return [f"Comp {k + 1}" for k in range(self.ncomp)]

    def _chosen(self, name: str, given: Any) -> list[int]:
        """Numbers of components from 1, as positions."""
        if given is None:
            return list(range(self.ncomp))
        if not len(given := numbers(name, given)):
            raise ArgumentError(f"{name} is empty.")
        return [checked_count(name, each, 1, self.ncomp) - 1 for each in given.tolist()]

    def _array(self, values: Floats, rows: Any, sizes: Sequence[int] | None = None) -> NamedArray:
        sizes = range(self.ncomp) if sizes is None else sizes
        labels = None if rows is None or are_positions(rows) else tuple(label_texts(rows))
        return NamedArray(values, (labels, self._responses, tuple(f"{k + 1} comps" for k in sizes)))

    def _by_row(self, values: Floats, sizes: Sequence[int] | None = None) -> NamedArray:
        flat = self.by_row(values.reshape(len(values), -1), [""] * values[0].size)
        cells = np.array(flat).reshape(-1, *values.shape[1:])
        return self._array(cells, flat.index, sizes)

    def coef(self, ncomp: Any = None, comps: Any = None, intercept: bool = False) -> NamedArray:
        """The coefficients with `ncomp` components (by default all), or those of each of `comps`.

        As in R, with ``scale=True`` they are those of the scaled predictors.
        """
        fit, rows = self.components, list(self.method.columns)
        parts = fit.projection[:, None, :] * fit.y_loadings
        if comps is not None:
            if ncomp is not None or intercept:
                raise ArgumentError("comps goes with neither ncomp nor intercept.")
            chosen = self._chosen("comps", comps)
            names = tuple(self._component_names[k] for k in chosen)
            return NamedArray(parts[:, :, chosen], (tuple(rows), self._responses, names))
        sizes = self._chosen("ncomp", self.ncomp if ncomp is None else ncomp)
        values = parts.cumsum(axis=2)[:, :, sizes]
        if flag("intercept", intercept):
            constants = fit.y_means[:, None] - np.tensordot(fit.x_means, values, 1)
            values, rows = np.vstack([constants[None], values]), ["(Intercept)", *rows]
        return self._array(values, rows, sizes)

    @property
    def coefficients(self) -> NamedArray:
        """For each number of components."""
        return self.coef(range(1, self.ncomp + 1))

    def fitted(self) -> NamedArray:
        """For each number of components."""
        return self._by_row(self.components.predictions(self._x))

    def residuals(self) -> NamedArray:
        """For each number of components."""
        return self._by_row(self._y[:, :, None] - self.components.predictions(self._x))

    def _new_rows(self, newdata: Any) -> tuple[Floats, pd.Index | None]:
        """As in R, a matrix is taken for the columns of X."""
        names = self.method.columns
        if isinstance(newdata, np.ndarray | NamedMatrix):
            if "(Intercept)" in getattr(newdata, "columns", ()):
                newdata = newdata.drop(columns="(Intercept)")  # type: ignore[union-attr]
            return new_columns("newdata", newdata, len(names), names)[:2]
        frame = new_frame(self.recipe, newdata)
        return _predictors(DesignRows(self.design, frame)), frame.rows.labels

    def predict(
        self, newdata: Any = None, ncomp: Any = None, comps: Any = None, type: str = "response"
    ) -> Any:
        """Predictions from each number of components in `ncomp`, or from just those in `comps`.

        `newdata` is a data frame, or a matrix of the columns of X. ``type="scores"`` gives the
        scores on those components.
        """
        if ncomp is not None and comps is not None:
            raise ArgumentError("give ncomp or comps, not both.")
        chosen = self._chosen("ncomp", ncomp) if comps is None else self._chosen("comps", comps)
        fit, (x, rows) = (
            self.components,
            (self._x, None) if newdata is None else self._new_rows(newdata),
        )
        if choose("type", type, ("response", "scores")) == "scores":
            values, names = fit.scores(x)[:, chosen], [self._component_names[k] for k in chosen]
        elif comps is not None:
            values, names = fit.y_means + fit.effects(x)[:, :, chosen].sum(2), list(self._responses)
        else:
            values = fit.predictions(x)[:, :, chosen]
            return (
                self._by_row(values, chosen)
                if newdata is None
                else self._array(values, rows, chosen)
            )
        return (
            self.by_row(values, names) if newdata is None else labelled_matrix(values, rows, names)
        )

    def _variances(self) -> tuple[NamedVector, float]:
        """The sum of squares of X in each component, and in all."""
        fit = self.components
        sums = np.sum(fit.loadings**2, axis=0) * np.sum(fit.scores(self._x) ** 2, axis=0)
        total = np.sum((self._x / fit.scales - fit.x_means) ** 2)
        return NamedVector(sums, self._component_names), float(total)

    def explvar(self) -> NamedVector:
        """The percentage of the variance of X in each component."""
        sums, total = self._variances()
        return NamedVector(100 * sums / total)

    def _loadings(self, values: Floats, rows: Sequence[str] | None = None) -> Loadings:
        return Loadings(values, list(rows or self.method.columns), self._component_names, copy=True)

    def loadings(self) -> Loadings:
        """How each predictor depends on the components."""
        return self._loadings(self.components.loadings)

    def _scores(self, **attributes: Any) -> Scores:
        scores = Scores(self.by_used_row(self.components.scores(self._x), self._component_names))
        scores.attributes = {"class": "scores", **attributes}
        return scores

    def scores(self) -> Scores:
        """The rows along each component."""
        return self._scores(explvar=self.explvar())

    def _validation_parts(self) -> NamedList:
        assert self.validation is not None
        (segments, values, adjustment), y = self.validation, self._y
        predictions = self._array(values, self.observations("validation").frame.rows.labels)
        labels = list(self._responses), list(predictions.dimnames[2] or ())
        return NamedList(
            {
                "method": "CV",
                "pred": predictions,
                "PRESS0": NamedVector(y.var(axis=0) * len(y) ** 3 / (len(y) - 1) ** 2, labels[0]),
                "PRESS": NamedMatrix(np.sum((values - y[:, :, None]) ** 2, axis=0), *labels),
                "adj": NamedMatrix(adjustment, *labels, copy=True),
                "segments": NamedList({f"V{k}": v + 1 for k, v in enumerate(segments.rows, 1)}),
                "ncomp": self.ncomp,
            }
        )

    def part_makers(self) -> dict[str, Callable[[], Any] | None]:
        """R's parts."""
        fit, names = self.components, list(self.method.columns)
        has_weights, is_scaled = (
            self.method.name not in ("svdpc", "simpls"),
            self.method.scale is not False,
        )
        return {
            "coefficients": lambda: self.coefficients,
            "scores": self._scores,
            "loadings": self.loadings,
            "loading.weights": (lambda: self._loadings(fit.weights)) if has_weights else None,
            "Yloadings": lambda: self._loadings(fit.y_loadings, self._responses),
            "projection": lambda: NamedMatrix(self._loadings(fit.projection)),
            "Xmeans": lambda: labelled_vector(fit.x_means, None if has_weights else names),
            "Ymeans": lambda: NamedVector(fit.y_means, list(self._responses), copy=True),
            "fitted.values": self.fitted,
            "residuals": self.residuals,
            "Xvar": lambda: self._variances()[0],
            "Xtotvar": lambda: self._variances()[1],
            "ncomp": lambda: self.ncomp,
            "method": lambda: self.method.name,
            "center": lambda: self.method.center,
            "scale": (lambda: NamedVector(fit.scales, names, copy=True)) if is_scaled else None,
            "validation": self._validation_parts if self.validation else None,
            "call": lambda: self.call,
            "terms": self.terms_object,
            "model": self.model_frame,
        }

    def tidy(self, ncomp: int | None = None) -> pd.DataFrame:
        """The coefficients with so many components, by default all. broom has no method."""
        table = self.coef(checked_count("ncomp", ncomp or self.ncomp, 1), intercept=True)
        terms, count = ["(Intercept)", *self.method.columns], len(self._responses)
        responses = {"response": np.repeat(self._responses, len(terms))} if count > 1 else {}
        columns = {"term": terms * count, "estimate": table.values.ravel("F")}
        return numbered(pd.DataFrame(responses | columns))

    def augment(
        self, data: Any = None, newdata: Any = None, ncomp: int | None = None
    ) -> pd.DataFrame:
        """The rows with ``.fitted`` and ``.resid`` for so many components, by default all."""
        if len(self._responses) > 1:
            raise ArgumentError("augment() needs one response.")
        (size,) = self._chosen("ncomp", checked_count("ncomp", ncomp or self.ncomp, 1))
        if newdata is not None:
            frame = new_rows(data, newdata)
            values = self.predict(frame, size + 1).values.ravel()
            return with_predictions(self, frame, {".fitted": values})
        values = self.components.predictions(self._x)[:, 0, size]
        columns = {".fitted": values, ".resid": self._y[:, 0] - values}
        return with_fit(self, data, {name: self.by_row(v) for name, v in columns.items()})

    def __repr__(self) -> str:
        name = self.call.name
        kind = "Principal component" if name == "pcr" else "Partial least squares"
        algorithm = _ALGORITHMS[name][self.method.name]
        lines = [f"{kind} regression, fitted with the {algorithm} algorithm."]
        lines += [str(self.validation.segments)] if self.validation else []
        # R's line is "pls::pcr(...)", and breaks where one of that length does.
        call = "".join(deparse_lines(replace(self.call.node, function=f"pls..{name}")))
        return "\n".join([*lines, "Call:", call.replace("..", "::", 1)])


def _predictors(rows: DesignRows) -> Floats:
    return rows.matrix()[:, int(0 in rows.design.assign) :]


def _method(call: ModelCall, source: Observations) -> Method:
    design, known = source.design, list(_ALGORITHMS[call.name])
    names = design.names[int(0 in design.assign) :]
    # The columns of a lone matrix go by their own names.
    if len(labels := design.terms.labels) == 1 and len(names) > 1 and not design.levels:
        names = tuple(name.removeprefix(labels[0]) for name in names)
    name = choose("method", call.argument("method") or known[0], known)
    if name == "simpls" and source.response_count > 1:
        raise ArgumentError('method="simpls" takes one response; the others take several.')
    scale, center = call.argument("scale"), call.argument("center")
    if np.ndim(scale):
        if len(scale := np.array(finite_numbers("scale", scale))) != len(names) or not scale.all():
            raise ArgumentError(f"scale must be True, False or {len(names)} divisors, none zero.")
    else:
        scale = scale is not None and flag("scale", scale)
    return Method(name, scale, center is None or flag("center", center), names)
