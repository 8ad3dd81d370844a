"""A paragraph of R Markdown that has inline code."""

import sys
from typing import Any

import numpy as np
import pandas as pd

from regress.base.coercion import as_character
from regress.settings import settings


def prose(*parts: Any) -> None:
    """Show text and values as one paragraph: Markdown in a notebook, and else as printed text.

    As in knitr, numbers are rounded to `digits` places and a vector is joined by commas.

    Examples
    --------
    >>> from regress.rules import prose
    >>> prose("The mean is ", 2 / 3, ", for rows ", [1, 2], ".")
    The mean is 0.6666667, for rows 1, 2.
    """
    text = "".join(map(_inline, parts))
    shell = sys.modules.get("IPython") and sys.modules["IPython"].get_ipython()
    if hasattr(shell, "kernel"):
        sys.modules["IPython"].display.display_markdown(text, raw=True)
    else:
        print(text)


def _inline(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, pd.DataFrame):
        return ", ".join(_inline(value.iloc[:, i]) for i in range(value.shape[1]))
    items = np.ravel(value)
    if items.dtype.kind == "f":
        places = settings.digits
        # Rounding would leave nothing of a small p-value.
        items = np.array(
            [float(f"{x:.{places}g}") if abs(x) < 1e-3 else round(x, places) for x in items]
        )
    return ", ".join("NA" if pd.isna(each) else each for each in np.ravel(as_character(items)))
