"""The label of an unnamed argument of R's ``data.frame``."""

from typing import Any

import numpy as np

from regress.base.labels import dimnames_of
from regress.results.arrays import ArrayMatrix, ArrayVector
from regress.rules.cells import is_list


def column(label: str, x: Any) -> Any:
    """`x` for `data_frame`: under `label` if it is one column with no name, and else as it is.

    Examples
    --------
    >>> from regress.rules import column
    >>> show(data_frame(column("d$x", [1.5, 2])))
      d.x
    1 1.5
    2 2.0
    """
    if is_list(x) or (isinstance(x, ArrayVector | ArrayMatrix) and hasattr(x, "as_data_frame")):
        return x
    is_one = np.ndim(x) < 2 or (np.shape(x)[1:] == (1,) and dimnames_of(x)[1] is None)
    return {label if is_one else "": x}
