"""stringr's commonest functions, where NA stays NA, and tidyr's verbs on text."""

import re
from typing import Any

import numpy as np
import pandas as pd

from regress.base.coercion import as_character
from regress.base.strings.pasting import paste
from regress.base.strings.patterns import grepl, gsub, sub
from regress.tidyverse.frames import frame_of, taken, vector_of
from regress.tidyverse.selecting import chosen
from regress.tidyverse.tibbles import add_column


def _where_known(result: Any, *given: Any) -> Any:
    """`result` with NA where an argument has one; a single value if they all are."""
    vector = vector_of(result)
    is_missing = np.any(np.broadcast_arrays(*(pd.isna(vector_of(e)) for e in given)), axis=0)
    if not is_missing.any():
        return result
    return taken(vector, np.where(is_missing, -1, np.arange(len(vector))))


def str_detect(string: Any, pattern: str, negate: bool = False) -> Any:
    """Whether each text matches a regular expression (stringr's ``str_detect``)."""
    return _where_known(grepl(pattern, string, perl=True) != bool(negate), string)


def str_replace(string: Any, pattern: str, replacement: str = "") -> Any:
    """Replace the first match (stringr's ``str_replace`` and ``str_remove``)."""
    return sub(pattern, replacement, string, perl=True)


def str_replace_all(string: Any, pattern: str, replacement: str = "") -> Any:
    """Replace every match (stringr's ``str_replace_all`` and ``str_remove_all``)."""
    return gsub(pattern, replacement, string, perl=True)


def str_c(*values: Any, sep: str = "", collapse: str | None = None) -> Any:
    """Join texts, element by element (stringr's ``str_c``)."""
    joined = _where_known(paste(*values, sep=sep), *values)
    if collapse is None:
        return joined
    return (
        taken(["NA"], np.array([-1]))
        if np.any(pd.isna(joined))
        else paste(joined, collapse=collapse)
    )


def separate(
    data: pd.DataFrame, col: Any, into: Any, sep: str = r"[\W_]+", remove: bool = True
) -> pd.DataFrame:
    """Split a column at a regular expression, with NA for what is short (tidyr's ``separate``)."""
    data = frame_of(data)
    name, names = chosen(data, col)[0], np.ravel(into).tolist()
    pieces = [[] if pd.isna(each) else re.split(sep, each) for each in as_character(data[name])]
    new = {
        label: np.array([each[i] if i < len(each) else None for each in pieces], dtype=object)
        for i, label in enumerate(names)
    }
    place = list(data).index(name) + (not remove)
    rest = data.drop(columns=[name] * remove + [each for each in names if each in data])
    return add_column(rest, _after=place, **new) if place else add_column(rest, _before=1, **new)
