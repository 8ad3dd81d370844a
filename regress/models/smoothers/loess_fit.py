"""The model that `loess` fits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from regress.arguments import flag, number_array
from regress.base.values import Floats
from regress.design.blocks import DesignRows
from regress.design.frame import new_frame
from regress.design.recipe import Recipe
from regress.dispatch import Area, checked_model, not_applicable
from regress.errors import DataError, warn
from regress.fitting.call import ModelCall
from regress.fitting.observations import Observations
from regress.fitting.predictive import PredictiveModel
from regress.language.deparser import deparse
from regress.models.smoothers.loess_settings import predictor_names, predictors_of, smoother_of
from regress.models.smoothers.netlib import Outcome, Smoother
from regress.printing.layout import row_positions
from regress.printing.numbers import format_number, round_decimals, signif, summary_digits
from regress.results.display import NamedList
from regress.results.labelled import AnovaTable, NamedMatrix, NamedVector, PlainVector
from regress.results.records import Record
from regress.tables.augment import new_rows, with_fit, with_predictions
from regress.tables.glance import one_row
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import smoothers as plots
else:
    plots = Area("regress.plots.smoothers")


@dataclass(frozen=True, eq=False, repr=False)
class LoessModel(PredictiveModel):
    """A local regression. `divisor` is what each predictor was scaled by."""

    smoother: Smoother
    outcome: Outcome
    divisor: Floats

    plot = plots.plot_loess

    @classmethod
    def from_rows(cls, call: ModelCall, source: Observations, recipe: Recipe) -> "LoessModel":
        """Smooth the rows."""
        smoother, divisor = smoother_of(call, source)
        if (outcome := smoother.fit()).is_singular:
            warn(
                "some neighbourhoods have too few distinct points, so a makeshift such as a "
                "pseudoinverse was used. Take a larger span or a lower degree."
            )
        return cls(call, source, recipe, smoother, outcome, divisor)

    @property
    def _names(self) -> list[str]:
        return predictor_names(self.observations("loess"))

    @property
    def test_df(self) -> float:
        """The degrees of freedom of intervals about the smooth."""
        return self.outcome.one_delta**2 / (self.outcome.two_delta or np.nan)

    def fitted(self) -> PlainVector:
        """The smooth at each row."""
        return PlainVector(self.by_row(self.outcome.fitted))

    def residuals(self) -> Any:
        """The response less the smooth."""
        return self.by_row(self.smoother.y - self.outcome.fitted)

    def predict(self, newdata: Any = None, se: bool = False) -> Any:
        """The smooth at new rows, a vector or a matrix; with `se`, a list with standard errors.

        Beyond the range of the data it is NA, unless the fit had ``surface="direct"``.
        """
        smoother, se = self.smoother, flag("se", se)
        if newdata is None and not se:
            return self.fitted()
        x, label = (smoother.x, self.by_row) if newdata is None else self._new_rows(newdata)
        is_reached = np.isfinite(x).all(axis=1)
        if smoother.control["surface"] == "interpolate":
            is_reached &= np.all((smoother.x.min(axis=0) <= x) & (x <= smoother.x.max(axis=0)), 1)
        values, errors = np.full((2, len(x)), np.nan)
        if is_reached.any():
            values[is_reached] = smoother.reweighted(self.outcome.robust).values(x[is_reached])
            if se:
                errors[is_reached] = self.outcome.s * smoother.spreads(
                    x[is_reached], self.outcome.robust
                )
        if not se:
            return label(values)
        scale = {"residual.scale": self.outcome.s, "df": self.test_df}
        return NamedList({"fit": label(values), "se.fit": label(errors), **scale})

    def _new_rows(self, newdata: Any) -> tuple[Floats, Callable[[Floats], Any]]:
        is_table = hasattr(newdata, "keys") or hasattr(newdata, "columns")
        if is_table and not isinstance(newdata, pd.Series | NamedMatrix):
            frame = new_frame(self.recipe, newdata)
            x = predictors_of(DesignRows(self.design, frame))
            # R happens to drop the names of exactly two new rows.
            kind = PlainVector if len(x) == 2 and list(frame.rows.labels) == [1, 2] else NamedVector
            return x / self.divisor, lambda values: kind(values, frame.rows.labels)
        x = number_array("newdata", newdata)
        if (x := x.reshape(-1, 1) if x.ndim < 2 else x).shape[1:] != self.divisor.shape:
            raise DataError(f"newdata needs a column for each of {len(self.divisor)} predictors.")
        return x / self.divisor, np.asarray

    def anova(self, *others: Any) -> AnovaTable:
        """Approximate F tests of each fit against the one before."""
        models = [self, *(checked_model(each, "anova", LoessModel) for each in others)]
        if len(models) < 2:
            raise not_applicable("anova", self, " by itself: give it two or more to compare")
        if not all(np.array_equal(each.smoother.y, self.smoother.y) for each in models):
            raise DataError("the fits are not to the same response on the same rows.")
        sizes = [(o.enp, o.s, o.one_delta, o.two_delta) for o in (m.outcome for m in models)]
        enp, s, first, second = np.transpose(sizes)
        largest, squares, gaps = models[enp.argmax()], s**2 * first, np.abs(np.diff(first))
        with np.errstate(divide="ignore", invalid="ignore"):
            f = np.abs(np.diff(squares)) / gaps / largest.outcome.s**2
            p = fdtrc(gaps**2 / np.abs(np.diff(second)), largest.test_df, f)
        columns = {"ENP": round_decimals(enp, 2), "RSS": squares}
        columns |= {"F-value": np.append(np.nan, f), "Pr(>F)": np.append(np.nan, p)}
        calls = [f"Model {k}: {deparse(each.call.node)}" for k, each in enumerate(models, 1)]
        title = f"Analysis of Variance:   denominator df {_rounded(largest.test_df)}\n"
        return AnovaTable.build(columns, row_positions(len(models)), "\n".join([*calls, "", title]))

    def summary(self) -> "LoessSummary":
        """The fit with its settings."""
        return LoessSummary(self)

    def augment(self, data: Any = None, newdata: Any = None, se_fit: bool = False) -> pd.DataFrame:
        """The rows with ``.fitted`` and ``.resid``, and ``.se.fit`` if asked."""
        frame = None if newdata is None else new_rows(data, newdata)
        found = self.predict(frame, flag("se_fit", se_fit))
        columns = (
            {".fitted": found["fit"], ".se.fit": found["se.fit"]} if se_fit else {".fitted": found}
        )
        if frame is None:
            return with_fit(self, data, {**columns, ".resid": self.residuals()})
        return with_predictions(self, frame, {k: v.to_numpy() for k, v in columns.items()})

    def tidy(self) -> pd.DataFrame:
        """The smooth at each distinct value of the predictors. broom has no method."""
        x = predictors_of(self.observations("tidy").design_rows)
        places, first = np.unique(x, axis=0, return_index=True)
        frame = pd.DataFrame(places, columns=self._names)
        return numbered(frame.assign(estimate=self.outcome.fitted[first]))

    def glance(self) -> pd.DataFrame:
        """The size of the fit and its residual scale. broom has no method."""
        row = {"span": self.smoother.span, "enp": self.outcome.enp, "sigma": self.outcome.s}
        return one_row({**row, "nobs": len(self.smoother.y)})

    def _settings(self) -> NamedList:
        smoother, control = self.smoother, self.smoother.control
        return NamedList(
            {
                "span": smoother.span,
                "degree": smoother.degree,
                "normalize": self.call.argument("normalize") in (None, True),
                "parametric": np.array(smoother.parametric),
                "drop.square": np.array(smoother.drop_square),
                "surface": control["surface"],
                "cell": control["cell"],
                "family": smoother.family,
                "trace.hat": control["trace_hat"],
                "iterations": control["iterations"] if smoother.family == "symmetric" else 1,
            }
        )

    def part_makers(self) -> dict[str, Callable[[], Any] | None]:
        """R's parts."""
        found, rows = self.outcome, self.observations("loess")
        return {
            "n": lambda: len(found.fitted),
            "fitted": lambda: PlainVector(self.by_used_row(found.fitted)),
            "residuals": lambda: self.by_used_row(self.smoother.y - found.fitted),
            "enp": lambda: found.enp,
            "s": lambda: found.s,
            "one.delta": lambda: found.one_delta,
            "two.delta": lambda: found.two_delta,
            "trace.hat": lambda: found.trace_hat,
            "divisor": self.divisor.copy,
            "robust": found.robust.copy,
            "pars": self._settings,
            "call": lambda: self.call,
            "terms": self.terms_object,
            "xnames": lambda: NamedVector(self._names, self._names),
            "x": lambda: self.by_used_row(predictors_of(rows.design_rows), self._names),
            "y": lambda: self.by_used_row(self.smoother.y),
            "weights": self.smoother.weights.copy,
        }

    def __repr__(self) -> str:
        scale = "Standard Error" if self.smoother.family == "gaussian" else "Scale Estimate"
        return (
            f"Call:\n{self.call!r}\n\nNumber of Observations: {len(self.smoother.y)} \n"
            f"Equivalent Number of Parameters: {_rounded(self.outcome.enp)} \n"
            f"Residual {scale}: {format_number(signif(self.outcome.s, summary_digits()))} "
        )


def _rounded(value: float) -> str:
    return format_number(float(round_decimals(value, 2)))


@dataclass(frozen=True, eq=False, repr=False)
class LoessSummary(Record):
    """A local regression with its settings. It has the parts of the fit."""

    _model: LoessModel

    def _parts(self) -> dict[str, str]:
        return self._model._parts()

    def __getitem__(self, name: str) -> Any:
        return self._model[name]

    def __repr__(self) -> str:
        given = self["pars"]
        normalize, parametric, dropped = (
            " ".join(str(each).upper() for each in np.ravel(given[name]))
            for name in ("normalize", "parametric", "drop.square")
        )
        passes = f"\t    iterations = {given['iterations']}" * (given["family"] != "gaussian")
        cell = f"\t  cell = {format_number(given['cell'])}" * (given["surface"] != "direct")
        return (
            f"{self._model!r}\n"
            f"Trace of smoother matrix: {_rounded(self['trace.hat'])}  ({given['trace.hat']})\n\n"
            f"Control settings:\n  span     :  {format_number(given['span'])} \n"
            f"  degree   :  {given['degree']} \n  family   :  {given['family']}{passes}\n"
            f"  surface  :  {given['surface']}{cell}\n  normalize:  {normalize}\n"
            f" parametric:  {parametric}\ndrop.square:  {dropped} "
        )
