"""``specify``: the variables of interest."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory
from regress.base.conversion import to_python
from regress.base.factors import as_factor
from regress.base.values import Coded, Factor, Logical, Matrix, Value, as_text, take
from regress.design.formulas import Formula, as_formula
from regress.design.rows import Rows, refuse_infinite, select_rows
from regress.design.table import Table
from regress.design.terms import terms_of
from regress.errors import ArgumentError, DataError, FormulaError, did_you_mean, listing, warn
from regress.language.deparser import deparse
from regress.language.scope import caller_variables
from regress.language.syntax import Call, Node, Symbol, join, symbols, walk
from regress.language.tokens import number_constant
from regress.printing.containers import label_text
from regress.resampling.infer.steps import Specification, Step

_CONSTANTS = ("pi", "T", "F", "True", "False")


def specify(
    x: Any,
    formula: Any = None,
    response: str | None = None,
    explanatory: str | None = None,
    success: object = None,
) -> Specification:
    """Name the response and the explanatory variables (infer's ``specify``).

    Rows with missing values are removed, with a warning. Text and booleans become factors.

    Parameters
    ----------
    x : DataFrame or dict
    formula : str, optional
        A column on the left; on the right anything that `lm` takes, or ``NULL``.
    response, explanatory : str, optional
        Names of columns, in place of the formula.
    success : str, optional
        The level of a two-level response that counts as a success.

    Returns
    -------
    Specification
        A copy of those columns, with the other verbs as methods.

    Examples
    --------
    >>> specify(data("cars"), "dist ~ speed").fit()
            term   estimate
    1  intercept -17.579095
    2      speed   3.932409
    """
    if isinstance(x, Step):
        raise ArgumentError("specify() is the first step. Give it the data frame itself.")
    if isinstance(x, str) and "~" in x:
        raise ArgumentError(f'specify() takes the data first: specify(data, "{x}").')
    check_in_memory("specify", x)
    table = Table(x, "x")
    terms = terms_of(_formula(formula, response, explanatory), table)
    names = _column_names(terms.formula.node, table)
    frame = _complete_rows({name: table[name] for name in names}, table.index)
    caller = caller_variables()
    called = {node.function for node in walk(terms.formula.right) if isinstance(node, Call)}
    functions = {name: caller[name] for name in called if callable(caller.get(name))}
    return Specification(frame, terms, functions, _success(frame, success))


def _formula(formula: Any, response: object, explanatory: object) -> Formula:
    if formula is None:
        if response is None:
            raise ArgumentError('specify() needs a formula, such as "y ~ x", or response="y".')
        others = explanatory if isinstance(explanatory, list | tuple) else [explanatory]
        right = [_named(name, "explanatory") for name in others if name is not None]
        return Formula(_named(response, "response"), join(right or [number_constant(1)], "+"))
    if response is not None or explanatory is not None:
        raise ArgumentError("Give specify() a formula or response= and explanatory=, not both.")
    parsed = as_formula(formula)
    if parsed.response is None:
        raise FormulaError(f'the formula has no response; write one before the ~: "y {parsed}".')
    if not isinstance(parsed.response, Symbol):
        raise parsed.response.error(
            f"the response must be a column. Add {deparse(parsed.response)} to the data first."
        )
    return replace(parsed, right=number_constant(1)) if deparse(parsed.right) == "NULL" else parsed


def _named(name: object, argument: str) -> Node:
    if not isinstance(name, str):
        raise ArgumentError(
            f"{argument} is the name of a column, in quotes, not a {type(name).__name__}."
        )
    return Symbol(name)


def _column_names(formula: Node, table: Table) -> list[str]:
    """The columns that the formula uses, in its order."""
    response, *others = symbols(formula)
    names = [response, *(name for name in others if name in table or name not in _CONSTANTS)]
    for name in names:
        if name not in table:
            raise DataError(
                f"{name!r} is not a column of the data, and only columns can be resampled."
                + did_you_mean(name, table)
            )
        if name == "replicate":
            raise DataError("'replicate' is the name that generate() numbers by. Rename it.")
    return names


def _complete_rows(columns: dict[str, Value], index: pd.Index) -> pd.DataFrame:
    rows, suspect = select_rows(index, None, list(columns.items()), "na.omit")
    _check_rows(rows, list(columns))
    refuse_infinite(rows, suspect)
    kept = {name: _column(name, take(value, rows.part())) for name, value in columns.items()}
    return pd.DataFrame(kept, pd.RangeIndex(1, rows.count + 1))


def _check_rows(rows: Rows, names: list[str]) -> None:
    if not rows.count:
        raise DataError(f"the data has no row with a value for each of {listing(names)}.")
    if rows.dropped:
        warn(f"Removed {rows.dropped} rows containing missing values.")


def _column(name: str, value: Value) -> Any:
    """Numbers or dates as they are; anything else as an unordered factor of the levels in use."""
    if isinstance(value, Matrix):
        raise DataError(f"{name} is a matrix. Give each of its columns a name in the data.")
    if not isinstance(value, Coded | Logical):
        return to_python(value)
    if isinstance(value, Logical):
        # infer puts TRUE first.
        coded: Coded = as_text(value)
        levels: tuple[str, ...] = ("TRUE", "FALSE")
    else:
        coded, levels = value, as_factor(value)[1]
    used = set(coded.used_levels())
    # A sample of nothing but successes is still a sample of a yes-or-no variable.
    if len(levels) != 2:
        levels = tuple(level for level in levels if level in used)
    return to_python(Factor(coded.codes_in(levels), levels))


def level_name(level: object) -> str:
    """A level as the user may write it, such as True or 4, as the text that a factor holds."""
    return str(level).upper() if isinstance(level, bool | np.bool_) else label_text(level)


def levels_of(column: pd.Series) -> list[str]:
    """The levels of a factor; a numeric column has none."""
    return list(column.cat.categories) if isinstance(column.dtype, pd.CategoricalDtype) else []


def _success(frame: pd.DataFrame, success: object) -> str | None:
    response, *others = frame.columns
    levels = levels_of(frame[response])
    if success is None:
        if len(levels) == 2 and all(len(levels_of(frame[name])) == 2 for name in others):
            raise ArgumentError(
                f"Say which level of {response} is a success: add success={levels[0]!r} or "
                f"success={levels[1]!r} to specify()."
            )
        return None
    if not levels:
        raise ArgumentError(
            f"success is for a categorical response, but {response} is numeric. Leave success "
            "out of specify(), or make the column a factor()."
        )
    if len(levels) > 2:
        raise ArgumentError(
            f"success needs a response with two levels, but {response} has {len(levels)} "
            f"({listing(levels)}). Keep the rows of two, or leave success out of specify()."
        )
    level = level_name(success)
    if level not in levels:
        raise ArgumentError(
            f"success must be a level of {response} ({listing(levels)}), not {success!r}."
            + did_you_mean(level, levels)
        )
    return level
