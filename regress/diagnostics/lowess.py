"""A robust smooth of a scatter of points."""

from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_amount,
    checked_count,
    numeric_column,
)
from regress.base.conversion import as_value
from regress.base.values import array_of
from regress.numerics.smoothing import lowess_fit
from regress.results.display import NamedList
from regress.results.matching import check_order


class Curve(NamedList):
    """R's list of the ``x`` and ``y`` of points on a curve."""

    def tidy(self) -> pd.DataFrame:
        """The points, one in each row."""
        return pd.DataFrame(dict(self), pd.RangeIndex(1, len(self["x"]) + 1))


def lowess(
    x: Any, y: Any = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None
) -> Curve:
    """Cleveland's robust locally weighted smooth (R's ``lowess``).

    Parameters
    ----------
    x, y : array-like
        `x` alone is a table of two columns, or a series to smooth against 1, 2, 3 and so on.
    f : float
        The share of the points that shape the smooth at each place.
    iter : int
        How many times outlying points are weighted down.
    delta : float, optional
        Points this near a fitted one are interpolated. By default 1% of the range of `x`.

    Returns
    -------
    Curve
        ``x`` in increasing order, and the smooth ``y`` there.

    Examples
    --------
    >>> show(lowess(data("cars"))["y"][:4])
    [1]  4.965459  4.965459 13.124495 13.124495
    """
    if isinstance(x, pd.Series) and isinstance(y, pd.Series):
        check_order(y.index, x.index, "y")
    if y is None:
        table = array_of(as_value(x, "x"))
        is_pairs = table.ndim == 2 and table.shape[1] > 1
        x, y = table.T[:2] if is_pairs else (np.arange(1, len(table) + 1), x)
    spacing = None if delta is None else checked_amount("delta", delta)
    rounds = checked_count("iter", iter, 0, 1000)
    places, smooth = lowess_fit(
        numeric_column("x", x), numeric_column("y", y), checked_amount("f", f), rounds, spacing
    )
    return Curve({"x": places, "y": smooth})
