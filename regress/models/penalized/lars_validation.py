"""``cv.lars``: the place on the path that predicts best."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, finite_numbers, flag
from regress.base.values import Floats
from regress.dispatch import Area, refuse_unknown_keywords
from regress.errors import DataError, choose
from regress.fitting.matrix_fits import Columns
from regress.models.penalized.lars_path import TYPES, lars
from regress.progress import with_progress
from regress.results.display import ListRecord
from regress.rng.sampling import sample_int
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import penalized as plots
else:
    plots = Area("regress.plots.penalized")


@dataclass(frozen=True, eq=False, repr=False)
class LarsValidation(ListRecord):
    """The mean squared error `cv` at each place in `index`, and its standard error."""

    index: Floats
    cv: Floats
    cv_error: Floats
    mode: str

    plot = plots.plot_cv_lars

    def tidy(self) -> pd.DataFrame:
        """A row for each place."""
        columns = {self.mode: self.index, "estimate": self.cv, "std.error": self.cv_error}
        return numbered(pd.DataFrame(columns))


def cv_lars(
    x: Any,
    y: Any,
    K: int = 10,
    index: Any = None,
    *,
    plot_it: bool = True,
    se: bool = True,
    type: str = "lasso",
    mode: str | None = None,
    **options: Any,
) -> LarsValidation:
    """Cross-validate the path of `lars` (R's ``cv.lars``).

    Parameters
    ----------
    x, y, type, **options
        As in `lars`.
    K : int
        The number of folds, which are drawn as R draws them.
    index : vector, optional
        The places to try: by default 100 fractions from 0 to 1, or every step.
    plot_it, se : bool
        Whether to draw the errors, and with bars for their standard errors.
    mode : {"fraction", "step"}
        What `index` holds: by default fractions for the lasso and stagewise, and steps otherwise.

    Returns
    -------
    LarsValidation

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> set_seed(1)
    >>> found = cv_lars(mtcars[["disp", "hp", "wt"]], mtcars["mpg"], type="lar", plot_it=False)
    >>> show(found["cv"], digits=3)
    [1] 39.59 31.67 24.16  8.45
    """
    refuse_unknown_keywords(lars, options, "cv_lars()")
    columns, kind = Columns.of("x", x).complete("x"), choose("type", type, list(TYPES))
    x, y = columns.values, columns.beside("y", y)
    usual = "fraction" if kind in ("lasso", "forward.stagewise") else "step"
    mode = choose("mode", mode or usual, ("fraction", "step"))
    count = checked_count("K, the number of folds,", K, 2, len(y))
    order, fits = sample_int(len(y)) - 1, []
    for k in with_progress(range(count), "folds"):
        rows = order[k::count]
        try:
            fits.append((rows, lars(np.delete(x, rows, 0), np.delete(y, rows), kind, **options)))
        except DataError as error:
            raise DataError(f"without fold {k + 1}, {error}") from None
    if index is not None:
        index = np.array(finite_numbers("index", index))
    elif mode == "fraction":
        index = np.linspace(0, 1, 100)
    else:
        index = np.arange(1.0, min(len(fit.lambda_) for _, fit in fits) + 2)
    errors = [
        np.mean((y[rows] - fit.mu - fit.at(index, mode)[2] @ (x[rows] - fit.meanx).T) ** 2, axis=1)
        for rows, fit in fits
    ]
    spread = np.sqrt(np.var(errors, axis=0, ddof=1) / count)
    found = LarsValidation(index, np.mean(errors, axis=0), spread, mode)
    if flag("plot_it", plot_it):
        found.plot(se=se)
    return found
