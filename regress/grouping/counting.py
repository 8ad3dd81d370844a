"""Tables of counts and sums."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from regress.arguments import checked_count, flag
from regress.base.arrays.shapes import read_array
from regress.base.arrays.simplification import elements, is_list
from regress.base.conversion import as_value
from regress.base.values import Coded, Matrix, Value, array_of, as_numbers, strings_of
from regress.design.formulas import Formula, as_formula
from regress.errors import ArgumentError, DataError, choose
from regress.grouping.groups import Groups, formula_variables, read_factors
from regress.language.deparser import deparse_lines
from regress.language.parser import parse
from regress.language.scope import ArgumentText
from regress.language.syntax import Argument, Call, Constant, Symbol
from regress.results.array_labels import default_labels
from regress.results.arrays import NamedArray, TableMatrix, TableVector
from regress.results.records import Record

AnyTable = TableVector | TableMatrix | NamedArray
_NA = (math.nan,)


def table(
    *factors: Any,
    exclude: Any = _NA,
    useNA: str | None = None,
    dnn: Any = None,
    deparse_level: int = 1,
    **named: Any,
) -> AnyTable:
    """Count each combination of levels (R's ``table``), in at most 50 million cells.

    Parameters
    ----------
    *factors, **named : vector, data frame or dict
        A keyword, a column's name or the name of a plain variable names its dimension.
    exclude : array-like or None
        Levels to leave out. Unless NA is among them, missing values are counted.
    useNA : {"no", "ifany", "always"}, optional
        Whether missing values get a level.
    dnn : list of str, optional
        Names for the dimensions.
    deparse_level : int
        0 takes no names from the call, and 2 takes any argument's text.

    Returns
    -------
    TableVector, TableMatrix or NamedArray
        A Series for one factor and a DataFrame for two. The labels are text.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> table(am=mtcars["am"], cyl=mtcars["cyl"])
       cyl
    am   4  6  8
      0  3  4 12
      1  8  3  2
    """
    level = checked_count("deparse_level", deparse_level, 0, 2)
    items: list[Any] = []
    titles: list[str] = []
    for position, given in enumerate(factors):
        if is_list(given) and not isinstance(given, Record):
            parts, names = elements(given, "a factor")
        else:
            parts, names = [given], (_written(position, given, level) if dnn is None else "",)
        titles += map(str, names or [""] * len(parts))
        items += parts
    titles, items = [*titles, *named], [*items, *named.values()]
    if dnn is not None:
        titles = [str(title) for title in strings_of(as_value(dnn, "dnn"))]
        if len(titles) != len(items):
            raise ArgumentError(f"dnn has {len(titles)} names, for {len(items)} factors.")
    variables = read_factors(dict(enumerate(items)), "a factor")[0]
    groups = _adjusted(Groups.of(variables, tuple(titles)), exclude, useNA)
    return groups.array(_totals(groups), is_table=True).result()  # type: ignore[no-any-return]


def _written(position: int, given: Any, level: int) -> str:
    text = ArgumentText(table, position, given)
    if isinstance(text.node, Symbol):
        return text.node.name if level and not text.node.name.startswith("..") else ""
    return str(text) if level == 2 else ""


def _adjusted(groups: Groups, exclude: Any, use_na: str | None) -> Groups:
    """The groups without the excluded levels, and with a level for NA if it is asked for."""
    excluded = set() if exclude is None else set(strings_of(as_value(exclude, "exclude")))
    default = "no" if None in excluded else "ifany"
    use_na = choose("useNA", default if use_na is None else use_na, ("no", "ifany", "always"))
    all_codes, all_levels = [], []
    for codes, levels in zip(groups.codes, groups.levels, strict=True):
        has_na = use_na == "always" or (use_na == "ifany" and bool((codes < 0).any()))
        # The code of NA is -1, which picks the last entry.
        is_kept = np.array([*(level not in excluded for level in levels), has_na])
        all_codes.append(np.where(is_kept, np.cumsum(is_kept) - 1, -1)[codes])
        all_levels.append(tuple(np.array([*levels, None], object)[is_kept]))
    return Groups(tuple(all_codes), tuple(all_levels), groups.titles)


def _totals(groups: Groups, weights: Any = None) -> Any:
    cells = groups.cells()
    counted = cells >= 0
    amounts = None if weights is None else weights[counted]
    return np.bincount(cells[counted], amounts, math.prod(groups.shape))


def xtabs(
    formula: Any = "~ .",
    data: Any = None,
    subset: Any = None,
    na_action: str | None = None,
    na_rm: bool = False,
    addNA: bool = False,
    *,
    exclude: Any = _NA,
    drop_unused_levels: bool = False,
    env: Mapping[str, Any] | None = None,
) -> AnyTable:
    """A table of counts or sums, from a formula (R's ``xtabs``).

    Parameters
    ----------
    formula : str
        The factors stand on the right, and on the left what to sum, if not the rows.
    data : data frame or table
    subset, env
        As in `lm`.
    na_action : {"na.pass", "na.omit"}, optional
        "na.omit" leaves out each row with a missing value.
    na_rm : bool
        Whether the sums leave out missing values, which otherwise make them NA.
    addNA : bool
        Whether missing values of a factor get a level.
    exclude : array-like or None
        As in `table`.
    drop_unused_levels : bool

    Returns
    -------
    TableVector, TableMatrix or NamedArray

    Examples
    --------
    >>> xtabs("breaks ~ wool + tension", data("warpbreaks"))
        tension
    wool   L   M   H
       A 401 216 221
       B 254 259 169
    """
    parsed = as_formula(formula)
    call = _call(parsed, data, subset, addNA=addNA, drop_unused_levels=drop_unused_levels)
    if hasattr(type(data), "as_data_frame"):
        data = data.as_data_frame()
    variables, names = formula_variables(
        parsed, data, subset, omits_missing(na_action or "na.pass"), env
    )
    response = None if parsed.response is None else variables.pop(0)
    groups = Groups.of(variables, tuple(names[response is not None :]))
    if flag("drop_unused_levels", drop_unused_levels):
        groups = groups.without_unused()
    groups = _adjusted(groups, exclude, "ifany" if flag("addNA", addNA) else None)
    if response is None:
        counts = groups.array(_totals(groups), is_table=True)
    else:
        counts = _sums(groups, response, names[0], flag("na_rm", na_rm))
    return replace(counts, call=call).result()  # type: ignore[no-any-return]


def omits_missing(na_action: str) -> bool:
    """Whether this ``na.action`` drops the rows that have a missing value."""
    name = str(getattr(na_action, "__name__", na_action)).replace("_", ".")
    return choose("na_action", name, ("na.omit", "na.exclude", "na.pass")) != "na.pass"


def _sums(groups: Groups, response: Value, name: str, na_rm: bool) -> NamedArray:
    if isinstance(response, Coded):
        raise DataError(f"{name} is on the left, to be summed, but is not numeric; put it after ~.")
    values = as_numbers(response)
    values = np.where(np.isnan(values) & na_rm, 0, values)
    if not isinstance(response, Matrix):
        is_whole = array_of(response).dtype.kind in "iu"
        return groups.array(_totals(groups, values).astype(np.int64 if is_whole else float), True)
    layers = [groups.array(_totals(groups, column)) for column in values.T]
    dimnames, titles = (*layers[0].dimnames, response.names), (*(groups.titles or ()), "")
    return NamedArray(np.stack([each.values for each in layers], axis=-1), dimnames, titles, True)


def _call(formula: Formula, data: Any, subset: Any, **flags: bool) -> str:
    """The call, for the summary to print."""
    given = [Argument(formula.node, "formula")]
    if data is not None:
        given.append(Argument(ArgumentText(xtabs, "data", data).node, "data"))
    if subset is not None:
        is_text = isinstance(subset, str)
        node = parse(subset) if is_text else ArgumentText(xtabs, "subset", subset).node
        given.append(Argument(node, "subset"))
    true = Constant(True, "TRUE")
    given += [Argument(true, name.replace("_", ".")) for name, is_on in flags.items() if is_on]
    return "\n".join(deparse_lines(Call("xtabs", tuple(given))))


def as_table(x: Any) -> AnyTable:
    """Counts that are already tabulated, as a table (R's ``as.table``).

    Parameters
    ----------
    x : vector, matrix or array
        Dimensions with no labels get A, B and so on.

    Returns
    -------
    TableVector, TableMatrix or NamedArray

    Examples
    --------
    >>> as_table([[10, 5], [3, 12]])
       A  B
    A 10  5
    B  3 12
    """
    array = x.table if hasattr(type(x), "row_vars") else read_array(x)
    dimnames = tuple(
        labels or default_labels(count) or None
        for labels, count in zip(array.dimnames, array.shape, strict=True)
    )
    return NamedArray(array.values.copy(), dimnames, array.titles, is_table=True).result()  # type: ignore[no-any-return]
