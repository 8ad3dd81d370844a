"""Cleveland, Grosse and Shyu's loess code, which R also runs, by way of scikit-misc."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from regress.base.values import Floats
from regress.errors import ArgumentError, DataError
from regress.progress import with_progress

# What the code reports when it has fallen back on a pseudoinverse, and carried on.
_SINGULAR = ("near singularities", "reciprocal condition", "pseudoinverse", "neighborhood radius")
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
        # R counts the first fit among the iterations.
        control = {**self.control, "iterations": self.control["iterations"] - 1}
        if not has_statistics:
            control |= {"statistics": "approximate", "trace_hat": "approximate"}
        engine = loess(
            self._laid_out(self.x),
            np.array(self.y),
            np.array(self.weights),
            span=self.span,
            degree=self.degree,
            normalize=False,
            parametric=[self.parametric[j] for j in order],
            drop_square=[self.drop_square[j] for j in order],
            family=self.family,
            **control,
        )
        try:
            engine.fit()
        except ValueError as error:
            _refuse_unless_singular(error)
            return engine, True
        return engine, False

    def fit(self) -> Outcome:
        """The smooth and its statistics."""
        engine, is_singular = self._run(has_statistics=self.family == "gaussian")
        found = engine.outputs
        fitted, robust = np.array(found.fitted_values), np.ones(len(self.y))
        if self.family == "symmetric" and np.isfinite(fitted).all():
            np.divide(found.robust, self.weights, out=robust, where=self.weights > 0)
            plain = replace(self, y=self._pseudovalues(fitted, robust), family="gaussian").fit()
            return plain._replace(fitted=fitted, robust=robust, is_singular=is_singular)
        sizes = found.enp, found.residual_scale, found.one_delta, found.two_delta, found.trace_hat
        if not (np.isfinite(fitted).all() and np.isfinite(sizes).all()):
            raise DataError("the neighbourhoods have too few distinct points; take a larger span.")
        return Outcome(fitted, robust, *sizes, is_singular)

    def _pseudovalues(self, fitted: Floats, robust: Floats) -> Floats:
        """What least squares must be given to have the robust fit's errors.

        scikit-misc's own count the weights twice.
        """
        squares = self.weights * (self.y - fitted) ** 2
        if not (middle := np.median(np.sqrt(squares))):
            return self.y
        slopes = np.sqrt(robust) * (1 - 5 * squares / (6 * middle) ** 2)
        return np.asarray(fitted + robust * (self.y - fitted) / slopes.mean())

    def values(self, x: Floats) -> Floats:
        """The smooth at rows that have no gaps and that the surface reaches."""
        from skmisc.loess import loess_prediction

        engine = self._run(has_statistics=False)[0]
        try:
            found = loess_prediction(self._laid_out(x), engine, False)
            return np.array(found.values)  # A copy, as the memory goes with `found`.
        except ValueError as error:
            raise DataError(f"loess cannot predict these rows: {_text(error)}") from None

    def spreads(self, x: Floats) -> Floats:
        """The standard errors there, as multiples of the residual scale."""
        from skmisc.loess import loess_prediction

        engine, is_singular = self._run(has_statistics=False)
        if is_singular or np.any(self.weights != 1) or not engine.outputs.residual_scale > 0:
            return self._spreads_by_linearity(x)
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

    def _spreads_by_linearity(self, x: Floats) -> Floats:
        """Smooth a unit response at each point.

        scikit-misc gives no errors for a singular fit, and divides by the squares of weights.
        """
        points = np.column_stack([self.x, self.weights])[rows := np.flatnonzero(self.weights)]
        _, first, counts = np.unique(points, axis=0, return_index=True, return_counts=True)
        variances = np.zeros(len(x))
        for row, count in with_progress(list(zip(rows[first], counts, strict=True)), "errors"):
            unit = (np.arange(len(self.y)) == row).astype(float)
            column = replace(self, y=unit, family="gaussian").values(x)
            variances += count * column**2 / self.weights[row]
        return np.sqrt(variances)


def _text(error: ValueError) -> str:
    message = error.args[0]
    return (message.decode() if isinstance(message, bytes) else str(message)).strip()


def _refuse_unless_singular(error: ValueError) -> None:
    if not any(phrase in _text(error) for phrase in _SINGULAR):
        raise DataError(
            f"loess failed ({_text(error)}): the neighbourhoods have too few distinct points. "
            "Take a larger span or a lower degree."
        ) from None
