"""forcats' functions, which reorder and rename the levels of a factor."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.base.categories import as_factor
from regress.base.conversion import as_value
from regress.base.descriptive import median
from regress.base.values import Text
from regress.tidyverse.frames import sort_key, vector_of


def _factor(f: Any) -> pd.Categorical:
    return vector_of(as_factor(f))


def _in_order(f: pd.Categorical, keys: Any) -> pd.Categorical:
    return f.reorder_categories(f.categories[np.argsort(keys, kind="stable")])


def fct_relevel(f: Any, *levels: Any, after: float = 0) -> pd.Categorical:
    """Move levels to the front, or after so many others (forcats' ``fct_relevel``)."""
    f = _factor(f)
    moved = [level for each in levels for level in np.ravel(each).tolist() if level in f.categories]
    others = [level for level in f.categories if level not in moved]
    place = int(min(after, len(others)))
    return f.reorder_categories(others[:place] + moved + others[place:])


def fct_rev(f: Any) -> pd.Categorical:
    """Reverse the levels (forcats' ``fct_rev``)."""
    f = _factor(f)
    return f.reorder_categories(f.categories[::-1])


def fct_infreq(f: Any) -> pd.Categorical:
    """Put the commonest levels first (forcats' ``fct_infreq``)."""
    f = _factor(f)
    return _in_order(f, -np.bincount(f.codes[f.codes >= 0], minlength=len(f.categories)))


def fct_inorder(f: Any) -> pd.Categorical:
    """Put the levels in the order that they first occur (forcats' ``fct_inorder``)."""
    f = _factor(f)
    return fct_relevel(f, list(f.dropna().unique()))


def fct_as_factor(x: Any) -> pd.Categorical:
    """A factor, with text in the order that it first occurs (forcats' ``as_factor``)."""
    return fct_inorder(x) if isinstance(as_value(x), Text) else _factor(x)


def fct_reorder(
    f: Any, x: Any, fun: Callable[[Any], Any] = median, *, desc: bool = False
) -> pd.Categorical:
    """Sort the levels by a summary of the known values of `x` (forcats' ``fct_reorder``)."""
    f, x = _factor(f), vector_of(x)
    parts = (x[(f.codes == code) & ~pd.isna(x)] for code in range(len(f.categories)))
    keys = sort_key([fun(each) if len(each) else np.nan for each in parts])
    return _in_order(f, -keys if desc else keys)


def fct_drop(f: Any) -> pd.Categorical:
    """Drop the levels that do not occur (forcats' ``fct_drop``)."""
    return _factor(f).remove_unused_categories()


def fct_recode(f: Any, /, *parts: dict[str, Any], **named: Any) -> pd.Categorical:
    """Rename or merge levels, given as ``new=old`` (forcats' ``fct_recode``, ``fct_collapse``)."""
    f = _factor(f)
    pairs = (pair for part in (*parts, named) for pair in part.items())
    new = {old: name for name, olds in pairs for old in np.ravel(olds).tolist()}
    codes, levels = pd.factorize(pd.Index([new.get(each, each) for each in f.categories]))
    return pd.Categorical.from_codes(np.append(codes, -1)[f.codes], levels, f.ordered)
