"""Functions of text, which work on each distinct string once."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from regress.base.operators import recycle
from regress.base.registry import Reach, r_function
from regress.base.values import (
    Logical,
    Text,
    Value,
    as_text,
    labelled,
    one_count,
    one_string,
    strings_of,
    text_from,
)
from regress.errors import FormulaError
from regress.printing.containers import label_text

_MAX_CHARACTERS = 1_000_000_000


def _reworded(x: Value, reword: Callable[[str], str]) -> Text:
    text = as_text(x)
    return labelled(text.values, [reword(each) for each in text.levels])


def _measured(x: Value, measure: Callable[[str], float]) -> Any:
    text = as_text(x)
    return text.lookup([float(measure(each)) for each in text.levels], np.nan)


r_function("tolower", reach=Reach.ROW)(lambda x: _reworded(x, str.lower))
r_function("toupper", reach=Reach.ROW)(lambda x: _reworded(x, str.upper))
r_function("trimws", reach=Reach.ROW)(lambda x: _reworded(x, lambda s: s.strip(" \t\r\n")))
r_function("nchar", reach=Reach.ROW)(lambda x: _measured(x, len))


@r_function("substr", reach=Reach.FIRST)
def _substr(x: Value, start: Value, stop: Value | None) -> Value:
    first = max(one_count(start, "start"), 1) - 1
    last = None if stop is None else one_count(stop, "stop")
    return _reworded(x, lambda each: each[first:last])


@r_function("substring", reach=Reach.FIRST)
def _substring(text: Value, first: Value, last: Value | None = None) -> Value:
    return _substr(text, first, last)


@r_function("startsWith", reach=Reach.FIRST)
def _starts_with(x: Value, prefix: Value) -> Value:
    start = one_string(prefix, "prefix")
    return Logical(_measured(x, lambda each: each.startswith(start)))


@r_function("endsWith", reach=Reach.FIRST)
def _ends_with(x: Value, suffix: Value) -> Value:
    end = one_string(suffix, "suffix")
    return Logical(_measured(x, lambda each: each.endswith(end)))


@r_function("paste", reach=Reach.ROW)
def _paste(*values: Value, sep: Value | None = None) -> Value:
    separator = " " if sep is None else one_string(sep, "sep")
    texts = [as_text(each) for each in values]
    columns = recycle(*map(strings_of, texts))
    width = sum(max(map(len, each.levels), default=2) + len(separator) for each in texts)
    if width * len(columns[0]) > _MAX_CHARACTERS:
        raise FormulaError(f"paste() makes at most {_MAX_CHARACTERS:,} characters.")
    rows = zip(*columns, strict=True)
    return text_from([separator.join("NA" if s is None else s for s in row) for row in rows])


@r_function("paste0", reach=Reach.ROW)
def _paste0(*values: Value) -> Value:
    return _paste(*values, sep=text_from([""]))


@r_function("rownames", "row.names", reach=Reach.COLUMN, takes_objects=True)
def _row_names(x: Any) -> Value:
    if not isinstance(x, pd.DataFrame | pd.Series):
        raise FormulaError("only a pandas data frame or Series has row names.")
    return text_from([label_text(each) for each in x.index])
