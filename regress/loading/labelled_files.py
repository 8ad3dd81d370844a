"""``read_dta`` and ``read_sav``: Stata's and SPSS's files, with their value labels."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.collation import collation_key
from regress.errors import optional_library
from regress.loading.files import File, binary_contents, check_encoding, opening
from regress.loading.vectors import numbered_rows
from regress.printing.containers import label_text


def read_dta(file: File, encoding: str | None = None, *, as_factor: bool = True) -> pd.DataFrame:
    """Read a Stata file (haven's ``read_dta``, then ``as_factor``). Needs the ``readstat`` extra.

    Parameters
    ----------
    file : path or binary file
        A ``.dta`` file.
    encoding : str, optional
        That of its text, if the file names none or the wrong one.
    as_factor : bool
        Whether a variable with value labels becomes an unordered factor, its levels in the order
        of their codes. If not, it holds the codes.

    Returns
    -------
    DataFrame
        Its rows count from 1. Numbers are doubles, and ``.a`` to ``.z`` are missing.

    Examples
    --------
    >>> levels(read_dta("survey.dta")["rating"])
    ['low', '2', 'high', 'unused']
    """
    frame, about = _read(file, "read_dta", "a Stata file", encoding)
    # The labels of .a to .z are those whose code is a letter.
    missing = {
        name: [{"lo": code, "hi": code} for code in labels if isinstance(code, str)]
        for name, labels in about.variable_value_labels.items()
    }
    return _converted(frame, about.variable_value_labels, missing, flag("as_factor", as_factor))


def read_sav(file: File, encoding: str | None = None, *, as_factor: bool = True) -> pd.DataFrame:
    """Read an SPSS file (haven's ``read_sav``, then ``as_factor``). Needs the ``readstat`` extra.

    Parameters
    ----------
    file : path or binary file
        A ``.sav`` or ``.zsav`` file.
    encoding, as_factor
        As for `read_dta`.

    Returns
    -------
    DataFrame
        Its rows count from 1. The values that the file declares missing are missing.

    Examples
    --------
    >>> read_sav("survey.sav")["answer"].tolist()
    ['yes', nan, 'no', nan]
    """
    frame, about = _read(file, "read_sav", "an SPSS file", encoding, user_missing=True)
    labels = about.variable_value_labels
    return _converted(frame, labels, about.missing_ranges, flag("as_factor", as_factor))


def _read(file: File, reader: str, kind: str, encoding: str | None, **options: bool) -> Any:
    read = getattr(optional_library("pyreadstat", extra="readstat"), reader)
    stored = binary_contents(file)
    check_encoding(encoding or "utf-8")
    with opening(file, reader, f"{kind}, or needs encoding="):
        return read(stored, encoding=encoding, **options)


def _converted(
    frame: pd.DataFrame, labels: Mapping[str, Any], missing: Mapping[str, Any], as_factor: bool
) -> pd.DataFrame:
    columns = {}
    for name, column in frame.items():
        ranges, named = missing.get(name, []), labels.get(name, {})
        absent = (
            [code for code in {*column.dropna(), *named} if _within(code, ranges)] if ranges else []
        )
        values = _typed(column.mask(column.isin(absent)))
        # An age whose only label is 99 "refused" is still a number.
        is_factor = as_factor and any(code not in absent for code in named)
        columns[name] = _factor(values, named) if is_factor else values
    return pd.DataFrame(columns, index=numbered_rows(len(frame)))


def _within(code: Any, ranges: list[dict[str, Any]]) -> bool:
    alike = (each for each in ranges if isinstance(each["lo"], str) == isinstance(code, str))
    return any(each["lo"] <= code <= each["hi"] for each in alike)


def _typed(column: pd.Series) -> Any:
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind == "string":
        return column.to_numpy(object, na_value=None)
    if kind == "date":
        return np.array(column.to_numpy(object, na_value=None), dtype="datetime64[s]")
    if kind in ("datetime", "datetime64"):
        return pd.DatetimeIndex(column).as_unit("us").tz_localize("UTC").array
    if kind == "time":
        clock = pd.to_timedelta(column.map(str, na_action="ignore"))
        return clock.dt.total_seconds().to_numpy()
    return column.to_numpy(float, na_value=np.nan)


def _factor(values: Any, labels: Mapping[Any, str]) -> pd.Categorical:
    """A code without a label stands for itself, and codes that share a label are one level."""
    column = pd.Series(values)
    codes = {*column.dropna().unique().tolist(), *labels}
    numbers = sorted(code for code in codes if not isinstance(code, str))
    texts = sorted((code for code in codes if isinstance(code, str)), key=collation_key)
    levels = {code: labels.get(code, label_text(code)) for code in [*numbers, *texts]}
    return pd.Categorical(column.map(levels), categories=list(dict.fromkeys(levels.values())))
