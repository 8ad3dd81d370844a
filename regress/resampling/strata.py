"""Groups of rows that are resampled apart."""

import numpy as np

from regress.base.factors import make_factor
from regress.base.values import Positions, Value


def group_codes(value: Value) -> Positions:
    """Each row's group, from 0 in the order of R's ``factor`` and skipping none; -1 if missing."""
    return np.asarray(make_factor(value)[0].values, np.intp)


def members(codes: Positions) -> list[Positions]:
    """The rows of each group that has any."""
    parts = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    return [rows for rows in parts if len(rows)]
