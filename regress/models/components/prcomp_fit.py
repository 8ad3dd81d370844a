"""``prcomp``: principal components."""

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_amount, checked_count, finite_numbers, flag
from regress.base.values import Floats
from regress.design.formulas import as_formula, is_formula
from regress.design.frame import Extras, build_frame, check_usable, new_frame
from regress.design.recipe import Recipe
from regress.design.table import Table, as_frame
from regress.design.terms import terms_of
from regress.dispatch import Area
from regress.errors import ArgumentError, DataError, choose, listing
from regress.fitting.matrix_fits import (
    Columns,
    column_means,
    labelled_matrix,
    labelled_vector,
    new_columns,
)
from regress.language.scope import caller_variables
from regress.printing.containers import label_texts, matrix_frame_text
from regress.printing.numbers import round_decimals, summary_digits
from regress.results.display import console_text
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import biplots as plots
else:
    plots = Area("regress.plots.biplots")

_TABLES = {
    **dict.fromkeys(("u", "samples", "scores", "x"), "scores"),
    **dict.fromkeys(("v", "rotation", "variables", "loadings"), "loadings"),
    **dict.fromkeys(("d", "eigenvalues", "pcs"), "sizes"),
}


@dataclass(frozen=True, eq=False, repr=False)
class PrincipalComponents(Record):
    """The directions of greatest variance in `rotation`, and the rows along them in `x`."""

    sdev: Floats
    rotation: NamedMatrix
    center: Any
    scale: Any
    x: NamedMatrix | None
    _recipe: Recipe | None

    biplot = plots.biplot_prcomp
    plot = plots.screeplot

    @property
    def _scores(self) -> NamedMatrix:
        if self.x is None:
            raise ArgumentError("there are no scores, as prcomp() was given retx=False.")
        return self.x

    def predict(self, newdata: Any = None) -> NamedMatrix:
        """The scores of new rows, whose columns are found by name, or of the fit's own."""
        if newdata is None:
            return NamedMatrix(self._scores, copy=True)
        names = Columns.of("rotation", self.rotation.T).names
        if self._recipe is not None:
            newdata = new_frame(self._recipe, newdata).to_pandas()
        if names and hasattr(newdata, "keys") and np.ndim(newdata) != 1:
            frame = newdata if isinstance(newdata, pd.DataFrame) else as_frame(newdata, "newdata")
            frame = frame.set_axis(label_texts(frame.columns), axis=1)
            if lacking := [name for name in names if name not in frame.columns]:
                raise DataError(f"newdata has no column {listing(lacking)}.")
            newdata = frame[list(names)]
        new = new_columns("newdata", newdata, len(self.rotation), names)
        scale = 1 if self.scale is False else np.asarray(self.scale)
        scores = (new.values - np.asarray(self.center)) / scale @ self.rotation.to_numpy()
        return labelled_matrix(scores, new.rows, self.rotation.columns)

    def scores(self) -> NamedMatrix:
        """The rows along each component."""
        return self.predict()

    def loadings(self) -> NamedMatrix:
        """The directions."""
        return NamedMatrix(self.rotation, copy=True)

    def explvar(self) -> NamedVector:
        """The percentage of the variance in each component."""
        return NamedVector(
            100 * self.sdev**2 / np.sum(self.sdev**2), _component_names(len(self.sdev))
        )

    def summary(self) -> "ComponentSummary":
        """The share of the variance in each component."""
        shares = self.sdev**2 / np.sum(self.sdev**2)
        rows = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]
        table = [self.sdev, round_decimals(shares, 5), round_decimals(shares.cumsum(), 5)]
        importance = NamedMatrix(table, rows, _component_names(len(shares)))
        parts = (getattr(self, each.name) for each in fields(PrincipalComponents))
        return ComponentSummary(*parts, importance=importance)  # type: ignore[misc]

    def tidy(self, matrix: str = "u") -> pd.DataFrame:
        """The "scores", the "loadings" or the "eigenvalues", one number or component a row."""
        kind = _TABLES[choose("matrix", matrix, list(_TABLES))]
        if kind == "sizes":
            columns = [np.arange(1.0, len(self.sdev) + 1), *self.summary().importance.to_numpy()]
            names = ("PC", "std.dev", "percent", "cumulative")
            return numbered(pd.DataFrame(dict(zip(names, columns, strict=True))))
        name, table = ("row", self._scores) if kind == "scores" else ("column", self.rotation)
        (height, width), labels = table.shape, Columns.of(name, table).rows
        long = {
            name: np.repeat(np.arange(1, height + 1) if labels is None else labels, width),
            "PC": np.tile(np.arange(1.0, width + 1), height),
            "value": table.to_numpy().ravel(),
        }
        return numbered(pd.DataFrame(long))

    def augment(self, data: Any = None, newdata: Any = None) -> pd.DataFrame:
        """The rows of `data`, or others in `newdata`, with their scores beside them."""
        scores, given = self.predict(newdata), data if newdata is None else newdata
        frame = pd.DataFrame(index=scores.index) if given is None else as_frame(given, "data")
        if len(frame) != len(scores):
            raise DataError(f"data has {len(frame)} rows, but there are {len(scores)} scores.")
        frame = frame.assign(**{f".fitted{name}": scores[name].to_numpy() for name in scores})
        frame.insert(0, ".rownames", label_texts(frame.index))
        return numbered(frame)

    def __repr__(self) -> str:
        rows, columns = self.rotation.shape
        return (
            f"Standard deviations (1, .., p={len(self.sdev)}):\n{console_text(self.sdev)}\n\n"
            f"Rotation (n x k) = ({rows} x {columns}):\n{self.rotation!r}"
        )


@dataclass(frozen=True, eq=False, repr=False)
class ComponentSummary(PrincipalComponents):
    """The components, with the table of their `importance`."""

    importance: NamedMatrix

    def __repr__(self) -> str:
        kept, count = self.rotation.shape[1], len(self.sdev)
        which = f"first k={kept} (out of {count}) " * (kept < count)
        table = matrix_frame_text(self.importance.iloc[:, :kept], summary_digits())
        return f"Importance of {which}components:\n{table}"


def _component_names(count: int) -> list[str]:
    return [f"PC{j + 1}" for j in range(count)]


def prcomp(
    x: Any,
    retx: Any = True,
    center: Any = True,
    scale: Any = False,
    tol: float | None = None,
    rank: int | None = None,
    *,
    data: Any = None,
    subset: Any = None,
) -> PrincipalComponents:
    """Principal components, by the singular value decomposition (R's ``prcomp``).

    Parameters
    ----------
    x : matrix, numeric data frame or formula
        A formula has no response, is followed by its data, and drops rows with gaps.
    retx : bool
        Whether to keep the scores.
    center, scale : bool or vector
        Whether to subtract the means and divide by the standard deviations, or what to use.
    tol, rank : optional
        Leave out the components smaller than this share of the first, or after this many.
    data, subset : optional
        For a formula, as in `lm`.

    Returns
    -------
    PrincipalComponents
        With `summary`, `predict`, `plot`, `biplot`, `tidy` and `augment`.

    Examples
    --------
    >>> show(prcomp(data("USArrests"), scale=True)["sdev"])
    [1] 1.5748783 0.9948694 0.5971291 0.4164494
    """
    recipe = None
    if is_formula(x):
        data, retx = (data, retx) if isinstance(retx, bool) else (retx, True)
        table = None if data is None else Table(data)
        if (formula := as_formula(x)).response is not None:
            raise ArgumentError('the formula of prcomp() has no response: write "~ a + b".')
        terms = terms_of(formula, table)
        frame, recipe = build_frame(terms, table, Extras(subset), caller_variables())
        check_usable(frame)
        x = replace(frame, variables={i: frame.variables[i] for i in terms.predictors}).to_pandas()
    elif data is not None or subset is not None:
        raise ArgumentError("data and subset go with a formula.")
    columns = Columns.of("x", x).complete("x")
    values, degrees = columns.values, max(len(columns.values) - 1, 1)
    centres = _per_column("center", center, column_means(values))
    centred = values if centres is None else values - centres
    sizes = np.sqrt(np.sum(centred**2, axis=0) / degrees)
    scales = _per_column("scale", scale, sizes)
    if scales is not None:
        if (is_flat := np.abs(scales) <= 1e-14 * np.abs(values).max(axis=0)).any():
            raise DataError(f"column {columns.listed(is_flat)} is constant, and cannot be scaled.")
        centred = centred / scales
    _, singular, vt = np.linalg.svd(centred, full_matrices=False)
    kept = len(singular) if rank is None else min(checked_count("rank", rank, 1), len(singular))
    if tol is not None:
        kept = min(kept, max(1, int(np.sum(singular > checked_amount("tol", tol) * singular[0]))))
    rotation, names = vt[:kept].T, _component_names(kept)
    return PrincipalComponents(
        singular / np.sqrt(degrees),
        labelled_matrix(rotation, columns.names, names),
        False if centres is None else labelled_vector(centres, columns.names),
        False if scales is None else labelled_vector(scales, columns.names),
        labelled_matrix(centred @ rotation, columns.rows, names) if flag("retx", retx) else None,
        recipe,
    )


def _per_column(name: str, given: Any, usual: Floats) -> Floats | None:
    if isinstance(given, bool | np.bool_ | str):
        return usual if flag(name, given) else None
    if len(values := finite_numbers(name, given)) != len(usual):
        raise ArgumentError(f"{name} must be True, False or {len(usual)} numbers, one a column.")
    return values
