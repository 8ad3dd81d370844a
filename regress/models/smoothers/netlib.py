"""Cleveland, Grosse and Shyu's loess code, which R also runs, by way of scikit-misc."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from regress.base.values import Floats
from regress.errors import ArgumentError, DataError
from regress.numerics.smoothing import taper
from regress.printing.numbers import undefined
from regress.progress import with_progress

# What the code reports when it has made do, as with a pseudoinverse, and carried on.
_MAKESHIFTS = (
    *("near singularities", "reciprocal condition", "pseudoinverse", "neighborhood radius"),
    *("limited by memory", "Chernobyl"),
)
# Standard errors take a row of the smoother matrix for each new row.
_MOST_CELLS = 2**24


class Outcome(NamedTuple):
    """What a fit gives. `is_singular` says that some neighbourhood has too few distinct points."""

    fitted: Floats
    robust: Floats
    enp: float
    s: float
    one_delta: float
    two_delta: float
    trace_hat: float
    is_singular: bool


@dataclass(frozen=True, eq=False)
class Smoother:
    """One problem, with the predictors already scaled."""

    x: Floats
    y: Floats
    weights: Floats
    span: float
    degree: int
    parametric: tuple[bool, ...]
    drop_square: tuple[bool, ...]
    family: str
    control: dict[str, Any]

    def _laid_out(self, x: Floats) -> Floats:
        """The code wants parametric columns last, and reads its memory by columns."""
        x = x[:, np.argsort(self.parametric, kind="stable")]
        return np.array(x.ravel("F").reshape(x.shape))

    def _run(self, has_statistics: bool = True) -> tuple[Any, bool]:
        from skmisc.loess import loess

        # It ends the process if a neighbourhood is empty.
        if len(self.x) * self.span < 1 + self.degree:
            raise ArgumentError(f"span={self.span:g} is too small for {len(self.x)} rows.")
        if self.span > 1:
            raise ArgumentError(f"span must be at most 1, not {self.span:g}: scikit-misc's limit.")
        order = np.argsort(self.parametric, kind="stable")
        quick = {} if has_statistics else {"statistics": "approximate", "trace_hat": "approximate"}
        engine = loess(
            self._laid_out(self.x),
            np.array(self.y),
            np.array(self.weights),
            span=self.span,
            degree=self.degree,
            normalize=False,
            parametric=[self.parametric[j] for j in order],
            drop_square=[self.drop_square[j] for j in order],
            **self.control | quick,
        )
        try:
            engine.fit()
        except ValueError as error:
            _refuse_unless_singular(error)
            return engine, True
        return engine, False

    def fit(self) -> Outcome:
        """The smooth and its statistics."""
        if self.family == "symmetric":
            return self._robust_fit()
        engine, is_singular = self._run()
        found, fitted = engine.outputs, _fitted(engine)
        sizes = found.enp, found.residual_scale, found.one_delta, found.two_delta, found.trace_hat
        return Outcome(fitted, np.ones(len(fitted)), *undefined(sizes).tolist(), is_singular)  # type: ignore[call-arg]

    def reweighted(self, robust: Floats | float) -> "Smoother":
        """The least-squares problem under these weights for robustness."""
        return replace(self, weights=self.weights * robust, family="gaussian")

    def _iterated(self) -> tuple[Floats, Floats, bool]:
        """Cleveland's bisquare iterations: the smooth, its weights, and whether it was singular.

        scikit-misc's own count weights twice, and overrun their memory on few rows.
        """
        robust, residuals, is_singular = np.ones(len(self.y)), np.zeros(len(self.y)), False
        for _ in range(self.control["iterations"]):
            if cutoff := 6 * np.median(np.abs(residuals)):
                robust = taper(np.abs(residuals) / cutoff, 2)
            engine, was_singular = self.reweighted(robust)._run(has_statistics=False)
            fitted, is_singular = _fitted(engine), is_singular or was_singular
            residuals = self.y - fitted
        return fitted, robust, is_singular

    def _robust_fit(self) -> Outcome:
        """The statistics are those of least squares on Cleveland's pseudovalues."""
        fitted, robust, is_singular = self._iterated()
        residuals = self.y - fitted
        squares, pseudovalues = self.weights * residuals**2, self.y
        if cutoff := 6 * np.median(np.sqrt(squares)):
            slopes = np.sqrt(robust) * (1 - 5 * squares / cutoff**2)
            pseudovalues = fitted + robust * residuals / slopes.mean()
        plain = replace(self, y=pseudovalues, family="gaussian").fit()
        return plain._replace(fitted=fitted, robust=robust, is_singular=is_singular)

    def values(self, x: Floats) -> Floats:
        """The smooth at rows that have no gaps and that the surface reaches."""
        from skmisc.loess import loess_prediction

        if self.family == "symmetric":
            return self.reweighted(self._iterated()[1]).values(x)
        # Its direct predictions multiply by the weights twice.
        weights = np.sqrt(self.weights) if self.control["surface"] == "direct" else self.weights
        engine = replace(self, weights=weights)._run(has_statistics=False)[0]
        try:
            found = loess_prediction(self._laid_out(x), engine, False)
            return np.array(found.values)  # A copy, as the memory goes with `found`.
        except ValueError as error:
            raise DataError(f"loess cannot predict these rows: {_text(error)}") from None

    def spreads(self, x: Floats, robust: Floats) -> Floats:
        """The standard errors there, as multiples of the residual scale."""
        from skmisc.loess import loess_prediction

        # As in R, only a direct surface lets the weights for robustness into its errors.
        smoother = self.reweighted(robust if self.control["surface"] == "direct" else 1.0)
        engine, is_singular = smoother._run(has_statistics=False)
        is_usual = self.degree and not is_singular and np.all(smoother.weights == 1)
        if not (is_usual and 0 < engine.outputs.residual_scale < np.inf):
            return smoother._spreads_by_linearity(x, self.weights)
        places, inverse = np.unique(x, axis=0, return_inverse=True)
        parts = np.array_split(
            places, min(len(places), 1 + len(places) * len(self.x) // _MOST_CELLS)
        )
        try:
            found = [loess_prediction(self._laid_out(part), engine, True) for part in parts]
        except ValueError as error:
            raise DataError(f"loess cannot predict these rows: {_text(error)}") from None
        errors = np.concatenate([each.stderr for each in found])
        return np.asarray(errors[inverse.ravel()] / engine.outputs.residual_scale)

    def _spreads_by_linearity(self, x: Floats, precisions: Floats) -> Floats:
        """Smooth a unit response at each point.

        scikit-misc gives no errors for a singular or locally constant fit, and it divides
        by the squares of weights.
        """
        points = np.column_stack([self.x, self.weights, precisions])[
            rows := np.flatnonzero(self.weights)
        ]
        _, first, counts = np.unique(points, axis=0, return_index=True, return_counts=True)
        variances = np.zeros(len(x))
        for row, count in with_progress(list(zip(rows[first], counts, strict=True)), "errors"):
            unit = (np.arange(len(self.y)) == row).astype(float)
            column = replace(self, y=unit).values(x)
            variances += count * column**2 / precisions[row]
        return np.sqrt(variances)


def _fitted(engine: Any) -> Floats:
    if not np.isfinite(fitted := np.array(engine.outputs.fitted_values)).all():
        raise DataError("the neighbourhoods have too few distinct points; take a larger span.")
    return fitted


def _text(error: ValueError) -> str:
    message = error.args[0]
    return (message.decode() if isinstance(message, bytes) else str(message)).strip()


def _refuse_unless_singular(error: ValueError) -> None:
    if not any(phrase in _text(error) for phrase in _MAKESHIFTS):
        raise DataError(
            f"loess failed ({_text(error)}): the neighbourhoods have too few distinct points. "
            "Take a larger span or a lower degree."
        ) from None
